"""A fight in which the luckiest shot of every gun would still do nothing."""

from msgspec.structs import replace

from rules.core.conditions import Sways
from rules.games.simulacres.mechanics import (
    checks,
    field,
    manoeuvres,
    shots,
    stations,
    sways,
    working,
)
from rules.games.simulacres.mechanics.effects import MANOEUVRE_COLUMN
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.state import Body, Scene


def helping(scene: Scene, station: Station) -> Sways:
    """What hinders it may wear off."""
    return tuple(each for each in sways.on(scene, station) if max(each.edge, each.modifier) > 0)


def best_aim(scene: Scene, gun: Station) -> int:
    if not (ship := scene.ships.get(gun.body)):
        return 0
    pilot = stations.aboard(scene, ship)[0]
    check = working.attempt(ship, pilot, helping(scene, pilot)).check
    best = max(checks.effects(check, MANOEUVRE_COLUMN, 2 * max(manoeuvres.RISKS)))
    return best * (pilot.most if scene.options.manoeuvres == "add" else 1)


def can_harm(scene: Scene, gun: Station, target: Body) -> bool:
    own = working.attempt(scene.actor(gun.body), gun, helping(scene, gun)).check
    check = replace(own, value=own.value + best_aim(scene, gun))
    return any(map(max, shots.spreads(scene, gun, check, target, absorbed=True)))


def holds(scene: Scene) -> bool:
    return not scene.fight.quarry and not any(
        can_harm(scene, gun, foe)
        for gun in stations.every(scene)
        if gun.arm
        for foe in field.foes(scene, scene.actor(gun.body))
    )
