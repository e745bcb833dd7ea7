"""What only mechas and kaiju do in a fight."""

from collections.abc import Iterator

from rules.core.events import Note
from rules.core.text import _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Offer
from rules.games.tiny_d6.mechanics import damage, field, machines, unions
from rules.games.tiny_d6.mechanics.rolls import DISADVANTAGE, Test
from rules.games.tiny_d6.mechanics.seats import Seat
from rules.games.tiny_d6.state import Play, Scene, Ship, Union, action
from rules.games.tiny_d6.state.things import UNITS

IN_AGONY = phrase("tiny.in_agony", "in agony")
HOLDS_ON = phrase("tiny.agony.holds", "{machine} holds together")
SLIPS = phrase("tiny.agony.slips", "{machine} strains")
SAVES = phrase("tiny.agony.saves", "successes in agony: {saves} of 3")
RECOVERS = phrase("tiny.agony.recovers", "{machine} recovers, with 1 vitality")
REGENERATES = phrase("tiny.regenerates", "{machine} mends itself")


def agony_save(scene: Scene, actor: str, machine: Ship) -> Test:
    return machines.operating(machine, scene.people.get(actor), "save").plus(
        DISADVANTAGE, IN_AGONY(), plain=True
    )


def strain(play: Play, actor: str, uid: str) -> None:
    """The price of acting in agony."""
    rolled = agony_save(play.scene, actor, play.scene.ships[uid]).roll(play)
    if not rolled.success:
        play.tell(SLIPS(machine=play.name(uid)), *rolled.working)
        damage.fail_in_agony(play, uid, 1)
        return
    saves = play.hull(uid, saves=play.hull(uid).saves + 1).saves
    play.tell(HOLDS_ON(machine=play.name(uid)), *rolled.working, Note(SAVES(saves=saves)))
    if saves == 3:
        play.hull(uid, structure=1, saves=0, failures=0)
        play.tell(RECOVERS(machine=play.name(uid)))


def can_combine(scene: Scene, machine: Ship) -> bool:
    hull = machine.hull
    fresh = not field.stance(scene, machine.id).has_combined and not hull.set_aside
    return bool(fresh and hull.energy and hull.structure and machines.fitted(hull, "combines"))


def combined(scene: Scene, seat: Seat) -> Union | None:
    return field.union_of(scene, seat.owner) if seat.kind in UNITS else None


def sound(scene: Scene, seat: Seat) -> Ship | None:
    """Their unit, unless it is combined or in agony."""
    unit = seat.machine if seat.kind in UNITS and not combined(scene, seat) else None
    return unit if unit and unit.hull.structure else None


@action("separate", _("Separate"), minor=True, applies=combined)
def separate(play: Play, seat: Seat) -> None:
    unions.part(play, play.scene.fight.unions[seat.body])


def mending(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    unit = scene.ships[seat.owner]
    flesh, hurt = (
        machines.fitted(unit.hull, "regenerates"),
        unit.hull.structure < machines.full(unit)[0],
    )
    if flesh and hurt and flesh.energy <= unit.hull.energy:
        yield Choice(detail=(_("costs {energy} energy", energy=flesh.energy),))


@action("regenerate", _("Regenerate"), applies=sound, choices=mending)
def regenerate(play: Play, seat: Seat) -> None:
    uid, hull = seat.owner, play.hull(seat.owner)
    flesh = machines.fitted(hull, "regenerates")
    assert flesh
    notes = machines.change(
        play, uid, structure=hull.structure + 1, energy=hull.energy - flesh.energy
    )
    play.tell(REGENERATES(machine=play.name(uid)), *notes)


def has_two_forms(scene: Scene, seat: Seat) -> object:
    return (unit := sound(scene, seat)) and machines.can_transform(unit.hull)


@action("transform", _("Transform"), minor=True, applies=has_two_forms)
def transform(play: Play, seat: Seat) -> None:
    machines.transform(play, seat.owner)


def sizes(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Offer]:
    if label := machines.other_size(scene.ships[seat.owner].hull):
        yield change_size.offer(label=label)


@action("sub-form", minor=True, applies=sound, offers=sizes)
def change_size(play: Play, seat: Seat) -> None:
    machines.change_size(play, seat.owner)


def partners(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    unit, detail = scene.ships[seat.owner], _("Each pays 1 energy, and then has one action a turn")
    for uid in field.around(scene, unit.id) if can_combine(scene, unit) else ():
        other = scene.ships.get(uid)
        if not other or other.side != unit.side or field.gap(scene, unit.id, uid):
            continue
        if can_combine(scene, other) or field.union_of(scene, uid):
            yield Choice({"host": uid}, other.named, detail=(detail,))


@action("combine", _("Combine"), minor=True, applies=sound, choices=partners)
def combine(play: Play, seat: Seat, host: str) -> None:
    unions.combine(play, seat.owner, host)
