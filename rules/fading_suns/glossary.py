"""What the terms and modifiers of Fading Suns mean."""

from rules.fading_suns import damage, fields, goals, orders, shots
from rules.glossary import Entry
from rules.text import _

ENTRIES: tuple[Entry, ...] = (
    Entry(
        (_("Goal"), goals.SAME_GOAL()),
        _(
            "A d20 at or under it succeeds, and a higher success scores more."
            " The goal itself is a critical, 19 always fails and 20 is a fumble."
        ),
        "Goal rolls",
    ),
    Entry(
        (_("Attack"), goals.ATTACK()),
        _(
            "The goal is Dexterity + gunnery + the gun's fire control."
            " A hit rolls the gun's damage plus its effect dice."
        ),
        "Goal rolls",
    ),
    Entry(
        (_("Evasion"), goals.EVASION()),
        _(
            "The goal is Dexterity + piloting + manoeuvrability."
            " Declared evasions roll by themselves against the first hits."
        ),
        "Goal rolls",
    ),
    Entry(
        (fields.SPEED,),
        _("It adds to the pilot's skill to make the goal of a chase roll."),
        "Goal rolls",
    ),
    Entry(
        (_("Manoeuvre"),),
        _(
            "The ship's manoeuvrability."
            " It adds to the pilot's Dexterity and skill to make the goal of an evasion."
        ),
        "Goal rolls",
    ),
    Entry(
        (_("Fixed guns"), _("{name} (pilot)")),
        _(
            "The pilot fires these, out of the same three actions as evading."
            " Each turret has its own gunner."
        ),
        "Goal rolls",
    ),
    Entry(
        (_("Orders"), orders.DECLARED()),
        _(
            "In secret, pilots choose to close or open, and everyone declares up to three shots"
            " and evasions. Two are at −4 each, and three at −6."
        ),
        "A round",
    ),
    Entry(
        (_("Close the range"),),
        _(
            "Try to shorten the range by a step. A hit rolls all its damage dice at short range,"
            " one fewer at medium and two fewer at long."
        ),
        "A round",
    ),
    Entry(
        (_("Open the range"),),
        _(
            "Try to lengthen the range by a step."
            " Opening beyond long range ends the combat between those two ships."
        ),
        "A round",
    ),
    Entry(
        (_("Chase"), goals.CHASE()),
        _(
            "Pilots who agree move the range a step. Otherwise each rolls speed + piloting, which"
            " takes no action, and more victory points decide."
        ),
        "A round",
    ),
    Entry(
        (_("Fire"),),
        _(
            "Each declared shot is now fired or given up."
            " Damage waits for the round's end, so a doomed ship still fires."
        ),
        "A round",
    ),
    Entry(
        (_("Shots"), _("Each gunner"), _("One shot"), orders.SHOTS()),
        _(
            "Up to three a round, at −4 each for two actions and −6 for three."
            " They go at one target together, or one at a time."
        ),
        "A round",
    ),
    Entry(
        (fields.SCREENS, shots.LOSS()),
        _("Dice rolled against each hit. Each that shows 1 to 4 cancels a wound."),
        "A round",
    ),
    Entry(
        (fields.VITALITY, _("Out of action")),
        _(
            "The wounds that the ship can still take."
            " At 4 or less her codes sink, and at 0 she is out of action."
        ),
        "A round",
    ),
    Entry(
        (_("Damage due"), _("−{wounds} at the round's end")),
        _(
            "Wounds that passed the screens come off vitality when the round ends, so two ships"
            " can destroy each other."
        ),
        "A round",
    ),
    Entry(
        (_("Crippled"), _("Codes {amount}"), damage.SINKING()),
        _(
            "At 4, 3, 2 and 1 vitality, speed, manoeuvrability, screens, fire control and damage"
            " are at −2, −4, −6 and −8. None sinks below 1."
        ),
        "A round",
    ),
    Entry(
        (_("House design"),),
        _("The game's rules print no ships, so this design is not an official one."),
        "Ships and repairs",
    ),
    Entry(
        (_("In the yard"),),
        _(
            "The yard mends a point of vitality an hour, for 1% of her price each."
            " She cannot start a fight until it is done."
        ),
        "Ships and repairs",
    ),
    Entry(
        (_("Endurance"),),
        _("How many days she can stay in space. It is for the GM to apply."),
        "Ships and repairs",
    ),
    Entry(
        (_("The GM's modifier"), goals.FROM_THE_GM()),
        _("The GM has changed every goal aboard this ship by this much, until the fight ends."),
        "The GM's hand",
    ),
    Entry(
        (_("Victory points"), shots.GRAZE()),
        _(
            "A success scores 1 for each full 3 rolled, and at least 1."
            " An evasion's come off the attack's, and a shot with none left misses."
        ),
        "Our rulings",
    ),
)
