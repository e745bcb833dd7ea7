from msgspec import Struct

from rules.fields import Field, Number, Pick
from rules.text import _, phrase


class Options(Struct, frozen=True):
    income: str = "population"
    fixed_income: int = 3
    famine: str = "population"
    threat: str = "bonus"


OPTION_FIELDS: tuple[Field, ...] = (
    Pick(
        "income",
        phrase("enclave.option.income", "Each harvest brings resource dice equal to")(),
        (
            ("population", phrase("enclave.option.income.population", "the population")()),
            ("fixed", phrase("enclave.option.income.fixed", "a fixed number")()),
        ),
    ),
    Number(
        "fixed_income",
        phrase("enclave.option.fixed_income", "The fixed number of dice")(),
        3,
        most=99,
    ),
    Pick(
        "famine",
        phrase("enclave.option.famine", "A famine costs")(),
        (
            ("population", phrase("enclave.option.famine.population", "1 population")()),
            ("madness", phrase("enclave.option.famine.madness", "1 more madness")()),
            ("each", phrase("enclave.option.famine.each", "1 population per missing point")()),
        ),
        help=_("By the last, a starting enclave left alone falls in its second harvest."),
    ),
    Pick(
        "threat",
        phrase("enclave.option.threat", "After every three raids resisted, the threat")(),
        (
            ("bonus", phrase("enclave.option.threat.bonus", "adds 1 to the roll, up to +6")()),
            ("dice", phrase("enclave.option.threat.dice", "adds a die to the roll")()),
            ("none", phrase("enclave.option.threat.none", "stays at 0")()),
        ),
    ),
)
