"""Attacks and aimed shots."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.core.events import Note
from rules.core.text import Text, _, phrase
from rules.games.tiny_d6 import gear, health, machines
from rules.games.tiny_d6.fight import damage, field, unions
from rules.games.tiny_d6.fight.damage import Blow
from rules.games.tiny_d6.fight.offer import Offer, Way, offer, way
from rules.games.tiny_d6.fight.weapons import BARE, Weapon, attack_test, can_hurt, weapons, wield
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import DISADVANTAGE, Test
from rules.games.tiny_d6.state import Table
from rules.games.tiny_d6.things import GUNS, SHIP
from rules.legacy.moves import Control

AIMED = phrase("tiny.aimed", "aimed at a system")
HITS = phrase("tiny.hits", "{who} hits {target} with {weapon}")
MISSES = phrase("tiny.misses", "{who} misses {target} with {weapon}")
JAMS = phrase("tiny.jams", "it must be reloaded")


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


def take_on(play: Play, actor: str, target: str) -> None:
    """An attack gives them away, and ends any focus on something else."""
    body = field.body_of(play.scene, actor)
    if field.stance(play.scene, actor).focus:
        play.stance(actor, focus="")
    if (own := field.stance(play.scene, body)).concealed or own.target != target:
        play.stance(body, concealed=False, target=target)


def strike(play: Play, actor: str, weapon: Weapon, target: str, test: Test, aim: str = "") -> None:
    machine = field.machine_of(play.scene, actor)
    owner, own = machine.id if machine else actor, play.stance(actor)
    item = None if machine or weapon.key == BARE else play.sheet(actor).gear[weapon.key].item
    rolled = play.roll(test)
    working = rolled.working
    wield(play, actor, weapon)
    take_on(play, actor, target)
    if machine and play.stance(machine.id).boost:
        play.stance(machine.id, boost=0)
    if machine and weapon.energy:
        working += unions.drain(play, machine.id, weapon.energy)
    if item:
        if weapon.key not in own.used:
            play.stance(actor, used=(*own.used, weapon.key))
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


def attack(play: Play, actor: str, target: str, weapon: str, aim: str = "") -> None:
    chosen = next(each for each in weapons(play.scene, actor, weapon) if each.key == weapon)
    test = attack_test(play.scene, actor, chosen, target)
    assert test
    strike(play, actor, chosen, target, aimed(test) if aim else test, aim)


def aimed(test: Test) -> Test:
    return test.plus(DISADVANTAGE, AIMED(), plain=True)


def attack_ways(table: Table, actor: str, arms: list[Weapon]) -> Iterator[Way]:
    """The most promising first, and a finishing blow or a useless one last."""
    shots = [
        (target, weapon, test)
        for target in field.targets(table, field.body_of(table, actor))
        for weapon in arms
        if (test := attack_test(table, actor, weapon, target))
    ]

    def promise(shot: tuple[str, Weapon, Test]) -> float:
        target, weapon, test = shot
        person = table.people.get(target)
        wanted = can_hurt(table, weapon.blow, target) and not (person and health.dying(person))
        return test.odds().chance * weapon.blow.damage * wanted

    for target, weapon, test in sorted(shots, key=promise, reverse=True):
        yield way(
            partial(attack, actor=actor, target=target, weapon=weapon.key),
            *forecast(table, weapon.blow, target),
            *([_("costs {energy} energy", energy=weapon.energy)] if weapon.energy else []),
            test=test,
            label=_(
                "{target}, with {weapon}", target=table.actor(target).named, weapon=weapon.name
            ),
            target=target,
            weapon=weapon.key,
        )


def aimed_ways(table: Table, actor: str, arms: list[Weapon]) -> Iterator[Way]:
    ships = [
        uid
        for uid in field.targets(table, field.body_of(table, actor))
        if uid in table.ships and table.ships[uid].blueprint.kind == SHIP
    ]
    for target in ships:
        for weapon in arms:
            plain = attack_test(table, actor, weapon, target)
            if not plain or not can_hurt(table, weapon.blow, target):
                continue
            named = table.ships[target].named
            aims = {
                "weapons": _("a weapon of {ship}, with {weapon}", ship=named, weapon=weapon.name),
                "support": _(
                    "another system of {ship}, with {weapon}", ship=named, weapon=weapon.name
                ),
            }
            for aim, label in aims.items():
                yield way(
                    partial(attack, actor=actor, target=target, weapon=weapon.key, aim=aim),
                    _("it stops a system instead of doing damage"),
                    test=aimed(plain),
                    label=label,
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
    arms = list(weapons(table, actor))
    reason = next((each.barred for each in arms if each.barred), _("Nothing is within reach"))
    return [
        *(
            with_controls(table, each, arms)
            for each in offer(
                "attack",
                _("Attack"),
                attack_ways(table, actor, arms),
                otherwise=reason if arms else _("It has no weapon"),
            )
        ),
        *offer("aim", _("Aimed shot"), aimed_ways(table, actor, arms), minor=True),
    ]
