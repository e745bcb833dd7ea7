"""The order of play: pilots, matrix, gunners, others, enemy."""

from itertools import pairwise

from msgspec.structs import replace

from rules.core.display import Outcome
from rules.core.events import Event
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Text, phrase
from rules.dice import Dice
from rules.games.starships_d20.blueprint import PILOT, role
from rules.games.starships_d20.destruction import CATASTROPHE, destruction
from rules.games.starships_d20.fight import autogunner, chase, checks, cloaks, crew, jumps, ramming
from rules.games.starships_d20.fight.actions import Seat
from rules.games.starships_d20.fight.operators import RAISES, scan
from rules.games.starships_d20.state import (
    ENEMIES,
    FLEEING,
    GUNNERS,
    NEWCOMER,
    OFFENSIVE,
    PHASES,
    PILOTS,
    Battle,
    Result,
    Ship,
    bearing,
    fighting,
    fleet,
    with_bearing,
    with_hull,
)

ROUND = phrase("d20.round", "Round {round} begins")
WON = phrase("d20.result.won", "The party holds the field")
FLED = phrase("d20.result.fled", "The party got away")
GONE = phrase("d20.result.gone", "No party ship is left in it")
LOST = phrase("d20.result.lost", "The party is beaten")
CAUGHT = phrase("d20.result.caught", "The party runs its quarry down")
SETTLED = phrase("d20.result.settled", "The party's quarrel is settled")
STALLED = phrase("d20.result.stalled", "Nobody left in it can act")
ENDINGS: dict[str, Outcome] = {
    WON.key: "won",
    FLED.key: "escaped",
    GONE.key: "drawn",
    LOST.key: "lost",
    CAUGHT.key: "won",
    SETTLED.key: "drawn",
    STALLED.key: "drawn",
}
# With no enemy to wait for, rounds in which nobody can act would otherwise run for ever.
MOST_IDLE_ROUNDS = 3
FOLLOWING = dict(pairwise(PHASES))


def result(battle: Battle) -> Text | None:
    fight = battle.fight
    camp: str | bool | None = None
    if fight.stalled:
        return STALLED()
    if fight.chase and chase.caught(battle):
        return CAUGHT()
    for ship in battle.ships.values():
        own = ENEMY if ship.side == ENEMY else ship.id in fight.rivals
        if own != camp and fighting(battle, ship):
            if camp is not None:
                return None
            camp = own
    if camp not in (None, ENEMY):
        return SETTLED() if fight.rivals else WON()
    party = [ship for ship in battle.ships.values() if ship.side == PARTY]
    if not party:
        return GONE()
    return FLED() if any(bearing(battle, ship).fled for ship in party) else LOST()


def actors(battle: Battle) -> list[str]:
    people = [
        each.id for each in battle.people.values() if fighting(battle, battle.ships[each.ship])
    ]
    return people + [ship.id for ship in fleet(battle, ENEMY)]


def waiting(battle: Battle, most: int | None = None) -> list[str]:
    """A forecast asks for the first after every move, so the cheapest tests come first."""
    fight, ships, found = battle.fight, battle.ships, []
    phase, acted = fight.phase, fight.acted
    if phase == ENEMIES:
        for uid, ship in ships.items():
            if ship.side == ENEMY and uid not in acted and fighting(battle, ship):
                found.append(uid)
                if len(found) == most:
                    break
        return found
    roles = crew.ROLES_IN[phase]
    for actor, person in battle.people.items():
        if (actor in acted and phase in acted[actor]) or role(person.post) not in roles:
            continue
        ship, place = ships[person.ship], fight.bearings.get(person.ship, NEWCOMER)
        if (
            ship.hull.structure
            and not place.fled
            and crew.can_act(Seat(battle, person, ship, place))
        ):
            found.append(actor)
            if len(found) == most:
                break
    return found


def awaited(battle: Battle) -> list[str]:
    return [] if result(battle) else waiting(battle)


def next_turn(battle: Battle, dice: Dice) -> tuple[Battle, list[Event], str]:
    battle, events = take_stock(battle, dice)
    if result(battle):
        return battle, events, ""
    first = battle.fight.round
    while not (due := waiting(battle, 1)):
        if battle.fight.round > first + MOST_IDLE_ROUNDS:
            return battle.with_fight(replace(battle.fight, stalled=True)), events, ""
        battle, following = next_phase(battle, dice)
        if following:
            battle, fates = take_stock(battle, dice)
            events += following + fates
            if result(battle):
                return battle, events, ""
    if battle.fight.phase == ENEMIES:
        battle, following = enemies_raise_shields(battle)
        events += following
    return battle, events, due[0]


def take_stock(battle: Battle, dice: Dice) -> Result:
    """A party ship scans on arrival, and rolls for her fate at 0 structure."""
    events: list[Event] = []
    if not battle.fight.bearings.keys() <= battle.ships.keys():
        # A ship that the GM took out comes back, if at all, as a newcomer.
        present = {key: each for key, each in battle.fight.bearings.items() if key in battle.ships}
        battle = battle.with_fight(replace(battle.fight, bearings=present))
    for ship in battle.ships.values():
        if ship.side != PARTY:
            continue
        if not ship.hull.structure and not ship.hull.wreck:
            pilot = checks.holder(battle, ship, PILOT)
            hull, event = destruction(ship, dice, pilot.id if pilot else "", battle.fight.fate)
            battle = battle.with_hull(ship.id, hull)
            events.append(event)
            if hull.wreck and hull.wreck.fate == CATASTROPHE:
                for person in battle.crew(ship.id):
                    battle = battle.with_person(replace(person, dead=True))
        elif ship.hull.structure and ship.id not in battle.fight.bearings:
            battle, scanned = scan(battle, ship, dice)
            events += scanned
    return battle, events


def enemies_raise_shields(battle: Battle) -> Result:
    events, bearings = [], battle.fight.bearings
    for uid, ship in battle.ships.items():
        if ship.side != ENEMY or bearings.get(uid, NEWCOMER).alert or not fighting(battle, ship):
            continue
        battle = with_bearing(battle, ship, alert=True)
        if ship.blueprint.shields and not ship.hull.shields_up:
            battle = with_hull(battle, ship, shields_up=True)
            events.append(Event(RAISES(actor=ship.named)))
    return battle, events


def next_phase(battle: Battle, dice: Dice) -> Result:
    phase, events = battle.fight.phase, []
    if phase == ENEMIES:
        return next_round(battle, dice)
    if phase == GUNNERS:
        for uid, before in battle.ships.items():
            if not before.blueprint.navigation_ai or before.side != PARTY:
                continue
            if fighting(battle, ship := battle.ships[uid]):
                battle, fired = autogunner.volley(battle, ship, dice)
                events += fired
    return replace(battle, fight=replace(battle.fight, phase=FOLLOWING[phase])), events


def next_round(battle: Battle, dice: Dice) -> Result:
    events = []
    for uid, before in battle.ships.items():
        place = bearing(battle, before)
        eventful = place.burning or place.portal or place.cloaked_until or before.hull.cloaked
        for close in CLOSINGS if eventful else (close_round,):
            if fighting(battle, ship := battle.ships[uid]):
                battle, following = close(battle, ship, dice)
                events += following
    if result(battle):
        return battle, events
    fight = replace(battle.fight, round=battle.fight.round + 1, phase=PILOTS, acted={})
    return battle.with_fight(fight), [*events, Event(ROUND(round=fight.round))]


def close_round(battle: Battle, ship: Ship, dice: Dice) -> Result:
    place = bearing(battle, ship)
    flown = place.manoeuvred or place.stance or place.flight or place.lined_up
    if not (flown or place.locked or place.fired or place.suppressed):
        return battle, []
    flight = place.flight if place.stance == FLEEING else 0
    battle = with_bearing(
        battle,
        ship,
        flight=flight,
        fled=flight >= 2,
        lined_up=place.stance == OFFENSIVE,
        manoeuvred=False,
        stance="",
        locked=False,
        fired=(),
        suppressed={},
    )
    return battle, [Event(chase.ESCAPES(ship=ship.named))] if flight >= 2 else []


CLOSINGS = (ramming.close_round, cloaks.close_round, jumps.close_round, close_round)
