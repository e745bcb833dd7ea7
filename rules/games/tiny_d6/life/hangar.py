"""Building a machine from a chassis and systems."""

from functools import partial

from msgspec.structs import replace

from rules.core.display import Badge, Card, Gauge
from rules.core.events import Note, Roll
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.fields import Flag
from rules.games.tiny_d6 import designs, library, machines
from rules.games.tiny_d6.fields import NAME
from rules.games.tiny_d6.life import upkeep
from rules.games.tiny_d6.life.buttons import at_hand, deed, row_of
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import DISADVANTAGE, Test, trying
from rules.games.tiny_d6.state import Hull, Machine, Table, in_order, next_key, without
from rules.games.tiny_d6.things import KAIJU, Chassis, System
from rules.games.tiny_d6.vocabulary import KINDS
from rules.legacy.deeds import Deed, Launch, Row, Section

INSTALLS = phrase("tiny.installs", "{machine} gains {system}")
REMOVES = phrase("tiny.uninstalls", "{machine} loses {system}")
COMPLETED = phrase("tiny.completed", "{machine} is complete")
RESISTS = phrase("tiny.shed.fails", "{who} cannot rid {machine} of {system}")
LIVING = phrase("tiny.living_flesh", "living flesh")


def parts_for(structure: int) -> int:
    return (structure + 1) // 2


def build(play: Play, chassis: Chassis, name: str, complete: bool = False) -> None:
    hull = Hull(
        chassis.structure, chassis.energy, missing=0 if complete else parts_for(chassis.structure)
    )
    # It costs no credits, so a list price would let the yard mint them.
    play.launched.append(Launch(name, replace(designs.design_of(chassis), price=0), hull))


def install(
    play: Play, uid: str, system: System, *working: Roll | Note, ready: bool = False
) -> None:
    """Its parts are still to be made, unless it comes ready or is the second form's free one."""
    before = play.hull(uid)
    key = next_key(before.systems | before.other_form)
    systems = {**before.systems, key: system}
    free = before.second_form and before.free_system
    missing = before.missing + (0 if ready or free else max(1, system.slots))
    play.hull(uid, systems=systems, missing=missing, free_system=before.free_system and not free)
    if missing != before.missing:
        play.hull(uid, unfinished=(*(before.unfinished if before.missing else ()), key))
    if system.effect == "transforms" and not before.other_form:
        play.hull(uid, other_form=systems, free_system=True)
    notes = (
        [Note(upkeep.PARTS(before=before.missing, after=missing))]
        if missing != before.missing
        else []
    )
    play.tell(
        INSTALLS(machine=play.name(uid), system=system.term),
        *working,
        *notes,
        audience=play.audience(uid),
    )


def take_out(play: Play, uid: str, key: str, *working: Roll | Note) -> None:
    """Of the form that it is in. The other form may have the same system, and keeps it."""
    hull = play.hull(uid)
    system = hull.systems[key]
    play.hull(uid, systems=without(hull.systems, key))
    if key not in hull.other_form:
        if key in hull.unfinished and hull.missing:
            missing = play.hull(uid, missing=max(0, hull.missing - max(1, system.slots))).missing
            working += (Note(upkeep.PARTS(before=hull.missing, after=missing)),)
        play.hull(
            uid,
            unfinished=tuple(each for each in hull.unfinished if each != key),
            disabled=tuple(each for each in hull.disabled if each != key),
        )
    play.tell(
        REMOVES(machine=play.name(uid), system=system.term), *working, audience=play.audience(uid)
    )


def forms(hull: Hull) -> tuple[dict[str, System], dict[str, System]]:
    """The first form's systems, and those that only the second has."""
    first, second = hull.systems, hull.other_form
    if hull.second_form:
        first, second = second, first
    return first, {key: each for key, each in in_order(second) if first.get(key) != each}


def joins_the_forms(hull: Hull, key: str) -> bool:
    system = hull.systems[key]
    return system.effect == "transforms" and hull.other_form.get(key) == system


def uninstall(play: Play, uid: str, key: str, *working: Roll | Note) -> None:
    """Without its means of transforming it is left in its first form."""
    hull = play.hull(uid)
    if joins_the_forms(hull, key):
        first, lost = forms(hull)
        play.hull(uid, systems=lost, other_form=first)
        for each in lost:
            take_out(play, uid, each)
        play.hull(uid, systems=first, other_form={}, second_form=False, free_system=False)
    take_out(play, uid, key, *working)


def lost_with(hull: Hull, key: str) -> Text | None:
    if not joins_the_forms(hull, key) or not (lost := forms(hull)[1]):
        return None
    names = tuple(_("{system}", system=each.term) for each in lost.values())
    return _("Its second form is lost, with: {systems}.", systems=names)


def shed(play: Play, uid: str, key: str, worker: str, test: Test) -> None:
    rolled, before = play.roll(test), play.hull(uid)
    if rolled.success:
        uninstall(play, uid, key, *rolled.working)
        return
    notes = machines.changes(
        play, uid, before, play.hull(uid, structure=max(0, before.structure - 1))
    )
    play.tell(
        RESISTS(who=play.name(worker), machine=play.name(uid), system=before.systems[key].term),
        *rolled.working,
        *notes,
    )


def mutate(play: Play, uid: str, among: list[System]) -> None:
    rolled = play.dice.roll(1, len(among))
    install(
        play,
        uid,
        among[rolled[0].face - 1],
        Roll(rolled, rolled[0].face),
        *upkeep.draw_on_stores(play, "food"),
        ready=True,
    )


def complete(play: Play, uid: str) -> None:
    play.hull(uid, missing=0)
    play.tell(COMPLETED(machine=play.name(uid)), audience=play.audience(uid))


def candidates(table: Table, machine: Machine) -> list[System]:
    """Weapons may be doubled. A second of anything else would do nothing."""
    held = {each.name for each in machine.hull.systems.values() if not each.damage}
    return [
        each
        for each in library.systems(table.setting.world).values()
        if each.fits == machine.blueprint.kind
        and each.name not in held
        and not (each.effect == "transforms" and machine.hull.other_form)
    ]


def fitting(table: Table, machine: Machine) -> list[System]:
    installed = list(machine.hull.systems.values())
    return [
        each
        for each in candidates(table, machine)
        if not machines.misfit(machine.blueprint, installed, each)
    ]


def removals(table: Table, machine: Machine, viewer: Viewer, key: str) -> list[Deed]:
    uid, organic = machine.id, machine.blueprint.kind == KAIJU
    warning = lost_with(machine.hull, key)
    if not organic or viewer.gm:
        action = partial(uninstall, uid=uid, key=key)
        return [
            deed(table, f"remove-{key}", _("Remove"), action, by=uid, quiet=True, warning=warning)
        ]
    return [
        deed(
            table,
            f"shed-{key}-{each.id}",
            _("{who} cuts it out", who=each.named),
            partial(shed, uid=uid, key=key, worker=each.id, test=test),
            test,
            by=each.id,
            detail=(_("A failure costs 1 vitality"),),
            barred=machines.unfit(machine),
            warning=warning,
        )
        for each in at_hand(table, viewer)
        for test in [trying(each.sheet, each.id, "medicine").plus(DISADVANTAGE, LIVING())]
    ]


def catalogue(table: Table, machine: Machine, viewer: Viewer) -> Section:
    installed, rows = list(machine.hull.systems.values()), []
    for each in candidates(table, machine):
        action = partial(install, uid=machine.id, system=each, ready=viewer.gm)
        misfit = machines.misfit(machine.blueprint, installed, each)
        rows.append(
            row_of(
                each,
                deed(
                    table, f"install-{each.id}", _("Install"), action, by=machine.id, barred=misfit
                ),
            )
        )
    return Section(_("Install a system"), rows=tuple(rows), folded=True, wide=True)


def parts_note(machine: Machine, viewer: Viewer) -> tuple[Text, ...]:
    if viewer.gm or machine.blueprint.kind == KAIJU:
        return ()
    if machine.hull.free_system and machine.hull.second_form:
        return (_("The first new system of the second form needs no parts."),)
    return (_("A new system adds a part to make for each slot, and grounds it until then."),)


def systems(table: Table, machine: Machine, viewer: Viewer) -> list[Section]:
    hull, blueprint, organic = machine.hull, machine.blueprint, machine.blueprint.kind == KAIJU
    working, changeable = machines.working(hull), not hull.set_aside
    rows = tuple(
        row_of(
            each,
            *(removals(table, machine, viewer, key) if changeable else ()),
            badges=() if key in working else (Badge(_("Not working"), "bad"),),
        )
        for key, each in in_order(hull.systems)
    )
    budget = Card(
        _("Systems"),
        gauges=(
            Gauge(
                _("Slots"),
                sum(each.slots for each in hull.systems.values()),
                blueprint.slots,
                "accent",
            ),
            Gauge(
                _("Draw"),
                sum(each.energy for each in hull.systems.values()),
                blueprint.energy,
                "warn",
            ),
        ),
        notes=parts_note(machine, viewer),
    )
    deeds = (
        [deed(table, "complete", _("Declare it complete"), partial(complete, uid=machine.id))]
        if hull.missing
        else []
    )
    if organic and changeable:
        among = fitting(table, machine)
        barred = machines.unfit(machine) or (
            upkeep.none_in_store(table, "food") if among else _("Its slots are full")
        )
        deeds.append(
            deed(
                table,
                "mutate",
                _("Let it mutate"),
                partial(mutate, uid=machine.id, among=among),
                by=machine.id,
                detail=(_("A random evolution, for 1 food"),),
                barred=barred,
            )
        )
    found = [
        Section(
            _("Evolutions") if organic else _("Systems"),
            budget,
            rows,
            tuple(deeds),
            _("None yet."),
            wide=True,
        )
    ]
    return (
        [*found, catalogue(table, machine, viewer)]
        if changeable and (viewer.gm or not organic)
        else found
    )


def sections(table: Table, machine: Machine, viewer: Viewer) -> list[Section]:
    if machine.hull.fate == "destroyed":
        return []
    return [upkeep.section(table, machine, viewer), *systems(table, machine, viewer)]


def yard(table: Table, viewer: Viewer) -> Section:
    asked = (NAME, Flag("complete", _("It is complete already"))) if viewer.gm else (NAME,)
    rows: list[Row] = []
    for each in library.chassis(table.setting.world).values():
        parts = _(
            "It starts with {parts} parts missing, and each system adds more.",
            parts=parts_for(each.structure),
        )
        building = deed(
            table,
            f"build-{each.id}",
            _("Build"),
            partial(build, chassis=each),
            by="",
            fields=asked,
            detail=(parts,),
        )
        rows.append(row_of(each, building, badges=(Badge(KINDS[each.kind], "accent"),)))
    return Section(_("Hangar: build from a chassis"), rows=tuple(rows), folded=True, wide=True)
