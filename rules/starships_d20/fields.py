"""The values that people edit."""

from rules.fields import DiceAmount, Field, Flag, Number, Pick, Words
from rules.starships_d20.blueprint import GUNNER, MATRIX, PILOT
from rules.starships_d20.state import EMPTY
from rules.text import _, phrase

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
    "cloak": _("Timed cloak"),
    "fuel-cloak": _("Fuel-burning cloak"),
    "aiming-aid": _("Aiming aid"),
    "radar-immunity": _("Radar immunity"),
    "territorial-scan": _("Territorial scan"),
    "planet-breaker": _("Planet-breaking laser"),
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
REFIT: tuple[Field, ...] = (*DEFENCES, *VALUES, LEVEL)

DESIGN: tuple[Field, ...] = (
    LEVEL,
    Number("size", _("Size"), 1, least=1, most=5),
    *VALUES,
    *DEFENCES,
    Pick("fuel", FUEL, (*USAGE_DICE, ("1", "1"))),
    Number("pilots", _("Pilots"), 1, least=1, most=10),
    Number("operators", _("Matrix operators"), most=10),
    Pick("ability", _("Special ability"), tuple(ABILITIES.items())),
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
)

OPTIONS: tuple[Field, ...] = (
    Pick(
        "armour",
        phrase("d20.option.armour", "Armour protects")(),
        (
            ("everything", phrase("d20.option.armour.everything", "shields and structure")()),
            ("structure", phrase("d20.option.armour.structure", "structure only")()),
        ),
        help=_("Armour comes off each hit before the shields do, or only off what gets past them."),
    ),
    Pick(
        "critical",
        phrase("d20.option.critical", "A critical shot deals")(),
        (
            ("normal", phrase("d20.option.critical.normal", "normal damage")()),
            ("double", phrase("d20.option.critical.double", "double damage")()),
        ),
        help=_("A natural 20 always hits. This decides whether it also hurts more."),
    ),
    Pick(
        "superior",
        phrase("d20.option.superior", "A superior enemy gives")(),
        (
            ("none", phrase("d20.option.superior.none", "no penalty")()),
            ("size", phrase("d20.option.superior.size", "−1 per size above yours")()),
            ("level", phrase("d20.option.superior.level", "−1 per level above yours")()),
        ),
        help=_("It applies to firing at that ship and to evading it."),
    ),
)
