from msgspec.structs import replace

from rules.core.conditions import Sways, edge_of, modifier_of
from rules.core.display import Figure, Outline, Post, Shape
from rules.core.scene import ABOARD, PARTY, Vessel
from rules.core.text import Text, _
from rules.core.viewer import Viewer
from rules.engine.looks import as_picked
from rules.engine.pages import Section
from rules.engine.ruleset import Ruleset, SheetCheck
from rules.games.fading_suns import state
from rules.games.fading_suns.cards.ships import design_card, ship_card
from rules.games.fading_suns.downtime import complement, strafing, yard
from rules.games.fading_suns.downtime.voyages import Voyages
from rules.games.fading_suns.mechanics import blueprint as blueprints
from rules.games.fading_suns.mechanics import goals
from rules.games.fading_suns.mechanics.crews import Crew
from rules.games.fading_suns.state import (
    PILOT,
    STARSHIP,
    Blueprint,
    Fight,
    Hull,
    Options,
    Scene,
    Sheet,
    Ship,
    Weapon,
)
from rules.games.fading_suns.turns import RangeCombat


class FadingSuns(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "fading-suns"
    name = "Fading Suns"
    summary = _("Duels of range and nerve: sealed orders, chases, and the victory chart.")

    options_type = Options
    sheet_type = Sheet
    hull_type = Hull
    blueprint_type = Blueprint
    weapon_type = Weapon
    gauges = ("vitality",)
    combat = RangeCombat()
    travel = Voyages(state.action)

    design_card = staticmethod(design_card)
    design_warnings = staticmethod(blueprints.warnings)
    hold = staticmethod(blueprints.hold)
    ship_card = staticmethod(ship_card)
    time_passes = staticmethod(yard.time_passes)

    def sheet_checks(self, sheet: Sheet, sways: Sways = ()) -> list[SheetCheck]:
        modifier, edge = modifier_of(sways), edge_of(sways)
        ending = "".join(f"{each:+}" for each in (modifier, edge * goals.EDGE) if each)
        circumstances = goals.circumstances(sways)
        return [
            SheetCheck(
                key,
                label,
                f"goal {sheet.dexterity + skill}{ending}",
                (goals.DEXTERITY(value=sheet.dexterity), part(value=skill), *circumstances),
                sways,
            )
            for key, label, part, skill in (
                ("piloting", state.PILOTING, goals.PILOTING, sheet.piloting),
                ("gunnery", state.GUNNERY, goals.GUNNERY, sheet.gunnery),
            )
        ]

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return list(blueprints.posts(blueprint).values())

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        if post == ABOARD:
            return None
        crew = Crew("", "", Vessel("", "", blueprint, self.commission(blueprint)), (post,), sheet)
        if post == PILOT:
            goal = goals.evasion(crew, 1)
        else:
            goal = goals.attack(crew, blueprints.guns(blueprint)[post][0], 1)
        return Figure(goal.working, goal.value)

    def commission(self, blueprint: Blueprint) -> Hull:
        """She comes with those of her crew who hold no post."""
        posts = len(blueprints.guns(blueprint))
        return Hull(blueprint.vitality, vacancies=min(blueprint.crew, posts))

    def captured(self, ship: Ship) -> Hull:
        return replace(ship.hull, vacancies=ship.blueprint.crew)

    def room(self, ship: Ship) -> int:
        spare = max(0, ship.blueprint.passengers - ship.hull.fares)
        return blueprints.crew_berths(ship.blueprint) + spare

    def scale(self, blueprint: Blueprint) -> str:
        return blueprint.kind

    def overridden(self, ship: Ship) -> Hull:
        hull = super().overridden(ship)
        return replace(hull, mending=min(hull.mending, ship.blueprint.vitality - hull.vitality))

    def unfit(self, ship: Ship) -> Text | None:
        return None if ship.hull.vitality else _("{ship} has no vitality left.", ship=ship.named)

    def laid_up(self, ship: Ship) -> Text | None:
        return _("{ship} is in the yard.", ship=ship.named) if ship.hull.mending else None

    def outline(self, blueprint: Blueprint) -> Outline:
        shape: Shape = "ship"
        if blueprint.kind != STARSHIP:
            shape = "ground"
        elif blueprint.crew <= 2 and not blueprint.passengers and blueprint.weapons:
            shape = "fighter"
        elif blueprint.cargo >= 40 * blueprint.crew:
            shape = "freighter"
        guns = sum(each.count for each in blueprint.weapons)
        usual = Outline(shape, blueprints.size(blueprint), guns)
        return as_picked(blueprint.shape, usual)

    def repair_bill(self, ship: Ship, options: Options) -> int:
        return yard.unbooked(ship) * yard.rate(ship)

    def sections(self, scene: Scene, subject: str, viewer: Viewer) -> list[Section]:
        ship = scene.ships.get(subject)
        if not ship or ship.side != PARTY:
            return []
        return [
            yard.section(scene, ship, viewer),
            strafing.section(scene, ship),
            complement.section(scene, ship, viewer),
        ]


RULESET = FadingSuns()
