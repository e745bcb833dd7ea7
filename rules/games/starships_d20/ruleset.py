from msgspec.structs import replace

from rules.core.clock import span
from rules.core.conditions import Sways, edge_of, modifier_of
from rules.core.display import Figure, Outline, Post
from rules.core.text import Text, _
from rules.dice import Dice
from rules.engine.fields import Number, Values
from rules.engine.looks import as_picked
from rules.engine.ruleset import Ruleset, SheetCheck
from rules.games.starships_d20.cards import ships
from rules.games.starships_d20.downtime import doom, pages, voyages, yard
from rules.games.starships_d20.mechanics import blueprint as blueprints
from rules.games.starships_d20.mechanics import values
from rules.games.starships_d20.mechanics.destruction import past_repair, patched
from rules.games.starships_d20.state import Hull, Sheet, Ship, action
from rules.games.starships_d20.state.design import REFIT, Blueprint, Weapon
from rules.games.starships_d20.state.fight import Fight
from rules.games.starships_d20.state.options import Options
from rules.games.starships_d20.turns import ShipCombat


class StarshipsD20(Ruleset[Fight, Blueprint, Hull, Sheet, Options]):
    id = "starships-d20"
    name = "Starships d20"
    summary = _(
        "Crewed ship combat in five phases, travel between the stars, and twelve ships to buy."
    )

    options_type = Options
    sheet_type = Sheet
    hull_type = Hull
    blueprint_type = Blueprint
    weapon_type = Weapon
    gauges = ("structure", "shields")
    derivations = (
        ("average", _("Work out size, structure and shields from the level")),
        ("rolled", _("The same, rolling the structure")),
    )
    combat = ShipCombat()
    travel = voyages.Voyages(action)

    design_card = staticmethod(ships.design_card)
    design_warnings = staticmethod(blueprints.warnings)
    ship_card = staticmethod(ships.ship_card)
    past_repair = staticmethod(past_repair)
    sections = staticmethod(pages.sections)
    question = staticmethod(doom.question)
    time_passes = staticmethod(pages.time_passes)

    def __init__(self) -> None:
        super().__init__()
        by_key = {each.key: each for each in self.design_fields}
        self.refit_fields = tuple(by_key[key] for key in REFIT)

    def sheet_checks(self, sheet: Sheet, sways: Sways = ()) -> list[SheetCheck]:
        modifier, edge = modifier_of(sways), edge_of(sways)
        ending = (f"{modifier:+}" if modifier else "") + {1: " adv", 0: "", -1: " dis"}[edge]
        why = tuple(each.why for each in sways)
        return [
            SheetCheck(
                field.key, field.label, f"va {getattr(sheet, field.key)}{ending}", why, sways
            )
            for field in self.sheet_fields
            if isinstance(field, Number)
        ]

    def derived(self, how: str, stats: Values, dice: Dice) -> Values:
        return blueprints.from_level(stats["level"], dice if how == "rolled" else None)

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

    def part_fields(self, ship: Ship, world: None) -> tuple[Number, ...]:
        return tuple(replace(each, default=each.most) for each in yard.rack_fields(ship))

    def with_parts(self, ship: Ship, values: Values, world: None) -> Hull:
        return yard.with_bombs(ship, values)

    def overridden(self, ship: Ship) -> Hull:
        hull = super().overridden(ship)
        if hull.in_yard and not hull.yard_hours:
            return yard.repaired(ship)
        return replace(patched(hull), in_yard=hull.yard_hours > 0)

    def unfit(self, ship: Ship) -> Text | None:
        return None if ship.hull.structure else _("{ship} has no structure left.", ship=ship.named)

    def outline(self, blueprint: Blueprint) -> Outline:
        usual = Outline("ship", blueprint.size, sum(each.count for each in blueprint.weapons))
        return as_picked(blueprint.shape, usual)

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
        return ship.blueprint.price if past_repair(ship) else yard.estimate(ship, options)[0]


RULESET = StarshipsD20()
