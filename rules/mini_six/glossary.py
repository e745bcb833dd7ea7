"""What the terms and modifiers of Mini Six mean."""

from rules.glossary import Entry
from rules.mini_six import cards, damage, fields, gunnery, pools
from rules.mini_six.blueprint import ARMOUR, COMMS, MIND, SENSORS, SHIELDS, STEERING, STRUCTURE
from rules.mini_six.vocabulary import ATTRIBUTES, LEVEL_NAMES, PARTS, SKILLS, SPEED, WOUNDS
from rules.text import _

ENTRIES: tuple[Entry, ...] = (
    Entry(
        (_("Pips"), pools.PIPS()),
        _("The number added to the dice, such as the 2 in 4D+2. Three pips make a die."),
        "Dice codes",
    ),
    Entry(
        (_("Attributes"), *ATTRIBUTES.values()),
        _(
            "The dice that skills add to. Agility carries Piloting, Driving, Mecha and Gunnery;"
            " Wit, Navigation and Repair; and Charm, Command."
        ),
        "Dice codes",
    ),
    Entry(
        (_("Damage level"), _("Hull"), *LEVEL_NAMES[1:5]),
        _(
            "Each level costs a vehicle 1D on structure and on every skill roll aboard, and the"
            " fourth stops it. A wounded character loses 1D or 2D."
        ),
        "Dice codes",
    ),
    Entry(
        (WOUNDS["incapacitated"], WOUNDS["mortally-wounded"]),
        _("This character is too badly hurt to work any post."),
        "Dice codes",
    ),
    Entry(
        (_("Vehicle skills"), SKILLS["piloting"], SKILLS["driving"], SKILLS["mecha"]),
        _(
            "Each vehicle takes Piloting, Driving or Mecha."
            " Its pilot rolls that skill to dodge, chase, ram, and use fixed and melee weapons."
        ),
        "Posts",
    ),
    Entry(
        (SKILLS["gunnery"],),
        _("The skill for firing a turret or a battery. The dice shown include Agility."),
        "Posts",
    ),
    Entry(
        (cards.HANDLING,),
        _(
            "The vehicle's manoeuvrability, added to its pilot's rolls."
            " Damage can take it below 0D, where it is a penalty."
        ),
        "Posts",
    ),
    Entry(
        (PARTS[MIND],),
        _(
            "With nobody at the helm, the vehicle steers itself and fires the pilot's weapons with"
            " these dice. The GM plays it."
        ),
        "Posts",
    ),
    Entry(
        (_("Turns"),),
        _(
            "Vehicles take turns by initiative, and those aboard act in any order."
            " The chase follows."
        ),
        "A round",
    ),
    Entry(
        (_("Attack"), _("{weapon} at"), _("{weapon}"), gunnery.AT_RANGE(), gunnery.UNDEFENDED()),
        _(
            "It must meet the target's dodge, or 10 with no dodge."
            " Range adds −5 at point blank, 0 at short, +5 at medium and +10 at long."
        ),
        "A round",
    ),
    Entry(
        (_("Salvo"), SKILLS["command"], gunnery.SALVO(), gunnery.RAGGED),
        _(
            "Each doubling of the guns adds a pip of damage."
            " Command must reach 5, plus 3 for each doubling, or only one gun fires."
        ),
        "A round",
    ),
    Entry(
        (_("Dodge"), _("Hold the helm")),
        _(
            "The pilot's roll against each attack, until their next turn."
            " Holding the helm makes it their only action, so it loses no dice."
        ),
        "A round",
    ),
    Entry(
        (_("Full dodge"), gunnery.FULL(), gunnery.WEAVING),
        _(
            "It adds 10 to the dodge, but also to what the vehicle's own gunners need that round."
            " It gives up the chase roll."
        ),
        "A round",
    ),
    Entry(
        (_("Ram"),),
        _(
            "At point blank, the pilot must beat the other pilot's roll."
            " Each vehicle takes the other's structure plus the rammer's speed as damage."
        ),
        "A round",
    ),
    Entry(
        (fields.SCALE,),
        _(
            "Where scales differ, the smaller side adds the difference to attack and dodge, and"
            " the larger to damage and resistance."
        ),
        "A round",
    ),
    Entry(
        (_("Course"), _("Close in"), _("Keep the range"), _("Run")),
        _(
            "The range that the pilot wants, until they change it."
            " It takes no action. A running vehicle that is clear of every enemy gets away."
        ),
        "The chase",
    ),
    Entry(
        (_("Chase"), _("Chase roll"), SPEED),
        _(
            "Where two pilots want different ranges, each rolls with speed added."
            " The higher moves the range one step their way."
        ),
        "The chase",
    ),
    Entry(
        (PARTS[STRUCTURE], *(each() for each in damage.COMPARED)),
        _(
            "Rolled against damage. Damage that equals it shakes a part, twice as much harms the"
            " part until repaired, and three times destroys it."
        ),
        "Damage",
    ),
    Entry(
        (_("Shaken"), _("{part}: shaken to round {round}")),
        _("The part has lost 1D until that round ends. It needs no repair."),
        "Damage",
    ),
    Entry(
        (PARTS[ARMOUR],),
        _(
            "Each die that it loses takes 1D off the structure roll."
            " Destroyed, it costs at least 3D."
        ),
        "Damage",
    ),
    Entry((PARTS[SHIELDS],), _("Their dice add to the structure roll against damage."), "Damage"),
    Entry(
        (PARTS[SENSORS],),
        _("Each die that they lose takes 1D off every attack. Destroyed, they cost at least 3D."),
        "Damage",
    ),
    Entry(
        (PARTS[STEERING],),
        _("While it is damaged, the vehicle can neither make a full dodge nor ram."),
        "Damage",
    ),
    Entry((PARTS[COMMS],), _("While they are damaged, the vehicle cannot fire salvos."), "Damage"),
    Entry(
        (_("Static dodge"), gunnery.STATIC()),
        _(
            "A house rule: the dodge takes no action and no roll."
            " It is 3 for each of the pilot's dice, plus the pips."
        ),
        "House rules",
    ),
)
