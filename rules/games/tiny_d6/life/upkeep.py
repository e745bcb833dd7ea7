"""Running, repairing and feeding a machine. The work gets done as the clock moves."""

from functools import partial
from typing import Any

from rules.core.clock import span
from rules.core.events import Note
from rules.core.scene import PARTY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.games.tiny_d6 import health, machines
from rules.games.tiny_d6.life import crafts
from rules.games.tiny_d6.life.buttons import at_hand, deed, party
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import Test, trying
from rules.games.tiny_d6.state import FULL_PACE, Character, Machine, Table
from rules.games.tiny_d6.things import KAIJU, MECHA, UNITS
from rules.legacy.deeds import Deed, Row, Section
from rules.legacy.yard import waiting

TENDED = ("workshop", "field", "resting")

STARTS = phrase("tiny.starts", "{machine} is running")
STOPS = phrase("tiny.stops", "{machine} stands idle")
IN_THE_WORKSHOP = phrase("tiny.in_workshop", "{machine} goes into the workshop")
IN_THE_FIELD = phrase("tiny.field_repair", "{who} starts repairing {machine}")
HURRIES = phrase("tiny.hurries", "{who} halves the time that {machine} needs")
NO_FASTER = phrase("tiny.hurries.fails", "{who} finds no quicker way with {machine}")
FEEDS = phrase("tiny.feeds", "{machine} is fed, and rests")
FITS_PART = phrase("tiny.fits_part", "{who} gets {machine} nearer to working")
PARTS = phrase("tiny.parts_missing", "parts missing {before} → {after}")
STORES = {
    "food": phrase("tiny.stores.food", "the enclave's food {before} → {after}"),
    "fuel": phrase("tiny.stores.fuel", "the enclave's fuel {before} → {after}"),
}


def has_workshop(table: Table) -> bool:
    afloat = (
        each
        for each in table.ships.values()
        if each.side == PARTY and not each.hidden and not machines.unfit(each)
    )
    aboard = any(machines.fitted(each.hull, "workshop") for each in afloat)
    return aboard or bool(table.setting.stores.get("workshop") or table.setting.world.workshop)


def damaged(machine: Machine) -> bool:
    return machine.hull.structure < machines.full(machine)[0] or bool(
        machine.hull.disabled or machine.hull.fate
    )


def drained(machine: Machine) -> bool:
    return machine.hull.energy < machines.full(machine)[1]


def energy_an_hour(machine: Machine) -> int:
    return 2 if machines.fitted(machine.hull, "generator") else 1


def hours_left(machine: Machine) -> int:
    """Until one that is being tended needs nothing more. Only a unit waits for its energy."""
    hull, (structure, energy) = machine.hull, machines.full(machine)
    points = max(0, structure - hull.structure) + len(hull.disabled)
    lacking = energy - hull.energy if machine.blueprint.kind in UNITS else 0
    mending = -((hull.work - points * FULL_PACE) // hull.pace)
    return max(1, mending, -(-lacking // energy_an_hour(machine)))


def expose_pilot(play: Play, uid: str) -> None:
    for person in party(play.scene):
        if person.berths.get(uid) == machines.HELM:
            health.expose(play, person.id)


def take_up(play: Play, uid: str, activity: str, pace: int = FULL_PACE) -> None:
    """A spell of running ends with its pilot's test against radiation."""
    was_running = play.hull(uid).activity in machines.PILOTED
    play.hull(uid, activity=activity, pace=pace, work=0, hurried=False)
    if was_running:
        expose_pilot(play, uid)


def switch(play: Play, uid: str, activity: str) -> None:
    wording = {"running": STARTS, "": STOPS, "workshop": IN_THE_WORKSHOP}[activity]
    play.tell(wording(machine=play.name(uid)))
    take_up(play, uid, activity)


def draw_on_stores(play: Play, score: str) -> list[Note]:
    """With no enclave there are no stores to keep count of."""
    if (before := play.scene.setting.stores.get(score)) is None:
        return []
    play.take_from_stores(score)
    return [Note(STORES[score](before=before, after=before - 1))]


def none_in_store(table: Table, score: str) -> Text | None:
    return _("The enclave has none left") if table.setting.stores.get(score) == 0 else None


def feed(play: Play, uid: str, score: str) -> None:
    play.tell(FEEDS(machine=play.name(uid)), *draw_on_stores(play, score))
    take_up(play, uid, "resting")


def repair(play: Play, uid: str, worker: str) -> None:
    pace = FULL_PACE >> crafts.lacking(play.sheet(worker))
    play.tell(
        IN_THE_FIELD(who=play.name(worker), machine=play.name(uid)),
        *crafts.use_materials(play, worker),
    )
    take_up(play, uid, "field", pace)
    crafts.wear_tools(play, worker)


def hurry(play: Play, uid: str, worker: str, test: Test) -> None:
    rolled = play.roll(test)
    play.hull(uid, hurried=True, pace=play.hull(uid).pace * (2 if rolled.success else 1))
    play.tell(
        (HURRIES if rolled.success else NO_FASTER)(who=play.name(worker), machine=play.name(uid)),
        *rolled.working,
    )


def fit_part(play: Play, uid: str, worker: str, test: Test) -> None:
    rolled, before = play.roll(test), play.hull(uid).missing
    working = (*rolled.working, *crafts.use_materials(play, worker))
    if rolled.success:
        note = Note(PARTS(before=before, after=play.hull(uid, missing=before - 1).missing))
        play.tell(FITS_PART(who=play.name(worker), machine=play.name(uid)), *working, note)
    else:
        play.tell(crafts.SPOILS(who=play.name(worker), item=play.name(uid)), *working)
    crafts.wear_tools(play, worker)


def jobs(table: Table, machine: Machine, worker: Character) -> list[Deed]:
    hull, kind, found = machine.hull, machine.blueprint.kind, []
    test = trying(worker.sheet, worker.id, "medicine" if kind == KAIJU else "mechanics")
    button = partial(deed, table, by=worker.id)
    ids: dict[str, Any] = {"uid": machine.id, "worker": worker.id}
    if hull.missing:
        label = _("Prepare it") if kind == KAIJU else _("Make a part")
        found.append(
            button(
                f"part-{worker.id}",
                label,
                partial(fit_part, **ids, test=test),
                test,
                barred=crafts.unequipped(worker.sheet),
            )
        )
    if damaged(machine) and kind not in UNITS and hull.activity != "workshop":
        pace = FULL_PACE >> crafts.lacking(worker.sheet)
        if hull.activity != "field" or pace > hull.pace:
            label = _("Repair: {time} a point", time=span(FULL_PACE // pace))
            found.append(
                button(
                    f"repair-{worker.id}",
                    label,
                    partial(repair, **ids),
                    detail=(_("Slower without tools or materials"),),
                )
            )
    if damaged(machine) and hull.activity in ("workshop", "field") and not hull.hurried:
        found.append(
            button(
                f"hurry-{worker.id}", _("In half the time"), partial(hurry, **ids, test=test), test
            )
        )
    return found


def handling(table: Table, machine: Machine) -> list[Deed]:
    uid, hull, kind, found = machine.id, machine.hull, machine.blueprint.kind, []
    button, unfit = partial(deed, table, by=machine.id), machines.unfit(machine)
    if hull.activity in machines.PILOTED:
        found.append(
            button(
                "stop",
                _("Shut down") if hull.energy else _("Climb out"),
                partial(switch, uid=uid, activity=""),
                detail=(_("Its pilot then saves against radiation"),),
            )
        )
    elif hull.activity == "workshop":
        found.append(
            button("stop", _("Take it out of the workshop"), partial(switch, uid=uid, activity=""))
        )
    elif kind in UNITS:
        barred = unfit or (None if hull.energy else _("It has no energy"))
        found.append(
            button(
                "run",
                _("Start running"),
                partial(switch, uid=uid, activity="running"),
                detail=(_("It spends 1 energy an hour"),),
                barred=barred,
            )
        )
    if kind == KAIJU and (damaged(machine) or drained(machine)) and hull.activity != "resting":
        meals = (
            {"food": _("Feed it 1 food"), "fuel": _("Feed it 1 fuel")}
            if table.setting.stores
            else {"food": _("Feed it")}
        )
        found += [
            button(
                f"feed-{score}",
                label,
                partial(feed, uid=uid, score=score),
                barred=none_in_store(table, score),
            )
            for score, label in meals.items()
        ]
    elif (
        kind != KAIJU
        and (damaged(machine) or (kind == MECHA and drained(machine)))
        and hull.activity != "workshop"
    ):
        barred = None if has_workshop(table) else _("The party has no workshop")
        found.append(
            button(
                "workshop",
                _("Send to the workshop"),
                partial(switch, uid=uid, activity="workshop"),
                detail=(_("1 point an hour"),),
                barred=barred,
            )
        )
    if hull.activity in TENDED:
        found.append(waiting(table, uid, hours_left(machine)))
    if machines.fitted(hull, "transforms") and not hull.set_aside:
        found.append(button("transform", _("Transform"), partial(machines.transform, uid=uid)))
    if hull.set_aside or machines.fitted(hull, "sub-form"):
        found.append(
            button(
                "sub-form",
                _("Full form") if hull.set_aside else _("Sub-form"),
                partial(machines.change_size, uid=uid),
                barred=unfit,
            )
        )
    return found


def section(table: Table, machine: Machine, viewer: Viewer) -> Section:
    workers = at_hand(table, viewer) if machine.side == PARTY else []
    rows = tuple(
        Row(each.named, deeds=tuple(deeds))
        for each in workers
        if (deeds := jobs(table, machine, each))
    )
    idle = None if damaged(machine) or machine.hull.missing else _("Nothing needs repair.")
    return Section(_("Upkeep"), rows=rows, deeds=tuple(handling(table, machine)), empty=idle)
