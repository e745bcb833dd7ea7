"""What someone does when nobody chooses for them. It reads none of the other side's figures."""

from rules.core.scene import ABOARD, PARTY
from rules.engine.actions import Command
from rules.games.tiny_d6.mechanics import cover, crews, field, machines, movement
from rules.games.tiny_d6.mechanics.damage import can_hurt, gets_through
from rules.games.tiny_d6.mechanics.rolls import DISADVANTAGE, Edge, dice_for
from rules.games.tiny_d6.mechanics.seats import can_get_in, dying_near, may_steer, seat_of
from rules.games.tiny_d6.mechanics.weapons import Weapon, weapons
from rules.games.tiny_d6.state import Scene, Ship
from rules.games.tiny_d6.state.things import SHIP
from rules.games.tiny_d6.tactics.caution import (
    drags_on,
    seek_cover,
    slip_away,
    would_defend,
    would_guard,
)
from rules.games.tiny_d6.tactics.posts import assist, repair

END = "pass"
# A step costs an attack, so it must make the next ones this much better.
WORTH_A_STEP = 1.6
# Among equal targets, the one who is already hurt.
HURT = 1.05
# A defender shields the place from here down.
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
        idle = crews.may_work(scene, actor, machines.HELM) or crews.is_passenger(scene, actor)
        return Command(actor, END if idle or field.stance(scene, machine.id).evading else "evade")
    mends = not drags_on(scene)
    if mends and person and (dying := dying_near(scene, person)):
        return Command(actor, "help", {"patient": dying[0].id})
    if person and machine and person.post == ABOARD:
        if only_rides(scene, actor):
            return Command(actor, END)
        return Command(actor, "change-post", {"post": machines.HELM})
    if machine and lies_still(scene, machine):
        return Command(actor, END)
    return (mends and machine and repair(scene, actor, machine)) or fight(scene, actor, machine)


def only_rides(scene: Scene, actor: str) -> bool:
    """A passenger who cannot take the helm, since it is someone else's."""
    return crews.is_passenger(scene, actor) and any(
        each.post == machines.HELM for each in scene.crew(scene.people[actor].ship)
    )


def lies_still(scene: Scene, machine: Ship) -> bool:
    """Acting in agony wrecks a unit four times in five, so it waits while others can fight."""
    if not field.in_agony(scene, machine):
        return False
    return machine.side != PARTY or any(
        field.side_of(scene, each) == machine.side
        and each in scene.ships
        and field.vitality(scene, each)
        for each in field.around(scene, machine.id)
    )


def to_hit(at_range: str, edges: tuple[Edge, ...]) -> float:
    if not (at_range or edges):
        return PLAIN_CHANCE
    return 1 - (2 / 3) ** dice_for([at_range, *[each.kind for each in edges]])


def best_weapon(arms: list[Weapon], gap: int, covered: bool = False) -> tuple[float, str]:
    """The damage to expect of one attack, and the weapon's key."""
    best = (0.0, "")
    band = min(gap, field.FAR)
    for each in arms:
        edge = each.ranges[band]
        if edge is not None and not each.barred:
            chance = to_hit(DISADVANTAGE if covered and gap else edge, each.test.edges)
            value = chance * each.blow.damage
            if value > best[0]:
                best = (value, each.key)
    return best


def fight(scene: Scene, actor: str, machine: Ship | None) -> Command:
    body = field.body_of(scene, actor)
    if field.stance(scene, machine.id if machine else actor).jammed:
        return Command(actor, "reload")
    if scene.fight.devastation <= DESPERATE and would_guard(scene, seat_of(scene, actor)):
        return Command(actor, "guard")
    arms = [] if bails_out(scene, actor) else list(weapons(scene, actor))
    targets = field.targets(scene, body)
    # Nobody finishes off the dying unless the GM chooses to.
    standing = [uid for uid in targets if not field.is_spared(scene, uid)]
    value, prey, weapon, useful = 0.0, "", "", arms
    known: dict[tuple[object, int, bool], tuple[float, str, list[Weapon]]] = {}
    tried = drags_on(scene)
    hurts = gets_through if tried else can_hurt
    for uid in standing:
        gap, covered = field.gap(scene, body, uid), cover.shields(scene, uid, body)
        if (case := (uid if tried else field.is_titan(scene, uid), gap, covered)) not in known:
            able = [each for each in arms if hurts(scene, each.blow, uid)]
            known[case] = (*best_weapon(able, gap, covered), able)
        worth, key, able = known[case]
        state = scene.people[uid].sheet if uid in scene.people else scene.ships[uid].hull
        worth *= HURT if state.scarred else 1
        if able and (worth > value or not prey):
            value, prey, weapon, useful = worth, uid, key, able
    if prey and (step := better_place(scene, actor, prey, useful, value)):
        return step
    if weapon:
        attack = Command(actor, "attack", {"target": prey, "weapon": weapon})
        if machine and machine.blueprint.kind == SHIP:
            return attack
        seat = seat_of(scene, actor)
        return seek_cover(scene, seat, standing, value) or slip_away(scene, seat) or attack
    if machine and field.stance(scene, machine.id).manned and standing:
        return assist(scene, actor, machine, arms) or Command(actor, END)
    return otherwise(scene, actor, standing, armed=bool(prey))


def bails_out(scene: Scene, actor: str) -> bool:
    """A background character who crawls empty-handed from a wreck does not fight on."""
    person = scene.people.get(actor)
    if not person or person.sheet.gear or person.sheet.rank != "background":
        return False
    return person.ship in scene.ships and not field.present(scene, person.ship)


def step_from(scene: Scene, actor: str, other: str, go: str) -> Command:
    body, place = field.body_of(scene, actor), field.stance(scene, other).place
    group = [uid for uid in field.targets(scene, body) if field.stance(scene, uid).place == place]
    return Command(actor, "move", {"other": movement.groups(scene, body, group)[0], "go": go})


def better_place(
    scene: Scene, actor: str, prey: str, arms: list[Weapon], value: float
) -> Command | None:
    body = field.body_of(scene, actor)
    gap, covered = field.gap(scene, body, prey), cover.shields(scene, prey, body)
    if any(each.own_ranges for each in arms):
        return to_best_range(scene, actor, prey, arms, value)
    if gap:
        # From too far to attack at all, what counts is how they will do on arriving.
        there = min(gap - 1, field.NEAR) if value else field.ADJACENT
        go, after = "towards", best_weapon(arms, there, covered)[0]
    elif field.kind(scene, body) == field.kind(scene, prey) == SHIP:
        # It would take a chase.
        return None
    elif not movement.can_withdraw(scene, body, prey):
        return None
    else:
        go, after = "away", best_weapon(arms, field.NEAR, field.stance(scene, prey).cover)[0]
    if after <= value * WORTH_A_STEP or movement.may_move(scene, seat_of(scene, actor)):
        return None
    if go == "away" and crews.actions_left(scene, actor) < 2:
        return None
    return step_from(scene, actor, prey, go)


def to_best_range(
    scene: Scene, actor: str, prey: str, arms: list[Weapon], value: float
) -> Command | None:
    """For a weapon with ranges of its own, whose best may be two steps off, either way."""
    body = field.body_of(scene, actor)
    gap, covered = field.gap(scene, body, prey), field.stance(scene, prey).cover
    bands = list(range(min(gap - 1, field.FAR), -1, -1))
    if movement.can_withdraw(scene, body, prey):
        # They back off only as far as leaves an attack, or a pursuer would follow for ever. With
        # no attack from here, they go all the way in every other round.
        stuck = not value and scene.fight.round % 2 == 0
        steps = field.FAR if stuck else crews.actions_left(scene, actor) - 1
        bands += range(gap + 1, min(gap + steps, field.FAR) + 1)
    worth = {band: best_weapon(arms, band, covered)[0] for band in bands}
    best = max(worth, key=worth.__getitem__, default=None)
    if best is None or worth[best] <= value * WORTH_A_STEP:
        return None
    if movement.may_move(scene, seat_of(scene, actor)):
        return None
    return step_from(scene, actor, prey, "towards" if best < gap else "away")


def otherwise(scene: Scene, actor: str, standing: list[str], armed: bool) -> Command:
    """With no attack to make."""
    body, side = field.body_of(scene, actor), field.side_of(scene, actor)
    seat = seat_of(scene, actor)
    own, free = field.stance(scene, body), not movement.may_move(scene, seat)
    opponents, person = field.opponents(scene, body), scene.people.get(actor)
    if any(field.stance(scene, each).concealed for each in opponents) and (
        person or crews.free_hands(scene, actor, machines.COMMS)
    ):
        return Command(actor, "search")
    if would_defend(scene, seat):
        return Command(actor, "defend")
    if would_guard(scene, seat):
        return Command(actor, "guard")
    if scene.fight.defender not in ("", side) and not own.deck and not may_steer(scene, seat):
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
        return Command(actor, "escape" if movement.can_escape(scene, body) else END)
    if movement.is_clear(scene, body):
        return Command(actor, "leave")
    if movement.can_withdraw(scene, body, nearest):
        return step_from(scene, actor, nearest, "away")
    return Command(actor, END)
