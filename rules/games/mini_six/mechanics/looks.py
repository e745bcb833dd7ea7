"""What a vehicle looks like, where its design says only "a ship" or "a ground vehicle"."""

from rules.core.display import Shape
from rules.dice.codes import DIE
from rules.games.mini_six.state.blueprint import Blueprint

# In kilograms.
PANNIERS, BOOT = 50, 1000


def size_of(blueprint: Blueprint) -> int:
    return min(5, max(1, blueprint.scale // (2 * DIE)))


def shape_of(blueprint: Blueprint) -> Shape:
    ridden = blueprint.crew + blueprint.passengers <= 2 and blueprint.cargo <= PANNIERS
    if blueprint.shape == "ground":
        if blueprint.weapons and blueprint.crew > 1:
            return "tank"
        return "bike" if ridden else "car" if blueprint.cargo <= BOOT else "truck"
    if blueprint.drive == "spacecraft":
        return "fighter" if ridden and blueprint.weapons else "ship"
    if blueprint.drive == "primitive":
        return "balloon"
    if ridden and not blueprint.weapons:
        return "speeder"
    return "flyer" if blueprint.drive == "aircraft" else "skimmer"
