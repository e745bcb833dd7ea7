"""What someone can attack with, at which ranges, and within which limits."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.core.text import Param, Text, _, phrase
from rules.games.tiny_d6.mechanics import cover, crews, field, machines
from rules.games.tiny_d6.mechanics.damage import Blow
from rules.games.tiny_d6.mechanics.rolls import (
    DISADVANTAGE,
    Test,
    edges_from,
    handling,
    having,
    trying,
)
from rules.games.tiny_d6.state import Play, Scene, Ship, in_order
from rules.games.tiny_d6.state.things import (
    GROUPS,
    GUNS,
    HEAVY,
    HEAVY_MELEE,
    LIGHT_MELEE,
    RANGES,
    SHIP,
    UNITS,
    Item,
    Ranges,
    Thing,
)

NOWHERE = (None, None, None)
BARE, NO_WEAPON = "bare", Item(kind=LIGHT_MELEE)

BARE_HANDS = phrase("tiny.bare_hands", "bare hands")
FISTS = phrase("tiny.fists", "its bulk")
AT_RANGE = phrase("tiny.range", "the target is {band}")
IN_COVER = phrase("tiny.in_cover", "the target has cover")
ALONE = _("A heavy weapon shares a turn with no other")
HANDS_FULL = _("A heavy melee weapon shares a turn with no item")


class Weapon(Struct, frozen=True):
    key: str
    name: Param
    group: str
    blow: Blow
    ranges: Ranges
    # Before range, cover and focus.
    test: Test
    energy: int = 0
    barred: Text | None = None
    # Each attack spends energy or a use.
    limited: bool = False
    # On a machine: the person or the post that would fire it.
    operator: str = ""

    @property
    def own_ranges(self) -> Ranges:
        """Empty if they are its group's."""
        return () if self.ranges == RANGES[self.group] else self.ranges


def occasion(group: str) -> str:
    return "shooting" if group in GUNS else "melee"


def with_own_edge(test: Test, thing: Thing, group: str) -> Test:
    if not thing.edge:
        return test
    return replace(test, edges=test.edges + edges_from([thing], occasion(group)))


def carried(scene: Scene, actor: str) -> Iterator[Weapon]:
    sheet, own = scene.people[actor].sheet, field.stance(scene, actor)
    brute = having(sheet, "brute")

    def armed(key: str, name: Param, item: Item, barred: Text | None = None) -> Weapon:
        group = item.kind
        test = trying(scene.people[actor], occasion(group)).plus(*handling(sheet, item))
        if own.wielded and key not in own.wielded and (own.heavy or group in HEAVY):
            barred = ALONE
        elif own.handled and group == HEAVY_MELEE:
            barred = HANDS_FULL
        damage = item.hits_for + (0 if group in GUNS else brute)
        blow, test = Blow(damage, sheet.titan, item.hurts_titans), with_own_edge(test, item, group)
        return Weapon(
            key, name, group, blow, item.ranges, test, barred=barred, limited=bool(item.uses)
        )

    for key, each in in_order(sheet.gear):
        if each.item.kind in GROUPS and each.usable and each.item.ranges != NOWHERE:
            name, empty = each.item.term, each.ammunition == "out"
            barred = _("{weapon} has no ammunition", weapon=name) if empty else None
            yield armed(key, name, each.item, barred)
    yield armed(BARE, BARE_HANDS(), NO_WEAPON)


def is_heavy(machine: Ship, key: str) -> bool:
    system = machine.hull.systems.get(key[1:]) or machine.hull.other_form.get(key[1:])
    return bool(system and system.group in HEAVY)


def manned_by(scene: Scene, actor: str, machine: Ship, weapon: Weapon) -> Weapon:
    """A weapon has one operator in a round. A ship's heavy ones are the tactical post's."""
    own, heavy = field.stance(scene, machine.id), weapon.group in HEAVY
    role = machines.TACTICAL if heavy and machine.blueprint.kind == SHIP else ""
    operator = own.manned.get(weapon.key)
    if actor in scene.people:
        hands = [actor]
        if barred := role and crews.may_work(scene, actor, role):
            return replace(weapon, barred=barred)
        if operator not in (None, actor):
            barred = _("Someone else operates {weapon} this round", weapon=weapon.name)
            return replace(weapon, barred=barred)
    elif operator and own.suppressing == weapon.key and not field.in_turn(scene, actor):
        hands = [operator]
    else:
        hands = [e for e in crews.free_hands(scene, actor, role) if operator in (None, e)]
        # Whoever can get the most shots out of it, but tactical is kept for a heavy weapon.
        kept = not heavy and any(is_heavy(machine, f"m{key}") for key in machine.hull.systems)
        hands.sort(key=lambda e: (kept and e == machines.TACTICAL, own.duty.get(e, 0)))
    for hand in hands:
        held = [key for key, who in own.manned.items() if who == hand and key != weapon.key]
        if not held or not (heavy or any(is_heavy(machine, key) for key in held)):
            return replace(weapon, operator=hand)
    return replace(weapon, barred=ALONE if hands else crews.BUSY)


def mounted(scene: Scene, actor: str, machine: Ship, only: str = "") -> Iterator[Weapon]:
    crew = scene.people.get(actor)
    titan, boost = field.is_titan(scene, machine.id), field.stance(scene, machine.id).boost
    for key, system in machines.working(machine.hull).items():
        if not system.damage or only not in ("", f"m{key}"):
            continue
        test = machines.operating(machine, crew, occasion(system.group))
        test, name, energy = with_own_edge(test, system, system.group), system.term, system.energy
        blow = Blow(system.damage + boost, titan, system.effect == "hurts-titans")
        ranges = RANGES[system.group]
        weapon = Weapon(
            f"m{key}", name, system.group, blow, ranges, test, energy, limited=bool(energy)
        )
        if energy and energy > field.energy(scene, machine.id):
            yield replace(
                weapon, barred=_("{weapon} needs {energy} energy", weapon=name, energy=energy)
            )
        else:
            yield manned_by(scene, actor, machine, weapon)
    if machine.blueprint.kind in UNITS and only in ("", BARE):
        test = machines.operating(machine, crew, "melee")
        fists = Weapon(BARE, FISTS(), LIGHT_MELEE, Blow(1, titan), RANGES[LIGHT_MELEE], test)
        yield manned_by(scene, actor, machine, fists)


def weapons(scene: Scene, actor: str, only: str = "") -> Iterator[Weapon]:
    """`only` is a key, and spares working out a machine's other weapons."""
    machine = field.machine_of(scene, actor)
    jammed = field.stance(scene, machine.id if machine else actor).jammed
    for each in mounted(scene, actor, machine, only) if machine else carried(scene, actor):
        if each.key in jammed:
            yield replace(each, barred=_("{weapon} must be reloaded", weapon=each.name))
        else:
            yield each


def weapon_of(scene: Scene, actor: str, key: str) -> Weapon:
    return next(each for each in weapons(scene, actor, key) if each.key == key)


def wield(play: Play, actor: str, weapon: Weapon) -> None:
    if machine := field.machine_of(play.scene, actor):
        if weapon.key not in (manned := play.stance(machine.id).manned):
            play.stance(machine.id, manned={**manned, weapon.key: weapon.operator})
    elif weapon.key not in (wielded := play.stance(actor).wielded):
        heavy = weapon.group if weapon.group in HEAVY else ""
        play.stance(actor, wielded=(*wielded, weapon.key), heavy=heavy)


def attack_test(scene: Scene, actor: str, weapon: Weapon, target: str) -> Test | None:
    body = field.body_of(scene, actor)
    band, test = field.band(scene, body, target), weapon.test
    if weapon.barred or (edge := weapon.ranges[band]) is None:
        return None
    if edge:
        test = test.plus(edge, AT_RANGE(band=field.BANDS[band]), plain=True)
    if cover.shields(scene, target, body):
        test = test.plus(DISADVANTAGE, IN_COVER(), plain=True)
    return field.focused(scene, test, target)
