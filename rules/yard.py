"""What the yard pays for a ship, under any ruleset."""

from msgspec import Struct

from rules.fields import Field, Number
from rules.text import _, phrase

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


class Offer(Struct, frozen=True):
    list_price: int
    rate: int
    repairs: int

    @property
    def price(self) -> int:
        """Money rounds up."""
        return max(0, -(-self.list_price * self.rate // 100) - self.repairs)
