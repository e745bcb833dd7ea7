"""What the passing hours do. No dice are rolled, so a preview is exact."""

from rules.core.clock import span
from rules.core.events import Note
from rules.core.text import Param, phrase
from rules.games.tiny_d6.downtime import upkeep
from rules.games.tiny_d6.downtime.buttons import party
from rules.games.tiny_d6.mechanics import health, machines
from rules.games.tiny_d6.state import FULL_PACE, Character, Play, Ship
from rules.games.tiny_d6.state.things import UNITS

MENDED = phrase("tiny.mended", "{who} has {item} back in order")
STILL_MENDING = phrase("tiny.still_mending", "{who} needs {time} more for {item}")
COUNTDOWN = phrase("tiny.countdown", "Radiation leaves {who} {time} to live")
KILLS = phrase("tiny.radiation.kills", "Radiation runs its course in {who}")
RUNS_DOWN = phrase("tiny.runs_down", "{machine} burns energy")
STALLS = phrase("tiny.stalls", "{machine} has no energy left, and stops")
RECOVERS = phrase("tiny.recovers", "{machine} recovers")
WORKS_AGAIN = phrase("tiny.works_again", "{system} works again")


def age(play: Play, person: Character, hours: int) -> None:
    uid, sheet = person.id, person.sheet
    for key, held in sheet.gear.items():
        item = held.item
        names: dict[str, Param] = {"who": person.named, "item": item.term}
        if held.mending > hours:
            play.gear(uid, key, mending=held.mending - hours)
            play.tell(STILL_MENDING(**names, time=span(held.mending - hours)))
        elif held.mending:
            wear = held.wear if item.xenotech else item.wear
            uses = item.uses if item.recharges else held.uses
            play.gear(uid, key, mending=0, wear=wear, uses=uses)
            play.sheet(uid, hp=health.within_maximum(play.sheet(uid)).hp)
            play.tell(MENDED(**names))
    if sheet.doom > hours:
        left = play.sheet(uid, doom=sheet.doom - hours).doom
        play.tell(COUNTDOWN(who=person.named, time=span(left)))
    elif sheet.doom:
        play.tell(KILLS(who=person.named))
        health.die(play, uid)


def mend(play: Play, machine: Ship, hours: int) -> list[Note]:
    """Vitality first, and then a point of work for each system that stopped."""
    hull = machine.hull
    points, work = divmod(hull.work + hull.pace * hours, FULL_PACE)
    mended = min(points, max(0, machines.full(machine)[0] - hull.structure))
    restarted = points - mended
    play.hull(
        machine.id, structure=hull.structure + mended, disabled=hull.disabled[restarted:], work=work
    )
    if points:
        play.hull(machine.id, fate="", saves=0, failures=0)
    return [
        Note(WORKS_AGAIN(system=hull.systems[key].term))
        for key in hull.disabled[:restarted]
        if key in hull.systems
    ]


def run(play: Play, machine: Ship, hours: int) -> None:
    uid, before, unit = machine.id, machine.hull, machine.blueprint.kind in UNITS
    tended = before.activity in upkeep.TENDED
    notes = mend(play, machine, hours) if tended else []
    if running := before.activity == machines.RUNNING:
        drained = play.hull(uid, energy=max(0, before.energy - hours))
        play.hull(uid, activity=machines.powered(drained).activity)
    elif tended or not (unit or before.fate or before.missing):
        rate = upkeep.energy_an_hour(machine)
        play.hull(uid, energy=min(machines.full(machine)[1], before.energy + rate * hours))
    after = play.scene.ships[uid]
    if tended and not upkeep.damaged(after) and not (unit and upkeep.drained(after)):
        upkeep.take_up(play, uid, "")
    if notes := machines.changes(play, uid, before, after.hull) + notes:
        play.tell((RUNS_DOWN if running else RECOVERS)(machine=machine.named), *notes)
    if running and not after.hull.energy:
        play.tell(STALLS(machine=machine.named))


def time_passes(play: Play, hours: int) -> None:
    for person in party(play.scene):
        age(play, person, hours)
    for machine in list(play.scene.ships.values()):
        if machine.hull.fate != "destroyed":
            run(play, machine, hours)
