"""Small definitions, written as a file would have them."""

import msgspec

from rules.core.scene import ENEMY, Person, Scene
from rules.defined import files
from rules.defined.definition import FORMAT, VERSION, Definition
from rules.defined.ruleset import Defined
from rules.defined.state import Fight, Options, Sheet

HEALTH = {"name": "Health", "kind": "gauge", "start": 10}


def definition(**parts):
    whole = {"format": FORMAT, "version": VERSION, "id": "ours", "name": "Ours"} | parts
    return files.with_keys(msgspec.convert(whole, Definition))


def game(fields=(), fights=None, **parts):
    """It has health, the party goes first, and it has no mistake."""
    made = definition(
        fields=[HEALTH, *fields], fights={"health": "health"} | (fights or {}), **parts
    )
    return Defined(files.read(files.write(made)))


def duel(ours=None, theirs=None):
    ada, foe = Person("ada", "Ada", ours or Sheet()), Person("foe", "Foe", theirs or Sheet(), ENEMY)
    return Scene(Fight(), {}, {"ada": ada, "foe": foe}, Options())
