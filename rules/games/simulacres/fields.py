"""The values that people edit."""

from rules.core.text import Term, Text, _, phrase
from rules.engine.fields import Field, Flag, Number, Pick, Words
from rules.games.simulacres.arms import ARMS
from rules.games.simulacres.checks import BEST_TALENT
from rules.games.simulacres.effects import HEAVY, HUMAN, SPACE
from rules.games.simulacres.people import (
    BREATH,
    COMBAT,
    GUNNERY,
    INTELLIGENCE,
    LIFE,
    PILOTING,
    PSYCHE,
)
from rules.games.simulacres.state import ROBOT

SKILLS = {
    PILOTING: phrase("simulacres.piloting", "Piloting")(),
    GUNNERY: phrase("simulacres.gunnery", "Gunnery")(),
    COMBAT: phrase("simulacres.combat", "Combat")(),
    INTELLIGENCE: phrase("simulacres.intelligence", "Intelligence")(),
}
POOL_NAMES = {
    LIFE: phrase("simulacres.life", "Life (PV)")(),
    BREATH: phrase("simulacres.breath", "Breath (PS)")(),
    PSYCHE: phrase("simulacres.psyche", "Psyche (EP)")(),
}
NATURES = {
    "living": phrase("simulacres.nature.living", "Human or alien")(),
    "android": phrase("simulacres.nature.android", "Android or cyborg")(),
    ROBOT: phrase("simulacres.nature.robot", "Robot")(),
}
SCALE_NAMES = {
    SPACE: phrase("simulacres.scale.space", "Space scale")(),
    HEAVY: phrase("simulacres.scale.heavy", "Heavy scale")(),
    HUMAN: phrase("simulacres.scale.human", "Human scale")(),
}
CALIBRE_NAMES = {
    "normal": _("Normal: 2 shots"),
    "light": _("Light: 3 shots, −4 damage roll"),
    "heavy": _("Heavy: 1 shot, +4 damage roll"),
}
SHOCK = phrase("simulacres.shock", "Shock points")()
ABSORPTION = phrase("simulacres.absorption", "Absorption")()
HANDLING = phrase("simulacres.handling", "Handling")()
SPEED = phrase("simulacres.speed", "Speed")()
FORCE = phrase("simulacres.force", "The Force")()
ARMOUR = phrase("simulacres.armour", "Armour")()
SHIELD = phrase("simulacres.shield", "Personal shield")()
GM_MODIFIER = phrase("simulacres.gm_modifier", "GM's modifier")()


def value(key: str, label: Text, default: int = 9, note: Text | None = None) -> Number:
    return Number(key, label, default, least=1, most=20, help=note)


def talent(key: str, label: Text) -> Number:
    return Number(key, label, least=-4, most=BEST_TALENT)


def modifier(key: str, label: Text, note: Text | None = None) -> Number:
    return Number(key, label, least=-20, most=20, help=note)


SHEET: tuple[Field, ...] = (
    Pick(
        "nature",
        phrase("simulacres.nature", "Nature")(),
        tuple(NATURES.items()),
        help=_("A robot uses only Intelligence and Combat, and its life is shock points (PCH)."),
    ),
    value(PILOTING, SKILLS[PILOTING], note=_("The whole value to roll under, talent included.")),
    talent("piloting_talent", phrase("simulacres.piloting_talent", "Piloting talent")()),
    value(GUNNERY, SKILLS[GUNNERY]),
    talent("gunnery_talent", phrase("simulacres.gunnery_talent", "Gunnery talent")()),
    value(COMBAT, SKILLS[COMBAT], note=_("For fighting on foot.")),
    talent("combat_talent", phrase("simulacres.combat_talent", "Combat talent")()),
    value(INTELLIGENCE, SKILLS[INTELLIGENCE]),
    Number("speed", SPEED, 1, most=3, help=_("The most Speed points spent in one pass.")),
    Number("force", FORCE, most=3),
    Number(LIFE, phrase("simulacres.full_life", "Full life (PV)")(), 5, least=1, most=99),
    Number(BREATH, phrase("simulacres.full_breath", "Full breath (PS)")(), 4, least=1, most=99),
    Number(PSYCHE, phrase("simulacres.full_psyche", "Full psyche (EP)")(), 4, least=1, most=99),
    Pick(
        "weapon",
        phrase("simulacres.weapon", "Weapon")(),
        tuple((key, Term(arm.name)) for key, arm in ARMS.items()),
    ),
    Number("armour", ARMOUR, most=20, help=_("Its absorption. Energy weapons pass through it.")),
    Number("shield", SHIELD, most=8, help=_("Usually 3 to 8, and only against energy weapons.")),
)

DESIGN: tuple[Field, ...] = (
    Pick("scale", phrase("simulacres.scale", "Scale")(), tuple(SCALE_NAMES.items())),
    Number("shock", phrase("simulacres.full_shock", "Full shock points")(), 10, least=1, most=999),
    Number("absorption", ABSORPTION, most=30, help=_("It comes off every damage roll.")),
    Number("handling", HANDLING, 2, least=1, most=4, help=_("The most manoeuvres in a pass.")),
    value(
        "piloting",
        phrase("simulacres.stock_piloting", "Stock pilot's value")(),
        10,
        _("Stock crew work every post that no character holds."),
    ),
    talent("pilot_talent", phrase("simulacres.stock_talent", "Stock pilot's talent")()),
    Number("speed", phrase("simulacres.stock_speed", "Stock crew's Speed")(), most=3),
)

WEAPON: tuple[Field, ...] = (
    Words("name", _("Name"), required=True),
    Number("count", _("How many"), 1, least=1, most=20),
    Pick("calibre", _("Calibre"), tuple(CALIBRE_NAMES.items())),
    Pick("scale", _("Scale"), tuple(SCALE_NAMES.items())),
    Flag("automatic", _("Automatic")),
    value("value", _("Its value, or its stock gunner's"), 10),
    talent("talent", _("Stock gunner's talent")),
)

UNTIL_THE_END = _("Until the fight ends.")
HULL: tuple[Field, ...] = (
    Number("shock", SHOCK, most=999),
    Number("mending", phrase("simulacres.mending", "Hours left in the yard")(), most=999),
    modifier(
        "piloting_modifier",
        phrase("simulacres.piloting_modifier", "Modifier to piloting")(),
        UNTIL_THE_END,
    ),
    modifier(
        "gunnery_modifier",
        phrase("simulacres.gunnery_modifier", "Modifier to every gun")(),
        UNTIL_THE_END,
    ),
    modifier(
        "damage_modifier",
        phrase("simulacres.damage_modifier", "Modifier to its damage rolls")(),
        UNTIL_THE_END,
    ),
)

OPTIONS: tuple[Field, ...] = (
    Pick(
        "manoeuvres",
        phrase("simulacres.option.manoeuvres", "Manoeuvres of one kind")(),
        (
            ("best", phrase("simulacres.option.manoeuvres.best", "the best counts")()),
            ("add", phrase("simulacres.option.manoeuvres.add", "add up")()),
        ),
        help=_("What happens when a pilot evades, or aims at, the same foe twice in a pass."),
    ),
)
