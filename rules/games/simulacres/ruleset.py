from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.core.clock import span
from rules.core.display import Card, Figure, Outline, Post
from rules.core.events import Event
from rules.core.scene import ABOARD, PARTY
from rules.core.text import Refusal, Text, _, phrase, signed
from rules.core.viewer import Viewer
from rules.engine.design import Design
from rules.games.simulacres import blueprint as blueprints
from rules.games.simulacres import cards, downtime, fields, people
from rules.games.simulacres.blueprint import PILOT, Blueprint
from rules.games.simulacres.catalogue import CATALOGUE, FOES
from rules.games.simulacres.downtime import Life
from rules.games.simulacres.effects import SPACE
from rules.games.simulacres.fight.combat import Passes
from rules.games.simulacres.state import ROBOT, Character, Fight, Hull, Options, Sheet, Ship
from rules.legacy.deeds import Section
from rules.legacy.ruleset import Foe, Ruleset, SheetCheck

# The game has no advantage, so a GM who grants it gives this much.
EDGE = 2
EDGE_COUNTS = phrase("simulacres.edge", "advantage or disadvantage counts as {amount}")


class Simulacres(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "simulacres"
    name = "SimulacreS"
    summary = _("Space opera in passes of daring manoeuvres and simultaneous salvos.")

    options_type = Options
    option_fields = fields.OPTIONS
    sheet_type = Sheet
    sheet_fields = fields.SHEET
    hull_type = Hull
    hull_fields = fields.HULL
    design_fields = fields.DESIGN
    weapon_fields = fields.WEAPON
    refit_fields = fields.DESIGN

    fights_on_foot = True
    catalogue = CATALOGUE
    combat = Passes()

    def sheet_checks(self, sheet: Sheet, modifier: int = 0, edge: int = 0) -> list[SheetCheck]:
        why = (EDGE_COUNTS(amount=signed(EDGE * edge)),) if edge else ()
        found = []
        for name, label in fields.SKILLS.items():
            check = people.skill(sheet, name)
            talent = f" talent {check.talent}" if check.talent > 0 else ""
            shifts = "".join(f"{each:+}" for each in (modifier, EDGE * edge) if each)
            expression = f"under {check.value}{shifts}{talent}"
            found.append(SheetCheck(name, label, expression, why))
        return found

    def sheet_card(self, person: Character) -> Card:
        return cards.person_card(person, cards.skills(person.sheet))

    def blueprint(self, design: Design) -> Blueprint:
        figures = {**design.stats, "guns": design.weapons, "price": design.price}
        return msgspec.convert(figures, Blueprint)

    def design_card(self, blueprint: Blueprint) -> Card:
        return cards.design_card(blueprint)

    def design_warnings(self, blueprint: Blueprint) -> Iterable[Text]:
        return blueprints.warnings(blueprint)

    def commission(self, blueprint: Blueprint) -> Hull:
        return Hull(blueprint.shock)

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return list(blueprints.posts(blueprint).values())

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        if post == ABOARD:
            return None
        name = people.PILOTING if post == PILOT else people.GUNNERY
        return Figure(fields.SKILLS[name], cards.rated(people.skill(sheet, name)))

    def ship_card(self, ship: Ship, viewer: Viewer) -> Card:
        return cards.ship_card(ship, viewer)

    def overridden(self, ship: Ship) -> Hull:
        hull, full = ship.hull, ship.blueprint.shock
        if hull.shock > full:
            raise Refusal(_("That is more than the full figure, {full}.", full=full), "shock")
        return replace(hull, mending=min(hull.mending, full - hull.shock))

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
        return downtime.bill(ship, downtime.unpaid(ship))

    def outline(self, blueprint: Blueprint) -> Outline:
        return Outline(
            "ship" if blueprint.scale == SPACE else "ground",
            blueprints.size(blueprint),
            blueprints.barrels(blueprint),
        )

    def harm(self, ship: Ship) -> float:
        return 1 - ship.hull.shock / ship.blueprint.shock

    def lost(self, ship: Ship) -> bool:
        return not ship.hull.shock

    def hurt(self, sheet: Sheet) -> float:
        """Losing all of their breath puts someone down too."""
        if sheet.nature != ROBOT and not people.left(sheet, people.BREATH):
            return 1
        return 1 - people.left(sheet, people.LIFE) / sheet.life

    def standard_crew(self, blueprint: Blueprint) -> dict[str, Sheet]:
        """Characters with the figures of the design's stock crew."""
        hand = Sheet(speed=blueprint.speed)
        pilot = replace(hand, piloting=blueprint.piloting, piloting_talent=blueprint.pilot_talent)
        return {PILOT: pilot} | {
            post: replace(hand, gunnery=gun.value, gunnery_talent=gun.talent)
            for post, gun in blueprints.mounts(blueprint).items()
            if not gun.automatic
        }

    def foes(self, world: Any) -> list[Foe[Sheet]]:
        return FOES

    def sections(self, scene: Life, subject: str, viewer: Viewer) -> list[Section]:
        if subject in scene.people:
            return downtime.personal(scene, scene.people[subject])
        ship = scene.ships.get(subject)
        return [downtime.yard(scene, ship)] if ship and ship.side == PARTY else []

    def pass_time(self, scene: Life, hours: int) -> tuple[Life, list[Event]]:
        return downtime.pass_time(scene, hours)


RULESET = Simulacres()
