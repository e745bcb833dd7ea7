"""How an enemy rams and leaves. Like its guns, these make no checks."""

from rules.core.events import Event, Note
from rules.core.text import Text, _, phrase
from rules.dice import Dice
from rules.games.starships_d20 import fuel, ultraspace
from rules.games.starships_d20.fight import ramming, sight, volleys
from rules.games.starships_d20.fight.actions import NO_TARGET
from rules.games.starships_d20.state import (
    EMPTY,
    FLEEING,
    OFFENSIVE,
    Battle,
    Portal,
    Result,
    Ship,
    bearing,
    with_bearing,
)

RUNS = phrase("d20.enemy.runs", "{enemy} turns to run")
LINES_UP = phrase("d20.enemy.lines_up", "{enemy} lines up to ram")
OPENING = phrase(
    "d20.enemy.opening", "away at the end of next round, unless it loses structure first"
)()
IN_A_CHASE = _("The chase decides who gets away")


def cannot_fly(battle: Battle, enemy: Ship) -> Text | None:
    if battle.fight.chase:
        return IN_A_CHASE
    return fuel.ADRIFT if enemy.hull.fuel == EMPTY else None


def cannot_ram(battle: Battle, enemy: Ship) -> Text | None:
    return cannot_fly(battle, enemy) or (None if sight.has_target(battle, enemy) else NO_TARGET)


def cannot_jump(battle: Battle, enemy: Ship) -> Text | None:
    return cannot_fly(battle, enemy) or ultraspace.grounded(enemy, battle.options)


def flee(battle: Battle, enemy: Ship) -> Result:
    flight = bearing(battle, enemy).flight + 1
    battle = with_bearing(battle, enemy, stance=FLEEING, flight=flight, target="")
    return battle, [Event(RUNS(enemy=enemy.named))]


def line_up(battle: Battle, enemy: Ship) -> Result:
    return with_bearing(battle, enemy, stance=OFFENSIVE), [Event(LINES_UP(enemy=enemy.named))]


def ram(battle: Battle, enemy: Ship, target: Ship, dice: Dice) -> Result:
    battle = with_bearing(battle, enemy, manoeuvred=True, target=target.id)
    evaded, working = volleys.evade(battle, enemy, target, dice)
    if evaded:
        return battle, [volleys.evaded_event(enemy, target, working)]
    return ramming.collide(battle, enemy, target, enemy.named, working, True, dice)


def force_jump(battle: Battle, enemy: Ship) -> Result:
    portal = Portal(enemy.id, battle.fight.round, "", 1, on_course=True, ready=True)
    event = Event(ultraspace.PLOTS(actor=enemy.named), (Note(OPENING),))
    return with_bearing(battle, enemy, portal=portal), [event]
