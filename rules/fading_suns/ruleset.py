from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from rules.deeds import Section
from rules.design import Design
from rules.display import Card, Figure, Outline, Post, Shape
from rules.events import Event
from rules.fading_suns import blueprint as blueprints
from rules.fading_suns import cards, fields, goals, strafing, yard
from rules.fading_suns.blueprint import PILOT, STARSHIP, Blueprint
from rules.fading_suns.catalogue import CATALOGUE
from rules.fading_suns.combat import RangeCombat
from rules.fading_suns.complement import complement
from rules.fading_suns.state import Fight, Hull, Options, Port, Sheet, Ship
from rules.ruleset import Ruleset, SheetCheck
from rules.scene import ABOARD, PARTY, Vessel
from rules.text import Refusal, Text, _, phrase, signed
from rules.viewer import Viewer

# The game has no advantage, so the GM's is worth this much on the goal.
EDGE = 2
EDGE_PART = phrase("suns.part.edge", "{amount} for the circumstances")


class FadingSuns(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "fading-suns"
    name = "Fading Suns"
    summary = _("Duels of range and nerve: sealed orders, chases, and the victory chart.")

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
    combat = RangeCombat()

    def sheet_checks(self, sheet: Sheet, modifier: int = 0, edge: int = 0) -> list[SheetCheck]:
        ending = "".join(f"{each:+}" for each in (modifier, edge * EDGE) if each)
        circumstances = (EDGE_PART(amount=signed(edge * EDGE)),) if edge else ()
        return [
            SheetCheck(
                key,
                label,
                f"goal {sheet.dexterity + skill}{ending}",
                (goals.DEXTERITY(value=sheet.dexterity), part(value=skill), *circumstances),
            )
            for key, label, part, skill in (
                ("piloting", fields.PILOTING, goals.PILOTING, sheet.piloting),
                ("gunnery", fields.GUNNERY, goals.GUNNERY, sheet.gunnery),
            )
        ]

    def blueprint(self, design: Design) -> Blueprint:
        codes = {**design.stats, "weapons": design.weapons, "price": design.price}
        return msgspec.convert(codes, Blueprint)

    def design_card(self, blueprint: Blueprint) -> Card:
        return cards.design_card(blueprint)

    def design_warnings(self, blueprint: Blueprint) -> Iterable[Text]:
        return blueprints.warnings(blueprint)

    def commission(self, blueprint: Blueprint) -> Hull:
        return Hull(blueprint.vitality)

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return list(blueprints.posts(blueprint).values())

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        if post == ABOARD:
            return None
        new = Vessel("", "", blueprint, self.commission(blueprint))
        if post == PILOT:
            goal = goals.evasion(new, sheet, 1)
        else:
            goal = goals.attack(new, blueprints.guns(blueprint)[post][0], sheet, 1)
        return Figure(goal.working, goal.value)

    def ship_card(self, ship: Ship, viewer: Viewer) -> Card:
        return cards.ship_card(ship, viewer)

    def overridden(self, ship: Ship) -> Hull:
        full, hull = ship.blueprint.vitality, ship.hull
        if hull.vitality > full:
            raise Refusal(_("That is more than the full figure, {full}.", full=full), "vitality")
        return replace(hull, mending=min(hull.mending, full - hull.vitality))

    def unfit(self, ship: Ship) -> Text | None:
        return None if ship.hull.vitality else _("{ship} has no vitality left.", ship=ship.named)

    def laid_up(self, ship: Ship) -> Text | None:
        return _("{ship} is in the yard.", ship=ship.named) if ship.hull.mending else None

    def outline(self, blueprint: Blueprint) -> Outline:
        shape: Shape = "ship" if blueprint.kind == STARSHIP else "ground"
        guns = sum(each.count for each in blueprint.weapons)
        return Outline(shape, blueprints.size(blueprint), guns)

    def harm(self, ship: Ship) -> float:
        return 1 - ship.hull.vitality / ship.blueprint.vitality

    def lost(self, ship: Ship) -> bool:
        return not ship.hull.vitality

    def repair_bill(self, ship: Ship, options: Options) -> int:
        return yard.unbooked(ship) * yard.rate(ship)

    def sections(self, scene: Port, subject: str, viewer: Viewer) -> list[Section]:
        ship = scene.ships.get(subject)
        if not ship or ship.side != PARTY:
            return []
        return [yard.section(scene, ship), strafing.section(scene, ship), complement(scene, ship)]

    def pass_time(self, scene: Port, hours: int) -> tuple[Port, list[Event]]:
        return yard.pass_time(scene, hours)


RULESET = FadingSuns()
