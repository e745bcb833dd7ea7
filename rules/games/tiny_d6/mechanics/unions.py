"""Units that combine share one pool of vitality and one of energy."""

from msgspec.structs import replace

from rules.core.events import Note, Roll
from rules.core.text import Text, phrase
from rules.games.tiny_d6.mechanics import field, machines
from rules.games.tiny_d6.state import Play, Union, without

BASE = 4
COMBINES = phrase("tiny.combines", "{machine} combines with {other}")
POOLED = phrase("tiny.combines.pool", "vitality {structure}, energy {energy}")
PARTS = phrase("tiny.parts", "{machine} and the others separate")


def store(play: Play, union: Union) -> None:
    play.fight(unions={**play.fight().unions, union.members[0]: union})


def combine(play: Play, joiner: str, host: str) -> None:
    union = field.union_of(play.scene, host) or Union((), BASE, BASE, (BASE, BASE))
    for uid in (host, joiner):
        if uid in union.members:
            continue
        hull = play.hull(uid, energy=play.hull(uid).energy - 1)
        play.stance(uid, has_combined=True)
        most = (union.full[0] + hull.structure, union.full[1] + hull.energy)
        left = (union.structure + hull.structure, union.energy + hull.energy)
        union = Union((*union.members, uid), *left, most)
    store(play, union)
    pooled = Note(POOLED(structure=union.structure, energy=union.energy), play.audience(host))
    play.tell(COMBINES(machine=play.name(joiner), other=play.name(host)), pooled)


def part(play: Play, union: Union) -> None:
    """Each takes its share of what is left, and never more than it brought. Beaten, 1 and 1."""
    lead = union.members[0]
    play.fight(unions=without(play.fight().unions, lead))
    here = [uid for uid in union.members if uid in play.scene.ships]
    notes = []
    for uid in here:
        before = play.hull(uid)
        structure, energy = 1, min(1, play.scene.ships[uid].blueprint.energy)
        if union.structure:
            structure = max(1, share(before.structure, union.structure, union.full[0]))
            energy = share(before.energy, union.energy, union.full[1])
        notes += machines.change(play, uid, structure=structure, energy=energy)
        play.stance(uid, place=play.stance(lead).place)
    if here:
        play.tell(PARTS(machine=play.name(here[0])), *notes)


def share(brought: int, left: int, full: int) -> int:
    return min(brought, left * brought // max(1, full - BASE))


def harm(play: Play, text: Text, working: tuple[Roll | Note, ...], uid: str, damage: int) -> None:
    before = play.fight().unions[uid]
    after = replace(before, structure=max(0, before.structure - damage))
    store(play, after)
    note = Note(
        machines.STRUCTURE(before=before.structure, after=after.structure), play.audience(uid)
    )
    play.tell(text, *working, note, about=uid)
    if not after.structure:
        part(play, after)


def drain(play: Play, machine: str, amount: int) -> tuple[Note, ...]:
    """Spends a machine's energy, from the pool if it is combined."""
    before = field.energy(play.scene, machine)
    if union := field.union_of(play.scene, machine):
        store(play, replace(union, energy=before - amount))
    else:
        play.hull(machine, energy=before - amount)
    note = Note(machines.ENERGY(before=before, after=before - amount), play.audience(machine))
    return (note,) if amount else ()
