"""Who stands where. A body is what gets hit: a person on foot, a machine, or combined units."""

from rules.scene import ABOARD, PARTY
from rules.text import Text, _, phrase
from rules.tiny_d6 import health, machines
from rules.tiny_d6.play import NEWCOMER
from rules.tiny_d6.rolls import having
from rules.tiny_d6.state import Character, Machine, Stance, Table, Union
from rules.tiny_d6.things import SHIP, UNITS

ADJACENT, NEAR, FAR = 0, 1, 2
BANDS: tuple[Text, ...] = (
    phrase("tiny.adjacent", "adjacent")(),
    phrase("tiny.near", "near")(),
    phrase("tiny.far", "far")(),
)
EDGE_OF_THE_FIELD = 12


def stance(table: Table, uid: str) -> Stance:
    return table.fight.stances.get(uid, NEWCOMER)


def on_foot(table: Table, person: Character) -> bool:
    return person.ship not in table.ships or stance(table, person.id).afoot


def machine_of(table: Table, actor: str) -> Machine | None:
    if actor in table.ships:
        return table.ships[actor]
    person = table.people[actor]
    return None if on_foot(table, person) else table.ships[person.ship]


def union_of(table: Table, uid: str) -> Union | None:
    return next((each for each in table.fight.unions.values() if uid in each.members), None)


def body_of(table: Table, actor: str) -> str:
    if not (machine := machine_of(table, actor)):
        return actor
    union = union_of(table, machine.id)
    return union.members[0] if union else machine.id


def crew_of(table: Table, machine: str) -> list[Character]:
    return [each for each in table.crew(machine) if not on_foot(table, each) and not each.dead]


def holder(table: Table, machine: str, post: str) -> Character | None:
    return next(
        (each for each in crew_of(table, machine) if each.post == post and each.sheet.hp), None
    )


def vitality(table: Table, body: str) -> int:
    if body in table.people:
        return table.people[body].sheet.hp
    return (union_of(table, body) or table.ships[body].hull).structure


def energy(table: Table, machine: str) -> int:
    return (union_of(table, machine) or table.ships[machine].hull).energy


def in_agony(table: Table, machine: Machine) -> bool:
    lasts = machine.side == PARTY and machine.blueprint.kind in UNITS and not machine.hull.fate
    return lasts and not vitality(table, machine.id)


def present(table: Table, body: str) -> bool:
    """Still in the fight, if only just: the dying, a unit in agony and a ship at 0 all are."""
    if stance(table, body).fled:
        return False
    if person := table.people.get(body):
        return not person.dead and (bool(person.sheet.hp) or health.dying(person))
    machine = table.ships[body]
    lingers = machine.blueprint.kind == SHIP or in_agony(table, machine)
    return not machine.hull.fate and (bool(vitality(table, body)) or lingers)


def bodies(table: Table) -> list[str]:
    """Present or not."""
    walking = [each.id for each in table.people.values() if on_foot(table, each)]
    return [uid for uid in table.ships if body_of(table, uid) == uid] + walking


def side_of(table: Table, uid: str) -> str:
    return table.actor(uid).side


def gap(table: Table, one: str, other: str) -> int:
    return abs(stance(table, one).place - stance(table, other).place)


def band(table: Table, one: str, other: str) -> int:
    return min(FAR, gap(table, one, other))


def around(table: Table, body: str) -> list[str]:
    """The other bodies that it can reach. Those whom the GM hides are out of everyone's reach."""
    deck = stance(table, body).deck
    return [
        each
        for each in bodies(table)
        if each != body
        and present(table, each)
        and stance(table, each).deck == deck
        and not table.actor(each).hidden
    ]


def opponents(table: Table, body: str) -> list[str]:
    return [each for each in around(table, body) if side_of(table, each) != side_of(table, body)]


def targets(table: Table, body: str) -> list[str]:
    seen = [each for each in opponents(table, body) if not stance(table, each).concealed]
    return sorted(seen, key=lambda each: gap(table, body, each))


def is_titan(table: Table, body: str) -> bool:
    if person := table.people.get(body):
        return person.sheet.titan
    machine = table.ships[body]
    return machine.blueprint.titan and not machine.hull.set_aside


def actors(table: Table) -> list[str]:
    """People, and the GM's machines while nobody crews them."""
    people = [
        each.id
        for each in table.people.values()
        if present(table, each.id) and present(table, body_of(table, each.id))
    ]
    driven = [
        each.id
        for each in table.ships.values()
        if each.side != PARTY
        and present(table, body_of(table, each.id))
        and not crew_of(table, each.id)
        and not stance(table, each.id).boarded
    ]
    return people + driven


def actions_left(table: Table, actor: str) -> int:
    person, machine, own = table.people.get(actor), machine_of(table, actor), stance(table, actor)
    actions = 2
    if person:
        actions = max(
            1, 2 + having(person.sheet, "more-actions") - having(person.sheet, "fewer-actions")
        )
    if (person and not person.sheet.hp) or (
        machine and (union_of(table, machine.id) or in_agony(table, machine))
    ):
        actions = 1
    return max(0, actions + own.extra - own.spent)


def is_passenger(table: Table, actor: str) -> bool:
    machine, person = machine_of(table, actor), table.people.get(actor)
    return bool(machine and person and person.post == ABOARD and person.sheet.hp)


def may_act_as(table: Table, actor: str, role: str) -> Text | None:
    """Why not. The captain fills any role, and anyone with a post takes an empty helm."""
    person = table.people.get(actor)
    if not person or person.post in (role, machines.CAPTAIN):
        return None
    if role == machines.HELM and not holder(table, person.ship, role):
        return None
    return _("That is for the post: {post}", post=machines.ROLES[role])
