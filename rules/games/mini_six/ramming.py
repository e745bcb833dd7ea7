"""Ramming: a contest of pilots, after which each vehicle takes the other's structure."""

from rules.core.events import Event
from rules.core.text import phrase
from rules.dice import Dice
from rules.games.mini_six import actions, crew, pools, rolls
from rules.games.mini_six.crew import NOBODY, Seat
from rules.games.mini_six.damage import strike
from rules.games.mini_six.gunnery import defend
from rules.games.mini_six.pools import Pool, size
from rules.games.mini_six.state import FULL_DODGE, Battle, Result, Ship, place_of, with_fight

RAM = "ram"
RAMS = phrase("six.ram.hits", "{actor} rams {target}")
MISSES = phrase("six.ram.misses", "{actor} tries to ram {target}, and misses")
ABOVE = phrase("six.ram.needed", "needed more than {target}")


def charge(battle: Battle, seat: Seat, target: Ship, plan: str) -> Pool:
    place = place_of(battle, seat.ship)
    own = rolls.piloting(seat, place, actions.count(place, seat, plan))
    return (*own, rolls.smaller(seat.ship.blueprint.scale, target.blueprint.scale))


def swerve(battle: Battle, target: Ship, rammer: Ship, known: bool = True) -> rolls.Defence:
    """The other pilot always rolls, whatever they declared."""
    place, seat = place_of(battle, target), crew.helm(battle, target)
    if seat.worker == NOBODY:
        return rolls.Defence(None, 0)
    pool = rolls.evasion(seat, place, rammer.blueprint.scale, place.actions, known)
    return rolls.Defence(pool, rolls.FULL_DODGE_BONUS * (place.stance == FULL_DODGE))


def impact(battle: Battle, striker: Ship, struck: Ship, rammer: Ship) -> Pool:
    return (
        (size(rolls.structure(striker, place_of(battle, striker))), "structure"),
        (rolls.speed(rammer, place_of(battle, rammer)), "speed"),
        rolls.larger(striker.blueprint.scale, struck.blueprint.scale),
    )


def ram(battle: Battle, seat: Seat, target: Ship, plan: str, dice: Dice) -> Result:
    ship, before = seat.ship, battle
    made = pools.roll("ram", charge(battle, seat, target, plan), dice, ship.id, seat.actor)
    theirs, defended = defend(target, swerve(battle, target, ship), dice)
    made = pools.judged(made, theirs + 1, ABOVE(target=theirs))
    places = {**battle.fight.places, ship.id: actions.spent(battle, seat, plan)}
    battle = with_fight(battle, places=places)
    text = (RAMS if made.success else MISSES)(actor=seat.named, target=target.named)
    events = [Event(text, (made, *defended), about=(target.id,) if ship.hidden else None)]
    if not made.success:
        return battle, events
    # Both blows fall at once, so each uses the figures from before the collision.
    for striker, struck, by in ((ship, target, seat.actor), (target, ship, "")):
        damage = pools.roll("damage", impact(before, striker, struck, ship), dice, striker.id, by)
        resistance = rolls.resistance(struck, place_of(before, struck), striker.blueprint.scale)
        battle, effects = strike(battle, struck, damage, resistance, dice)
        events += effects
    return battle, events
