"""Whose turn it is: each vehicle's by initiative, and within it each post's."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.text import _, phrase
from rules.engine.actions import Offer
from rules.games.mini_six.mechanics import batteries, crews, plans, pools, ranges, rolls
from rules.games.mini_six.mechanics.crews import NOBODY, Seat, crew_of
from rules.games.mini_six.mechanics.ranges import up
from rules.games.mini_six.state.blueprint import PILOT
from rules.games.mini_six.state.fight import CHASE, DODGING, TURNS
from rules.games.mini_six.state.parts import PROPULSION
from rules.games.mini_six.state.scene import Play, Scene, Ship, place_of

INITIATIVE = phrase("six.initiative", "{ship} has initiative {total}")


def roll(play: Play, ship: Ship) -> None:
    seat, fight = crews.helm(play.scene, ship), play.scene.fight
    pool = rolls.NO_POOL if seat.worker == NOBODY else crews.dice_of(seat, "agility")
    made = pools.check(play, "initiative", pool, seat.sways, ship.id, seat.actor)
    others = [fight.places[uid].initiative for uid in fight.order]
    rank = sum(each > made.total for each in others)
    if tied := others.count(made.total):
        # By lot, so that neither side gains from being listed first.
        rank += play.dice.roll(1, tied + 1)[0].face - 1
    play.place(ship, initiative=made.total)
    play.fight(order=(*fight.order[:rank], ship.id, *fight.order[rank:]))
    play.tell(INITIATIVE(ship=ship.named, total=made.total), made)


def pass_over(play: Play, current: Ship | None) -> None:
    """Whoever ranks above the vehicle whose turn it is has missed this round, and cannot cut in."""
    fight = play.scene.fight
    ahead = fight.order[: fight.order.index(current.id)] if current else fight.order
    if ahead != fight.gone and (missed := [uid for uid in ahead if uid not in fight.gone]):
        play.fight(gone=(*fight.gone, *missed))


def finished(scene: Scene, seat: Seat) -> bool:
    return seat.post in seat.place.done or seat.actor in scene.fight.acted


def open_seats(scene: Scene) -> Iterator[Seat]:
    """Nobody waits for a gunner who has nothing to fire."""
    for seat in crews.seats(scene, ship) if (ship := up(scene)) else ():
        if not finished(scene, seat) and (seat.post == PILOT or batteries.can_fire(scene, seat)):
            yield seat


def waiting(scene: Scene) -> Iterator[str]:
    return (seat.actor for seat in open_seats(scene))


def has_the_turn(scene: Scene, actor: str) -> bool:
    return ranges.undecided(scene) and actor in waiting(scene)


def recover(play: Play, ship: Ship) -> None:
    """A temporary effect has had its turn. One on speed has yet to tell in the chase."""
    if knocks := place_of(play.scene, ship).knocks:
        now = play.scene.fight.round
        play.place(ship, knocks=tuple(k for k in knocks if k.until > now or k.part == PROPULSION))


def next_vehicle(play: Play) -> str | None:
    """The phase goes on for as long as any has yet to take its turn."""
    if ship := up(play.scene):
        play.fight(gone=(*play.scene.fight.gone, ship.id))
        recover(play, ship)
    pass_over(play, following := up(play.scene))
    if following:
        return TURNS
    play.fight(acted=())
    return None


def has_acted(scene: Scene, actor: str) -> bool:
    if actor in scene.fight.acted:
        return True
    crew = crew_of(scene, actor)
    if scene.fight.phase == CHASE:
        return crew.has_the_helm and place_of(scene, crew.ship).chase is not None
    return any(seat.post in seat.place.done + seat.place.again for seat in crew.seats)


def end_turn(play: Play, actor: str) -> None:
    """A pilot who made no attack is left with one action, which is to dodge."""
    crew, fight = crew_of(play.scene, actor), play.scene.fight
    place = place_of(play.scene, crew.ship)
    if fight.phase == TURNS and crew.has_the_helm and PILOT not in place.done + place.again:
        plans.dodge(play, crew.seats[0], DODGING)
    play.fight(acted=(*fight.acted, actor))


def in_turn(scene: Scene, seat: Seat, offer: Offer) -> Offer:
    """A move that takes an action is barred out of turn, unless it has a reason of its own."""
    if finished(scene, seat):
        reason = _("Already acted this round")
    elif not has_the_turn(scene, seat.actor):
        reason = _("On this vehicle's turn")
    else:
        return offer
    return replace(offer, choices=(), controls=(), barred=offer.barred or reason)
