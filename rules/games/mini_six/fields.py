"""The values that people edit."""

from rules.core.text import _, phrase
from rules.engine.fields import DiceCode, Field, Number, Pick, Words
from rules.games.mini_six.blueprint import (
    COMMON_SYSTEMS,
    FIXED,
    MANOEUVRABILITY,
    MELEE,
    PRICES,
    SHIELDS,
    STRUCTURE,
    SYSTEM,
    TURRET,
)
from rules.games.mini_six.crew import BASES
from rules.games.mini_six.state import CONDITIONS
from rules.games.mini_six.vocabulary import ATTRIBUTES, LEVEL_NAMES, PARTS, SKILLS, SPEED, WOUNDS

MOST_PEOPLE = 1_000_000
MOST_KILOS = 10**12
SCALE = phrase("six.scale", "Scale")()
PASSENGERS = phrase("six.passengers", "Passengers")()
CARGO = phrase("six.cargo", "Cargo in kg")()
GENRES = {"science-fiction": _("Science fiction"), "modern": _("Modern"), "fantasy": _("Fantasy")}

SHEET: tuple[Field, ...] = (
    *(DiceCode(key, label, "3D", "1D") for key, label in ATTRIBUTES.items()),
    *(
        DiceCode(
            key, label, "1D", help=_("Added to {attribute}.", attribute=ATTRIBUTES[BASES[key]])
        )
        for key, label in SKILLS.items()
    ),
    Pick(
        "wounds",
        phrase("six.wounds", "Wounds")(),
        tuple(WOUNDS.items()),
        help=_("Someone who is incapacitated cannot work a post."),
    ),
)

REFIT: tuple[Field, ...] = (
    DiceCode("scale", SCALE, "2D", help=_("A person is 0D, a car 2D and a mother ship 12D.")),
    DiceCode("structure", PARTS[STRUCTURE], "2D", "1D"),
    DiceCode("manoeuvrability", PARTS[MANOEUVRABILITY], "1D"),
    DiceCode("speed", SPEED, "2D"),
    DiceCode("shields", PARTS[SHIELDS], help=_("Added to the structure roll.")),
    DiceCode(
        "crew_skill",
        phrase("six.crew_skill", "Crew's skill")(),
        "4D",
        "2D",
        help=_("For any post that no character holds."),
    ),
    DiceCode(
        "wits",
        phrase("six.wits", "Own intelligence")(),
        help=_("With any, it carries on without a pilot."),
    ),
    DiceCode(
        "skills", phrase("six.skills", "Own skill")(), help=_("Added to its own intelligence.")
    ),
)

DESIGN: tuple[Field, ...] = (
    Pick("genre", _("Genre"), tuple(GENRES.items())),
    Pick("price_class", _("Price class"), (("", _("None")), *((each, each) for each in PRICES))),
    Pick(
        "skill",
        _("Handled with"),
        tuple((key, SKILLS[key]) for key in SKILLS if key not in ("gunnery", "repair")),
    ),
    Words("speciality", _("Speciality"), help=_("Shown beside the skill.")),
    *REFIT,
    Pick(
        "drive",
        _("Class"),
        (
            ("spacecraft", _("Spacecraft")),
            ("aircraft", _("Aircraft")),
            ("motorised", _("Motorised")),
            ("primitive", _("Primitive")),
        ),
        help=_("A house rule adds dice for it in a chase."),
    ),
    Pick(
        "shape",
        _("Drawn as"),
        (
            ("ship", _("A ship")),
            ("ground", _("A ground vehicle")),
            ("walker", _("A walker")),
            ("sail", _("A sailing ship")),
        ),
    ),
    Number("crew", _("Crew needed"), 1, least=1, most=MOST_PEOPLE),
    Number("spare_crew", _("Optional crew"), most=MOST_PEOPLE),
    Number("robots", _("Robots"), most=MOST_PEOPLE),
    Number("passengers", PASSENGERS, most=MOST_PEOPLE),
    Number("cargo", CARGO, most=MOST_KILOS),
    Words("carries", _("Also carries"), help=_("Such as a shuttle.")),
)

WEAPON: tuple[Field, ...] = (
    Words("name", _("Name"), required=True),
    DiceCode("damage", _("Damage"), "3D", "1D"),
    Pick(
        "mount",
        _("Mount"),
        ((FIXED, _("Fixed, for the pilot")), (TURRET, _("With a gunner")), (MELEE, _("Melee"))),
    ),
    DiceCode("scale", SCALE, "", help=_("Empty for the vehicle's.")),
    Number("count", _("How many"), 1, least=1),
    Number("ammunition", _("Ammunition"), help=_("0 for no limit.")),
    Number("share", _("Percent on one target"), 100, least=1, most=100),
    Number("every", _("Rounds between shots"), 1, least=1, most=99),
    Words("short", _("Short range")),
    Words("medium", _("Medium range")),
    Words("long", _("Long range")),
)

HULL: tuple[Field, ...] = (
    Pick(
        "condition",
        phrase("six.condition", "Damage level")(),
        tuple(zip(CONDITIONS, LEVEL_NAMES, strict=True)),
    ),
    Number(
        "missing",
        phrase("six.missing", "Crew missing")(),
        most=MOST_PEOPLE,
        help=_("Short-handed is −1D. With all missing, only an autopilot can fly it."),
    ),
    Number(
        "modifier",
        phrase("six.gm_modifier", "GM's dice")(),
        least=-10,
        most=10,
        help=_("On every skill roll aboard, until the fight ends."),
    ),
    Pick(
        "next_hit",
        phrase("six.next_hit", "The next hit lands on")(),
        (
            ("", phrase("six.next_hit.rolled", "What the die says")()),
            (SYSTEM, phrase("six.next_hit.system", "Any system")()),
            *((key, PARTS[key]) for key in (MANOEUVRABILITY, STRUCTURE, *COMMON_SYSTEMS)),
        ),
    ),
)

OPTIONS: tuple[Field, ...] = (
    Pick(
        "defence",
        phrase("six.option.defence", "A dodge is")(),
        (
            ("rolled", phrase("six.option.defence.rolled", "rolled")()),
            ("static", phrase("six.option.defence.static", "static")()),
        ),
        help=_("A rolled dodge is an action. A static one is free: 3 for each die, plus the pips."),
    ),
    Pick(
        "damage",
        phrase("six.option.damage", "Vehicles are damaged")(),
        (
            ("table", phrase("six.option.damage.table", "by the vehicle table")()),
            ("margin", phrase("six.option.damage.margin", "also by the margin")()),
        ),
        help=_("The margin over the structure roll gives damage levels too, for shorter fights."),
    ),
    Pick(
        "chase",
        phrase("six.option.chase", "A chase roll adds")(),
        (
            ("speed", phrase("six.option.chase.speed", "speed")()),
            ("class", phrase("six.option.chase.class", "speed and class")()),
        ),
        help=_("Class adds 2D if motorised, 5D for an aircraft and 10D for a spacecraft."),
    ),
    Words(
        "unit",
        phrase("six.option.unit", "Ranges are measured in")(),
        help=_("Your name for the unit of any range that has none, such as leagues."),
    ),
)
