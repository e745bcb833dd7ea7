from typing import Any

from msgspec import Struct

from rules.core.text import Text
from rules.engine.fields import Field

MOST_OWN = 200


class ContentPack(Struct, frozen=True):
    """One kind of content that a GM can add to, as rows of values that each have a name."""

    key: str
    title: Text
    fields: tuple[Field, ...]
    own: list[dict[str, Any]]
    # Whether the house content of this kind is in play.
    house: bool = True
    # Whether there is any.
    has_house: bool = True
