"""A machine that is entered as it now is: the systems that it has, and which of them work."""

from collections import Counter

from msgspec.structs import replace

from rules.core.text import Refusal, _
from rules.engine.fields import Field, Flag, Pick, Values
from rules.games.tiny_d6.downtime.buttons import summary
from rules.games.tiny_d6.mechanics import library, machines
from rules.games.tiny_d6.state import Hull, Ship, World
from rules.games.tiny_d6.state.things import KAIJU, System

# For systems that take no slot, and for slots that it has gained.
SPARE_ROWS = 2


def on_offer(ship: Ship, world: World) -> dict[str, System]:
    """Its design's own, and then the library's."""
    built = {f"built-{n}": each for n, each in enumerate(ship.blueprint.systems, 1)}
    return built | {
        key: each
        for key, each in library.systems(world).items()
        if each.fits == ship.blueprint.kind and replace(each, id="", text="") not in built.values()
    }


def fields(ship: Ship, world: World) -> tuple[Field, ...]:
    blueprint, found = ship.blueprint, list[Field]()
    choices = (("", "—"), *((key, summary(world, e)) for key, e in on_offer(ship, world).items()))
    built = len(blueprint.systems)
    free = max(0, blueprint.slots - sum(each.slots for each in blueprint.systems))
    for number in range(1, built + free + SPARE_ROWS + 1):
        label = (
            _("Evolution {number}", number=number)
            if blueprint.kind == KAIJU
            else _("System {number}", number=number)
        )
        first = f"built-{number}" if number <= built else ""
        found += [
            Pick(f"system-{number}", label, choices, first),
            Flag(f"stopped-{number}", _("Not working")),
        ]
    return tuple(found)


def with_parts(ship: Ship, values: Values, world: World) -> Hull:
    offered, blueprint = on_offer(ship, world), ship.blueprint
    chosen = {key: pick for key, pick in values.items() if key.startswith("system-") and pick}
    fitted: list[System] = []
    # A design may break the limits, but not once anything is added to it.
    as_built = Counter(chosen.values()) <= Counter(e for e in offered if e.startswith("built-"))
    for key, pick in chosen.items():
        if not as_built and (reason := machines.misfit(blueprint, fitted, offered[pick])):
            raise Refusal(reason, key)
        fitted.append(offered[pick])
    new = machines.commission(replace(blueprint, systems=tuple(fitted)))
    stopped = [values[key.replace("system-", "stopped-")] for key in chosen]
    return replace(
        ship.hull,
        systems=new.systems,
        other_form=new.other_form,
        free_system=new.free_system,
        disabled=tuple(key for key, out in zip(new.systems, stopped, strict=True) if out),
        fate="" if ship.hull.structure else "out",
    )
