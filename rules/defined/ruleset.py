"""The ruleset that plays whatever a definition says."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.core.conditions import Sways
from rules.core.display import Card, Figure, Outline, Post
from rules.core.scene import ABOARD
from rules.core.text import Text, _, phrase
from rules.core.viewer import ALL_SEEING, Viewer
from rules.defined import cards, checks, downtime, moves, stats
from rules.defined import definition as d
from rules.defined.capabilities import Lives, Pockets, Tables, Voyages, Walkers
from rules.defined.definition import Definition
from rules.defined.figures import Figures
from rules.defined.game import Game
from rules.defined.state import Blueprint, Fight, Hull, Options, Person, Scene, Sheet, Vessel, label
from rules.defined.turns import Turns
from rules.engine.capabilities import State
from rules.engine.design import Design
from rules.engine.fields import Field, Number, Values, Words
from rules.engine.looks import DRAWN_AS, SHAPES
from rules.engine.pages import Section
from rules.engine.ruleset import Ruleset, SheetCheck

PASSENGER = Post(ABOARD, phrase("own.aboard", "Aboard")())


class Defined(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    options_type = Options
    sheet_type = Sheet
    hull_type = Hull
    blueprint_type = Blueprint
    weapon_type = Options
    time_passes = staticmethod(downtime.time_passes)

    def __init__(self, definition: Definition) -> None:
        super().__init__()
        self.definition, self.game = definition, (game := Game(definition))
        self.id, self.name, self.summary = definition.id, definition.name, label(definition.text)
        self.goes_with = game.base
        self.combat = Turns(game)
        self.travel = Voyages(game, self.combat.actions)
        self.on_foot, self.careers = Walkers(game), Lives(game)
        self.kit, self.library = Pockets(game), Tables(game)
        self.refit_fields = stats.fields_of(game.on(d.SHIPS))
        self.design_fields = (*self.refit_fields, DRAWN_AS.field("shape", str, ""))
        name = Words("name", _("Name"), required=True)
        self.weapon_fields = (name, *stats.fields_of(game.on(d.WEAPONS)))

    # Characters.

    def section(self, state: Mapping[str, State]) -> Sheet:
        sheet, base = super().section(state), self.game.base
        if not base or base.id not in state:
            return sheet
        theirs = base.section(state)
        return replace(sheet, lent={e: getattr(theirs, e) for e in self.game.choices("sources")})

    def is_blank(self, sheet: Sheet) -> bool:
        return replace(sheet, lent={}) == Sheet()

    def sheet_checks(self, sheet: Sheet, sways: Sways = ()) -> list[SheetCheck]:
        return list(checks.on_a_sheet(self.game, self.game.person(sheet), sways))

    def sheet_card(self, person: Person) -> Card:
        return cards.person_card(self.game, person, ALL_SEEING)

    # Designs.

    @cached_property
    def catalogue(self) -> tuple[Design, ...]:
        game = self.game
        return tuple(
            Design(
                f"{self.id}--{ship.key}",
                ship.name,
                self.id,
                ship.price,
                stats.values_for(game.on(d.SHIPS), ship.values, False) | {"shape": ship.shape},
                tuple(
                    {"name": each.name} | stats.values_for(game.on(d.WEAPONS), each.values, False)
                    for each in game.carried_by(ship)
                ),
                ship.text,
            )
            for ship in self.definition.ships
        )

    def as_read(self, design: Design) -> Design:
        def read(sheet: str, values: Values) -> Values:
            return values | stats.values_for(self.game.on(sheet), values, False)

        weapons = tuple(read(d.WEAPONS, each) for each in design.weapons)
        return replace(design, stats=read(d.SHIPS, design.stats), weapons=weapons)

    def blueprint(self, design: Design) -> Blueprint:
        return Blueprint(design.stats, design.weapons, design.price)

    def design_card(self, blueprint: Blueprint) -> Card:
        return cards.design_card(self.game, blueprint)

    def design_warnings(self, blueprint: Blueprint) -> list[Text]:
        return []

    def outline(self, blueprint: Blueprint) -> Outline:
        """Her size follows her price, which every design has."""
        size, guns = max(1, min(5, len(str(blueprint.price)) - 3)), len(blueprint.weapons)
        if not any(
            each.by == d.SHIPS and moves.needs_item(self.game, each)
            for each in self.definition.moves
        ):
            guns = 1
        shape = next((each for each in SHAPES if each == blueprint.values.get("shape")), None)
        return Outline(shape or "ship", size, guns, picked=bool(shape))

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return [*(Post(each.key, label(each.name)) for each in self.definition.posts), PASSENGER]

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        """Their first figure that a move of that post rolls with."""
        game, figures = self.game, self.game.person(sheet)
        rolled = (game.checks.get(each.check) for each in game.moves.values() if each.post == post)
        for check, stat in filter(None, rolled):
            names = (each for each in game.names(*checks.formulas_of(check)) if not each.scope)
            own = (game.vocabulary.named(d.PEOPLE, each.words) for each in names)
            if stat := stat or next(filter(None, own), None):
                return Figure(label(stat.name), cards.safely(figures, stat))
        return None

    def standard_crew(self, blueprint: Blueprint) -> dict[str, Sheet]:
        return {each.key: self.game.stock_crew for each in self.definition.posts}

    # Ships.

    def figures(self, ship: Vessel) -> Figures:
        return self.game.ship(ship.blueprint, ship.hull)

    def derelict(self, blueprint: Blueprint) -> Hull:
        health, figures = self.game.health(d.SHIPS), self.game.ship(blueprint, Hull())
        return Hull({health.key: figures.most(health) // 2} if health else {})

    def part_fields(self, ship: Vessel, world: None) -> tuple[Field, ...]:
        figures = self.figures(ship)
        return tuple(
            Number(each.key, label(each.name), 0 if each.fills else most, 0, most)
            for each in downtime.gauges_of(self.game, figures)
            for most in [figures.most(each)]
        )

    def with_parts(self, ship: Vessel, values: Values, world: None) -> Hull:
        figures, marks = self.figures(ship), {}
        for each in downtime.gauges_of(self.game, figures):
            if each.key in values:
                now = values[each.key]
                marks[each.key] = now if each.fills else max(0, figures.most(each) - now)
        return replace(ship.hull, marks=marks)

    def ship_card(self, ship: Vessel, viewer: Viewer) -> Card:
        return cards.ship_card(self.game, ship, viewer)

    def harm(self, ship: Vessel) -> float:
        return self.game.harm(self.figures(ship))

    def lost(self, ship: Vessel) -> bool:
        return self.game.is_out(self.figures(ship))

    def past_repair(self, ship: Vessel) -> bool:
        return self.game.arena(d.SHIPS).fatal and self.game.left(self.figures(ship)) == 0

    def unfit(self, ship: Vessel) -> Text | None:
        if not self.game.health(d.SHIPS):
            return _(
                "{rules} gives ships no health yet, so {ship} cannot fight.",
                rules=self.name,
                ship=ship.named,
            )
        return _("{ship} is out of action.", ship=ship.named) if self.lost(ship) else None

    def laid_up(self, ship: Vessel) -> Text | None:
        return _("{ship} is in the yard.", ship=ship.named) if ship.hull.mending else None

    def repair_bill(self, ship: Vessel, options: Options) -> int:
        return downtime.unbooked(self.game, ship) * self.definition.ship_fights.repair

    def sections(self, scene: Scene, subject: str, viewer: Viewer) -> list[Section]:
        if subject in scene.people:
            return downtime.for_person(self.game, scene, subject)
        ship = scene.ships.get(subject)
        return downtime.for_ship(self.game, scene, ship, viewer) if ship else []


@lru_cache(maxsize=128)
def decoded(stored: bytes) -> Defined:
    return Defined(msgspec.json.decode(stored, type=Definition))


def ruleset_of(definition: Any) -> Defined:
    """From a Definition or its JSON. The same one gives the same ruleset, with all its caches."""
    return decoded(msgspec.json.encode(definition, order="sorted"))
