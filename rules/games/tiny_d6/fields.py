"""The values that people edit."""

from rules.core.text import Text, _, phrase
from rules.engine.fields import Field, Flag, Number, Pick, Words
from rules.games.tiny_d6 import vocabulary as words

MOST_MONEY = 999_999_999

NAME = Words("name", _("Name"), required=True)
TEXT = Words("text", _("Description, or a rule of your own"), long=True)
TITAN = Flag("titan", phrase("tiny.titan", "Titan scale")(), True)
HURTS_TITANS = Flag("hurts_titans", _("Its attacks can hurt titans"))
GM_EDGE = Pick("edge", phrase("tiny.gm_edge", "Every test has")(), tuple(words.EDGES.items()))
KIND = Pick("kind", _("Kind"), tuple(words.KINDS.items()))
WEAPON_GROUP = Pick("group", _("It attacks as"), tuple(words.GROUP_NAMES.items()))


def effect_fields(effects: dict[str, Text]) -> tuple[Field, ...]:
    return (
        Pick("edge", _("It gives"), tuple(words.EDGES.items())),
        Pick("on", _("On"), tuple(words.OCCASIONS.items())),
        Pick("effect", _("Effect"), tuple(effects.items())),
    )


TRAIT: tuple[Field, ...] = (NAME, TEXT, *effect_fields(words.PERSONAL_EFFECTS))
ITEM: tuple[Field, ...] = (
    NAME,
    TEXT,
    Pick(
        "kind",
        _("Kind"),
        (("gear", _("Gear")), *words.GROUP_NAMES.items(), *words.ARMOUR_NAMES.items()),
    ),
    Number("size", _("Size"), 1, least=1, most=3),
    Number("wear", _("Wear score"), most=6, help=_("0 never wears.")),
    Number("uses", _("Uses"), most=99, help=_("0 never runs out.")),
    Number("room", _("Room inside"), most=99),
    Flag("recharges", _("Its uses can be recharged")),
    Flag("xenotech", _("Xenotech: it cannot be repaired or crafted")),
    HURTS_TITANS,
    *effect_fields(words.ITEM_EFFECTS),
)
FITTING: tuple[Field, ...] = (
    Number("slots", _("Slots"), 1, most=9),
    Number("energy", _("Energy per use"), most=20),
    Number("damage", _("Damage"), most=20),
    WEAPON_GROUP,
    *effect_fields(words.SYSTEM_EFFECTS),
)
SYSTEM: tuple[Field, ...] = (NAME, TEXT, Pick("fits", _("It fits"), KIND.choices), *FITTING)
REFIT: tuple[Field, ...] = (
    Number("structure", phrase("tiny.full_vitality", "Full vitality")(), 6, least=1, most=99),
    Number("energy", phrase("tiny.full_energy", "Full energy")(), 4, most=99),
    Number("slots", phrase("tiny.slots", "Slots")(), 3, most=20),
    Number("speed", phrase("tiny.speed", "Speed")(), 2, most=9),
)
DESIGN: tuple[Field, ...] = (KIND, *REFIT, Number("crew", _("Crew"), 1, least=1, most=6), TITAN)
CHASSIS: tuple[Field, ...] = (NAME, TEXT, *DESIGN)
ENEMY: tuple[Field, ...] = (
    NAME,
    TEXT,
    Number("hp", _("Hit points"), 2, least=1, most=99),
    Words("weapon", _("Its weapon")),
    WEAPON_GROUP,
    Pick("armour", _("Armour"), (("", _("None")), *words.ARMOUR_NAMES.items())),
    Flag("titan", TITAN.label),
    HURTS_TITANS,
    *effect_fields(words.PERSONAL_EFFECTS),
)

VITALITY = phrase("tiny.vitality_name", "Vitality")()
ENERGY = phrase("tiny.energy_name", "Energy")()
HULL: tuple[Field, ...] = (
    Number("structure", VITALITY, most=99),
    Number("energy", ENERGY, most=99),
    Number("missing", phrase("tiny.missing", "Parts missing")(), most=99),
    GM_EDGE,
)

OPTIONS: tuple[Field, ...] = (
    Pick(
        "healing",
        phrase("tiny.option.healing", "A rest heals")(),
        (
            ("table", phrase("tiny.option.healing.table", "1 hit point, however long")()),
            ("general", phrase("tiny.option.healing.general", "1 if short, and all if long")()),
        ),
        help=_("The first keeps the wounded out of the fighting for a while."),
    ),
    Pick(
        "devastation",
        phrase("tiny.option.devastation", "Devastation moves")(),
        (
            ("automatic", phrase("tiny.option.devastation.automatic", "by itself")()),
            ("manual", phrase("tiny.option.devastation.manual", "only by the GM's hand")()),
        ),
        help=_("By itself, it follows defeats, blocked hits and blows to the place."),
    ),
)
