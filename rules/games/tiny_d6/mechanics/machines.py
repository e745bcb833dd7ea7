"""What a ship, vehicle, mecha or kaiju can do, and its changes of form."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from rules.core.display import Post
from rules.core.events import Note
from rules.core.scene import ABOARD, PARTY
from rules.core.text import Text, _, phrase
from rules.games.tiny_d6.mechanics.rolls import BY_THE_GM, Test, edges_from, trying
from rules.games.tiny_d6.state import Blueprint, Character, Hull, Play, Scene, Ship
from rules.games.tiny_d6.state.things import SHIP, VEHICLE, System

HELM, TACTICAL, ENGINEER = "helm", "tactical", "engineer"
CAPTAIN, COMMS, DOCTOR = "captain", "comms", "doctor"
# A chassis with room for fewer than six has the first so many.
ROLES = {
    HELM: phrase("tiny.post.helm", "Helm")(),
    TACTICAL: phrase("tiny.post.tactical", "Tactical")(),
    ENGINEER: phrase("tiny.post.engineer", "Engineer")(),
    CAPTAIN: phrase("tiny.post.captain", "Captain")(),
    COMMS: phrase("tiny.post.comms", "Communications")(),
    DOCTOR: phrase("tiny.post.doctor", "Doctor")(),
}
WORK = {HELM: "piloting", TACTICAL: "shooting", COMMS: "noticing", DOCTOR: "medicine"}
PILOT = phrase("tiny.post.pilot", "Pilot")()
SEAT = phrase("tiny.post.seat", "Seat {number}")
PASSENGER = phrase("tiny.post.aboard", "Aboard")()
STRUCTURE = phrase("tiny.vitality", "vitality {before} → {after}")
ENERGY = phrase("tiny.energy", "energy {before} → {after}")
TRANSFORMS = phrase("tiny.transforms", "{machine} transforms")
SHRINKS = phrase("tiny.shrinks", "{machine} takes its sub-form")
GROWS = phrase("tiny.grows", "{machine} returns to its full form")
USUAL_ENDURANCE = {SHIP: 30 * 24, VEHICLE: 12}
FORM_EFFECTS = ("transforms", "sub-form")
# The activities that end with the pilot's save against radiation.
PILOTED = RUNNING, STALLED = ("running", "stalled")


def posts(blueprint: Blueprint) -> dict[str, Text]:
    if blueprint.kind == SHIP:
        found = dict(list(ROLES.items())[: blueprint.crew])
    else:
        seats = range(2, blueprint.crew + 1) if blueprint.kind == VEHICLE else ()
        found = {HELM: PILOT} | {f"seat-{number}": SEAT(number=number) for number in seats}
    return found | {ABOARD: PASSENGER}


@lru_cache(maxsize=64)
def post_keys(kind: str, crew: int) -> tuple[str, ...]:
    """Those that a full crew fills."""
    return tuple(posts(Blueprint(kind, crew=crew)))[:-1]


def post_list(blueprint: Blueprint) -> list[Post]:
    return [Post(key, label) for key, label in posts(blueprint).items()]


def commission(blueprint: Blueprint) -> Hull:
    systems = {str(number): each for number, each in enumerate(blueprint.systems, 1)}
    hull = Hull(blueprint.structure, blueprint.energy, systems)
    if any(each.effect == "transforms" for each in blueprint.systems):
        return Hull(hull.structure, hull.energy, systems, other_form=systems, free_system=True)
    return hull


@lru_cache(maxsize=256)
def in_sequence(*keys: str) -> list[str]:
    return sorted(keys, key=int)


def working(hull: Hull) -> dict[str, System]:
    """A sub-form keeps its first weapon, its first other system and its means of changing."""
    found = {key: hull.systems[key] for key in in_sequence(*hull.systems)}
    if hull.set_aside:
        plain = [key for key, each in found.items() if each.effect not in FORM_EFFECTS]
        weapons = [key for key in plain if found[key].damage]
        lost = weapons[1:] + [key for key in plain if key not in weapons][1:]
        found = {key: each for key, each in found.items() if key not in lost}
    for key in hull.disabled:
        found.pop(key, None)
    return found


def fitted(hull: Hull, effect: str) -> System | None:
    whole = not (hull.set_aside or hull.disabled)
    if whole and effect not in [each.effect for each in hull.systems.values()]:
        return None
    for each in working(hull).values():
        if each.effect == effect:
            return each
    return None


def full(machine: Ship) -> tuple[int, int]:
    """Its most vitality and energy, in its present form."""
    structure, energy = machine.blueprint.structure, machine.blueprint.energy
    return (max(1, structure // 3), energy // 3) if machine.hull.set_aside else (structure, energy)


def powered(hull: Hull) -> Hull:
    """A unit runs only while it has energy."""
    if hull.activity not in PILOTED:
        return hull
    return replace(hull, activity=RUNNING if hull.energy else STALLED)


def misfit(blueprint: Blueprint, installed: list[System], system: System) -> Text | None:
    """Why a system cannot join these."""
    slots = blueprint.slots - sum(each.slots for each in installed)
    energy = blueprint.energy - sum(each.energy for each in installed)
    if system.slots > slots:
        return _("Slots: it takes {needs}, with {free} free", needs=system.slots, free=slots)
    if system.energy > energy:
        return _("Energy: it draws {needs}, with {free} spare", needs=system.energy, free=energy)
    return None


def operating(machine: Ship, crew: Character | None, *occasions: str) -> Test:
    """The machine's systems and its operator's traits both count."""
    test = trying(crew, *occasions) if crew else Test(by=machine.id)
    if any(each.edge for each in machine.hull.systems.values()):
        aids = [each for each in working(machine.hull).values() if each.edge and not each.damage]
        test = Test(test.edges + edges_from(aids, *occasions), by=test.by)
    test = test.swayed(machine.sways)
    return test.plus(machine.hull.edge, BY_THE_GM()) if machine.hull.edge else test


def can_transform(hull: Hull) -> bool:
    return bool(fitted(hull, "transforms")) and not hull.set_aside


def other_size(hull: Hull) -> Text | None:
    """The name of the form that it could take."""
    if hull.set_aside:
        return _("Full form")
    return _("Sub-form") if fitted(hull, "sub-form") else None


def transform(play: Play, uid: str) -> None:
    hull = play.hull(uid)
    play.hull(
        uid, systems=hull.other_form, other_form=hull.systems, second_form=not hull.second_form
    )
    play.tell(TRANSFORMS(machine=play.name(uid)))


def change_size(play: Play, uid: str) -> None:
    hull, most, aside = play.hull(uid), play.scene.ships[uid].blueprint, None
    if hull.set_aside:
        structure = min(hull.structure + hull.set_aside[0], most.structure)
        energy = min(hull.energy + hull.set_aside[1], most.energy)
    else:
        structure, energy = max(1, hull.structure // 3), hull.energy // 3
        aside = (hull.structure - structure, hull.energy - energy)
    notes = change(play, uid, structure=structure, energy=energy, set_aside=aside)
    play.hull(uid, activity=powered(play.hull(uid)).activity)
    play.tell((SHRINKS if aside else GROWS)(machine=play.name(uid)), *notes)


def change(play: Play, uid: str, **figures: Any) -> list[Note]:
    return changes(play, uid, play.hull(uid), play.hull(uid, **figures))


def changes(play: Play, uid: str, before: Hull, after: Hull) -> list[Note]:
    return [
        Note(wording(before=old, after=new), play.audience(uid))
        for wording, old, new in (
            (STRUCTURE, before.structure, after.structure),
            (ENERGY, before.energy, after.energy),
        )
        if old != new
    ]


def unfit(ship: Ship) -> Text | None:
    if ship.hull.fate == "destroyed":
        return _("{machine} is destroyed.", machine=ship.named)
    if ship.hull.missing:
        return _("{machine} is incomplete.", machine=ship.named)
    if ship.hull.fate or not ship.hull.structure:
        return _("{machine} needs repairs first.", machine=ship.named)
    return None


def laid_up(ship: Ship) -> Text | None:
    if ship.hull.missing:
        return unfit(ship)
    in_the_yard = ship.hull.activity == "workshop"
    return _("{ship} is in the workshop.", ship=ship.named) if in_the_yard else None


def endurance(blueprint: Blueprint) -> int:
    """In hours. A unit burns 1 energy in each."""
    if blueprint.kind not in USUAL_ENDURANCE:
        return blueprint.energy
    return blueprint.endurance or USUAL_ENDURANCE[blueprint.kind]


def providing(scene: Scene, effect: str) -> list[str]:
    """The party's machines that have such a system, and are fit to lend it."""
    ours = [each for each in scene.ships.values() if each.side == PARTY and not each.hidden]
    return [each.id for each in ours if not unfit(each) and fitted(each.hull, effect)]
