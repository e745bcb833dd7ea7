"""What only mechas and kaiju do in a fight."""

from functools import partial

from rules.core.events import Note
from rules.core.text import _, phrase
from rules.games.tiny_d6 import machines
from rules.games.tiny_d6.fight import damage, field, unions
from rules.games.tiny_d6.fight.offer import Offer, offer, way
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import DISADVANTAGE, Test
from rules.games.tiny_d6.state import Machine, Table

IN_AGONY = phrase("tiny.in_agony", "in agony")
HOLDS_ON = phrase("tiny.agony.holds", "{machine} holds together")
SLIPS = phrase("tiny.agony.slips", "{machine} strains")
SAVES = phrase("tiny.agony.saves", "successes in agony: {saves} of 3")
RECOVERS = phrase("tiny.agony.recovers", "{machine} recovers, with 1 vitality")
REGENERATES = phrase("tiny.regenerates", "{machine} mends itself")


def agony_save(table: Table, actor: str, machine: Machine) -> Test:
    return machines.operating(machine, table.people.get(actor), "save").plus(
        DISADVANTAGE, IN_AGONY(), plain=True
    )


def strain(play: Play, actor: str, uid: str) -> None:
    """The price of acting in agony."""
    rolled = play.roll(agony_save(play.scene, actor, play.scene.ships[uid]))
    if not rolled.success:
        play.tell(SLIPS(machine=play.name(uid)), *rolled.working)
        damage.fail_in_agony(play, uid, 1)
        return
    saves = play.hull(uid, saves=play.hull(uid).saves + 1).saves
    play.tell(HOLDS_ON(machine=play.name(uid)), *rolled.working, Note(SAVES(saves=saves)))
    if saves == 3:
        play.hull(uid, structure=1, saves=0, failures=0)
        play.tell(RECOVERS(machine=play.name(uid)))


def regenerate(play: Play, uid: str, cost: int) -> None:
    before = play.hull(uid)
    after = play.hull(uid, structure=before.structure + 1, energy=before.energy - cost)
    play.tell(REGENERATES(machine=play.name(uid)), *machines.changes(play, uid, before, after))


def can_combine(table: Table, machine: Machine) -> bool:
    hull = machine.hull
    fresh = not field.stance(table, machine.id).has_combined and not hull.set_aside
    return bool(fresh and hull.energy and hull.structure and machines.fitted(hull, "combines"))


def offers(table: Table, machine: Machine) -> list[Offer]:
    uid, hull = machine.id, machine.hull
    if union := field.union_of(table, uid):
        return offer(
            "separate", _("Separate"), [way(partial(unions.part, union=union))], minor=True
        )
    if not hull.structure:
        return []
    found = []
    flesh = machines.fitted(hull, "regenerates")
    if flesh and flesh.energy <= hull.energy and hull.structure < machines.full(machine)[0]:
        run = partial(regenerate, uid=uid, cost=flesh.energy)
        found += offer(
            "regenerate",
            _("Regenerate"),
            [way(run, _("costs {energy} energy", energy=flesh.energy))],
        )
    if machines.fitted(hull, "transforms") and not hull.set_aside:
        found += offer(
            "transform", _("Transform"), [way(partial(machines.transform, uid=uid))], minor=True
        )
    if hull.set_aside or machines.fitted(hull, "sub-form"):
        label = _("Full form") if hull.set_aside else _("Sub-form")
        found += offer("sub-form", label, [way(partial(machines.change_size, uid=uid))], minor=True)
    if can_combine(table, machine):
        partners = [
            way(
                partial(unions.combine, joiner=uid, host=other.id),
                _("Each pays 1 energy, and then has one action a turn"),
                label=other.named,
                host=other.id,
            )
            for other in (table.ships.get(each) for each in field.around(table, uid))
            if other
            and other.side == machine.side
            and not field.gap(table, uid, other.id)
            and (can_combine(table, other) or field.union_of(table, other.id))
        ]
        found += offer("combine", _("Combine"), partners, minor=True)
    return found
