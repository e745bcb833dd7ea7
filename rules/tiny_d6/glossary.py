"""What the terms and modifiers of Tiny D6 mean."""

from rules.glossary import Entry
from rules.text import _
from rules.tiny_d6 import fields, health, machines, rolls
from rules.tiny_d6.fight import attacks, damage, field, turns, unions
from rules.tiny_d6.vocabulary import ARMOUR_NAMES, EDGES

ENTRIES: tuple[Entry, ...] = (
    Entry(
        (_("Test"),), _("Roll two dice, and succeed on any 5 or 6. All ones is a fumble."), "Tests"
    ),
    Entry(
        (
            _("Advantage and disadvantage"),
            rolls.BECAUSE(),
            *(name for edge, name in EDGES.items() if edge),
        ),
        _(
            "Advantage rolls three dice, and disadvantage one."
            " An edge with a + beats one without; otherwise disadvantage wins."
        ),
        "Tests",
    ),
    Entry(
        (_("Initiative"), turns.ALERT(), *turns.SIDES.values()),
        _(
            "Each side rolls a d6 to go first, at +1 if any of them is alert."
            " On a side's turn its members take two actions each, in any order."
        ),
        "A fight",
    ),
    Entry(
        (_("HP"), health.HP()),
        _(
            "Hit points: the damage that someone can still take."
            " At 0 a party character is dying, and an enemy is out."
        ),
        "A fight",
    ),
    Entry(
        (_("Dying"), _("Cling to life"), _("Help")),
        _(
            "At 0 hit points you save on your turn, then again at disadvantage."
            " Two failures or another hit kill. An adjacent ally can help you up."
        ),
        "A fight",
    ),
    Entry(
        (_("Range"), *field.BANDS, _("far: {moves} moves"), _("Move")),
        _(
            "Adjacent, near or far; a move is one step. Melee is best adjacent, a light gun near,"
            " and a heavy gun near or far. Cards measure from the party."
        ),
        "A fight",
    ),
    Entry(
        (_("Attack"),),
        _(
            "A test to hit: 1 damage with a light weapon, 2 with a heavy one."
            " Mastery gives advantage, and a bad range or no proficiency disadvantage."
        ),
        "A fight",
    ),
    Entry(
        (_("Focus"), _("Focused"), rolls.FOCUSED()),
        _("A 4 also succeeds on your next roll against that target, or on your next test."),
        "A fight",
    ),
    Entry(
        (_("Evade"), _("Evading"), damage.EVADED()),
        _("Until your next turn, you roll a die against each hit. A success avoids it."),
        "A fight",
    ),
    Entry(
        (_("Suppress"), _("Suppressing")),
        _(
            "Name a kind of action. Until your next turn, you get a shot at disadvantage at each "
            "enemy who takes it."
        ),
        "A fight",
    ),
    Entry(
        (_("Take cover"), _("In cover")),
        _("Until you move, attacks on you have disadvantage unless the attacker is adjacent."),
        "A fight",
    ),
    Entry(
        (_("Hide"), _("Hiding"), _("Search")),
        _(
            "A stealth test, barred beside an enemy."
            " Nobody can attack you until a search finds you, or you move or attack."
        ),
        "A fight",
    ),
    Entry(
        (_("Reload"), _("Must reload"), attacks.JAMS()),
        _("A gun that fumbles cannot fire again until an action is spent to reload it."),
        "A fight",
    ),
    Entry(
        (_("Armour"), *ARMOUR_NAMES.values(), damage.HEAVY_ARMOUR()),
        _(
            "Light armour rolls one die to take 1 off a hit, and medium two."
            " Heavy armour always takes 1 off, and rolls one die for another."
        ),
        "A fight",
    ),
    Entry(
        (_("Scale"), damage.TOO_SMALL(), damage.CRUSHED()),
        _(
            "Everyone is a mortal or a titan."
            " A mortal needs a special weapon to hurt a titan, and a titan's hit puts a mortal out."
        ),
        "A fight",
    ),
    Entry(
        (fields.VITALITY, machines.STRUCTURE()),
        _(
            "A machine's hit points. At 0 a ship loses a system and is out at the next hit, and a"
            " party mecha or kaiju is in agony."
        ),
        "Ships",
    ),
    Entry(
        (_("Speed"),),
        _("In a chase, a ship that is faster than her rivals has advantage on piloting."),
        "Ships",
    ),
    Entry(
        (_("Escape"), _("Escaping")),
        _(
            "The ship spends all her energy, or only a jump drive's, and must then do nothing but"
            " evade for a turn."
        ),
        "Ships",
    ),
    Entry(
        (_("Boost"), _("+1 damage")),
        _("Tactical spends an action to add 1 damage to the ship's next shot."),
        "Ships",
    ),
    Entry(
        (_("Agony"), _("Agony: {saves} saved, {failures} failed"), damage.AGONY_FAILURES()),
        _(
            "At 0 vitality, acting forces a save at disadvantage. Three successes restore 1, three"
            " failures destroy it, and each point of damage is a failure."
        ),
        "Mechas and kaiju",
    ),
    Entry(
        (_("Combine"), _("Combined"), _("Separate"), unions.POOLED()),
        _(
            "Each unit pays 1 energy. They share their vitality and energy plus 4, and act once"
            " each a turn. A unit combines once in a fight."
        ),
        "Mechas and kaiju",
    ),
    Entry(
        (_("Devastation"), _("Defend"), _("Strike the place")),
        _(
            "A track that decides the fight at ±9. Defending or defeating an attacker adds 1;"
            " striking the place or felling a defender takes 1."
        ),
        "Devastation",
    ),
    Entry(
        (fields.ENERGY, machines.ENERGY()),
        _(
            "It powers some weapons and systems, and a ship's escape."
            " Ships and vehicles regain 1 an hour; a running mecha or kaiju spends 1 an hour."
        ),
        "Between fights",
    ),
    Entry(
        (_("Radiation"), health.RADIATION()),
        _(
            "Each failed save adds a point, and every two bring a mutation."
            " At your maximum hit points it kills in 1d6 days unless fully cured."
        ),
        "Between fights",
    ),
    Entry(
        (_("Ram"),),
        _(
            "A piloting test to crash into the target."
            " Scale and armour count for both, and an evaded ram hurts nobody."
        ),
        "Our rulings",
    ),
    Entry(
        (_("Aimed shot"),),
        _(
            "An attack at disadvantage on a machine's weapons or its other systems."
            " A die picks which one a hit stops."
        ),
        "Our rulings",
    ),
    Entry(
        (_("Sub-form"),),
        _(
            "A smaller, mortal shape."
            " It keeps at least 1 vitality, its first weapon and its first other system."
        ),
        "Our rulings",
    ),
)
