"""The default move. It reads only its own figures and what anyone can see of a foe."""

from rules.engine.actions import Command, Inputs
from rules.games.simulacres.actions import fire
from rules.games.simulacres.actions.manoeuvres import dare
from rules.games.simulacres.actions.speed import purchase
from rules.games.simulacres.mechanics import field, manoeuvres, passes, shots, speed
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.state import BREATH, CHASE, SPENDING, Scene


def buy(scene: Scene, due: list[Station]) -> tuple[str, Inputs]:
    """Never with EP, which take a week to come back."""
    for station in due:
        if (points := speed.for_sale(scene, station, BREATH)) > 0:
            return "extra-actions", purchase(station, points, BREATH)
    return "ready", {}


def fly(scene: Scene, pilot: Station) -> tuple[str, Inputs]:
    ship = scene.ships[pilot.body]
    if not (foes := manoeuvres.nearest_first(scene, ship)):
        return "hold", {}
    if not ship.blueprint.weapons and scene.fight.rank == 1:
        return "flee", {}
    worth, kind, against, risk = manoeuvres.best(manoeuvres.plans(scene, pilot, foes))
    return (kind.key, dare(against, risk)) if worth > 0 else ("hold", {})


def shoot(scene: Scene, gun: Station) -> tuple[str, Inputs]:
    """Firing first matters only if it finishes the target, so that waits until it is damaged."""
    found = shots.targets(scene, scene.actor(gun.body), gun.weapon, scene.fight.shots)
    if not found:
        return "hold", {}
    if field.damaged(found[0]) and fire.can_go_first(scene, gun, BREATH):
        return "fire-first", fire.order(fire.ALL, found[0], BREATH)
    return "fire", fire.order(fire.ALL, found[0])


def choose(scene: Scene, due: list[Station]) -> tuple[str, Inputs]:
    if scene.fight.phase == CHASE:
        return "flee", {}
    if scene.fight.phase == SPENDING:
        return buy(scene, due)
    return shoot(scene, due[0]) if due[0].arm else fly(scene, due[0])


def default_move(scene: Scene, actor: str) -> Command:
    return Command(actor, *choose(scene, passes.seat_of(scene, actor).due))
