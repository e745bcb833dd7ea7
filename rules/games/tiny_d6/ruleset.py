from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.conditions import Sways
from rules.core.display import Card, Figure, Outline, Shape
from rules.core.scene import PARTY, Person
from rules.core.text import Text, _
from rules.core.viewer import ALL_SEEING, Viewer
from rules.engine.capabilities import Careers, Foe, OnFoot
from rules.engine.looks import as_picked
from rules.engine.pages import HANGAR, HOUSE_RULES, LIBRARY, TABLE, Section
from rules.engine.ruleset import Ruleset, SheetCheck, at_most
from rules.games.tiny_d6 import cards
from rules.games.tiny_d6.downtime import (
    authoring,
    belongings,
    character,
    clock,
    creation,
    growth,
    hangar,
    listing,
    obstacles,
    story,
    used,
    veterans,
    voyages,
)
from rules.games.tiny_d6.mechanics import designs, devastation, health, library, machines
from rules.games.tiny_d6.mechanics.kit import Pockets
from rules.games.tiny_d6.mechanics.rolls import FOCUSED, trying
from rules.games.tiny_d6.state import (
    Blueprint,
    Character,
    Fight,
    Hull,
    Options,
    Scene,
    Sheet,
    Ship,
    World,
    action,
    forms,
)
from rules.games.tiny_d6.state.activities import PLAIN_TEST, label_of, listed
from rules.games.tiny_d6.state.things import KAIJU, MECHA, SHIP, VEHICLE, System, described
from rules.games.tiny_d6.turns.combat import TeamCombat

SHAPES: dict[str, Shape] = {SHIP: "ship", VEHICLE: "ground", MECHA: "walker", KAIJU: "beast"}


class Skirmishes(OnFoot[Sheet]):
    allowed = True
    raider = "raider"

    def foes(self, world: World) -> list[Foe[Sheet]]:
        enemies = library.enemies(world).values()
        return [
            Foe(one.id, one.name, described(one, world.tests), designs.sheet_of(one))
            for one in enemies
        ]

    def harm(self, sheet: Sheet) -> float:
        return 1 - min(1, sheet.hp / health.max_hp(sheet))

    def defending(self, fight: Fight, defence: int) -> Fight:
        return replace(fight, defender=PARTY, devastation=devastation.starting_point(defence))


class Lives(Careers[Sheet]):
    starting_fields = staticmethod(creation.fields)
    new_sheet = staticmethod(creation.new_sheet)
    marks = staticmethod(growth.marks)
    veteran_fields = staticmethod(veterans.fields)
    veteran_lists = staticmethod(veterans.lists)
    veteran = staticmethod(veterans.sheet_of)
    bequeath = staticmethod(belongings.bequeath)

    def award(self, sheet: Sheet, experience: int) -> Sheet:
        return replace(sheet, xp=sheet.xp + experience)


class TinyD6(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "tiny-d6"
    name = "Tiny D6"
    summary = _("Characters, ground combat, ships, vehicles, mechas and kaiju, on one to three d6.")

    options_type = Options
    sheet_type = Sheet
    hull_type = Hull
    blueprint_type = Blueprint
    weapon_type = System
    world_type = World
    catalogue = tuple(designs.ready_made())
    combat = TeamCombat()
    travel = voyages.Voyages(action)
    on_foot = Skirmishes()
    careers = Lives()
    kit = Pockets()
    library = authoring.Shelves()
    uses_stores = True
    takes_modifiers = False

    blueprint = staticmethod(designs.blueprint_of)
    design_card = staticmethod(cards.design_card)
    commission = staticmethod(machines.commission)
    posts = staticmethod(machines.post_list)
    ship_card = staticmethod(cards.machine_card)
    part_fields = staticmethod(used.fields)
    with_parts = staticmethod(used.with_parts)
    unfit = staticmethod(machines.unfit)
    laid_up = staticmethod(machines.laid_up)
    time_passes = staticmethod(clock.time_passes)
    new_scene = staticmethod(story.new_scene)
    new_session = staticmethod(story.new_session)

    def __init__(self) -> None:
        super().__init__()
        self.weapon_fields = tuple(each for each in forms.SYSTEM if each.key in designs.FITTING)

    def sheet_checks(self, sheet: Sheet, sways: Sways = ()) -> list[SheetCheck]:
        return self.checks_in(World(), sheet, sways)

    def checks_in(self, world: World, sheet: Sheet, sways: Sways = ()) -> list[SheetCheck]:
        unfocused = Person("", "", replace(sheet, focus=""))
        return [
            SheetCheck(key, label, f"tiny {test.pool.count}", test.why, test.sways)
            for key, label in (listed(world.tests) | {"test": PLAIN_TEST}).items()
            for test in [trying(unfocused, key).swayed(sways)]
        ]

    def readied(self, sheet: Sheet, check: SheetCheck, world: World) -> tuple[SheetCheck, Sheet]:
        if not sheet.focus or check.label != label_of(world.tests, sheet.focus):
            return check, sheet
        focused = replace(
            check, expression=f"{check.expression} focus", why=(*check.why, FOCUSED())
        )
        return focused, replace(sheet, focus="")

    def sheet_card(self, person: Character) -> Card:
        return cards.person_card(person, ALL_SEEING)

    def design_warnings(self, blueprint: Blueprint) -> Iterable[Text]:
        for position, system in enumerate(blueprint.systems):
            if reason := machines.misfit(blueprint, list(blueprint.systems[:position]), system):
                yield _("{system} does not fit. {reason}.", system=system.term, reason=reason)

    def outline(self, blueprint: Blueprint) -> Outline:
        guns = sum(bool(each.damage) for each in blueprint.systems)
        size = min(5, 1 + blueprint.structure // 3)
        if blueprint.kind == SHIP:
            size = min(5, max(1, (blueprint.structure - 7) // 2))
        small = blueprint.kind == VEHICLE and blueprint.structure <= 3
        usual = Outline("bike" if small else SHAPES[blueprint.kind], size, guns)
        return as_picked(blueprint.shape, usual)

    def scale(self, blueprint: Blueprint) -> object:
        """A ship has a whole crew's actions, where a mecha or a kaiju has one pilot's."""
        return blueprint.titan, blueprint.kind == SHIP

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        if not (work := machines.WORK.get(post)):
            return None
        dice = trying(Person("", "", sheet), work).pool.count
        return Figure(_("Dice at this post"), _("{count}d6", count=dice))

    def standard_crew(self, blueprint: Blueprint) -> dict[str, Sheet]:
        """Every post is filled, as on a machine that the GM runs, and nobody has traits."""
        hand = Sheet(made=True, rank="background")
        return dict.fromkeys(machines.post_keys(blueprint.kind, blueprint.crew), hand)

    def derelict(self, blueprint: Blueprint) -> Hull:
        return replace(self.commission(blueprint), missing=hangar.parts_for(blueprint.structure))

    def captured(self, ship: Ship) -> Hull:
        """A kaiju must be prepared before it takes a pilot. A machine only needs its repairs."""
        if ship.blueprint.kind != KAIJU:
            return ship.hull
        return replace(ship.hull, missing=hangar.parts_for(ship.blueprint.structure))

    def overridden(self, ship: Ship) -> Hull:
        """What is full depends on the form that it is in, so it has no plain `gauges`."""
        for key, full in zip(("structure", "energy"), machines.full(ship), strict=True):
            at_most(full, getattr(ship.hull, key), key)
        hull = machines.powered(ship.hull)
        return replace(hull, fate="", saves=0, failures=0) if hull.structure else hull

    def harm(self, ship: Ship) -> float:
        return 1 if ship.hull.fate else 1 - min(1, ship.hull.structure / machines.full(ship)[0])

    def lost(self, ship: Ship) -> bool:
        """A wreck counts, though it can be mended: only a unit in agony is ever destroyed."""
        return bool(ship.hull.fate)

    def past_repair(self, ship: Ship) -> bool:
        return ship.hull.fate == "destroyed"

    def repair_bill(self, ship: Ship, options: Options) -> int:
        """Damage takes only time to mend. One that is destroyed or incomplete costs a new one."""
        return ship.blueprint.price if self.past_repair(ship) or ship.hull.missing else 0

    def sections(self, scene: Scene, subject: str, viewer: Viewer) -> list[Section]:
        if person := scene.people.get(subject):
            return character.sections(scene, person) if viewer.is_in(subject) else []
        if subject in scene.ships:
            return hangar.sections(scene, scene.ships[subject], viewer)
        if subject == TABLE:
            return [obstacles.section(scene, viewer), *story.sections(scene)]
        if subject == HOUSE_RULES:
            return [listing.section(scene.setting.world, viewer)]
        if subject == HANGAR:
            return [hangar.yard(scene, viewer)]
        return authoring.sections(scene) if subject == LIBRARY and viewer.gm else []


RULESET = TinyD6()
