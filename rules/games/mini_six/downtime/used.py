"""A vehicle that is entered as it now is: its parts' damage, its ammunition and its load."""

from msgspec.structs import replace

from rules.core.text import Param, Term, _
from rules.engine.fields import Field, Number, Pick, Values
from rules.games.mini_six.downtime import stowage
from rules.games.mini_six.mechanics.damage import damaged
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.scene import Ship

DESTROYED = "destroyed"
STATES: tuple[tuple[str, Param], ...] = (
    ("0", _("Whole")),
    (DESTROYED, _("Destroyed")),
    *((str(dice), f"−{dice}D") for dice in range(1, 31)),
)


def fields(ship: Ship, world: None) -> tuple[Field, ...]:
    blueprint = ship.blueprint
    return (
        *(
            Pick(f"part-{key}", _("{part}", part=blueprint.part_name(key)), STATES)
            for key in blueprint.parts
        ),
        *(
            Number(
                f"shots-{each.key}",
                _("{weapon}: shots left", weapon=Term(each.name)),
                each.ammunition,
                most=each.ammunition,
            )
            for each in blueprint.weapons
            if each.ammunition
        ),
        *stowage.asked(ship),
    )


def with_parts(ship: Ship, values: Values, world: None) -> Hull:
    hull = ship.hull
    for part in ship.blueprint.parts:
        state = values[f"part-{part}"]
        hull = damaged(hull, part, 0 if state == DESTROYED else int(state), state == DESTROYED)
    spent = {
        each.key: each.ammunition - values[f"shots-{each.key}"]
        for each in ship.blueprint.weapons
        if each.ammunition
    }
    load = {each.key: values[each.key] for each in stowage.asked(ship)}
    return replace(hull, spent={key: each for key, each in spent.items() if each}, **load)
