from msgspec import Struct

from rules.core.text import _, phrase
from rules.engine.fields import Field, Number, Pick


class Options(Struct, frozen=True):
    income: str = "population"
    fixed_income: int = 3
    finishing: str = "full"
    famine: str = "population"
    threat: str = "bonus"
    raid: str = "combat"
    outings: int = 2


FAMINES = (
    ("population", phrase("enclave.option.famine.population", "1 population")()),
    ("madness", phrase("enclave.option.famine.madness", "1 more madness")()),
    ("each", phrase("enclave.option.famine.each", "1 population per missing point")()),
)

OPTION_FIELDS: tuple[Field, ...] = (
    Pick(
        "income",
        phrase("enclave.option.income", "Each harvest brings resource dice equal to")(),
        (
            ("population", phrase("enclave.option.income.population", "the population")()),
            ("fixed", phrase("enclave.option.income.fixed", "a fixed number")()),
        ),
        help=_("Buildings and expeditions add to this."),
    ),
    Number(
        "fixed_income",
        phrase("enclave.option.fixed_income", "The fixed number of dice")(),
        3,
        most=99,
        help=_("Used only with a fixed income."),
    ),
    Pick(
        "finishing",
        phrase("enclave.option.finishing", "Finishing another player's building rolls")(),
        (
            ("full", phrase("enclave.option.finishing.full", "a die per point of cost")()),
            ("one", phrase("enclave.option.finishing.one", "one die")()),
        ),
        help=_("With one die, starting afresh is always better than finishing."),
    ),
    Pick(
        "famine",
        phrase("enclave.option.famine", "A famine costs")(),
        (*FAMINES, ("gm", phrase("enclave.option.famine.gm", "what the GM decides each time")())),
        help=_(
            "At 1 per missing point, a starting enclave left alone falls in its second harvest."
        ),
    ),
    Pick(
        "threat",
        phrase("enclave.option.threat", "After every three raids resisted, the threat")(),
        (
            ("bonus", phrase("enclave.option.threat.bonus", "adds 1 to the roll, up to +6")()),
            ("dice", phrase("enclave.option.threat.dice", "adds a die to the roll")()),
            ("none", phrase("enclave.option.threat.none", "stays at 0")()),
        ),
        help=_("The roll must not pass the enclave's defence."),
    ),
    Pick(
        "raid",
        phrase("enclave.option.raid", "A raid")(),
        (
            ("combat", phrase("enclave.option.raid.combat", "opens a combat")()),
            ("settled", phrase("enclave.option.raid.settled", "is settled without combat")()),
        ),
        help=_("A combat needs a ruleset with fights on foot. Without one, the raiders loot."),
    ),
    Number(
        "outings",
        phrase("enclave.option.outings", "Side events for each character between harvests")(),
        2,
        most=20,
        help=_("Expeditions count among them."),
    ),
)
