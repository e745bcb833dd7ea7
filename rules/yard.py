"""The yard under any ruleset: what it pays for a ship, and waiting for its work."""

from msgspec import Struct

from rules.clock import span
from rules.deeds import Deed, Done
from rules.events import Event
from rules.fields import Field, Number
from rules.ruleset import AnyScene
from rules.text import _, phrase

KEY = "yard"
WAITS = phrase("d20.yard.waits", "The crew waits for {ship}")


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


def waiting(scene: AnyScene, ship: str, hours: int) -> Deed:
    return Deed(
        "wait",
        _("Wait for the work"),
        lambda _values, _dice: Done(
            scene, [Event(WAITS(ship=scene.ships[ship].named))], hours=hours
        ),
        ship,
        detail=(_("Moves the campaign's clock on by {span}.", span=span(hours)),),
        takes_time=True,
    )
