from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.display import Card, Figure, Outline, Post, Shape
from rules.core.events import Event
from rules.core.text import Refusal, Text, _, phrase
from rules.core.viewer import ALL_SEEING, Viewer
from rules.dice import ListedDice
from rules.engine.design import Design
from rules.engine.fields import Field
from rules.engine.packs import ContentPack
from rules.games.tiny_d6 import cards, designs, fields, gear, health, library, machines
from rules.games.tiny_d6.fight.combat import TeamCombat
from rules.games.tiny_d6.life import (
    authoring,
    belongings,
    clock,
    creation,
    hangar,
    obstacles,
    story,
)
from rules.games.tiny_d6.life import sheet as sheet_page
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import ADVANTAGE, BY_THE_GM, DISADVANTAGE, trying
from rules.games.tiny_d6.state import (
    Blueprint,
    Character,
    Fight,
    Hull,
    Machine,
    Options,
    Sheet,
    Table,
    World,
    next_key,
)
from rules.games.tiny_d6.things import KAIJU
from rules.games.tiny_d6.vocabulary import ACTIVITIES, described
from rules.legacy.deeds import HANGAR, LIBRARY, TABLE, Section, Values
from rules.legacy.ruleset import Foe, Ruleset, SheetCheck

PLAIN_TEST = phrase("tiny.test", "Other test")()


class TinyD6(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "tiny-d6"
    name = "Tiny D6"
    summary = _("Characters, ground combat, ships, vehicles, mechas and kaiju, on one to three d6.")

    options_type = Options
    option_fields = fields.OPTIONS
    sheet_type = Sheet
    sheet_fields = ()
    hull_type = Hull
    hull_fields = fields.HULL
    design_fields = fields.DESIGN
    weapon_fields = (fields.NAME, *fields.FITTING)
    refit_fields = fields.REFIT
    world_type = World
    fights_on_foot = True
    uses_stores = True
    takes_modifiers = False
    raider = "raider"

    catalogue = designs.CATALOGUE
    combat = TeamCombat()

    def starting_fields(self, world: World) -> tuple[Field, ...]:
        return creation.fields(world)

    def new_sheet(self, values: Values, world: World) -> Sheet:
        return creation.new_sheet(values, world)

    def sheet_checks(self, sheet: Sheet, modifier: int = 0, edge: int = 0) -> list[SheetCheck]:
        granted = {1: ADVANTAGE, 0: "", -1: DISADVANTAGE}[edge]
        return [
            SheetCheck(key, label, f"tiny {test.pool.count}", test.why)
            for key, label in (ACTIVITIES | {"test": PLAIN_TEST}).items()
            for test in [trying(sheet, "", key).plus(granted, BY_THE_GM())]
        ]

    def sheet_card(self, person: Character) -> Card:
        return cards.person_card(person, ALL_SEEING)

    def blueprint(self, design: Design) -> Blueprint:
        return designs.blueprint_of(design)

    def design_card(self, blueprint: Blueprint) -> Card:
        return cards.design_card(blueprint)

    def design_warnings(self, blueprint: Blueprint) -> Iterable[Text]:
        for position, system in enumerate(blueprint.systems):
            if reason := machines.misfit(blueprint, list(blueprint.systems[:position]), system):
                yield _("{system} does not fit. {reason}.", system=system.term, reason=reason)

    def commission(self, blueprint: Blueprint) -> Hull:
        return machines.commission(blueprint)

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return machines.post_list(blueprint)

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        if not (work := machines.WORK.get(post)):
            return None
        return Figure(
            _("Dice at this post"), _("{count}d6", count=trying(sheet, "", work).pool.count)
        )

    def ship_card(self, ship: Machine, viewer: Viewer) -> Card:
        return cards.machine_card(ship, viewer)

    def overridden(self, ship: Machine) -> Hull:
        for key, full in zip(("structure", "energy"), machines.full(ship), strict=True):
            if getattr(ship.hull, key) > full:
                raise Refusal(_("That is more than the full figure, {full}.", full=full), key)
        hull = machines.powered(ship.hull)
        return replace(hull, fate="", saves=0, failures=0) if hull.structure else hull

    def unfit(self, ship: Machine) -> Text | None:
        return machines.unfit(ship)

    def captured(self, ship: Machine) -> Hull:
        """A kaiju must be prepared before it takes a pilot. A machine only needs its repairs."""
        if ship.blueprint.kind != KAIJU:
            return ship.hull
        return replace(ship.hull, missing=hangar.parts_for(ship.blueprint.structure))

    def derelict(self, blueprint: Blueprint) -> Hull:
        return replace(self.commission(blueprint), missing=hangar.parts_for(blueprint.structure))

    def with_item(self, sheet: Sheet, name: str, world: World) -> Sheet | None:
        known = {each.name.casefold(): each for each in library.items(world).values()}
        item = known.get(name.casefold())
        if not item or len(sheet.gear) >= gear.MOST_GEAR:
            return None
        return replace(sheet, gear={**sheet.gear, next_key(sheet.gear): gear.fresh(item)})

    def sections(self, scene: Table, subject: str, viewer: Viewer) -> list[Section]:
        if subject in scene.people:
            return (
                sheet_page.sections(scene, scene.people[subject]) if viewer.is_in(subject) else []
            )
        if subject in scene.ships:
            return hangar.sections(scene, scene.ships[subject], viewer)
        if subject == TABLE:
            return [obstacles.section(scene, viewer), *story.sections(scene)]
        if subject == HANGAR:
            return [hangar.yard(scene, viewer)]
        return authoring.sections(scene) if subject == LIBRARY and viewer.gm else []

    def pass_time(self, scene: Table, hours: int) -> tuple[Table, list[Event]]:
        play = Play(scene, ListedDice(()))
        clock.pass_time(play, hours)
        return play.scene, play.events

    def shelves(self, world: World) -> list[ContentPack]:
        return authoring.shelves(world)

    def shelved(self, world: World, shelf: str, rows: list[Values], house: bool) -> World:
        return authoring.shelved(world, shelf, rows, house)

    def foes(self, world: World) -> list[Foe[Sheet]]:
        return [
            Foe(each.id, each.name, described(each), designs.sheet_of(each))
            for each in library.enemies(world).values()
        ]

    def own_designs(self, world: World) -> list[Design]:
        return [designs.design_of(each) for each in world.chassis.values()]

    def bequeath(self, leaver: Sheet, heir: Sheet) -> tuple[Sheet, Sheet]:
        return belongings.bequeath(leaver, heir)

    def outline(self, blueprint: Blueprint) -> Outline:
        shapes: dict[str, Shape] = {
            "ship": "ship",
            "vehicle": "ground",
            "mecha": "walker",
            "kaiju": "beast",
        }
        guns = sum(bool(each.damage) for each in blueprint.systems)
        return Outline(shapes[blueprint.kind], min(5, 1 + blueprint.structure // 3), guns)

    def harm(self, ship: Machine) -> float:
        return 1 if ship.hull.fate else 1 - min(1, ship.hull.structure / machines.full(ship)[0])

    def lost(self, ship: Machine) -> bool:
        """A wreck counts, though it can be mended: only a unit in agony is ever destroyed."""
        return bool(ship.hull.fate)

    def hurt(self, sheet: Sheet) -> float:
        return 1 - min(1, sheet.hp / health.max_hp(sheet))

    def standard_crew(self, blueprint: Blueprint) -> dict[str, Sheet]:
        """One pilot with no traits, who has the two actions that the GM's machine has."""
        return {machines.HELM: Sheet(made=True)}

    def laid_up(self, ship: Machine) -> Text | None:
        if ship.hull.missing:
            return machines.unfit(ship)
        in_the_yard = ship.hull.activity == "workshop"
        return _("{ship} is in the workshop.", ship=ship.named) if in_the_yard else None

    def repair_bill(self, ship: Machine, options: Options) -> int:
        """Damage takes only time to mend. One that is destroyed or incomplete costs a new one."""
        return ship.blueprint.price if ship.hull.fate == "destroyed" or ship.hull.missing else 0

    def award(self, sheet: Sheet, experience: int) -> Sheet:
        return replace(sheet, xp=sheet.xp + experience)


RULESET = TinyD6()
