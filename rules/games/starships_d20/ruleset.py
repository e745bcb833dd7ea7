from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from rules.core.clock import span
from rules.core.display import Card, Figure, Outline, Post
from rules.core.text import Refusal, Text, _
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.engine.design import Design
from rules.engine.fields import Number
from rules.games.starships_d20 import blueprint as blueprints
from rules.games.starships_d20 import cards, fields, house_rules, values
from rules.games.starships_d20.blueprint import Blueprint, from_level
from rules.games.starships_d20.catalogue import CATALOGUE
from rules.games.starships_d20.destruction import past_repair
from rules.games.starships_d20.fight.combat import ShipCombat
from rules.games.starships_d20.life import pages, yard
from rules.games.starships_d20.state import Fight, Hull, Options, Result, Sheet, Ship, Table, World
from rules.legacy.deeds import Section, Values
from rules.legacy.ruleset import Ruleset, SheetCheck


class StarshipsD20(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "starships-d20"
    name = "Starships d20"
    summary = _(
        "Crewed ship combat in five phases, travel between the stars, and twelve ships to buy."
    )

    options_type = Options
    option_fields = house_rules.OPTIONS
    sheet_type = Sheet
    sheet_fields = fields.SHEET
    hull_type = Hull
    hull_fields = fields.HULL
    design_fields = fields.DESIGN
    weapon_fields = fields.WEAPON
    refit_fields = fields.REFIT
    world_type = World

    catalogue = CATALOGUE
    derivations = (
        ("average", _("Work out size, structure and shields from the level")),
        ("rolled", _("The same, rolling the structure")),
    )
    combat = ShipCombat()

    def sheet_checks(self, sheet: Sheet, modifier: int = 0, edge: int = 0) -> list[SheetCheck]:
        ending = (f"{modifier:+}" if modifier else "") + {1: " adv", 0: "", -1: " dis"}[edge]
        return [
            SheetCheck(field.key, field.label, f"va {getattr(sheet, field.key)}{ending}")
            for field in fields.SHEET
            if isinstance(field, Number)
        ]

    def blueprint(self, design: Design) -> Blueprint:
        figures = {**design.stats, "weapons": design.weapons, "price": design.price}
        return msgspec.convert(figures, Blueprint)

    def design_card(self, blueprint: Blueprint) -> Card:
        return cards.design_card(blueprint)

    def design_warnings(self, blueprint: Blueprint) -> Iterable[Text]:
        return blueprints.warnings(blueprint)

    def derived(self, how: str, stats: Values, dice: Dice) -> Values:
        return from_level(stats["level"], dice if how == "rolled" else None)

    def commission(self, blueprint: Blueprint) -> Hull:
        return Hull(blueprint.structure, blueprint.shields, blueprint.fuel)

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return list(blueprints.posts(blueprint).values())

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        work = blueprints.role(post)
        if work not in values.PAIRS:
            return None
        value, basis = values.value_at(blueprint, work, sheet)
        return Figure(basis, value)

    def ship_card(self, ship: Ship, viewer: Viewer) -> Card:
        return cards.ship_card(ship, viewer)

    def overridden(self, ship: Ship) -> Hull:
        for key in ("structure", "shields"):
            full = getattr(ship.blueprint, key)
            if getattr(ship.hull, key) > full:
                raise Refusal(_("That is more than the full figure, {full}.", full=full), key)
        hull = ship.hull
        if hull.in_yard and not hull.yard_hours:
            return yard.repaired(ship)
        # The table's bill stands for as long as the systems that it took are out.
        if hull.structure and not (hull.wreck and hull.wreck.fate == hull.offline):
            hull = replace(hull, wreck=None, life_support=0)
        return replace(hull, in_yard=hull.yard_hours > 0)

    def unfit(self, ship: Ship) -> Text | None:
        return None if ship.hull.structure else _("{ship} has no structure left.", ship=ship.named)

    def outline(self, blueprint: Blueprint) -> Outline:
        return Outline("ship", blueprint.size, sum(each.count for each in blueprint.weapons))

    def harm(self, ship: Ship) -> float:
        return 1 - ship.hull.structure / ship.blueprint.structure

    def lost(self, ship: Ship) -> bool:
        return not ship.hull.structure

    def laid_up(self, ship: Ship) -> Text | None:
        if not ship.hull.in_yard:
            return None
        return _(
            "{ship} is in the yard for {time} more.",
            ship=ship.named,
            time=span(ship.hull.yard_hours),
        )

    def repair_bill(self, ship: Ship, options: Options) -> int:
        """One that is past repair costs a new one."""
        return ship.blueprint.price if past_repair(ship.hull) else yard.estimate(ship, options)[0]

    def sections(self, scene: Table, subject: str, viewer: Viewer) -> list[Section]:
        return pages.sections(scene, subject, viewer)

    def pass_time(self, scene: Table, hours: int) -> Result:
        return pages.pass_time(scene, hours)


RULESET = StarshipsD20()
