"""The values that people edit."""

from rules.core.text import _, phrase
from rules.engine.fields import DiceAmount, Field, Flag, Number, Pick, Words
from rules.games.starships_d20 import blueprint as plans
from rules.games.starships_d20.blueprint import GUNNER, MATRIX, PILOT
from rules.games.starships_d20.state import EMPTY, SYSTEMS, WEAPONS

AGILITY = phrase("d20.agility", "Agility")()
MIND = phrase("d20.mind", "Mind")()
INTUITION = phrase("d20.intuition", "Intuition")()
PRESENCE = phrase("d20.presence", "Presence")()
PILOTING = phrase("d20.piloting", "Piloting")()
MATRIX_VALUE = phrase("d20.matrix", "Matrix")()
GUNNERY = phrase("d20.gunnery", "Gunnery")()
STRUCTURE = phrase("d20.structure", "Structure")()
SHIELDS = phrase("d20.shields", "Shields")()
ARMOUR = phrase("d20.armour", "Armour")()
FUEL = phrase("d20.fuel", "Fuel")()
NOTHING_LEFT = phrase("d20.empty", "empty")()
ADVANTAGE = phrase("d20.advantage", "advantage")()
DISADVANTAGE = phrase("d20.disadvantage", "disadvantage")()

USAGE_DICE = tuple((die, die) for die in ("d4", "d6", "d8", "d10", "d12", "d20"))
ABILITIES = {
    "": _("None"),
    plans.CLOAK: _("Timed cloak"),
    plans.FUEL_CLOAK: _("Fuel-burning cloak"),
    plans.AIMING_AID: _("Aiming aid"),
    plans.RADAR_IMMUNITY: _("Radar immunity"),
    plans.TERRITORIAL_SCAN: _("Territorial scan"),
    plans.PLANET_BREAKER: _("Planet-breaking laser"),
}
ABILITY_RULES = {
    plans.CLOAK: _("The pilot hides her for 1d6 rounds. It recharges in an Interval."),
    plans.FUEL_CLOAK: _("The operator hides her, for a fuel check each round or Interval."),
    plans.AIMING_AID: _("Her guns always count as locked on."),
    plans.RADAR_IMMUNITY: _("Unseen in the first round, and proof against locks and bombs."),
    plans.TERRITORIAL_SCAN: _("A Matrix check finds ships that are cloaked or immune to radar."),
    plans.PLANET_BREAKER: _(
        "The whole crew's round and a fuel check deal 20d20. It cools in an Interval."
    ),
}
OFFLINE = {
    "": phrase("d20.offline.none", "none")(),
    WEAPONS: phrase("d20.offline.weapons", "Weapons offline")(),
    SYSTEMS: phrase("d20.offline.systems", "Matrix and weapons offline")(),
}

SHEET: tuple[Field, ...] = (
    Number("agility", AGILITY, 10, most=20, help=_("For piloting.")),
    Number("mind", MIND, 10, most=20, help=_("For working the matrix.")),
    Number("intuition", INTUITION, 10, most=20, help=_("For gunnery.")),
    Number("presence", PRESENCE, 10, most=20, help=_("For rallying the crew.")),
    Pick("essence", phrase("d20.essence", "Essence")(), (*USAGE_DICE, (EMPTY, NOTHING_LEFT)), "d8"),
    Words("occupation", phrase("d20.occupation", "Occupation")()),
    Flag(
        "diplomat", phrase("d20.diplomat", "Diplomat")(), help=_("A Diplomat can rally the crew.")
    ),
)

LEVEL = Number("level", phrase("d20.level", "Level")(), 1, least=1, most=99)
VALUES = (
    Number("piloting", PILOTING, 10, most=20),
    Number("matrix", MATRIX_VALUE, 10, most=20),
    Number("gunnery", GUNNERY, 10, most=20),
)
DEFENCES = (
    Number("structure", phrase("d20.full_structure", "Full structure")(), 2, least=1),
    Number("shields", phrase("d20.full_shields", "Full shields")(), 1),
    Number("armour", ARMOUR, most=99),
)
NAVIGATION_AI = Flag(
    "navigation_ai",
    phrase("d20.navigation_ai", "Navigation AI")(),
    help=_("It fires every gun that has nobody at it."),
)
JUMP_RANGE = Number(
    "jump_range",
    phrase("d20.jump_range", "Jump range")(),
    most=999,
    help=_("In sector cycles. 0 leaves it to the house rule."),
)
REFIT: tuple[Field, ...] = (*DEFENCES, *VALUES, LEVEL, JUMP_RANGE, NAVIGATION_AI)

DESIGN: tuple[Field, ...] = (
    LEVEL,
    Number("size", _("Size"), 1, least=1, most=5),
    *VALUES,
    *DEFENCES,
    Pick("fuel", FUEL, (*USAGE_DICE, ("1", "1"))),
    Number("pilots", _("Pilots"), 1, least=1, most=10),
    Number("operators", _("Matrix operators"), most=10),
    Number("gunners", _("Gunners"), most=99, help=_("0 gives each turret a post.")),
    Words("other_posts", _("Other posts"), help=_("Such as a surgeon. They count as aboard.")),
    JUMP_RANGE,
    NAVIGATION_AI,
    Pick("ability", _("Special ability"), tuple(ABILITIES.items())),
    Words("ability_text", _("Other abilities"), long=True, help=_("The GM applies these.")),
)

WEAPON: tuple[Field, ...] = (
    Words("name", _("Name"), required=True),
    DiceAmount("damage", _("Damage")),
    Pick(
        "post", _("Fired by"), ((PILOT, _("Pilot")), (GUNNER, _("Gunners")), (MATRIX, _("Matrix")))
    ),
    Number("count", _("How many"), 1, least=1, most=50),
    Number("shots", _("Bombs carried"), most=99),
)

HULL: tuple[Field, ...] = (
    Number("structure", STRUCTURE),
    Number("shields", SHIELDS),
    Pick("fuel", FUEL, (*USAGE_DICE, ("1", "1"), (EMPTY, NOTHING_LEFT))),
    Flag("shields_up", phrase("d20.shields_up", "Shields raised")()),
    Number(
        "modifier",
        phrase("d20.gm_modifier", "GM's modifier")(),
        least=-20,
        most=20,
        help=_("On every check aboard, until the fight ends."),
    ),
    Pick(
        "edge",
        phrase("d20.edge", "Checks aboard have")(),
        (
            ("", phrase("d20.no_edge", "no advantage")()),
            ("advantage", ADVANTAGE),
            ("disadvantage", DISADVANTAGE),
        ),
    ),
    Pick("offline", phrase("d20.offline", "Lost systems")(), tuple(OFFLINE.items())),
    Number("life_support", phrase("d20.life_support", "A wreck's Intervals of air")(), most=99),
    Number("hours_run", phrase("d20.hours_run", "Hours since a fuel check")(), most=3),
    Number("yard_hours", phrase("d20.yard_hours", "Hours left in the yard")(), most=999_999),
    Flag("recharging", phrase("d20.recharging", "Special ability recharging")()),
)
