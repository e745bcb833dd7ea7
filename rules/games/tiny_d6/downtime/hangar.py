"""Building a machine from a chassis and systems."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.core.display import Badge, Card, Gauge
from rules.core.events import EVERYONE, Note, Roll
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Offer
from rules.engine.fields import Flag
from rules.engine.pages import Section
from rules.engine.play import Launch
from rules.games.tiny_d6.downtime import upkeep
from rules.games.tiny_d6.downtime.buttons import at_hand, row_of
from rules.games.tiny_d6.mechanics import designs, library, machines
from rules.games.tiny_d6.mechanics.rolls import DISADVANTAGE, Test, trying
from rules.games.tiny_d6.state import (
    Character,
    Hull,
    Play,
    Scene,
    Ship,
    action,
    in_order,
    next_key,
    without,
)
from rules.games.tiny_d6.state.forms import NAME
from rules.games.tiny_d6.state.things import KAIJU, System
from rules.games.tiny_d6.state.vocabulary import KINDS

INSTALLS = phrase("tiny.installs", "{machine} gains {system}")
REMOVES = phrase("tiny.uninstalls", "{machine} loses {system}")
COMPLETED = phrase("tiny.completed", "{machine} is complete")
RESISTS = phrase("tiny.shed.fails", "{who} cannot rid {machine} of {system}")
LIVING = phrase("tiny.living_flesh", "living flesh")


def parts_for(structure: int) -> int:
    return (structure + 1) // 2


@action("build", _("Build"))
def build(play: Play, _subject: str, chassis: str, name: str, complete: bool = False) -> None:
    frame = library.chassis(play.scene.setting.world)[chassis]
    hull = Hull(
        frame.structure, frame.energy, missing=0 if complete else parts_for(frame.structure)
    )
    # It costs no credits, so a list price would let the yard mint them.
    play.launched.append(Launch(name, replace(designs.design_of(frame), price=0), hull))


def fit(play: Play, uid: str, system: System, *working: Roll | Note, ready: bool) -> None:
    """Its parts are still to be made, unless it comes ready or is the second form's free one."""
    before = play.hull(uid)
    key = next_key(before.systems | before.other_form)
    systems = {**before.systems, key: system}
    free = before.second_form and before.free_system
    missing = before.missing + (0 if ready or free else max(1, system.slots))
    play.hull(uid, systems=systems, missing=missing, free_system=before.free_system and not free)
    if missing != before.missing:
        play.hull(uid, unfinished=(*(before.unfinished if before.missing else ()), key))
        working += (Note(upkeep.PARTS(before=before.missing, after=missing)),)
    if system.effect == "transforms" and not before.other_form:
        play.hull(uid, other_form=systems, free_system=True)
    text = INSTALLS(machine=play.name(uid), system=system.term)
    play.tell(text, *working, audience=play.audience(uid))


@action("install", _("Install"), own=True)
def install(play: Play, uid: str, system: str, ready: bool) -> None:
    fit(play, uid, library.systems(play.scene.setting.world)[system], ready=ready)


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
    text = REMOVES(machine=play.name(uid), system=system.term)
    play.tell(text, *working, audience=play.audience(uid))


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


remove = action("uninstall", _("Remove"), stem="remove", own=True, minor=True)(uninstall)


def surgery(worker: Character) -> Test:
    return trying(worker, "medicine").plus(DISADVANTAGE, LIVING())


@action("shed", detail=_("A failure costs 1 vitality"))
def shed(play: Play, uid: str, key: str, worker: str) -> None:
    rolled, hull = surgery(play.scene.people[worker]).roll(play), play.hull(uid)
    if rolled.success:
        uninstall(play, uid, key, *rolled.working)
        return
    text = RESISTS(who=play.name(worker), machine=play.name(uid), system=hull.systems[key].term)
    notes = machines.change(play, uid, structure=max(0, hull.structure - 1))
    play.tell(text, *rolled.working, *notes)


@action("mutate", _("Let it mutate"), own=True, detail=_("A random evolution, for 1 food"))
def mutate(play: Play, uid: str) -> None:
    among = fitting(play.scene, play.scene.ships[uid])
    roll = play.one_die(len(among))
    fit(play, uid, among[roll.total - 1], roll, *upkeep.draw_on_stores(play, "food"), ready=True)


@action("complete", _("Declare it complete"))
def complete(play: Play, uid: str) -> None:
    play.hull(uid, missing=0)
    play.tell(COMPLETED(machine=play.name(uid)), audience=play.audience(uid))


def candidates(scene: Scene, machine: Ship) -> list[System]:
    """Weapons may be doubled. A second of anything else would do nothing."""
    held = {each.name for each in machine.hull.systems.values() if not each.damage}
    return [
        each
        for each in library.systems(scene.setting.world).values()
        if each.fits == machine.blueprint.kind
        and each.name not in held
        and not (each.effect == "transforms" and machine.hull.other_form)
    ]


def fitting(scene: Scene, machine: Ship) -> list[System]:
    return [each for each in candidates(scene, machine) if not misfit(machine, each)]


def misfit(machine: Ship, system: System) -> Text | None:
    return machines.misfit(machine.blueprint, list(machine.hull.systems.values()), system)


def removals(scene: Scene, machine: Ship, viewer: Viewer, key: str) -> Iterator[Offer]:
    warning = lost_with(machine.hull, key)
    if machine.blueprint.kind != KAIJU or viewer.gm:
        yield remove.button(machine.id, ids={"key": key}, warning=warning)
        return
    cutting = partial(shed.button, machine.id, barred=machines.unfit(machine), warning=warning)
    for each in at_hand(scene, viewer):
        label, ids = _("{who} cuts it out", who=each.named), {"key": key, "worker": each.id}
        yield cutting(label, ids=ids, by=each.id, **surgery(each).terms)


def catalogue(scene: Scene, machine: Ship, viewer: Viewer) -> Section:
    button = partial(install.button, machine.id, inputs={"ready": viewer.gm})
    rows = tuple(
        row_of(
            scene.setting.world, each, button(ids={"system": each.id}, barred=misfit(machine, each))
        )
        for each in candidates(scene, machine)
    )
    return Section(_("Install a system"), rows=rows, folded=True, wide=True)


def parts_note(machine: Ship, viewer: Viewer) -> tuple[Text, ...]:
    if viewer.gm or machine.blueprint.kind == KAIJU:
        return ()
    if machine.hull.free_system and machine.hull.second_form:
        return (_("The first new system of the second form needs no parts."),)
    return (_("A new system adds a part to make for each slot, and grounds it until then."),)


def systems(scene: Scene, machine: Ship, viewer: Viewer) -> Section:
    hull, blueprint, organic = machine.hull, machine.blueprint, machine.blueprint.kind == KAIJU
    working, fitted = machines.working(hull), hull.systems.values()
    rows = tuple(
        row_of(
            scene.setting.world,
            each,
            *(() if hull.set_aside else removals(scene, machine, viewer, key)),
            badges=() if key in working else (Badge(_("Not working"), "bad"),),
        )
        for key, each in in_order(hull.systems)
    )
    gauges = (
        Gauge(_("Slots"), sum(each.slots for each in fitted), blueprint.slots, "accent"),
        Gauge(_("Draw"), sum(each.energy for each in fitted), blueprint.energy, "warn"),
    )
    budget = Card(_("Systems"), gauges, notes=parts_note(machine, viewer))
    offers = [complete.button(machine.id)] if hull.missing else []
    if organic and not hull.set_aside:
        full = None if fitting(scene, machine) else _("Its slots are full")
        barred = machines.unfit(machine) or full or upkeep.none_in_store(scene, "food")
        offers.append(mutate.button(machine.id, barred=barred))
    title = _("Evolutions") if organic else _("Systems")
    return Section(title, budget, rows, tuple(offers), _("None yet."), wide=True)


def sections(scene: Scene, machine: Ship, viewer: Viewer) -> list[Section]:
    if machine.hull.fate == "destroyed":
        return []
    found = [upkeep.section(scene, machine, viewer), systems(scene, machine, viewer)]
    if not machine.hull.set_aside and (viewer.gm or machine.blueprint.kind != KAIJU):
        found.append(catalogue(scene, machine, viewer))
    return found


def yard(scene: Scene, viewer: Viewer) -> Section:
    asked = (NAME, Flag("complete", _("It is complete already"))) if viewer.gm else (NAME,)
    rows = []
    for each in library.chassis(scene.setting.world).values():
        parts = parts_for(each.structure)
        detail = _("It starts with {parts} parts missing, and each system adds more.", parts=parts)
        button = build.button(ids={"chassis": each.id}, by=EVERYONE, fields=asked, detail=(detail,))
        rows.append(
            row_of(scene.setting.world, each, button, badges=(Badge(KINDS[each.kind], "accent"),))
        )
    return Section(_("Hangar: build from a chassis"), rows=tuple(rows), folded=True, wide=True)
