from msgspec import Struct

from rules.core.text import Text
from rules.engine.actions import Choice, Command, Control, Inputs  # noqa: F401


class Move(Struct, frozen=True):
    key: str
    label: Text
    # The word on its button.
    verb: Text
    choices: tuple[Choice, ...] = ()
    barred: Text | None = None
    # Offered small, below the others.
    minor: bool = False
    # One for each input, or none.
    controls: tuple[Control, ...] = ()
