"""The default move. It reads only its own figures and what anyone can see of a foe."""

from rules.core.scene import Person
from rules.games.simulacres.blueprint import barrels
from rules.games.simulacres.fight import chase, field, gunners, manoeuvres, shots, speed
from rules.games.simulacres.fight.manoeuvres import AIM, EVADE
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.people import BREATH
from rules.games.simulacres.state import Battle, Body
from rules.legacy.moves import Inputs

HOLD = "hold"
# What a point of evasion is worth against a point of aim. In mirror fights, a craft with only
# one manoeuvre wins more often by aiming.
CAUTION, HEAVY_CAUTION = 1.5, 0.9
BROADSIDE = 6


def guns_of(body: Body) -> int:
    return 1 if isinstance(body, Person) else barrels(body.blueprint)


def buy(battle: Battle, due: list[Station]) -> tuple[str, Inputs]:
    """Never with EP, which take a week to come back."""
    for station in due:
        if (points := speed.for_sale(battle, station, BREATH)) > 0:
            return speed.HURRY, speed.order(station, points, BREATH)
    return speed.READY, {}


def fly(battle: Battle, pilot: Station) -> tuple[str, Inputs]:
    ship = battle.ships[pilot.body]
    if not (foes := manoeuvres.nearest_first(battle, ship)):
        return HOLD, {}
    guns = barrels(ship.blueprint)
    if not guns and battle.fight.rank == 1:
        return chase.FLEE, {}
    # The foes' fire is shared between all of this side.
    friends = sum([each.side == ship.side for each in field.bodies(battle)])
    caution = HEAVY_CAUTION if pilot.cap == 1 else CAUTION
    threat, plans = 0.0, []
    for count, foe in enumerate(foes, 1):
        threat += caution * guns_of(foe) / friends
        gain, risk = manoeuvres.advice(battle, pilot, EVADE, foes[:count])
        plans.append((gain * threat, EVADE, foes[:count], risk))
    if guns:
        chosen = battle.fight.targets.get(ship.id)
        mark = min(foes, key=lambda foe: (foe.id != chosen, not field.damaged(foe)))
        gain, risk = manoeuvres.advice(battle, pilot, AIM, [mark])
        # A broadside gains more from a sure aim than from a fine one.
        risk = max(risk - (guns >= BROADSIDE), 0)
        plans.append((gain * guns, AIM, [mark], risk))
    worth, kind, against, risk = max(plans, key=lambda plan: plan[0])
    return (kind, manoeuvres.order(against, risk)) if worth > 0 else (HOLD, {})


def shoot(battle: Battle, due: list[Station]) -> tuple[str, Inputs]:
    """Firing first matters only if it finishes the target, so that waits until it is damaged."""
    gun = due[0]
    found = shots.targets(battle, battle.actor(gun.body), gun.weapon, battle.fight.shots)
    if not found:
        return HOLD, {}
    if field.damaged(found[0]) and gunners.can_go_first(battle, gun, BREATH):
        return gunners.FIRE_FIRST, gunners.order(gunners.ALL, found[0], BREATH)
    return gunners.FIRE, gunners.order(gunners.ALL, found[0])


def choose(battle: Battle, due: list[Station]) -> tuple[str, Inputs]:
    match battle.fight.step:
        case "chase":
            return chase.FLEE, {}
        case "speed":
            return buy(battle, due)
        case "manoeuvres":
            return fly(battle, due[0])
        case "salvo":
            return shoot(battle, due)
