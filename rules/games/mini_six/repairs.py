"""Repairs. The roll is made and the parts are bought at once; the work then takes its time."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rules.core.clock import span
from rules.core.display import Badge
from rules.core.events import Event, Note
from rules.core.text import Text, _, phrase
from rules.dice import Dice, Odds
from rules.dice.check import AT_LEAST
from rules.dice.codes import DIE, code_of
from rules.games.mini_six import crew, pools
from rules.games.mini_six.blueprint import STRUCTURE, parts
from rules.games.mini_six.pools import Pool
from rules.games.mini_six.state import (
    CONDITIONS,
    DESTROYED,
    Anywhere,
    Crew,
    Hull,
    Job,
    Ship,
    with_hull,
)
from rules.games.mini_six.vocabulary import LEVEL_NAMES, part_name
from rules.legacy.deeds import Deed, Done, Row, Section, Values
from rules.legacy.yard import waiting

# By dice lost: difficulty, percent of the new price, and hours.
TABLE = {1: (10, 10, 1), 2: (15, 15, 4), 3: (20, 20, 24)}
HULL_LEVEL = (10, 0, 4)

STARTS = phrase("six.repair.starts", "{who} sets about a repair on {ship}: {part}")
BOTCHES = phrase("six.repair.fails", "{who} fails at a repair on {ship}: {part}")
THE_CREW = phrase("six.repair.crew", "The crew")()
TAKES = phrase("six.repair.takes", "it takes {time} and {cost} credits")
WASTES = phrase("six.repair.wastes", "it wastes {time}, and nothing is paid")
MENDED = phrase("six.repair.done", "A repair on {ship} is finished: {part}")
READY = phrase("six.repair.ready", "The work on {ship} is over")
LEDGER = phrase("six.repair.ledger", "Repair of {ship}: {part}")


class Terms(Struct, frozen=True):
    difficulty: int
    cost: int
    hours: int


def terms(ship: Ship, part: str) -> Terms:
    if part == STRUCTURE:
        difficulty, percent, hours = HULL_LEVEL
    else:
        row = max(TABLE) if part in ship.hull.destroyed else min(max(TABLE), ship.hull.lost[part])
        difficulty, percent, hours = TABLE[row]
    return Terms(difficulty, ship.blueprint.price * percent // 100, hours)


def faults(ship: Ship) -> list[str]:
    """What is damaged and not yet in hand. The hull is mended a level at a time."""
    hull = ship.hull
    if hull.level == DESTROYED:
        return []
    in_hand = [job.part for job in hull.jobs if job.mends]
    found = [part for part in parts(ship.blueprint) if hull.lost.get(part) and part not in in_hand]
    return [STRUCTURE] * (hull.level > in_hand.count(STRUCTURE)) + found


def bill(ship: Ship) -> int:
    """Nothing is left of a destroyed vehicle to mend, so it costs a new one."""
    if ship.hull.level == DESTROYED:
        return ship.blueprint.price
    return sum(terms(ship, part).cost for part in faults(ship))


def mended(hull: Hull, part: str) -> Hull:
    if part == STRUCTURE:
        level = hull.level if hull.level == DESTROYED else max(0, hull.level - 1)
        return replace(hull, condition=CONDITIONS[level])
    return replace(
        hull,
        lost={key: lost for key, lost in hull.lost.items() if key != part},
        destroyed=tuple(key for key in hull.destroyed if key != part),
    )


def work_on(scene: Anywhere, ship: Ship, hours: int) -> tuple[Anywhere, list[Event]]:
    hull, jobs, events = ship.hull, list(ship.hull.jobs), []
    while jobs and jobs[0].hours <= hours:
        job = jobs.pop(0)
        hours -= job.hours
        if job.mends:
            hull = mended(hull, job.part)
            events.append(Event(MENDED(ship=ship.named, part=part_name(ship.blueprint, job.part))))
    if jobs:
        jobs[0] = replace(jobs[0], hours=jobs[0].hours - hours)
    elif not events:
        events.append(Event(READY(ship=ship.named)))
    return scene.with_hull(ship.id, replace(hull, jobs=tuple(jobs))), events


def skill(ship: Ship, person: Crew | None) -> Pool:
    return (
        crew.own_dice(person.sheet, "repair") if person else ((ship.blueprint.crew_skill, "crew"),)
    )


def attempt(
    scene: Anywhere, ship: Ship, part: str, person: Crew | None, _values: Values, dice: Dice
) -> Done:
    job, name = terms(ship, part), part_name(ship.blueprint, part)
    made = pools.roll("repair", skill(ship, person), dice, ship.id, person.id if person else "")
    made = pools.judged(made, job.difficulty, AT_LEAST(target=job.difficulty))
    scene = with_hull(scene, ship, jobs=(*ship.hull.jobs, Job(part, job.hours, bool(made.success))))
    who, time = person.named if person else THE_CREW, span(job.hours)
    if not made.success:
        text = BOTCHES(who=who, ship=ship.named, part=name)
        return Done(scene, [Event(text, (made, Note(WASTES(time=time))))])
    text = STARTS(who=who, ship=ship.named, part=name)
    paid = ((-job.cost, LEDGER(ship=ship.named, part=name)),) if job.cost else ()
    return Done(scene, [Event(text, (made, Note(TAKES(time=time, cost=job.cost))))], credits=paid)


def fault_row(scene: Anywhere, ship: Ship, part: str) -> Row:
    job, hull = terms(ship, part), ship.hull
    aboard = [each for each in scene.people.values() if ship.id in each.berths]
    mechanics: list[Crew | None] = [each for each in aboard if crew.able(each)]
    if ship.blueprint.crew - hull.missing > len(aboard) or not mechanics:
        mechanics.append(None)
    short = _("The treasury cannot pay for it") if job.cost > scene.setting.credits else None
    asked = (
        _("Difficulty {difficulty}", difficulty=job.difficulty),
        _("{cost} credits", cost=job.cost) if part != STRUCTURE else _("one level, at no cost"),
        span(job.hours),
    )
    deeds = tuple(
        Deed(
            f"repair-{part}-{each.id if each else 'crew'}",
            _("{who} repairs", who=each.named) if each else _("The crew repairs"),
            partial(attempt, scene, ship, part, each),
            by=each.id if each else ship.id,
            odds=Odds(pools.chance(pools.size(skill(ship, each)), plus=job.difficulty)),
            detail=(pools.described("repair", skill(ship, each)), *asked),
            barred=short,
        )
        for each in mechanics
    )
    state: Text | str = LEVEL_NAMES[hull.level]
    if part != STRUCTURE:
        state = _("Destroyed") if part in hull.destroyed else code_of(-DIE * hull.lost[part])
    return Row(part_name(ship.blueprint, part), asked, badges=(Badge(state, "bad"),), deeds=deeds)


def section(scene: Anywhere, ship: Ship) -> Section:
    rows, hours = [fault_row(scene, ship, part) for part in faults(ship)], 0
    for job in ship.hull.jobs:
        hours += job.hours
        badge = Badge(_("In hand"), "accent") if job.mends else Badge(_("Failed attempt"), "warn")
        ends = _("Ends in {time}", time=span(hours))
        rows.append(Row(part_name(ship.blueprint, job.part), ends, badges=(badge,)))
    deeds = (
        waiting(scene, ship.id, hours),
        Deed(
            "finish",
            _("Finish the work at once"),
            lambda values, dice: Done(*work_on(scene, ship, hours)),
            quiet=True,
        ),
    )
    empty = (
        _("It is beyond repair.") if ship.hull.level == DESTROYED else _("Nothing needs repair.")
    )
    return Section(_("Repairs"), rows=tuple(rows), deeds=deeds if hours else (), empty=empty)
