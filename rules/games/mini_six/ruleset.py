from msgspec.structs import replace

from rules.core.display import Outline
from rules.core.scene import PARTY
from rules.core.text import Text, _
from rules.core.viewer import Viewer
from rules.engine.design import Design
from rules.engine.looks import as_picked
from rules.engine.pages import Section
from rules.engine.ruleset import Ruleset, at_most
from rules.games.mini_six.actions import rulings
from rules.games.mini_six.cards.sheet import at_post, sheet_card, sheet_checks
from rules.games.mini_six.cards.ships import design_card, ship_card
from rules.games.mini_six.downtime import repairs, stowage, used
from rules.games.mini_six.downtime.voyages import Voyages
from rules.games.mini_six.mechanics.blueprint import in_pips, posts, standard_crew, warnings
from rules.games.mini_six.mechanics.damage import mended
from rules.games.mini_six.mechanics.looks import shape_of, size_of
from rules.games.mini_six.state.blueprint import Blueprint, Weapon
from rules.games.mini_six.state.fight import Fight
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.levels import DESTROYED, STOPPED
from rules.games.mini_six.state.scene import Options, Scene, Ship, action
from rules.games.mini_six.state.sheet import Sheet
from rules.games.mini_six.turns import VehicleCombat


class MiniSix(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "mini-six"
    name = "Mini Six"
    summary = _("Fights and chases with dice codes, for vehicles from a balloon to a mother ship.")

    options_type = Options
    sheet_type = Sheet
    hull_type = Hull
    blueprint_type = Blueprint
    weapon_type = Weapon
    combat = VehicleCombat()
    travel = Voyages(action)

    sheet_checks = staticmethod(sheet_checks)
    sheet_card = staticmethod(sheet_card)
    at_post = staticmethod(at_post)
    design_card = staticmethod(design_card)
    ship_card = staticmethod(ship_card)
    design_warnings = staticmethod(warnings)
    posts = staticmethod(posts)
    standard_crew = staticmethod(standard_crew)
    repair_bill = staticmethod(repairs.bill)
    part_fields = staticmethod(used.fields)
    with_parts = staticmethod(used.with_parts)
    laid_up = staticmethod(repairs.laid_up)
    time_passes = staticmethod(repairs.time_passes)

    def blueprint(self, design: Design) -> Blueprint:
        return super().blueprint(in_pips(design))

    def overridden(self, ship: Ship) -> Hull:
        hull = ship.hull
        at_most(ship.blueprint.crew, hull.missing, "missing")
        # Shields or an autopilot that the GM took out leave no damage behind.
        for part in hull.lost.keys() - ship.blueprint.parts:
            hull = mended(hull, part)
        return hull

    def unfit(self, ship: Ship) -> Text | None:
        return _("{ship} no longer works.", ship=ship.named) if self.lost(ship) else None

    def scale(self, blueprint: Blueprint) -> int:
        return blueprint.scale

    def outline(self, blueprint: Blueprint) -> Outline:
        guns = sum(each.count for each in blueprint.weapons)
        usual = Outline(shape_of(blueprint), size_of(blueprint), guns)
        return as_picked(blueprint.shape, usual)

    def harm(self, ship: Ship) -> float:
        return min(1, ship.hull.level / STOPPED)

    def lost(self, ship: Ship) -> bool:
        return ship.hull.level >= STOPPED

    def past_repair(self, ship: Ship) -> bool:
        return ship.hull.level == DESTROYED

    def captured(self, ship: Ship) -> Hull:
        return replace(ship.hull, missing=0)

    def sections(self, scene: Scene, subject: str, viewer: Viewer) -> list[Section]:
        if not (ship := scene.ships.get(subject)) or not viewer.is_in(ship.id):
            return []
        own = [repairs.section(scene, ship), stowage.section(scene, ship)]
        by_hand = Section(_("Parts"), offers=tuple(rulings.on_vehicles([ship])))
        return [*own, by_hand] if ship.side == PARTY else [by_hand]


RULESET = MiniSix()
