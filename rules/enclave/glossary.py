"""What an enclave's scores and the steps of its harvest mean."""

from rules.enclave.harvest import STEPS
from rules.enclave.state import NAMES
from rules.glossary import Entry
from rules.text import _

ENTRIES: tuple[Entry, ...] = (
    Entry(
        (NAMES["population"], STEPS["population"]),
        _(
            "Each point is ten people, and at 0 the enclave falls."
            " At a harvest it grows by 1 if a d6 equals or beats it."
        ),
        "A harvest",
    ),
    Entry(
        (NAMES["food"], STEPS["food"]),
        _(
            "Each harvest adds what the buildings grow, and each point of population eats 1."
            " A shortfall is a famine."
        ),
        "A harvest",
    ),
    Entry(
        (NAMES["madness"], STEPS["madness"]),
        _(
            "If a harvest's d6 is at or under it, madness rises by 1 and the enclave loses that"
            " roll in population. Calming buildings act first."
        ),
        "A harvest",
    ),
    Entry(
        (NAMES["defence"],),
        _(
            "At each harvest, d6 + threat must not be above the defence, or there is a raid."
            " Working buildings can add to it."
        ),
        "A harvest",
    ),
    Entry(
        (NAMES["dice"],),
        _(
            "They pay for building, renovating, rebuilding and upkeep."
            " The rolls to resist, for population and for madness also spend one each."
        ),
        "A harvest",
    ),
    Entry(
        (STEPS["event"],),
        _(
            "A d4 and a d12 draw one of 48 cards, unless the GM has chosen one."
            " Its effects apply at once."
        ),
        "A harvest",
    ),
    Entry(
        (STEPS["count"],),
        _(
            "The enclave gains its income in resource dice, usually its population."
            " Working buildings add their dice and fuel."
        ),
        "A harvest",
    ),
    Entry(
        (STEPS["build"],),
        _(
            "Roll a die for each point of cost, and any 5 or 6 builds it."
            " A failure spends half the cost and leaves it unfinished."
        ),
        "A harvest",
    ),
    Entry(
        (STEPS["renovate"],),
        _(
            "Roll two dice to improve a building or a vehicle, and succeed on any 5 or 6."
            " It costs 2 resource dice either way."
        ),
        "A harvest",
    ),
    Entry(
        (STEPS["resist"],),
        _(
            "The enclave spends a resource die and rolls d6 + threat."
            " At or under its defence it holds; otherwise raiders come."
        ),
        "A harvest",
    ),
    Entry(
        (STEPS["rebuild"],),
        _("Spend 1 to 3 resource dice and roll as many. Any 5 or 6 betters one score by 1."),
        "A harvest",
    ),
    Entry(
        (STEPS["upkeep"],),
        _(
            "Each building costs a resource die, in the GM's order."
            " One that goes unpaid stops working until someone pays."
        ),
        "A harvest",
    ),
    Entry(
        (STEPS["store"], NAMES["storage"]),
        _(
            "As a harvest ends, the enclave keeps resource dice up to its storage and loses the"
            " rest."
        ),
        "A harvest",
    ),
    Entry(
        (NAMES["threat"],),
        _(
            "It adds to the roll to resist, and to the number of raiders."
            " It usually rises by 1 for every three raids resisted, up to 6."
        ),
        "Raids",
    ),
    Entry(
        (NAMES["fuel"],),
        _(
            "An expedition costs 1, and a lost raid usually takes 1."
            " Some buildings make more at each harvest."
        ),
        "Between harvests",
    ),
)
