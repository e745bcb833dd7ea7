"""The yard under any ruleset: what it pays for a ship."""

from msgspec import Struct

from rules.core.text import _, phrase
from rules.engine.fields import Field, Number

KEY = "yard"


class Options(Struct, frozen=True):
    resale: int = 50


OPTION_FIELDS: tuple[Field, ...] = (
    Number(
        "resale",
        phrase("yard.option.resale", "Percentage of the list price that a ship sells for")(),
        50,
        most=200,
        help=_("The yard takes off what its repairs would cost."),
    ),
)


class Quote(Struct, frozen=True):
    list_price: int
    rate: int
    repairs: int
    # None if the party did not buy it.
    paid: int | None = None

    @property
    def scrap(self) -> bool:
        return self.repairs >= self.list_price

    @property
    def worth(self) -> int:
        """Money rounds up."""
        if self.scrap:
            return 0
        return max(0, -(-self.list_price * self.rate // 100) - self.repairs)

    @property
    def price(self) -> int:
        """Buying at a low local price and selling gains nothing, unless the rate is over 100%."""
        if self.paid is None:
            return self.worth
        return min(self.worth, self.paid * max(100, self.rate) // 100)
