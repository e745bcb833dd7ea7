from msgspec import Struct

from rules.engine.fields import Value


class Design(Struct, frozen=True):
    """A catalogue entry, in the shape that ships keep a copy of."""

    slug: str
    name: str
    ruleset: str
    price: int
    stats: dict[str, Value]
    weapons: tuple[dict[str, Value], ...] = ()
    description: str = ""
    # Whom to credit for it.
    source: str = ""
    version: int = 1
