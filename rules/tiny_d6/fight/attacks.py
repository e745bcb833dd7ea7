"""Weapons, their ranges and limits, and the attack itself."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rules.events import Note
from rules.moves import Control
from rules.text import Param, Text, _, phrase
from rules.tiny_d6 import gear, health, machines
from rules.tiny_d6.fight import damage, field, unions
from rules.tiny_d6.fight.damage import Blow
from rules.tiny_d6.fight.offer import Offer, Way, offer, way
from rules.tiny_d6.play import Play
from rules.tiny_d6.rolls import ADVANTAGE, DISADVANTAGE, Test, edges_from, having, trying
from rules.tiny_d6.state import Table, in_order
from rules.tiny_d6.things import GROUPS, GUNS, HEAVY, LIGHT_MELEE, SHIP, UNITS, Thing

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
SNAP_SHOT = phrase("tiny.snap_shot", "suppressing fire")
AIMED = phrase("tiny.aimed", "aimed at a system")
HITS = phrase("tiny.hits", "{who} hits {target} with {weapon}")
MISSES = phrase("tiny.misses", "{who} misses {target} with {weapon}")
JAMS = phrase("tiny.jams", "it must be reloaded")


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
    return replace(test, edges=test.edges + edges_from([thing], occasion(group)))


def carried(table: Table, actor: str) -> Iterator[Weapon]:
    sheet = table.people[actor].sheet

    def skilled(group: str, mastered: bool = False) -> Test:
        test = trying(sheet, actor, occasion(group)).plus(ADVANTAGE if mastered else "", MASTERED())
        return test.plus("" if mastered or group in sheet.groups else DISADVANTAGE, UNSKILLED())

    for key, each in in_order(sheet.gear):
        item = each.item
        if item.kind in GROUPS and each.usable:
            extra = 0 if item.kind in GUNS else having(sheet, "brute")
            blow = Blow((2 if item.kind in HEAVY else 1) + extra, sheet.titan, item.hurts_titans)
            test = with_own_edge(skilled(item.kind, item.id in sheet.mastered), item, item.kind)
            empty = (
                _("{weapon} has no ammunition", weapon=item.term)
                if each.ammunition == "out"
                else None
            )
            yield Weapon(key, item.term, item.kind, blow, test, barred=empty)
    blow = Blow(1 + having(sheet, "brute"), sheet.titan)
    yield Weapon(BARE, BARE_HANDS(), LIGHT_MELEE, blow, skilled(LIGHT_MELEE))


def mounted(table: Table, actor: str, machine_id: str) -> Iterator[Weapon]:
    machine, crew = table.ships[machine_id], table.people.get(actor)
    titan, boost = field.is_titan(table, machine_id), field.stance(table, machine_id).boost
    for key, system in machines.working(machine.hull).items():
        if system.damage:
            test = with_own_edge(
                machines.operating(machine, crew, occasion(system.group)), system, system.group
            )
            short = system.energy > field.energy(table, machine_id)
            barred = (
                _("{weapon} needs {energy} energy", weapon=system.term, energy=system.energy)
                if short
                else None
            )
            blow = Blow(system.damage + boost, titan)
            yield Weapon(f"m{key}", system.term, system.group, blow, test, system.energy, barred)
    if machine.blueprint.kind in UNITS:
        yield Weapon(
            BARE, FISTS(), LIGHT_MELEE, Blow(1, titan), machines.operating(machine, crew, "melee")
        )


def weapons(table: Table, actor: str) -> list[Weapon]:
    machine = field.machine_of(table, actor)
    every = list(mounted(table, actor, machine.id) if machine else carried(table, actor))
    jammed, wielded = (
        field.stance(table, machine.id if machine else actor).jammed,
        field.stance(table, actor).wielded,
    )
    after_heavy = any(each.key in wielded and each.group in HEAVY for each in every)
    found = []
    for each in every:
        barred = each.barred
        if each.key in jammed:
            barred = _("{weapon} must be reloaded", weapon=each.name)
        elif wielded and each.key not in wielded and (after_heavy or each.group in HEAVY):
            barred = _("A heavy weapon shares a turn with no other")
        found.append(replace(each, barred=barred))
    return found


def attack_test(table: Table, actor: str, weapon: Weapon, target: str) -> Test | None:
    band = field.band(table, field.body_of(table, actor), target)
    if weapon.barred or (edge := RANGES[weapon.group][band]) is None:
        return None
    covered = field.stance(table, target).cover and band != field.ADJACENT
    test = weapon.test.plus(edge, AT_RANGE(band=field.BANDS[band]))
    test = test.plus(DISADVANTAGE if covered else "", IN_COVER())
    return replace(test, focus=field.stance(table, actor).focus == target)


def can_hurt(table: Table, blow: Blow, target: str) -> bool:
    return blow.titan or blow.hurts_titans or not field.is_titan(table, target)


def forecast(table: Table, blow: Blow, target: str) -> tuple[Text, ...]:
    person = table.people.get(target)
    effect = damage.DAMAGE(damage=blow.damage)
    if not can_hurt(table, blow, target):
        effect = damage.TOO_SMALL()
    elif person and health.dying(person):
        effect = _("a finishing blow: it kills")
    elif blow.titan and not field.is_titan(table, target):
        effect = damage.CRUSHED()
    return (effect, _("it may still evade")) if field.stance(table, target).evading else (effect,)


def strike(play: Play, actor: str, weapon: Weapon, target: str, test: Test, aim: str = "") -> None:
    machine = field.machine_of(play.scene, actor)
    owner, own = machine.id if machine else actor, play.stance(actor)
    item = None if machine or weapon.key == BARE else play.sheet(actor).gear[weapon.key].item
    rolled = test.roll(play.dice)
    working = rolled.working
    play.stance(actor, focus="", wielded=(*own.wielded, weapon.key))
    play.stance(field.body_of(play.scene, actor), concealed=False, target=target)
    if machine:
        play.stance(machine.id, boost=0)
        working += unions.drain(play, machine.id, weapon.energy)
    if item:
        play.stance(actor, used=tuple(dict.fromkeys((*own.used, weapon.key))))
        working += gear.spend_use(play, actor, weapon.key)
    if rolled.fumble and weapon.group in GUNS:
        play.stance(owner, jammed=(*play.stance(owner).jammed, weapon.key))
        working += (Note(JAMS()),)

    # An unseen attacker's weapon would say too much.
    unseen = play.scene.actor(actor).hidden
    names = {
        "who": play.name(actor),
        "target": play.name(target),
        "weapon": "…" if unseen else weapon.name,
    }
    if not rolled.success:
        play.tell(MISSES(**names), *working, about=target)
    elif aim:
        disable(play, HITS(**names), working, target, aim)
    else:
        damage.hit(play, HITS(**names), working, target, weapon.blow)
    if item and item.effect == "irradiates":
        health.expose(play, actor)


def disable(play: Play, text: Text, working: damage.Working, target: str, aim: str) -> None:
    evaded, evading = damage.evasion(play, target)
    play.tell(text, *working, *evading, about=target)
    systems = machines.working(play.hull(target))
    if not evaded:
        among = [key for key, each in systems.items() if bool(each.damage) == (aim == "weapons")]
        damage.lose_a_system(play, target, among)


def attack_ways(table: Table, actor: str) -> Iterator[Way]:
    body, arms = field.body_of(table, actor), weapons(table, actor)
    for target in field.targets(table, body):
        person = table.people.get(target)
        for weapon in arms:
            if test := attack_test(table, actor, weapon, target):
                wanted = can_hurt(table, weapon.blow, target) and not (
                    person and health.dying(person)
                )
                yield way(
                    partial(strike, actor=actor, weapon=weapon, target=target, test=test),
                    *forecast(table, weapon.blow, target),
                    *([_("costs {energy} energy", energy=weapon.energy)] if weapon.energy else []),
                    test=test,
                    label=_(
                        "{target}, with {weapon}",
                        target=table.actor(target).named,
                        weapon=weapon.name,
                    ),
                    worth=(10 + test.odds().chance * weapon.blow.damage) * wanted,
                    target=target,
                    weapon=weapon.key,
                )


def aimed_ways(table: Table, actor: str) -> Iterator[Way]:
    aims = {"weapons": _("a weapon of"), "support": _("another system of")}
    ships = [
        uid
        for uid in field.targets(table, field.body_of(table, actor))
        if uid in table.ships and table.ships[uid].blueprint.kind == SHIP
    ]
    for target in ships:
        for weapon in weapons(table, actor):
            plain = attack_test(table, actor, weapon, target)
            if not plain or not can_hurt(table, weapon.blow, target):
                continue
            test = plain.plus(DISADVANTAGE, AIMED())
            for aim, what in aims.items():
                yield way(
                    partial(strike, actor=actor, weapon=weapon, target=target, test=test, aim=aim),
                    _("it stops a system instead of doing damage"),
                    test=test,
                    label=_(
                        "{what} {target}, with {weapon}",
                        what=what,
                        target=table.ships[target].named,
                        weapon=weapon.name,
                    ),
                    target=target,
                    weapon=weapon.key,
                    aim=aim,
                )


def with_controls(table: Table, each: Offer, arms: list[Weapon]) -> Offer:
    picked = [choice.inputs for choice in each.move.choices]
    targets = {inputs["target"]: table.actor(inputs["target"]).named for inputs in picked}
    used = {inputs["weapon"] for inputs in picked}
    controls = (
        Control("target", _("Target"), tuple(targets.items())),
        Control(
            "weapon", _("Weapon"), tuple((one.key, one.name) for one in arms if one.key in used)
        ),
    )
    return replace(each, move=replace(each.move, controls=controls))


def offers(table: Table, actor: str) -> list[Offer]:
    arms = weapons(table, actor)
    reason = next((each.barred for each in arms if each.barred), _("Nothing is within reach"))
    best_first = sorted(attack_ways(table, actor), key=lambda each: -each.worth)
    return [
        *(
            with_controls(table, each, arms)
            for each in offer(
                "attack",
                _("Attack"),
                best_first,
                otherwise=reason if arms else _("It has no weapon"),
            )
        ),
        *offer("aim", _("Aimed shot"), aimed_ways(table, actor), minor=True),
    ]


def suppressing_fire(play: Play, mover: str) -> None:
    """Everyone who is suppressing gets a shot at an enemy that has just moved."""
    for actor in field.actors(play.scene):
        key, body = play.stance(actor).suppressing, field.body_of(play.scene, actor)
        if not key or not field.vitality(play.scene, body) or not field.vitality(play.scene, mover):
            continue
        weapon = next((each for each in weapons(play.scene, actor) if each.key == key), None)
        if (
            weapon
            and mover in field.targets(play.scene, body)
            and (test := attack_test(play.scene, actor, weapon, mover))
        ):
            strike(play, actor, weapon, mover, test.plus(DISADVANTAGE, SNAP_SHOT()))
