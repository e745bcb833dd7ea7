"""Ramming: a contest of pilots, after which each vehicle takes the other's structure."""

from rules.core.events import Shot
from rules.core.text import phrase
from rules.games.mini_six.mechanics import crews, plans, pools, rolls
from rules.games.mini_six.mechanics.crews import NOBODY, Seat
from rules.games.mini_six.mechanics.damage import strike
from rules.games.mini_six.mechanics.gunnery import defend
from rules.games.mini_six.mechanics.pools import Pool, size
from rules.games.mini_six.state.scene import Play, Scene, Ship, place_of

RAMS = phrase("six.ram.hits", "{actor} rams {target}")
MISSES = phrase("six.ram.misses", "{actor} tries to ram {target}, and misses")
ABOVE = phrase("six.ram.needed", "needed more than {target}")


def charge(seat: Seat, target: Ship, plan: str) -> Pool:
    own = rolls.piloting(seat, plans.count(seat, plan))
    return (*own, rolls.smaller(seat.ship.blueprint.scale, target.blueprint.scale))


def swerve(scene: Scene, target: Ship, rammer: Ship, known: bool = True) -> rolls.Defence:
    """The other pilot always rolls, whatever they declared."""
    seat = crews.helm(scene, target)
    if seat.worker == NOBODY:
        return rolls.Defence(None, 0)
    return rolls.rolled_dodge(seat, rammer.blueprint.scale, known)


def impact(scene: Scene, striker: Ship, struck: Ship, rammer: Ship) -> Pool:
    return (
        (size(rolls.structure(striker, place_of(scene, striker))), "structure"),
        (rolls.speed(rammer, place_of(scene, rammer)), "speed"),
        rolls.larger(striker.blueprint.scale, struck.blueprint.scale),
    )


def ram(play: Play, seat: Seat, target: Ship, plan: str) -> None:
    ship, before, dice = seat.ship, play.scene, play.dice
    made = pools.check(play, "ram", charge(seat, target, plan), seat.sways, ship.id, seat.actor)
    theirs, defended = defend(play, target, swerve(before, target, ship))
    made = pools.judged(made, theirs + 1, ABOVE(target=theirs))
    plans.spend(play, seat, plan)
    text = (RAMS if made.success else MISSES)(actor=seat.named, target=target.named)
    shot = Shot(ship.id, target.id, bool(made.success))
    play.tell(text, made, *defended, about=target.id if ship.hidden else "", shot=shot)
    if not made.success:
        return
    # Both blows fall at once, so each uses the figures from before the collision.
    for striker, struck in ((ship, target), (target, ship)):
        by = crews.helm(before, striker).actor
        damage = pools.roll("damage", impact(before, striker, struck, ship), dice, striker.id, by)
        resistance = rolls.resistance(struck, place_of(before, struck), striker.blueprint.scale)
        strike(play, struck, damage, resistance)
