"""Who stands where. A body is what gets hit: a person on foot, a machine, or combined units."""

from collections.abc import Iterator

from rules.core.scene import ABOARD, PARTY
from rules.core.text import Text, _, phrase
from rules.games.tiny_d6 import health, machines
from rules.games.tiny_d6.play import NEWCOMER
from rules.games.tiny_d6.rolls import Test, effects
from rules.games.tiny_d6.state import Character, Machine, Stance, Table, Union
from rules.games.tiny_d6.things import SHIP, UNITS

ADJACENT, NEAR, FAR = 0, 1, 2
BANDS: tuple[Text, ...] = (
    phrase("tiny.adjacent", "adjacent")(),
    phrase("tiny.near", "near")(),
    phrase("tiny.far", "far")(),
)
EDGE_OF_THE_FIELD = 12
# The focus of someone who concentrates on a test and not on a target.
TASK = "task"


def stance(table: Table, uid: str) -> Stance:
    return table.fight.stances.get(uid, NEWCOMER)


def focused(table: Table, test: Test, on: str = TASK) -> Test:
    return Test(test.edges, stance(table, test.by).focus == on, test.by)


def on_foot(table: Table, person: Character) -> bool:
    return person.ship not in table.ships or table.fight.stances.get(person.id, NEWCOMER).afoot


def machine_of(table: Table, actor: str) -> Machine | None:
    if actor in table.ships:
        return table.ships[actor]
    person = table.people[actor]
    return None if on_foot(table, person) else table.ships[person.ship]


def union_of(table: Table, uid: str) -> Union | None:
    for each in table.fight.unions.values():
        if uid in each.members:
            return each
    return None


def equipped(table: Table, body: str, effect: str) -> bool:
    """Combined units have every member's systems."""
    union = union_of(table, body)
    members = union.members if union else (body,)
    return any(machines.fitted(table.ships[uid].hull, effect) for uid in members)


def body_of(table: Table, actor: str) -> str:
    person = table.people.get(actor)
    if person and on_foot(table, person):
        return actor
    machine = person.ship if person else actor
    union = table.fight.unions and union_of(table, machine)
    return union.members[0] if union else machine


def crew_of(table: Table, machine: str) -> list[Character]:
    found = []
    for each in table.people.values():
        if each.ship == machine and not each.dead and not stance(table, each.id).afoot:
            found.append(each)
    return found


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
    if table.fight.stances.get(body, NEWCOMER).fled:
        return False
    if person := table.people.get(body):
        return not person.dead and (bool(person.sheet.hp) or health.dying(person))
    machine = table.ships[body]
    # Combined units keep what they brought, so their own figure serves.
    return not machine.hull.fate and (
        machine.hull.structure > 0 or machine.blueprint.kind == SHIP or in_agony(table, machine)
    )


def bodies(table: Table, against: str = "") -> list[str]:
    """Present or not. `against` is a side to leave out."""
    found = [uid for uid, each in table.ships.items() if each.side != against]
    for union in table.fight.unions.values():
        found = [uid for uid in found if uid not in union.members[1:]]
    for person in table.people.values():
        if person.side != against and on_foot(table, person):
            found.append(person.id)
    return found


def side_of(table: Table, uid: str) -> str:
    return table.actor(uid).side


def gap(table: Table, one: str, other: str) -> int:
    stances = table.fight.stances
    return abs(stances.get(one, NEWCOMER).place - stances.get(other, NEWCOMER).place)


def band(table: Table, one: str, other: str) -> int:
    return min(FAR, gap(table, one, other))


def within_reach(table: Table, among: list[str], deck: str) -> list[str]:
    """Those whom the GM hides are out of everyone's reach."""
    return [
        each
        for each in among
        if stance(table, each).deck == deck
        and present(table, each)
        and not table.actor(each).hidden
    ]


def around(table: Table, body: str) -> list[str]:
    others = [each for each in bodies(table) if each != body]
    return within_reach(table, others, stance(table, body).deck)


def opponents(table: Table, body: str) -> list[str]:
    side = table.actor(body).side
    others = bodies(table, against=side)
    return within_reach(table, others, stance(table, body).deck)


def targets(table: Table, body: str) -> list[str]:
    seen = [each for each in opponents(table, body) if not stance(table, each).concealed]
    return sorted(seen, key=lambda each: gap(table, body, each)) if len(seen) > 1 else seen


def is_titan(table: Table, body: str) -> bool:
    if person := table.people.get(body):
        return person.sheet.titan
    machine = table.ships[body]
    return machine.blueprint.titan and not machine.hull.set_aside


def sides_on_deck(table: Table, deck: str) -> set[str]:
    return {
        each.side
        for each in table.people.values()
        if stance(table, each.id).deck == deck and present(table, each.id)
    }


def actors(table: Table, side: str = "") -> Iterator[str]:
    """People, and the GM's machines while nobody crews them or fights for their deck."""
    for uid, person in table.people.items():
        if (not side or person.side == side) and present(table, uid):
            body = body_of(table, uid)
            if body == uid or present(table, body):
                yield uid
    if side == PARTY:
        return
    for uid, machine in table.ships.items():
        if (
            machine.side != PARTY
            and present(table, body_of(table, uid))
            and not crew_of(table, uid)
            and (not stance(table, uid).boarded or sides_on_deck(table, uid) == {machine.side})
        ):
            yield uid


def allowance(table: Table, actor: str) -> int:
    """Their actions in a turn when nothing holds them back."""
    if not (person := table.people.get(actor)):
        return 2
    held = effects(person.sheet)
    return max(1, 2 + held.count("more-actions") - held.count("fewer-actions"))


def actions_left(table: Table, actor: str) -> int:
    person, machine, own = table.people.get(actor), machine_of(table, actor), stance(table, actor)
    held_back = (person and not person.sheet.hp) or (
        machine
        and machine.blueprint.kind in UNITS
        and (union_of(table, machine.id) or in_agony(table, machine))
    )
    return max(0, (1 if held_back else allowance(table, actor)) + own.extra - own.spent)


def is_passenger(table: Table, actor: str) -> bool:
    person = table.people.get(actor)
    return bool(person and person.post == ABOARD and person.sheet.hp and not on_foot(table, person))


def may_sit_out(table: Table, actor: str) -> bool:
    """A fight waits for a passenger only when nobody is left at a post."""
    return is_passenger(table, actor) and any(
        each.post != ABOARD and each.sheet.hp for each in crew_of(table, table.people[actor].ship)
    )


def may_act_as(table: Table, actor: str, role: str) -> Text | None:
    """Why not. The captain fills any role."""
    person = table.people.get(actor)
    if not person or person.post in (role, machines.CAPTAIN):
        return None
    return _("That is for the post: {post}", post=machines.ROLES[role])


def may_work(table: Table, actor: str, role: str) -> Text | None:
    """Why not. While a post is empty, anyone with another works its systems."""
    barred = may_act_as(table, actor, role)
    return barred if barred and holder(table, table.people[actor].ship, role) else None
