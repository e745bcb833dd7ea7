"""The order of play: pilots, matrix, gunners, others, enemy."""

from msgspec.structs import replace

from rules.dice import Dice
from rules.display import Ending
from rules.events import Event
from rules.scene import ENEMY, PARTY
from rules.starships_d20 import checks, crew
from rules.starships_d20.actions import seat_of
from rules.starships_d20.blueprint import PILOT
from rules.starships_d20.damage import destruction
from rules.starships_d20.operators import RAISES, scan
from rules.starships_d20.state import (
    ENEMIES,
    FLEEING,
    PHASES,
    PILOTS,
    Battle,
    Result,
    bearing,
    fighting,
    fleet,
    with_bearing,
    with_hull,
)
from rules.text import Text, phrase

ROUND = phrase("d20.round", "Round {round} begins")
ESCAPES = phrase("d20.escapes", "{ship} gets away")
WON = phrase("d20.result.won", "The party holds the field")
FLED = phrase("d20.result.fled", "The party got away")
GONE = phrase("d20.result.gone", "No party ship is left in it")
LOST = phrase("d20.result.lost", "The party is beaten")
ENDINGS: dict[str, Ending] = {
    WON.key: "won",
    FLED.key: "escaped",
    GONE.key: "drawn",
    LOST.key: "lost",
}


def result(battle: Battle) -> Text | None:
    if fleet(battle, PARTY):
        return None if fleet(battle, ENEMY) else WON()
    party = [ship for ship in battle.ships.values() if ship.side == PARTY]
    if not party:
        return GONE()
    return FLED() if any(bearing(battle, ship).fled for ship in party) else LOST()


def actors(battle: Battle) -> list[str]:
    people = [
        each.id for each in battle.people.values() if fighting(battle, battle.ships[each.ship])
    ]
    return people + [ship.id for ship in fleet(battle, ENEMY)]


def awaited(battle: Battle) -> list[str]:
    if result(battle):
        return []
    if battle.fight.phase == ENEMIES:
        return [ship.id for ship in fleet(battle, ENEMY) if ship.id not in battle.fight.acted]
    return [
        actor
        for actor in actors(battle)
        if actor in battle.people and crew.open_actions(seat_of(battle, actor))
    ]


def settle(battle: Battle, dice: Dice) -> Result:
    battle, events = take_stock(battle, dice)
    while not result(battle) and not awaited(battle):
        battle, following = next_phase(battle)
        events += following
    if battle.fight.phase == ENEMIES and not result(battle):
        battle, following = enemies_raise_shields(battle)
        events += following
    return battle, events


def take_stock(battle: Battle, dice: Dice) -> Result:
    """A party ship scans on arrival, and rolls for her fate at 0 structure."""
    events: list[Event] = []
    if battle.fight.bearings.keys() - battle.ships.keys():
        # A ship that the GM took out comes back, if at all, as a newcomer.
        present = {key: each for key, each in battle.fight.bearings.items() if key in battle.ships}
        battle = battle.with_fight(replace(battle.fight, bearings=present))
    for ship in list(battle.ships.values()):
        if ship.side != PARTY:
            continue
        if not ship.hull.structure and not ship.hull.wreck:
            pilot = checks.holder(battle, ship, PILOT)
            wreck, event = destruction(ship, dice, pilot.id if pilot else "")
            battle = with_hull(battle, ship, wreck=wreck)
            events.append(event)
        elif ship.hull.structure and ship.id not in battle.fight.bearings:
            battle, scanned = scan(battle, ship, dice)
            events += scanned
    return battle, events


def enemies_raise_shields(battle: Battle) -> Result:
    events = []
    for ship in fleet(battle, ENEMY):
        if bearing(battle, ship).alert:
            continue
        battle = with_bearing(battle, ship, alert=True)
        if ship.blueprint.shields and not ship.hull.shields_up:
            battle = with_hull(battle, ship, shields_up=True)
            events.append(Event(RAISES(actor=ship.named)))
    return battle, events


def next_phase(battle: Battle) -> Result:
    fight = battle.fight
    if fight.phase != ENEMIES:
        return battle.with_fight(replace(fight, phase=PHASES[PHASES.index(fight.phase) + 1])), []
    events = []
    for ship in fleet(battle, PARTY) + fleet(battle, ENEMY):
        place = bearing(battle, ship)
        flight = place.flight if place.stance == FLEEING else 0
        battle = with_bearing(
            battle,
            ship,
            flight=flight,
            fled=flight >= 2,
            manoeuvred=False,
            stance="",
            locked=False,
            fired=(),
            suppressed={},
        )
        if flight >= 2:
            events.append(Event(ESCAPES(ship=ship.named)))
    if result(battle):
        return battle, events
    fight = replace(battle.fight, round=fight.round + 1, phase=PILOTS, acted={})
    return battle.with_fight(fight), [*events, Event(ROUND(round=fight.round))]
