"""Repairs. The roll is made and the parts are bought at once; the work then takes its time."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core.clock import span
from rules.core.conditions import Sways
from rules.core.display import Badge
from rules.core.events import Note
from rules.core.text import Text, _, phrase
from rules.dice import Odds
from rules.dice.check import AT_LEAST
from rules.dice.codes import DIE, code_of
from rules.engine.pages import Row, Section
from rules.engine.repairs import waiting
from rules.games.mini_six.mechanics import crews, pools
from rules.games.mini_six.mechanics.damage import mended
from rules.games.mini_six.mechanics.pools import Pool
from rules.games.mini_six.state.hull import Job
from rules.games.mini_six.state.levels import DESTROYED, LEVEL_NAMES
from rules.games.mini_six.state.parts import STRUCTURE
from rules.games.mini_six.state.scene import Character, Options, Play, Scene, Ship, action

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
    found = [part for part in ship.blueprint.parts if hull.lost.get(part) and part not in in_hand]
    return [STRUCTURE] * (hull.level > in_hand.count(STRUCTURE)) + found


def bill(ship: Ship, options: Options) -> int:
    """Nothing is left of a destroyed vehicle to mend, so it costs a new one."""
    if ship.hull.level == DESTROYED:
        return ship.blueprint.price
    return sum(terms(ship, part).cost for part in faults(ship))


def laid_up(ship: Ship) -> Text | None:
    if not (hours := ship.hull.hours_left):
        return None
    return _("{ship} is under repair for {time}.", ship=ship.named, time=span(hours))


@action("finish", _("Finish the work at once"), minor=True)
def work_on(play: Play, uid: str, hours: int) -> None:
    ship = play.scene.ships[uid]
    hull, jobs, any_mended = ship.hull, list(ship.hull.jobs), False
    while jobs and jobs[0].hours <= hours:
        job = jobs.pop(0)
        hours -= job.hours
        if job.mends:
            hull, any_mended = mended(hull, job.part), True
            play.tell(MENDED(ship=ship.named, part=ship.blueprint.part_name(job.part)))
    if jobs:
        jobs[0] = replace(jobs[0], hours=jobs[0].hours - hours)
    elif not any_mended:
        play.tell(READY(ship=ship.named))
    play.set_hull(ship.id, replace(hull, jobs=tuple(jobs)))


def time_passes(play: Play, hours: int) -> None:
    for uid, ship in play.scene.ships.items():
        if ship.hull.jobs:
            work_on(play, uid, hours=hours)


def skill(ship: Ship, person: Character | None) -> Pool:
    unnamed = ((ship.blueprint.crew_skill, "crew"),)
    return crews.own_dice(person.sheet, "repair") if person else unnamed


def sways(ship: Ship, person: Character | None) -> Sways:
    return (person.sways if person else ()) + ship.sways


@action("repair")
def repair(play: Play, uid: str, part: str, by: str) -> None:
    """`by` is empty for the unnamed crew."""
    ship, person = play.scene.ships[uid], play.scene.people.get(by)
    job, name = terms(ship, part), ship.blueprint.part_name(part)
    made = pools.check(play, "repair", skill(ship, person), sways(ship, person), uid, by or uid)
    made = pools.judged(made, job.difficulty, AT_LEAST(target=job.difficulty))
    play.hull(uid, jobs=(*ship.hull.jobs, Job(part, job.hours, bool(made.success))))
    who, time = person.named if person else THE_CREW, span(job.hours)
    if made.success:
        taken = Note(TAKES(time=time, cost=job.cost))
        play.tell(STARTS(who=who, ship=ship.named, part=name), made, taken)
        play.credit(-job.cost, LEDGER(ship=ship.named, part=name))
    else:
        play.tell(BOTCHES(who=who, ship=ship.named, part=name), made, Note(WASTES(time=time)))


def fault_row(scene: Scene, ship: Ship, part: str) -> Row:
    job, hull = terms(ship, part), ship.hull
    aboard = [each for each in scene.people.values() if ship.id in each.berths]
    mechanics: list[Character | None] = [each for each in aboard if crews.able(each)]
    if ship.blueprint.crew - hull.missing > len(aboard) or not mechanics:
        mechanics.append(None)
    short = _("The treasury cannot pay for it") if job.cost > scene.setting.credits else None
    asked = (
        _("Difficulty {difficulty}", difficulty=job.difficulty),
        _("{cost} credits", cost=job.cost) if part != STRUCTURE else _("one level, at no cost"),
        span(job.hours),
    )
    offers = tuple(
        repair.button(
            ship.id,
            _("{who} repairs", who=each.named) if each else _("The crew repairs"),
            key=f"repair-{part}-{each.id if each else 'crew'}",
            inputs={"part": part, "by": each.id if each else ""},
            by=each.id if each else ship.id,
            odds=Odds(pools.prospect(skill(ship, each), sways(ship, each), job.difficulty)),
            detail=(pools.described("repair", skill(ship, each), sways(ship, each)), *asked),
            barred=short,
        )
        for each in mechanics
    )
    state: Text | str = LEVEL_NAMES[hull.level]
    if part != STRUCTURE:
        state = _("Destroyed") if part in hull.destroyed else code_of(-DIE * hull.lost[part])
    return Row(ship.blueprint.part_name(part), asked, badges=(Badge(state, "bad"),), offers=offers)


def section(scene: Scene, ship: Ship) -> Section:
    rows, hours = [fault_row(scene, ship, part) for part in faults(ship)], 0
    for job in ship.hull.jobs:
        hours += job.hours
        badge = Badge(_("In hand"), "accent") if job.mends else Badge(_("Failed attempt"), "warn")
        ends = _("Ends in {time}", time=span(hours))
        rows.append(Row(ship.blueprint.part_name(job.part), ends, badges=(badge,)))
    offers = (waiting(ship.id, hours), work_on.button(ship.id, inputs={"hours": hours}))
    empty = (
        _("It is beyond repair.") if ship.hull.level == DESTROYED else _("Nothing needs repair.")
    )
    return Section(_("Repairs"), rows=tuple(rows), offers=offers if hours else (), empty=empty)
