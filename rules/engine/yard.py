"""The yard under any ruleset: what it pays for a ship."""

from typing import Annotated

from msgspec import Struct

from rules.core.text import _, phrase
from rules.engine.fields import edited, fields_of

KEY = "yard"


class Options(Struct, frozen=True):
    resale: Annotated[
        int,
        edited(
            phrase("yard.option.resale", "Percentage of the list price that a ship sells for")(),
            most=200,
            help=_("The yard takes off what its repairs would cost."),
        ),
    ] = 50


OPTION_FIELDS = fields_of(Options)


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
