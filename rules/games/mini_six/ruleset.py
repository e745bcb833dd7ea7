from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.clock import span
from rules.core.display import Card, Figure, Outline, Post
from rules.core.events import Event
from rules.core.scene import PARTY
from rules.core.text import Refusal, Text, _
from rules.core.viewer import Viewer
from rules.dice.codes import DIE
from rules.engine.design import Design
from rules.games.mini_six import cards, crew, fields, overrides, repairs, stowage
from rules.games.mini_six import sheet as sheets
from rules.games.mini_six.blueprint import Blueprint, blueprint_of, parts
from rules.games.mini_six.catalogue import CATALOGUE
from rules.games.mini_six.combat import VehicleCombat
from rules.games.mini_six.state import (
    STOPPED,
    Anywhere,
    Crew,
    Fight,
    Hull,
    Options,
    Result,
    Sheet,
    Ship,
)
from rules.games.mini_six.warnings import warnings
from rules.legacy.deeds import Section
from rules.legacy.ruleset import Ruleset, SheetCheck


class MiniSix(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "mini-six"
    name = "Mini Six"
    summary = _("Fights and chases with dice codes, for vehicles from a balloon to a mother ship.")

    options_type = Options
    option_fields = fields.OPTIONS
    sheet_type = Sheet
    sheet_fields = fields.SHEET
    hull_type = Hull
    hull_fields = fields.HULL
    design_fields = fields.DESIGN
    weapon_fields = fields.WEAPON
    refit_fields = fields.REFIT

    catalogue = CATALOGUE
    combat = VehicleCombat()

    def sheet_checks(self, sheet: Sheet, modifier: int = 0, edge: int = 0) -> list[SheetCheck]:
        return sheets.checks(sheet, modifier, edge)

    def sheet_card(self, person: Crew) -> Card:
        return sheets.card(person.sheet)

    def blueprint(self, design: Design) -> Blueprint:
        return blueprint_of(design)

    def design_card(self, blueprint: Blueprint) -> Card:
        return cards.design_card(blueprint)

    def design_warnings(self, blueprint: Blueprint) -> Iterable[Text]:
        return warnings(blueprint)

    def commission(self, blueprint: Blueprint) -> Hull:
        return Hull()

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return crew.posts(blueprint)

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        return sheets.at_post(blueprint, post, sheet)

    def ship_card(self, ship: Ship, viewer: Viewer) -> Card:
        return cards.ship_card(ship, viewer)

    def overridden(self, ship: Ship) -> Hull:
        hull, full = ship.hull, ship.blueprint.crew
        if hull.missing > full:
            raise Refusal(_("That is more than the full figure, {full}.", full=full), "missing")
        # Shields or an autopilot that the GM took out leave no damage behind.
        for part in hull.lost.keys() - parts(ship.blueprint):
            hull = repairs.mended(hull, part)
        return hull

    def unfit(self, ship: Ship) -> Text | None:
        return _("{ship} no longer works.", ship=ship.named) if ship.hull.level >= STOPPED else None

    def laid_up(self, ship: Ship) -> Text | None:
        if not (hours := ship.hull.hours_left):
            return None
        return _("{ship} is under repair for {time}.", ship=ship.named, time=span(hours))

    def outline(self, blueprint: Blueprint) -> Outline:
        size = min(5, max(1, blueprint.scale // (2 * DIE)))
        return Outline(blueprint.shape, size, sum(each.count for each in blueprint.weapons))

    def harm(self, ship: Ship) -> float:
        return min(1, ship.hull.level / STOPPED)

    def lost(self, ship: Ship) -> bool:
        return ship.hull.level >= STOPPED

    def standard_crew(self, blueprint: Blueprint) -> dict[str, Sheet]:
        return crew.standard(blueprint)

    def repair_bill(self, ship: Ship, options: Options) -> int:
        return repairs.bill(ship)

    def captured(self, ship: Ship) -> Hull:
        return replace(ship.hull, missing=0)

    def sections(self, scene: Anywhere, subject: str, viewer: Viewer) -> list[Section]:
        if not (ship := scene.ships.get(subject)) or not viewer.is_in(ship.id):
            return []
        own = [repairs.section(scene, ship), stowage.section(scene, ship)]
        by_hand = Section(_("Parts"), deeds=tuple(overrides.on_vehicles(scene, [ship])))
        return [*own, by_hand] if ship.side == PARTY else [by_hand]

    def pass_time(self, scene: Anywhere, hours: int) -> Result:
        events: list[Event] = []
        for ship in [each for each in scene.ships.values() if each.hull.jobs]:
            scene, finished = repairs.work_on(scene, ship, hours)
            events += finished
        return scene, events


RULESET = MiniSix()
