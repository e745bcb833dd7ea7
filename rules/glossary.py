"""What the terms and modifiers of each game, and of the enclave, mean."""

from functools import cache

from msgspec import Struct

from rules.core.text import Text, _
from rules.engine import content
from rules.registry import RULESETS

ENCLAVE = "enclave"


class Entry(Struct, frozen=True):
    # The labels and modifiers that it explains. The first names it, and so takes no parameters.
    terms: tuple[Text, ...]
    meaning: Text
    # The heading in the ruleset's page of the manual that gives the rule.
    heading: str


def term(written: str) -> Text:
    """A phrase is written as @ and its key, and any other label as its English."""
    return Text(written[1:]) if written.startswith("@") else _(written)


@cache
def glossaries() -> dict[str, tuple[Entry, ...]]:
    packages = {key: each.package for key, each in RULESETS.items()} | {ENCLAVE: "rules.enclave"}
    return {
        key: tuple(
            Entry(tuple(map(term, each["terms"])), _(each["meaning"]), each["heading"])
            for each in content.read(package, "glossary")["glossary"]
        )
        for key, package in packages.items()
    }


@cache
def explained() -> frozenset[str]:
    return frozenset(t.key for entries in glossaries().values() for e in entries for t in e.terms)
