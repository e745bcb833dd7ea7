from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from rules.design import Design
from rules.display import Card, Figure, Outline, Post
from rules.fields import Number
from rules.ruleset import Ruleset, SheetCheck
from rules.starships_d20 import blueprint as blueprints
from rules.starships_d20 import cards, checks, fields
from rules.starships_d20.blueprint import Blueprint
from rules.starships_d20.catalogue import CATALOGUE
from rules.starships_d20.combat import ShipCombat
from rules.starships_d20.state import Fight, Hull, Options, Sheet, Ship
from rules.text import Refusal, Text, _
from rules.viewer import Viewer


class StarshipsD20(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "starships-d20"
    name = "Starships d20"
    summary = _("Crewed ship combat in five phases, with twelve ships to buy.")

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

    def commission(self, blueprint: Blueprint) -> Hull:
        return Hull(blueprint.structure, blueprint.shields, blueprint.fuel)

    def posts(self, blueprint: Blueprint) -> list[Post]:
        return list(blueprints.posts(blueprint).values())

    def at_post(self, blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
        work = blueprints.role(post)
        if work not in checks.PAIRS:
            return None
        value, basis = checks.value_at(blueprint, work, sheet)
        return Figure(basis, value)

    def ship_card(self, ship: Ship, viewer: Viewer) -> Card:
        return cards.ship_card(ship, viewer)

    def overridden(self, ship: Ship) -> Hull:
        for key in ("structure", "shields"):
            full = getattr(ship.blueprint, key)
            if getattr(ship.hull, key) > full:
                raise Refusal(_("That is more than the full figure, {full}.", full=full), key)
        return replace(ship.hull, wreck=None) if ship.hull.structure else ship.hull

    def unfit(self, ship: Ship) -> Text | None:
        return None if ship.hull.structure else _("{ship} has no structure left.", ship=ship.named)

    def outline(self, blueprint: Blueprint) -> Outline:
        return Outline("ship", blueprint.size, sum(each.count for each in blueprint.weapons))

    def harm(self, ship: Ship) -> float:
        return 1 - ship.hull.structure / ship.blueprint.structure

    def lost(self, ship: Ship) -> bool:
        return not ship.hull.structure


RULESET = StarshipsD20()
