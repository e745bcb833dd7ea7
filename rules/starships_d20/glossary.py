"""What the terms and modifiers of Starships d20 mean."""

from rules.glossary import Entry
from rules.starships_d20 import damage, destruction, fields, fuel, values
from rules.starships_d20.blueprint import (
    AIMING_AID,
    CLOAK,
    FUEL_CLOAK,
    RADAR_IMMUNITY,
    TERRITORIAL_SCAN,
)
from rules.starships_d20.fight import checks, gunners, jumps, operators, others
from rules.starships_d20.state import DEFENSIVE, OFFENSIVE
from rules.text import _

ENTRIES: tuple[Entry, ...] = (
    Entry(
        (_("Value"), values.VALUE(), values.CAPPED()),
        _(
            "A check needs d20 + modifiers to reach 20 − the value."
            " Aboard, the value is the lower of the ship's and the character's."
        ),
        "Checks",
    ),
    Entry(
        (fields.PILOTING, _("Pilots")),
        _("For manoeuvres and evading. The pilot checks with the lower of this and their Agility."),
        "Checks",
    ),
    Entry(
        (fields.MATRIX_VALUE, _("Matrix")),
        _(
            "For scans, locks, bombs and jumps."
            " The operator checks with the lower of this and their Mind."
        ),
        "Checks",
    ),
    Entry(
        (fields.GUNNERY, _("Gunners"), _("Open fire")),
        _(
            "For firing the guns, each once a round. A gunner checks with the lower of this and"
            " their Intuition. Enemies hit unless evaded."
        ),
        "Checks",
    ),
    Entry(
        (values.BY_THE_GM, _("{amount} from the GM")),
        _(
            "The GM has set a modifier on every check aboard this ship."
            " It lasts until the fight ends."
        ),
        "Checks",
    ),
    Entry(
        (_("Off guard"), operators.SURPRISED(), checks.CAUGHT),
        _(
            "The ship failed the Matrix scan that opens each round."
            " Nobody aboard acts or evades until the next."
        ),
        "A round",
    ),
    Entry(
        (_("Offensive manoeuvre"), _("Offensive +2"), checks.BY_STANCE[OFFENSIVE]),
        _("On a successful Piloting check, the ship has +2 to gunnery and −2 to evade this round."),
        "A round",
    ),
    Entry(
        (_("Defensive manoeuvre"), _("Defensive"), checks.BY_STANCE[DEFENSIVE]),
        _(
            "On a successful Piloting check, the ship cannot be targeted this round, but has −2 to"
            " gunnery."
        ),
        "A round",
    ),
    Entry(
        (_("Flee"), _("Fleeing {rounds} of 2")),
        _(
            "A Piloting check for advantage to evade, with no gunnery."
            " After successes in two rounds running she gets away, once the enemy has fired."
        ),
        "A round",
    ),
    Entry(
        (_("Ram"), _("Lined up to ram")),
        _(
            "It needs a successful offensive manoeuvre the round before."
            " The two sizes set the damage, and the rammer takes a quarter, or half on a failure."
        ),
        "A round",
    ),
    Entry(
        (_("Lock on"), _("Locked on +2"), checks.LOCKED, operators.LOCK_EFFECT()),
        _(
            "A Matrix check for +2 to gunnery this round."
            " The pilot must first succeed at an offensive or defensive manoeuvre."
        ),
        "A round",
    ),
    Entry(
        (_("Suppress"), checks.SUPPRESSING, gunners.SUPPRESS_EFFECT()),
        _(
            "A Gunnery check at +2 that does no damage."
            " A success gives the pilot +2 to evade that enemy."
        ),
        "A round",
    ),
    Entry(
        (_("Rally the crew"), _("Rallied +1"), checks.RALLIED, others.RALLY_EFFECT()),
        _(
            "A Diplomat's Presence check gives the crew +1 on their checks next round."
            " It works once in a fight."
        ),
        "A round",
    ),
    Entry(
        (
            fields.SHIELDS,
            _("Shields up"),
            _("Shields down"),
            _("Raise shields"),
            _("Restore shields"),
            damage.SHIELDS_CHANGE(),
        ),
        _(
            "While raised, they absorb damage before structure does."
            " Raising them costs a fuel check. So does restoring them, once in a fight."
        ),
        "A round",
    ),
    Entry(
        (
            _("Force a jump"),
            _("Open the portal"),
            _("Jumping {rounds} of 2"),
            _("Off course"),
            jumps.OPENING,
            jumps.OFF_COURSE,
        ),
        _(
            "The ship leaves after next round's enemy fire, unless a hit breaks the jump off."
            " If the first Matrix check failed, she comes out astray."
        ),
        "Forcing a jump",
    ),
    Entry(
        (fields.ABILITIES[AIMING_AID], checks.AIMED),
        _(
            "The ship is always locked on, for +2 to gunnery."
            " It does not work on a target that is off the radar."
        ),
        "Special abilities",
    ),
    Entry(
        (_("Cloak"), _("Cloaked"), fields.ABILITIES[CLOAK], fields.ABILITIES[FUEL_CLOAK]),
        _(
            "She cannot be targeted unless a scan finds her."
            " A timed cloak lasts 1d6 rounds, and the other kind costs a fuel check each round."
        ),
        "Special abilities",
    ),
    Entry(
        (fields.ABILITIES[RADAR_IMMUNITY], _("Off the radar")),
        _(
            "She cannot be targeted in the first round unless she attacks."
            " Locks and bombs do not work on her until a scan finds her."
        ),
        "Special abilities",
    ),
    Entry(
        (fields.ABILITIES[TERRITORIAL_SCAN], _("Found by a scan")),
        _("A Matrix check that cancels the other side's cloaks and radar immunity."),
        "Special abilities",
    ),
    Entry(
        (fields.STRUCTURE, damage.STRUCTURE_CHANGES(), *destruction.FATE_NAMES.values()),
        _(
            "The damage that the hull can still take. At 0 an enemy is destroyed, and a party ship"
            " rolls a d20 for her fate, from blown apart to disarmed."
        ),
        "Destruction",
    ),
    Entry(
        (fields.ARMOUR, _("Armour {armour}"), damage.ARMOUR_TAKES(), damage.ARMOUR_TAKES_EACH()),
        _(
            "It comes off each hit before the shields absorb any."
            " By a house rule, it may protect only structure."
        ),
        "Our rulings",
    ),
    Entry(
        (
            fields.FUEL,
            _("Fuel {die}"),
            _("Adrift"),
            fuel.HOLDS(),
            fuel.DROPS(),
            fuel.RUNS_DRY(),
            checks.DRIFTING,
        ),
        _(
            "A fuel check rolls this die, which steps down a size on a 1 or 2."
            " Below d4 the tank is empty, and the ship cannot manoeuvre, evade or jump."
        ),
        "Our rulings",
    ),
    Entry(
        (_("Evasion"), checks.TOO_LARGE, checks.NO_PILOT),
        _(
            "One Piloting check avoids all of one enemy's fire."
            " It needs a pilot, and a ship of size 3 or less."
        ),
        "Our rulings",
    ),
    Entry(
        (checks.SUPERIOR,),
        _(
            "A house rule: −1 to fire, bomb, ram and evade for each size, or each level, that the"
            " enemy has over your ship."
        ),
        "House rules",
    ),
)
