"""What a hit does: evasion, scale, armour, and what happens at 0."""

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import EVERYONE, Note, Roll, Shot
from rules.core.text import Text, phrase
from rules.dice.pools import Pool
from rules.games.tiny_d6.mechanics import crews, devastation, field, health, machines, unions
from rules.games.tiny_d6.mechanics.rolls import having, worn_armour
from rules.games.tiny_d6.state import Play, Scene
from rules.games.tiny_d6.state.things import SHIP

Working = tuple[Roll | Note, ...]

EVADE = phrase("tiny.evade.roll", "evade")
HELM_AGAIN = phrase("tiny.evade.again", "the helm tries again")
ARMOUR = phrase("tiny.armour.roll", "armour")
DAMAGE = phrase("tiny.damage", "{damage} damage")
HEAVY_ARMOUR = phrase("tiny.armour.heavy", "heavy armour takes 1")
EVADED = phrase("tiny.evaded", "evaded")
DODGES = phrase("tiny.dodges", "{target} evades an attack by {who}")
SHRUGGED = phrase("tiny.shrugged", "{attack}, to no effect")
TOO_SMALL = phrase("tiny.scale.too_small", "too small to hurt a titan")
CRUSHED = phrase("tiny.scale.crushed", "a titan's blow puts a mortal out at once")
WRECKED = phrase("tiny.wrecked", "{machine} is out of the fight")
DESTROYED = phrase("tiny.destroyed", "{machine} is destroyed")
AGONY = phrase("tiny.agony", "{machine} is in agony")
AGONY_FAILURES = phrase("tiny.agony.failures", "failures in agony: {failures} of 3")
LOSES_SYSTEM = phrase("tiny.loses_system", "{machine} loses a system")
SYSTEM_OFF = phrase("tiny.system_off", "{system} stops working")
# Dice to roll, and damage taken off regardless.
ARMOURS = {"light-armour": (1, 0), "medium-armour": (2, 0), "heavy-armour": (1, 1)}


class Blow(Struct, frozen=True):
    damage: int
    titan: bool
    hurts_titans: bool = False


def can_hurt(scene: Scene, blow: Blow, target: str) -> bool:
    return blow.titan or blow.hurts_titans or not field.is_titan(scene, target)


def gets_through(scene: Scene, blow: Blow, target: str) -> bool:
    """Armour counts too, which is one of the target's own figures."""
    person = scene.people.get(target)
    if person and blow.titan <= person.sheet.titan and (key := worn_armour(person.sheet)):
        _dice, flat = ARMOURS[person.sheet.gear[key].item.kind]
        if blow.damage <= flat:
            return False
    return can_hurt(scene, blow, target)


def finishes_off(scene: Scene, target: str) -> bool:
    """The dying neither evade nor have the good of their armour."""
    return target in scene.people and health.dying(scene.people[target])


def labelled(play: Play, count: int, by: str, label: Text, audience: str = "") -> Roll:
    return replace(Pool(count).roll(play.dice, by), label=label, audience=audience)


def evasion(play: Play, target: str) -> tuple[bool, Working]:
    scene = play.scene
    if not play.stance(target).evading or finishes_off(scene, target):
        return False, ()
    pilot = field.pilot(scene, target)
    if target in scene.ships:
        nimble = field.equipped(scene, target, "nimble")
    else:
        nimble = bool(having(play.sheet(target), "nimble"))
    roll = labelled(play, 2 if nimble else 1, pilot, EVADE())
    working: Working = (roll,)
    helmed = field.kind(scene, target) == SHIP and crews.staffed(scene, target, machines.HELM)
    if not roll.success and helmed:
        roll = labelled(play, 2 if nimble else 1, pilot, HELM_AGAIN())
        working += (roll,)
    return bool(roll.success), (*working, Note(EVADED())) if roll.success else working


def armour(play: Play, target: str, damage: int) -> tuple[int, Working]:
    if finishes_off(play.scene, target):
        return damage, ()
    count, flat, by, audience = 0, 0, target, play.audience(target)
    if target in play.scene.ships:
        count = int(field.equipped(play.scene, target, "plating"))
        by = field.pilot(play.scene, target)
    elif key := worn_armour(play.sheet(target)):
        count, flat = ARMOURS[play.sheet(target).gear[key].item.kind]
        if play.scene.fight:
            play.stance(target, used=tuple(dict.fromkeys((*play.stance(target).used, key))))
    if not count:
        return damage, ()
    roll = labelled(play, count, by, ARMOUR(), audience)
    notes = (Note(HEAVY_ARMOUR(), audience),) if flat else ()
    return max(0, damage - flat - bool(roll.success)), (*notes, roll)


def evades(play: Play, attacker: str, target: str, working: Working) -> None:
    text = DODGES(target=play.name(target), who=play.name(attacker))
    play.tell(text, *working, about=target, shot=shot(play, attacker, target, hit=False))
    blocked(play, target)


def shot(play: Play, attacker: str, target: str, hit: bool) -> Shot:
    return Shot(field.body_of(play.scene, attacker), target, hit)


def hit(play: Play, attacker: str, text: Text, working: Working, target: str, blow: Blow) -> bool:
    """Tells `text` with the whole working, and whatever follows. False if it was evaded."""
    evaded, evading = evasion(play, target)
    if evaded:
        evades(play, attacker, target, working + evading)
    else:
        told, struck = len(play.events), shot(play, attacker, target, hit=True)
        land(play, text, working + evading, target, blow)
        play.events[told] = replace(play.events[told], shot=struck)
    return not evaded


def blocked(play: Play, target: str) -> None:
    if field.side_of(play.scene, target) == play.fight().defender:
        devastation.defended(play)


def land(play: Play, text: Text, working: Working, target: str, blow: Blow) -> None:
    titan = field.is_titan(play.scene, target)
    if titan and not (blow.titan or blow.hurts_titans):
        play.tell(SHRUGGED(attack=text), *working, Note(TOO_SMALL()), about=target)
        return
    if blow.titan and not titan:
        damage = max(blow.damage, field.vitality(play.scene, target))
        working += (Note(CRUSHED()),)
    else:
        damage, rolled = armour(play, target, blow.damage)
        working += (Note(DAMAGE(damage=blow.damage)), *rolled)
    if damage:
        harm(play, text, working, target, damage)
    else:
        # An enemy's armour is one of its figures.
        text = text if play.audience(target) else SHRUGGED(attack=text)
        play.tell(text, *working, about=target)
        blocked(play, target)


def is_down(play: Play, body: str) -> bool:
    if field.kind(play.scene, body) == SHIP:
        return bool(play.hull(body).fate)
    return not field.vitality(play.scene, body)


def harm(play: Play, text: Text, working: Working, target: str, damage: int) -> None:
    was_down = is_down(play, target)
    if person := play.scene.people.get(target):
        play.sheet(target, scarred=True)
        play.tell(text, *working, health.heal(play, target, -damage), about=target)
        health.after_harm(play, person)
    elif field.union_of(play.scene, target):
        unions.harm(play, text, working, target, damage)
    else:
        harm_machine(play, text, working, target, damage)
    if is_down(play, target) and not was_down and not play.scene.actor(target).hidden:
        devastation.shift(
            play, -1 if field.side_of(play.scene, target) == play.fight().defender else 1
        )


def by_ruling(play: Play, body: str, amount: int, text: Text, working: Working) -> None:
    if field.present(play.scene, struck := field.body_of(play.scene, body)):
        harm(play, text, working, struck, amount)
    else:
        play.tell(SHRUGGED(attack=text), *working)


def mend(play: Play, body: str, amount: int, text: Text, working: Working) -> None:
    person, machine = play.scene.people.get(body), play.scene.ships.get(body)
    if (person and person.dead) or (machine and machine.hull.fate == "destroyed"):
        play.tell(SHRUGGED(attack=text), *working)
    elif not machine:
        play.tell(text, *working, health.heal(play, body, amount))
    elif union := field.union_of(play.scene, body):
        unions.store(play, replace(union, structure=min(union.full[0], union.structure + amount)))
        play.tell(text, *working)
    else:
        structure = min(machines.full(machine)[0], machine.hull.structure + amount)
        notes = machines.change(play, body, structure=structure, fate="", saves=0, failures=0)
        play.tell(text, *working, *notes)


def harm_machine(play: Play, text: Text, working: Working, uid: str, damage: int) -> None:
    machine = play.scene.ships[uid]
    agony, before = field.in_agony(play.scene, machine), machine.hull
    after = play.hull(uid, structure=max(0, before.structure - damage), scarred=True)
    play.tell(text, *working, *machines.changes(play, uid, before, after), about=uid)
    if after.structure:
        return
    if agony:
        fail_in_agony(play, uid, damage)
    elif field.in_agony(play.scene, play.scene.ships[uid]):
        play.hull(uid, saves=0, failures=0)
        play.stance(uid, agony="")
        play.tell(AGONY(machine=machine.named))
    elif machine.blueprint.kind == SHIP and before.structure:
        lose_a_system(play, uid)
    else:
        play.hull(uid, fate="out")
        play.tell(WRECKED(machine=machine.named))


def fail_in_agony(play: Play, uid: str, count: int) -> None:
    failures = play.hull(uid, failures=min(3, play.hull(uid).failures + count)).failures
    note = Note(AGONY_FAILURES(failures=failures))
    if failures == 3:
        play.hull(uid, fate="destroyed")
    play.tell((DESTROYED if failures == 3 else AGONY)(machine=play.name(uid)), note)


def lose_a_system(play: Play, uid: str) -> None:
    if among := list(machines.working(play.hull(uid))):
        roll = replace(play.one_die(len(among)), audience=play.audience(uid))
        stop_system(play, uid, among[roll.total - 1], roll)


def stop_system(play: Play, uid: str, key: str, *working: Roll) -> None:
    hull = play.hull(uid, disabled=(*play.hull(uid).disabled, key))
    note = Note(SYSTEM_OFF(system=hull.systems[key].term), system_audience(play, uid, key))
    play.tell(LOSES_SYSTEM(machine=play.name(uid)), *working, note)


def system_audience(play: Play, uid: str, key: str) -> str:
    return EVERYONE if field.is_known(play.scene, uid, key) else play.audience(uid)
