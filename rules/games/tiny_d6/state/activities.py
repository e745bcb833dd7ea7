"""The campaign's list of tests: the house ones, less those taken off it, and the GM's own.

The key of one of the GM's own is its first name, in quotation marks. So whatever names it can
still be read once it is gone, or in a campaign that never had it.
"""

from typing import TypeAlias

from msgspec import Struct

from rules.core.text import Param, Text, phrase
from rules.files.folding import bare, fold
from rules.games.tiny_d6.state.vocabulary import ACTIVITIES, OCCASIONS

LONGEST_NAME = 30
SAVE = "save"
PLAIN_TEST = phrase("tiny.test", "Other test")()
NAMED = phrase("tiny.test.named", "{name}")


class Listing(Struct, frozen=True):
    """What the GM has made of one test."""

    # Empty while it has its first name.
    name: str = ""
    listed: bool = True


Tests: TypeAlias = dict[str, Listing]


def own_key(name: str) -> str:
    return f"“{name}”"


def is_own(key: str) -> bool:
    name = key[1:-1]
    return key == own_key(name) and len(name) <= LONGEST_NAME and name.isprintable()


def name_of(tests: Tests, key: str) -> Param:
    if key in tests and tests[key].name:
        return tests[key].name
    return key[1:-1] if is_own(key) else OCCASIONS[key]


def label_of(tests: Tests, key: str) -> Text:
    name = name_of(tests, key)
    return name if isinstance(name, Text) else NAMED(name=name)


def is_off(tests: Tests, key: str) -> bool:
    return not tests[key].listed if key in tests else key not in OCCASIONS


def by_name(tests: Tests, keys: set[str]) -> list[str]:
    return sorted(keys, key=lambda key: (fold(str(name_of(tests, key))), key))


def listed(tests: Tests) -> dict[str, Text]:
    keys = (*ACTIVITIES, *by_name(tests, tests.keys() - ACTIVITIES.keys()))
    return {key: label_of(tests, key) for key in keys if not is_off(tests, key)}


def matched(tests: Tests, key: str) -> str:
    """Another campaign's own test is the one that has its name here, or had it."""
    if key in tests or not is_own(key):
        return key
    alike = (each for each in sorted(tests) if bare(key) in (bare(each), bare(tests[each].name)))
    return next(alike, key)
