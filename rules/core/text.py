"""Words as data, so that each reader gets them in their own language."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct


class Name(Struct, frozen=True, tag="name"):
    """A character or ship, masked for readers who may not see it. A real person has no id."""

    name: str
    id: str = ""


class Mention(Struct, frozen=True, tag="mention"):
    """Something with a page of its own. It is a link for the readers who may open that."""

    name: "str | Text"
    to: str


class Term(Struct, frozen=True, tag="term"):
    """A name from a catalogue: translated if we shipped it, and otherwise left as typed."""

    words: str


class Moment(Struct, frozen=True, tag="moment"):
    """A real date and time, which each reader gets in their own zone."""

    timestamp: int


class Text(Struct, frozen=True, tag="text", omit_defaults=True):
    key: str
    params: "dict[str, Param]" = {}

    def walk(self) -> "Iterator[Param]":
        yield self
        for param in self.params.values():
            for part in param if isinstance(param, tuple) else (param,):
                if isinstance(part, Text):
                    yield from part.walk()
                else:
                    yield part


Param: TypeAlias = str | int | Name | Mention | Term | Moment | Text | tuple[Text, ...]


class Phrase(Struct, frozen=True, cache_hash=True):
    """English wording under a key that logs store. The wording may change; the key never does."""

    key: str
    wording: str
    plural: str = ""

    def __call__(self, **params: Param) -> Text:
        return Text(self.key, params)


PHRASES: dict[str, Phrase] = {}
PASSING = "="


def phrase(key: str, wording: str) -> Phrase:
    return counted(key, wording, "")


def counted(key: str, one: str, many: str) -> Phrase:
    """A phrase whose form follows its `count` parameter."""
    if key in PHRASES:
        raise ValueError(f"The phrase {key} is defined twice.")
    PHRASES[key] = Phrase(key, one, many)
    return PHRASES[key]


def _(wording: str, **params: Param) -> Text:
    """Words that are shown and forgotten, such as a label or a refusal. The log rejects them."""
    return Text(PASSING + wording, params)


def shipped(words: str) -> str:
    """Marks catalogue content for translation. It is stored in English and shown as a Term."""
    return words


STOCK_NAMES: set[str] = set()


def stock_name(words: str) -> str:
    """A name that we give to a row. It is stored in English, and each reader gets their own."""
    STOCK_NAMES.add(words)
    return words


def phrase_of(text: Text) -> Phrase:
    return PHRASES.get(text.key) or Phrase(text.key, text.key.removeprefix(PASSING))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


class Refusal(Exception):
    """A move that the rules bar, with the reason and, if one is to blame, the form field.

    The wording may change. `code` is for programs, and does not.
    """

    def __init__(self, reason: Text, field: str = "", code: str = "refused") -> None:
        super().__init__(phrase_of(reason).wording)
        self.reason = reason
        self.field = field
        self.code = code
