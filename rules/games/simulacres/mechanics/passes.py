"""Whose turn it is in a pass, and when the fight is decided."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from rules.core.scene import PARTY
from rules.core.text import Text, phrase
from rules.engine.actions import Action
from rules.engine.combat import Ending
from rules.games.simulacres.mechanics import field, speed, stations
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.state import CHASE, SALVO, SPENDING, Scene, action

WON = Ending(phrase("simulacres.result.won", "No enemy is left in the fight")(), "won")
LOST = Ending(phrase("simulacres.result.lost", "The party is beaten")(), "lost")
ESCAPED = Ending(phrase("simulacres.result.escaped", "The party got away")(), "escaped")
DRAWN = Ending(phrase("simulacres.result.drawn", "Both sides fell together")(), "drawn")


def ending(scene: Scene) -> Ending | None:
    sides = {body.side for body in field.bodies(scene)}
    if len(sides) > 1 or not scene.fight.round:
        return None
    if PARTY in sides:
        return WON
    if any(ship.side == PARTY and ship.id in scene.fight.fled for ship in scene.ships.values()):
        return ESCAPED
    return LOST if sides else DRAWN


def due(scene: Scene) -> list[Station]:
    """Those who have a choice to make now."""
    fight = scene.fight
    crew = stations.every(scene) if fight.round else []
    if fight.phase == SPENDING:
        undecided = [each for each in crew if each.actor and each.key not in fight.ready]
        return [each for each in undecided if speed.can_hurry(scene, each)]
    if fight.phase == CHASE:
        pilots = [each for each in crew if not each.arm and each.key not in fight.ready]
        return [each for each in pilots if scene.ships[each.body].side == fight.quarry]
    if fight.phase == SALVO:
        guns = [each for each in crew if each.arm and each.actor]
        return [each for each in guns if stations.next_rank(fight, each) == fight.rank]
    pilots = [e for e in crew if not e.arm and stations.next_rank(fight, e) == fight.rank]
    if len(pilots) < 2:
        return pilots
    places = [stations.precedence(fight, each) for each in pilots]
    first = min(places)
    return [each for each, place in zip(pilots, places, strict=True) if place == first]


def can_break_away(scene: Scene) -> bool:
    """For a pilot whose turn it is."""
    return scene.fight.phase == CHASE or scene.fight.rank == 1


class Seat(Struct, frozen=True):
    """An actor, with those of their stations whose turn it is. A hired pilot has no id."""

    id: str
    due: list[Station]


def seat_of(scene: Scene, actor: str) -> Seat:
    return Seat(actor, [] if ending(scene) else [e for e in due(scene) if e.actor == actor])


def turn(key: str, label: Text, *phases: str, **terms: Any) -> Callable[..., Action]:
    """Declares a move that is offered only to someone whose turn it is."""
    return action(key, label, phases=phases, applies=lambda scene, seat: seat.due, **terms)
