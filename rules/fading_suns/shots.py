"""One shot: the attack, the target's evasion, and damage against its screens."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from rules.dice import Dice, Odds
from rules.events import Event, Note, Roll
from rules.fading_suns import codes, damage, fields, goals, ranges
from rules.fading_suns.blueprint import PILOT, Weapon
from rules.fading_suns.crews import Crew, pilot_of
from rules.fading_suns.goals import Goal
from rules.fading_suns.state import Battle, Ship, bearing, orders_of, with_bearing, with_orders
from rules.text import counted, phrase
from rules.viewer import Viewer

MISSES = phrase("suns.shot.misses", "{actor} misses {target}")
MISSES_OFTEN = counted(
    "suns.shot.misses_often",
    "{actor} misses {target} with {count} shot",
    "{actor} misses {target} with {count} shots",
)
EVADED = phrase("suns.shot.evaded", "{target} evades a shot from {actor}")
HITS = phrase("suns.shot.hits", "{actor} hits {target}")
HARMLESS = phrase("suns.shot.harmless", "{actor} hits {target}, but does no harm")
EVASION = phrase("suns.shot.evasion", "Evasion")()
GRAZE = counted(
    "suns.shot.graze",
    "{attack} − {evasion} leaves {count} victory point, and no more effect dice than that",
    "{attack} − {evasion} leaves {count} victory points, and no more effect dice than that",
)
LOSS = phrase("suns.shot.loss", "{wounds} − {stopped}: {lost} vitality lost at the round's end")


def evasion_goal(battle: Battle, target: Ship) -> Goal | None:
    """None unless it has a pilot with an evasion left."""
    orders = orders_of(battle, target, PILOT)
    pilot = pilot_of(battle, target) if orders.evasions else None
    return goals.evasion(target, pilot.skills, orders.actions) if pilot else None


def odds(battle: Battle, attack: Goal, target: Ship, viewer: Viewer) -> Odds:
    """Of a hit that is not evaded."""
    evasion = evasion_goal(battle, target)
    return (
        goals.contest_odds(attack, evasion, viewer.is_in(target.id)) if evasion else attack.odds()
    )


def shoot(
    battle: Battle, crew: Crew, weapon: Weapon, attack: Goal, target: Ship, dice: Dice, again: bool
) -> tuple[Battle, Event]:
    ship, names = crew.ship, {"actor": crew.named, "target": target.named}
    hit = attack.roll(dice, crew.id)
    working: list[Roll | Note] = [hit, attack.note(ship, again)]
    if not hit.success:
        return battle, Event(MISSES(**names), tuple(working))

    # A ship knows that it was hit, even by something unseen.
    about = None if crew.is_person else (target.id,)
    effect = goals.effect_dice(hit)
    if evasion := evasion_goal(battle, target):
        orders = orders_of(battle, target, PILOT)
        battle = with_orders(battle, target, PILOT, replace(orders, evasions=orders.evasions - 1))
        dodge = evasion.roll(dice)
        working += [replace(dodge, label=EVASION), evasion.note(target)]
        if (left := hit.total - dodge.total) <= 0:
            return battle, Event(EVADED(**names), tuple(working), about=about)
        if dodge.success:
            effect = min(effect, left)
            working.append(Note(GRAZE(attack=hit.total, evasion=dodge.total, count=left)))

    blow = damage.blow(ship, weapon, ranges.between(battle, ship, target), target.blueprint.kind)
    wounds, stopped = blow.roll(effect, dice, crew.id, ship.id), 0
    working.append(wounds)
    if screens := codes.sunk(target, target.blueprint.screens):
        rolled, stopped = damage.scoring(dice, screens)
        working.append(Roll(rolled, stopped, label=fields.SCREENS, audience=target.id))
    lost = max(0, wounds.total - stopped)
    working.append(Note(LOSS(wounds=wounds.total, stopped=stopped, lost=lost), target.id))
    if lost:
        battle = with_bearing(battle, target, wounds=bearing(battle, target).wounds + lost)
    return battle, Event((HITS if lost else HARMLESS)(**names), tuple(working), about=about)


def gathered(fired: list[Event], crew: Crew, target: Ship) -> Iterator[Event]:
    """Misses in a row make one line of the log."""
    for missed, each in groupby(fired, lambda shot: shot.text.key == MISSES.key):
        run = list(each)
        if missed and len(run) > 1:
            told = MISSES_OFTEN(actor=crew.named, target=target.named, count=len(run))
            yield Event(told, tuple(step for shot in run for step in shot.working))
        else:
            yield from run
