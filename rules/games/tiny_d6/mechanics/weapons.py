"""What someone can attack with, at which ranges, and within which limits."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.core.text import Param, Text, _, phrase
from rules.games.tiny_d6.mechanics import field, machines
from rules.games.tiny_d6.mechanics.damage import Blow
from rules.games.tiny_d6.mechanics.rolls import (
    ADVANTAGE,
    DISADVANTAGE,
    Test,
    edges_from,
    having,
    trying,
)
from rules.games.tiny_d6.state import Play, Scene, Ship, in_order
from rules.games.tiny_d6.state.things import GROUPS, GUNS, HEAVY, LIGHT_MELEE, SHIP, UNITS, Thing

# At adjacent, near and far. None is out of reach.
RANGES = {
    "light-melee": ("", None, None),
    "heavy-melee": ("", DISADVANTAGE, None),
    "light-gun": (DISADVANTAGE, "", DISADVANTAGE),
    "heavy-gun": (DISADVANTAGE, "", ""),
}
BARE = "bare"

BARE_HANDS = phrase("tiny.bare_hands", "bare hands")
FISTS = phrase("tiny.fists", "its bulk")
MASTERED = phrase("tiny.mastered", "a mastered weapon")
UNSKILLED = phrase("tiny.unskilled", "no proficiency")
AT_RANGE = phrase("tiny.range", "the target is {band}")
IN_COVER = phrase("tiny.in_cover", "the target has cover")


class Weapon(Struct, frozen=True):
    key: str
    name: Param
    group: str
    blow: Blow
    # Before range, cover and focus.
    test: Test
    energy: int = 0
    barred: Text | None = None


def occasion(group: str) -> str:
    return "shooting" if group in GUNS else "melee"


def with_own_edge(test: Test, thing: Thing, group: str) -> Test:
    if not thing.edge:
        return test
    return replace(test, edges=test.edges + edges_from([thing], occasion(group)))


def carried(scene: Scene, actor: str) -> Iterator[Weapon]:
    sheet = scene.people[actor].sheet
    brute = having(sheet, "brute")

    def skilled(group: str, mastered: bool = False) -> Test:
        test = trying(sheet, actor, occasion(group))
        if mastered:
            return test.plus(ADVANTAGE, MASTERED())
        return test if group in sheet.groups else test.plus(DISADVANTAGE, UNSKILLED())

    for key, each in in_order(sheet.gear):
        item = each.item
        if item.kind in GROUPS and each.usable:
            damage = (2 if item.kind in HEAVY else 1) + (0 if item.kind in GUNS else brute)
            test = with_own_edge(skilled(item.kind, item.id in sheet.mastered), item, item.kind)
            barred = None
            if each.ammunition == "out":
                barred = _("{weapon} has no ammunition", weapon=item.term)
            blow = Blow(damage, sheet.titan, item.hurts_titans)
            yield Weapon(key, item.term, item.kind, blow, test, barred=barred)
    blow = Blow(1 + brute, sheet.titan)
    yield Weapon(BARE, BARE_HANDS(), LIGHT_MELEE, blow, skilled(LIGHT_MELEE))


def mounted(scene: Scene, actor: str, machine: Ship, only: str = "") -> Iterator[Weapon]:
    """A ship's light weapons are basic systems, and its heavy ones are the tactical post's."""
    crew, kind = scene.people.get(actor), machine.blueprint.kind
    titan, boost = field.is_titan(scene, machine.id), field.stance(scene, machine.id).boost
    for key, system in machines.working(machine.hull).items():
        if not system.damage or only not in ("", f"m{key}"):
            continue
        test = machines.operating(machine, crew, occasion(system.group))
        test, barred = with_own_edge(test, system, system.group), None
        if system.energy and system.energy > field.energy(scene, machine.id):
            barred = _("{weapon} needs {energy} energy", weapon=system.term, energy=system.energy)
        elif kind == SHIP and system.group in HEAVY:
            barred = field.may_work(scene, actor, machines.TACTICAL)
        blow = Blow(system.damage + boost, titan)
        yield Weapon(f"m{key}", system.term, system.group, blow, test, system.energy, barred)
    if kind in UNITS and only in ("", BARE):
        test = machines.operating(machine, crew, "melee")
        yield Weapon(BARE, FISTS(), LIGHT_MELEE, Blow(1, titan), test)


def weapons(scene: Scene, actor: str, only: str = "") -> Iterator[Weapon]:
    """`only` is a key, and spares working out a machine's other weapons."""
    machine, own = field.machine_of(scene, actor), field.stance(scene, actor)
    jammed = field.stance(scene, machine.id).jammed if machine else own.jammed
    for each in mounted(scene, actor, machine, only) if machine else carried(scene, actor):
        if each.key in jammed:
            yield replace(each, barred=_("{weapon} must be reloaded", weapon=each.name))
        elif own.wielded and each.key not in own.wielded and (own.heavy or each.group in HEAVY):
            yield replace(each, barred=_("A heavy weapon shares a turn with no other"))
        else:
            yield each


def wield(play: Play, actor: str, weapon: Weapon) -> None:
    wielded = play.stance(actor).wielded
    if weapon.key not in wielded:
        heavy = weapon.group if weapon.group in HEAVY else ""
        play.stance(actor, wielded=(*wielded, weapon.key), heavy=heavy)


def attack_test(scene: Scene, actor: str, weapon: Weapon, target: str) -> Test | None:
    band, test = field.band(scene, field.body_of(scene, actor), target), weapon.test
    if weapon.barred or (edge := RANGES[weapon.group][band]) is None:
        return None
    if edge:
        test = test.plus(edge, AT_RANGE(band=field.BANDS[band]), plain=True)
    if field.stance(scene, target).cover and band != field.ADJACENT:
        test = test.plus(DISADVANTAGE, IN_COVER(), plain=True)
    return field.focused(scene, test, target)


def can_hurt(scene: Scene, blow: Blow, target: str) -> bool:
    return blow.titan or blow.hurts_titans or not field.is_titan(scene, target)
