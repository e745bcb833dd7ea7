"""What someone does when nobody chooses for them. It reads none of the other side's figures."""

from rules.core.scene import ABOARD
from rules.games.tiny_d6 import health, machines
from rules.games.tiny_d6.fight import aid, bridge, devastation, field, menu, movement
from rules.games.tiny_d6.fight.weapons import RANGES, Weapon, can_hurt, weapons
from rules.games.tiny_d6.rolls import DISADVANTAGE, Edge, dice_for
from rules.games.tiny_d6.state import Character, Machine, Table
from rules.games.tiny_d6.things import SHIP
from rules.legacy.moves import Command

# A step costs an attack, so it must make the next ones this much better.
WORTH_A_STEP = 1.6
# Among equal targets, the one who is already hurt.
HURT = 1.05
# A defender leaves the fighting to hold the place from here down.
DESPERATE = -6
PLAIN_CHANCE = 1 - (2 / 3) ** dice_for(())


def default_move(table: Table, actor: str) -> Command:
    person, machine = table.people.get(actor), field.machine_of(table, actor)
    if table.fight.chooser == actor:
        arms = list(weapons(table, actor))
        bands = (field.NEAR, field.FAR, field.ADJACENT)
        best = max(bands, key=lambda band: best_weapon(arms, band)[0])
        return Command(actor, "distance", {"band": str(best)})
    if person and not person.sheet.hp:
        return Command(actor, "save")
    if machine and field.stance(table, machine.id).escaping:
        steers = not field.may_work(table, actor, machines.HELM) and not field.is_passenger(
            table, actor
        )
        return Command(
            actor, "evade" if steers and not field.stance(table, machine.id).evading else menu.END
        )
    if person and (dying := aid.dying_near(table, person)):
        return Command(actor, "help", {"patient": dying[0].id})
    if person and machine and person.post == ABOARD:
        free = all(each.post != machines.HELM for each in table.crew(machine.id))
        return (
            Command(actor, "change-post", {"post": machines.HELM})
            if free
            else Command(actor, menu.END)
        )
    if machine and lies_still(table, machine):
        return Command(actor, menu.END)
    return (person and machine and repair(table, person, machine)) or fight(table, actor, machine)


def lies_still(table: Table, machine: Machine) -> bool:
    """Acting in agony wrecks a unit four times in five, so it waits while others can fight."""
    return field.in_agony(table, machine) and any(
        field.side_of(table, each) == machine.side
        and each in table.ships
        and field.vitality(table, each)
        for each in field.around(table, machine.id)
    )


def repair(table: Table, person: Character, ship: Machine) -> Command | None:
    if person.post != machines.ENGINEER or field.stance(table, ship.id).repaired:
        return None
    stopped = [key for key in ship.hull.disabled if key in ship.hull.systems]
    if stopped and ship.hull.structure:
        return Command(person.id, "repair", {"system": stopped[0]})
    return Command(person.id, "repair") if ship.hull.structure < machines.full(ship)[0] else None


def to_hit(at_range: str, edges: tuple[Edge, ...]) -> float:
    if not (at_range or edges):
        return PLAIN_CHANCE
    return 1 - (2 / 3) ** dice_for([at_range, *[each.kind for each in edges]])


def best_weapon(arms: list[Weapon], gap: int, cover: bool = False) -> tuple[float, str]:
    """The damage to expect of one attack, and the weapon's key."""
    best = (0.0, "")
    band = min(gap, field.FAR)
    for each in arms:
        edge = RANGES[each.group][band]
        if edge is not None and not each.barred:
            chance = to_hit(DISADVANTAGE if cover and gap else edge, each.test.edges)
            value = chance * each.blow.damage
            if value > best[0]:
                best = (value, each.key)
    return best


def fight(table: Table, actor: str, machine: Machine | None) -> Command:
    body, side = field.body_of(table, actor), field.side_of(table, actor)
    if field.stance(table, machine.id if machine else actor).jammed:
        return Command(actor, "reload")
    if table.fight.devastation <= DESPERATE and can_defend(table, body, side):
        return Command(actor, "defend")
    arms, targets = list(weapons(table, actor)), field.targets(table, body)
    # Nobody finishes off the dying unless the GM chooses to.
    standing = [uid for uid in targets if uid in table.ships or not health.dying(table.people[uid])]
    value, prey, weapon, useful = 0.0, "", "", arms
    known: dict[tuple[bool, int, bool], tuple[float, str, list[Weapon]]] = {}
    for uid in standing:
        gap, cover = field.gap(table, body, uid), field.stance(table, uid).cover
        if (case := (field.is_titan(table, uid), gap, cover)) not in known:
            able = [each for each in arms if can_hurt(table, each.blow, uid)]
            known[case] = (*best_weapon(able, gap, cover), able)
        worth, key, able = known[case]
        state = table.people[uid].sheet if uid in table.people else table.ships[uid].hull
        worth *= HURT if state.scarred else 1
        if able and (worth > value or not prey):
            value, prey, weapon, useful = worth, uid, key, able
    if prey and (step := better_place(table, actor, prey, useful, value)):
        return step
    if weapon:
        return Command(actor, "attack", {"target": prey, "weapon": weapon})
    return otherwise(table, actor, standing, armed=bool(prey))


def step_from(table: Table, actor: str, other: str, go: str) -> Command:
    body, place = field.body_of(table, actor), field.stance(table, other).place
    group = [uid for uid in field.targets(table, body) if field.stance(table, uid).place == place]
    return Command(actor, "move", {"other": movement.groups(table, body, group)[0], "go": go})


def better_place(
    table: Table, actor: str, prey: str, arms: list[Weapon], value: float
) -> Command | None:
    body = field.body_of(table, actor)
    gap, cover = field.gap(table, body, prey), field.stance(table, prey).cover
    if gap:
        # From too far to attack at all, what counts is how they will do on arriving.
        there = min(gap - 1, field.NEAR) if value else field.ADJACENT
        go, after = "towards", best_weapon(arms, there, cover)[0]
    elif movement.is_chase(table, body, prey, "away") or not movement.can_withdraw(
        table, body, prey
    ):
        return None
    else:
        go, after = "away", best_weapon(arms, field.NEAR, cover)[0]
    if after <= value * WORTH_A_STEP or movement.may_move(table, actor):
        return None
    if go == "away" and field.actions_left(table, actor) < 2:
        return None
    return step_from(table, actor, prey, go)


def can_defend(table: Table, body: str, side: str) -> bool:
    fight = table.fight
    return (
        devastation.automatic(table)
        and side == fight.defender
        and fight.defended_in != fight.round
        and not field.stance(table, body).deck
    )


def otherwise(table: Table, actor: str, standing: list[str], armed: bool) -> Command:
    """With no attack to make."""
    body, side = field.body_of(table, actor), field.side_of(table, actor)
    own, free = field.stance(table, body), not movement.may_move(table, actor)
    opponents, person = field.opponents(table, body), table.people.get(actor)
    if any(field.stance(table, each).concealed for each in opponents):
        return Command(actor, "search")
    if can_defend(table, body, side):
        return Command(actor, "defend")
    if table.fight.defender not in ("", side) and not own.deck:
        return Command(actor, "ravage")
    if person and bridge.can_get_in(table, person) and not (own.deck and opponents):
        return Command(actor, "get-in")
    if standing and free and not armed and not table.fight.defender:
        return retreat(table, actor, standing[0])
    return Command(actor, menu.END)


def retreat(table: Table, actor: str, nearest: str) -> Command:
    """For those who can hurt nobody."""
    body = field.body_of(table, actor)
    if movement.kind(table, body) == SHIP:
        return Command(actor, "escape" if field.energy(table, body) else menu.END)
    if movement.is_clear(table, body):
        return Command(actor, "leave")
    if movement.can_withdraw(table, body, nearest):
        return step_from(table, actor, nearest, "away")
    return Command(actor, menu.END)


def deadlocked(table: Table) -> bool:
    """Nobody has a weapon that can hurt the other side, nor a way to come by one."""
    if table.fight.defender or any(each.hull.disabled for each in table.ships.values()):
        return False
    for actor in field.actors(table):
        body, person = field.body_of(table, actor), table.people.get(actor)
        foes = field.opponents(table, body)
        for arm in weapons(table, actor):
            powered = not arm.energy or arm.energy <= field.energy(table, body)
            if powered and any(can_hurt(table, arm.blow, foe) for foe in foes):
                return False
        if field.stance(table, body).deck or (person and bridge.can_get_in(table, person)):
            return False
    return True
