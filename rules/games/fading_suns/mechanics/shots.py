"""Shots: who has any left, the attack, the target's evasion, and damage against its screens."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from rules.core.events import Event, Note, Roll, Shot
from rules.core.text import counted, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Inputs
from rules.games.fading_suns import state
from rules.games.fading_suns.mechanics import codes, damage, goals, ranges
from rules.games.fading_suns.mechanics.crews import Crew, pilot_of, sways
from rules.games.fading_suns.mechanics.goals import Goal
from rules.games.fading_suns.state import (
    PILOT,
    Play,
    Scene,
    Ship,
    Weapon,
    bearing,
    orders_of,
)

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


def loaded(scene: Scene, crew: Crew) -> list[str]:
    """Their posts that have shots left."""
    given = bearing(scene, crew.ship).orders
    return [post for post in crew.posts if post in given and given[post].shots]


def owes(scene: Scene, crew: Crew) -> bool:
    return bool(loaded(scene, crew)) and ranges.has_rival(scene, crew.ship)


def aim(post: str, gun: int, target: Ship) -> Inputs:
    """The first shot is this gun's. In a whole volley, other posts follow with their own."""
    return {"post": post, "gun": str(gun), "target": target.id}


def priority(scene: Scene, ship: Ship, target: Ship) -> tuple[int, bool, bool]:
    """The nearest first, then whichever looks worst. Any onlooker could tell as much."""
    looks = bearing(scene, target)
    return ranges.between(scene, ship, target), not looks.crippled, not looks.scarred


def evasion_goal(scene: Scene, target: Ship) -> Goal | None:
    """None unless it has a pilot with an evasion left."""
    orders = orders_of(scene, target, PILOT)
    pilot = pilot_of(scene, target) if orders.evasions else None
    return goals.evasion(pilot, orders.actions).swayed(sways(scene, pilot)) if pilot else None


def odds(scene: Scene, attack: Goal, target: Ship, viewer: Viewer) -> Odds:
    """Of a hit that is not evaded."""
    evasion = evasion_goal(scene, target)
    return (
        goals.contest_odds(attack, evasion, viewer.is_in(target.id)) if evasion else attack.odds()
    )


def burst(play: Play, crew: Crew, attack: Goal, shots: int) -> Iterator[tuple[Goal, bool]]:
    """Each shot's goal, and whether it is the same as the last. Roll each before the next."""
    goal, again = attack.swayed(sways(play.scene, crew)), False
    for _shot in range(shots):
        yield goal, again
        again = not (goal.sways and any(each.condition.once for each in goal.sways))
        if not again:
            goal = attack.swayed(sways(play.scene, crew))


def shoot(play: Play, crew: Crew, weapon: Weapon, attack: Goal, target: Ship, again: bool) -> Event:
    scene, dice = play.scene, play.dice
    ship, names = crew.ship, {"actor": crew.named, "target": target.named}
    hit = attack.roll(play, crew.id)
    working: list[Roll | Note] = [hit, attack.note(ship, again)]
    if not hit.success:
        return Event(MISSES(**names), tuple(working), shot=Shot(ship.id, target.id, False))

    # A ship knows that it was hit, even by something unseen.
    about = None if crew.is_person else (target.id,)
    effect = goals.effect_dice(hit)
    if (evasion := evasion_goal(scene, target)) and (pilot := pilot_of(scene, target)):
        play.orders(target, PILOT, evasions=orders_of(scene, target, PILOT).evasions - 1)
        dodge = evasion.roll(play, pilot.id)
        working += [replace(dodge, label=EVASION), evasion.note(target)]
        if (left := hit.total - dodge.total) <= 0:
            return Event(
                EVADED(**names), tuple(working), about=about, shot=Shot(ship.id, target.id, False)
            )
        if dodge.success:
            effect = min(effect, left)
            working.append(Note(GRAZE(attack=hit.total, evasion=dodge.total, count=left)))

    blow = damage.blow(ship, weapon, ranges.between(scene, ship, target), target.blueprint.kind)
    wounds, stopped = blow.roll(effect, dice, crew.id, ship.id), 0
    working.append(wounds)
    if screens := codes.sunk(target, target.blueprint.screens):
        rolled, stopped = damage.scoring(dice, screens, target.id)
        working.append(Roll(rolled, stopped, label=state.SCREENS, audience=target.id))
    lost = max(0, wounds.total - stopped)
    working.append(Note(LOSS(wounds=wounds.total, stopped=stopped, lost=lost), target.id))
    if lost:
        play.bearing(target, wounds=bearing(scene, target).wounds + lost)
    told = (HITS if lost else HARMLESS)(**names)
    return Event(told, tuple(working), about=about, shot=Shot(ship.id, target.id, True))


def gathered(fired: list[Event], crew: Crew, target: Ship) -> Iterator[Event]:
    """Misses in a row make one line of the log."""
    for missed, each in groupby(fired, lambda shot: shot.text.key == MISSES.key):
        run = list(each)
        if missed and len(run) > 1:
            told = MISSES_OFTEN(actor=crew.named, target=target.named, count=len(run))
            working = tuple(step for shot in run for step in shot.working)
            yield Event(told, working, shot=run[0].shot)
        else:
            yield from run
