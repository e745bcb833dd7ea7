"""What someone does when nobody chooses for them. It reads none of the other side's figures."""

from rules.core.scene import ABOARD
from rules.engine.actions import Command
from rules.games.tiny_d6.mechanics import devastation, field, health, machines, movement
from rules.games.tiny_d6.mechanics.rolls import DISADVANTAGE, Edge, dice_for
from rules.games.tiny_d6.mechanics.seats import can_get_in, dying_near, seat_of
from rules.games.tiny_d6.mechanics.weapons import RANGES, Weapon, can_hurt, weapons
from rules.games.tiny_d6.state import Character, Scene, Ship
from rules.games.tiny_d6.state.things import SHIP

END = "pass"
# A step costs an attack, so it must make the next ones this much better.
WORTH_A_STEP = 1.6
# Among equal targets, the one who is already hurt.
HURT = 1.05
# A defender leaves the fighting to hold the place from here down.
DESPERATE = -6
PLAIN_CHANCE = 1 - (2 / 3) ** dice_for(())


def default_move(scene: Scene, actor: str) -> Command:
    person, machine = scene.people.get(actor), field.machine_of(scene, actor)
    if scene.fight.chooser == actor:
        arms = list(weapons(scene, actor))
        bands = (field.NEAR, field.FAR, field.ADJACENT)
        best = max(bands, key=lambda band: best_weapon(arms, band)[0])
        return Command(actor, "distance", {"band": str(best)})
    if person and not person.sheet.hp:
        return Command(actor, "save")
    if machine and field.stance(scene, machine.id).escaping:
        idle = field.may_work(scene, actor, machines.HELM) or field.is_passenger(scene, actor)
        return Command(actor, END if idle or field.stance(scene, machine.id).evading else "evade")
    if person and (dying := dying_near(scene, person)):
        return Command(actor, "help", {"patient": dying[0].id})
    if person and machine and person.post == ABOARD:
        if any(each.post == machines.HELM for each in scene.crew(machine.id)):
            return Command(actor, END)
        return Command(actor, "change-post", {"post": machines.HELM})
    if machine and lies_still(scene, machine):
        return Command(actor, END)
    return (person and machine and repair(scene, person, machine)) or fight(scene, actor, machine)


def lies_still(scene: Scene, machine: Ship) -> bool:
    """Acting in agony wrecks a unit four times in five, so it waits while others can fight."""
    return field.in_agony(scene, machine) and any(
        field.side_of(scene, each) == machine.side
        and each in scene.ships
        and field.vitality(scene, each)
        for each in field.around(scene, machine.id)
    )


def repair(scene: Scene, person: Character, ship: Ship) -> Command | None:
    if person.post != machines.ENGINEER or field.stance(scene, ship.id).repaired:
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


def fight(scene: Scene, actor: str, machine: Ship | None) -> Command:
    body, side = field.body_of(scene, actor), field.side_of(scene, actor)
    if field.stance(scene, machine.id if machine else actor).jammed:
        return Command(actor, "reload")
    if scene.fight.devastation <= DESPERATE and can_defend(scene, body, side):
        return Command(actor, "defend")
    arms, targets = list(weapons(scene, actor)), field.targets(scene, body)
    # Nobody finishes off the dying unless the GM chooses to.
    standing = [uid for uid in targets if uid in scene.ships or not health.dying(scene.people[uid])]
    value, prey, weapon, useful = 0.0, "", "", arms
    known: dict[tuple[bool, int, bool], tuple[float, str, list[Weapon]]] = {}
    for uid in standing:
        gap, cover = field.gap(scene, body, uid), field.stance(scene, uid).cover
        if (case := (field.is_titan(scene, uid), gap, cover)) not in known:
            able = [each for each in arms if can_hurt(scene, each.blow, uid)]
            known[case] = (*best_weapon(able, gap, cover), able)
        worth, key, able = known[case]
        state = scene.people[uid].sheet if uid in scene.people else scene.ships[uid].hull
        worth *= HURT if state.scarred else 1
        if able and (worth > value or not prey):
            value, prey, weapon, useful = worth, uid, key, able
    if prey and (step := better_place(scene, actor, prey, useful, value)):
        return step
    if weapon:
        return Command(actor, "attack", {"target": prey, "weapon": weapon})
    return otherwise(scene, actor, standing, armed=bool(prey))


def step_from(scene: Scene, actor: str, other: str, go: str) -> Command:
    body, place = field.body_of(scene, actor), field.stance(scene, other).place
    group = [uid for uid in field.targets(scene, body) if field.stance(scene, uid).place == place]
    return Command(actor, "move", {"other": movement.groups(scene, body, group)[0], "go": go})


def better_place(
    scene: Scene, actor: str, prey: str, arms: list[Weapon], value: float
) -> Command | None:
    body = field.body_of(scene, actor)
    gap, cover = field.gap(scene, body, prey), field.stance(scene, prey).cover
    if gap:
        # From too far to attack at all, what counts is how they will do on arriving.
        there = min(gap - 1, field.NEAR) if value else field.ADJACENT
        go, after = "towards", best_weapon(arms, there, cover)[0]
    elif movement.is_chase(scene, body, prey, "away") or not movement.can_withdraw(
        scene, body, prey
    ):
        return None
    else:
        go, after = "away", best_weapon(arms, field.NEAR, cover)[0]
    if after <= value * WORTH_A_STEP or movement.may_move(scene, seat_of(scene, actor)):
        return None
    if go == "away" and field.actions_left(scene, actor) < 2:
        return None
    return step_from(scene, actor, prey, go)


def can_defend(scene: Scene, body: str, side: str) -> bool:
    fight = scene.fight
    return (
        devastation.automatic(scene)
        and side == fight.defender
        and fight.defended_in != fight.round
        and not field.stance(scene, body).deck
    )


def otherwise(scene: Scene, actor: str, standing: list[str], armed: bool) -> Command:
    """With no attack to make."""
    body, side = field.body_of(scene, actor), field.side_of(scene, actor)
    own, free = field.stance(scene, body), not movement.may_move(scene, seat_of(scene, actor))
    opponents, person = field.opponents(scene, body), scene.people.get(actor)
    if any(field.stance(scene, each).concealed for each in opponents):
        return Command(actor, "search")
    if can_defend(scene, body, side):
        return Command(actor, "defend")
    if scene.fight.defender not in ("", side) and not own.deck:
        return Command(actor, "ravage")
    if person and can_get_in(scene, person) and not (own.deck and opponents):
        return Command(actor, "get-in")
    if standing and free and not armed and not scene.fight.defender:
        return retreat(scene, actor, standing[0])
    return Command(actor, END)


def retreat(scene: Scene, actor: str, nearest: str) -> Command:
    """For those who can hurt nobody."""
    body = field.body_of(scene, actor)
    if field.kind(scene, body) == SHIP:
        return Command(actor, "escape" if field.energy(scene, body) else END)
    if movement.is_clear(scene, body):
        return Command(actor, "leave")
    if movement.can_withdraw(scene, body, nearest):
        return step_from(scene, actor, nearest, "away")
    return Command(actor, END)


def deadlocked(scene: Scene) -> bool:
    """Nobody has a weapon that can hurt the other side, nor a way to come by one."""
    if scene.fight.defender or any(each.hull.disabled for each in scene.ships.values()):
        return False
    for actor in field.actors(scene):
        body, person = field.body_of(scene, actor), scene.people.get(actor)
        foes = field.opponents(scene, body)
        for arm in weapons(scene, actor):
            powered = not arm.energy or arm.energy <= field.energy(scene, body)
            if powered and any(can_hurt(scene, arm.blow, foe) for foe in foes):
                return False
        if field.stance(scene, body).deck or (person and can_get_in(scene, person)):
            return False
    return True
