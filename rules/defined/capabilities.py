"""Enemies, new characters, belongings, tables and travel, from a definition."""

import msgspec
from msgspec.structs import replace

from rules.core.scene import AnyScene
from rules.core.text import Refusal, Text, _
from rules.defined import cards, editing, stats
from rules.defined import definition as d
from rules.defined.definition import Definition
from rules.defined.figures import Reader
from rules.defined.game import Game, in_order
from rules.defined.mistakes import LONGEST_NAME
from rules.defined.state import Gear, Sheet, Vessel, label
from rules.engine.actions import Actions
from rules.engine.capabilities import Adoption, Careers, Foe, Kit, Library, OnFoot, Piece, State
from rules.engine.fields import Field, Values, defaults
from rules.engine.packs import ContentPack
from rules.engine.travel.endurance import Endurance
from rules.engine.travel.voyages import Speed
from rules.files.folding import bare

MOST_GEAR = 40
# An heir takes whatever is left to them, so a file may list more.
MOST_INHERITED = 5 * MOST_GEAR
SUMMED_UP = 4


class Walkers(OnFoot[Sheet]):
    def __init__(self, game: Game) -> None:
        self.game, self.allowed = game, bool(game.health(d.PEOPLE))

    def foes(self, world: None) -> list[Foe[Sheet]]:
        game, found = self.game, []
        for enemy in game.definition.enemies if self.allowed else ():
            sheet = game.foe(enemy)
            card = cards.card_of(game, game.person(sheet), foe=True)
            gauges = (_("{name} {value}", name=each.label, value=each.most) for each in card.gauges)
            gear = (label(each.name) for each in sheet.gear.values())
            found.append(Foe(enemy.key, enemy.name, (*gauges, *gear)[:SUMMED_UP], sheet))
        return found

    def harm(self, sheet: Sheet) -> float:
        return self.game.harm(self.game.person(sheet))


class Lives(Careers[Sheet]):
    def __init__(self, game: Game) -> None:
        self.game = game
        self.own = [each for each in game.on(d.PEOPLE) if each.kind != d.BORROWED]

    def starting_fields(self, world: None) -> tuple[Field, ...]:
        return stats.fields_of(self.own)

    def new_sheet(self, values: Values, world: None) -> Sheet:
        gear = self.game.equipped(each for each in self.game.items.values() if each.starting)
        return Sheet(defaults(self.starting_fields(None)) | values, gear=gear)

    def veteran_fields(self) -> tuple[Field, ...]:
        return self.starting_fields(None)

    def veteran(self, sheet: Sheet, values: Values, world: None) -> Sheet:
        return replace(sheet, values=values)

    def award(self, sheet: Sheet, experience: int) -> Sheet | None:
        stat = self.game.stats.get(self.game.definition.experience)
        if not stat or not isinstance(now := stats.stored(stat, sheet.values), int):
            return None
        return replace(sheet, values=sheet.values | {stat.key: now + experience})

    def bequeath(self, leaver: Sheet, heir: Sheet) -> tuple[Sheet, Sheet]:
        handed = [leaver.gear[key] for key in in_order(leaver.gear)]
        return replace(leaver, gear={}), with_gear(heir, handed)


def with_gear(sheet: Sheet, more: list[Gear]) -> Sheet:
    last = max((int(key) for key in sheet.gear if key.isdecimal()), default=0)
    return replace(sheet, gear=sheet.gear | {str(n): e for n, e in enumerate(more, last + 1)})


class Pockets(Kit[Sheet]):
    pack = d.ITEMS

    def __init__(self, game: Game) -> None:
        self.game = game

    def piece(self, held: Gear) -> Piece:
        item = self.game.items.get(held.key, held)
        now = replace(held, name=item.name, values=item.values)
        return Piece(item.name, msgspec.to_builtins(now))

    def pieces(self, world: None) -> list[Piece]:
        return [self.piece(Gear(each.key, each.name)) for each in self.game.items.values()]

    def described(self, figures: State, world: None) -> tuple[Text, ...]:
        return cards.summary(self.game, self.game.gear(msgspec.convert(figures, Gear)))

    def carried(self, sheet: Sheet) -> dict[str, Piece]:
        return {key: self.piece(sheet.gear[key]) for key in in_order(sheet.gear)}

    def taking(self, sheet: Sheet, figures: State, count: int, must_fit: bool) -> Sheet | None:
        if len(sheet.gear) + count > MOST_GEAR:
            return None
        return with_gear(sheet, [msgspec.convert(figures, Gear)] * count)

    def giving_up(self, sheet: Sheet, keys: list[str]) -> Sheet:
        return replace(sheet, gear={key: e for key, e in sheet.gear.items() if key not in keys})


class Tables(Library):
    """Its lists of filled-in sheets. They are part of the definition, which `stocked` returns."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def packs(self, world: None) -> list[ContentPack]:
        game, found = self.game, []
        for key, listed in d.LISTS.items():
            entries = getattr(game.definition, key)
            if listed.sheet and (entries or key == d.ITEMS or game.on(listed.sheet, True)):
                fields = editing.fields_of(game, listed.shape) + editing.figures_of(game, key)
                rows = [editing.as_typed(game, key, each) for each in entries]
                found.append(ContentPack(key, listed.title, fields, rows, has_house=False))
        return found

    def stocked(self, world: None, pack: str, rows: list[Values], house: bool) -> Definition:
        game, definition = self.game, self.game.definition
        named = {bare(each.name): each for each in getattr(definition, pack)}
        for row in rows:
            before = named.get(bare(row["name"]), d.LISTS[pack].shape())
            definition = editing.put(definition, pack, editing.typed(game, pack, before, row))
        editing.check_change(game.definition, definition)
        return definition

    def adopted(self, sheet: Sheet, world: None, stored: dict[str, State]) -> Adoption:
        held = [*sheet.gear.values(), *(msgspec.convert(each, Gear) for each in stored.values())]
        if len(sheet.gear) > MOST_INHERITED or any(len(e.name) > LONGEST_NAME for e in held):
            raise Refusal(_("It holds far more than a sheet can."))
        return Adoption(sheet, world, stored)


class Voyages(Endurance):
    def __init__(self, game: Game, action: Actions) -> None:
        super().__init__(action)
        self.game, self.rules = game, game.definition.ship_fights

    def read(self, ship: Vessel, formula: str, usual: int) -> int:
        return max(0, Reader(self.game.ship(ship.blueprint, ship.hull)).number(formula, usual))

    def speed(self, ship: Vessel) -> Speed:
        return Speed(self.read(ship, self.rules.speed, 1000))

    def endurance(self, ship: Vessel) -> int:
        return 24 * self.read(ship, self.rules.endurance, 30)

    def moored(self, scene: AnyScene, ship: Vessel) -> Text | None:
        if ship.hull.mending:
            return _("She is in the yard")
        out = self.game.is_out(self.game.ship(ship.blueprint, ship.hull))
        return _("The ship is out of action") if out else None
