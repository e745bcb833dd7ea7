"""What a game's terms and modifiers mean. Each folder here may have a `glossary` module."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from msgspec import Struct

from rules.registry import RULESETS
from rules.text import Text

ENCLAVE = "enclave"


class Entry(Struct, frozen=True):
    # The labels and modifiers that it explains. The first names it, and so takes no parameters.
    terms: tuple[Text, ...]
    meaning: Text
    # The heading in the ruleset's page of the manual that gives the rule.
    heading: str


@cache
def glossaries() -> dict[str, tuple[Entry, ...]]:
    """By ruleset, and for the enclave."""
    folders = {key: type(each).__module__.rpartition(".")[0] for key, each in RULESETS.items()}
    modules = {
        key: f"{each}.glossary" for key, each in (folders | {ENCLAVE: "rules.enclave"}).items()
    }
    return {key: import_module(name).ENTRIES for key, name in modules.items() if find_spec(name)}


@cache
def explained() -> frozenset[str]:
    return frozenset(t.key for entries in glossaries().values() for e in entries for t in e.terms)
