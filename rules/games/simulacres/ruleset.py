from typing import Any

from msgspec import convert
from msgspec.structs import replace

from rules.core.clock import span
from rules.core.conditions import Sways, edge_of, modifier_of
from rules.core.display import Figure, Outline, Post, Shape
from rules.core.scene import ABOARD, PARTY
from rules.core.text import Text, _
from rules.core.viewer import Viewer
from rules.engine import content, repairs
from rules.engine.capabilities import Foe, OnFoot
from rules.engine.fields import Values
from rules.engine.looks import as_picked
from rules.engine.pages import Section
from rules.engine.ruleset import Ruleset, SheetCheck
from rules.games.simulacres import state
from rules.games.simulacres.cards import figures
from rules.games.simulacres.downtime import characters, yard
from rules.games.simulacres.downtime.voyages import Voyages
from rules.games.simulacres.mechanics import blueprint as blueprints
from rules.games.simulacres.mechanics import people
from rules.games.simulacres.mechanics.sways import EDGE, why
from rules.games.simulacres.mechanics.wording import NAMED
from rules.games.simulacres.state import (
    PILOT,
    Blueprint,
    Fight,
    Hull,
    Options,
    Play,
    Scene,
    Sheet,
    Ship,
)
from rules.games.simulacres.turns import Passes


def foe(id: str, name: str, sheet: Values) -> Foe[Sheet]:
    own = convert(sheet, Sheet)
    weapon = NAMED(name=state.ARM_NAMES[own.weapon])
    return Foe(id, name, (state.NATURES[own.nature], weapon, _("house figures")), own)


FOES = [foe(**each) for each in content.read("rules.games.simulacres", "foes")["foes"]]


class InPerson(OnFoot[Sheet]):
    allowed = True

    def foes(self, world: Any) -> list[Foe[Sheet]]:
        return FOES

    def harm(self, sheet: Sheet) -> float:
        """Losing all of their breath puts someone down too."""
        if sheet.nature != state.ROBOT and not people.left(sheet, state.BREATH):
            return 1
        return 1 - people.left(sheet, state.LIFE) / sheet.life


class Simulacres(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "simulacres"
    name = "SimulacreS"
    summary = _("Space opera in passes of daring manoeuvres and simultaneous salvos.")

    options_type = Options
    sheet_type = Sheet
    hull_type = Hull
    blueprint_type = Blueprint
    weapon_type = state.Gun
    gauges = ("shock",)
    combat = Passes()
    travel = Voyages(state.action)
    on_foot = InPerson()

    sheet_card = staticmethod(figures.sheet_card)
    design_card = staticmethod(figures.design_card)
    design_warnings = staticmethod(blueprints.warnings)
    ship_card = staticmethod(figures.ship_card)

    def sheet_checks(self, sheet: Sheet, sways: Sways = ()) -> list[SheetCheck]:
        modifier, edge = modifier_of(sways), edge_of(sways)
        found = []
        for name, label in state.SKILLS.items():
            check = people.skill(sheet, name)
            talent = f" talent {check.talent}" if check.talent > 0 else ""
            shifts = "".join(f"{each:+}" for each in (modifier, EDGE * edge) if each)
            expression = f"under {check.value}{shifts}{talent}"
            found.append(SheetCheck(name, label, expression, why(sways), sways))
        return found

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return list(blueprints.posts(blueprint).values())

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        if post == ABOARD:
            return None
        name = state.PILOTING if post == PILOT else state.GUNNERY
        return Figure(state.SKILLS[name], figures.rated(people.skill(sheet, name)))

    def overridden(self, ship: Ship) -> Hull:
        hull = super().overridden(ship)
        return replace(hull, mending=min(hull.mending, ship.blueprint.shock - hull.shock))

    def unfit(self, ship: Ship) -> Text | None:
        return None if ship.hull.shock else _("{ship} has no shock points left.", ship=ship.named)

    def laid_up(self, ship: Ship) -> Text | None:
        if not ship.hull.mending:
            return None
        return _("{ship} is in the yard for {span}.", ship=ship.named, span=span(ship.hull.mending))

    def repair_bill(self, ship: Ship, options: Options) -> int:
        """To a buyer, one that is destroyed costs a new one."""
        if self.lost(ship):
            return ship.blueprint.price
        return yard.bill(ship, repairs.unbooked(ship, "shock"))

    def outline(self, blueprint: Blueprint) -> Outline:
        shape: Shape = "ship" if blueprint.scale == state.SPACE else "ground"
        if shape == "ship" and blueprint.handling == 4 and blueprints.barrels(blueprint) == 1:
            shape = "fighter"
        usual = Outline(shape, blueprints.size(blueprint), blueprints.barrels(blueprint))
        return as_picked(blueprint.shape, usual)

    def scale(self, blueprint: Blueprint) -> str:
        return blueprint.scale

    def standard_crew(self, blueprint: Blueprint) -> dict[str, Sheet]:
        """Characters with the figures of the design's stock crew."""
        hand = Sheet(speed=blueprint.speed)
        pilot = replace(hand, piloting=blueprint.piloting, piloting_talent=blueprint.pilot_talent)
        return {PILOT: pilot} | {
            post: replace(hand, gunnery=gun.value, gunnery_talent=gun.talent)
            for post, gun in blueprints.mounts(blueprint).items()
            if not gun.automatic
        }

    def sections(self, scene: Scene, subject: str, viewer: Viewer) -> list[Section]:
        if subject in scene.people:
            return characters.sections(scene.people[subject])
        ship = scene.ships.get(subject)
        return [yard.section(scene, ship, viewer)] if ship and ship.side == PARTY else []

    def time_passes(self, play: Play, hours: int) -> None:
        yard.mend(play, hours)
        for person in play.scene.people.values():
            if not person.dead:
                characters.rest(play, person, hours)


RULESET = Simulacres()
