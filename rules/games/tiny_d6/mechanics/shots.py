"""An attack once it is chosen, and the suppressing fire that an action draws."""

from msgspec.structs import replace

from rules.core.events import Note
from rules.core.text import Text, phrase
from rules.games.tiny_d6.mechanics import damage, field, gear, health, unions
from rules.games.tiny_d6.mechanics.rolls import DISADVANTAGE, Test
from rules.games.tiny_d6.mechanics.weapons import BARE, Weapon, attack_test, weapons, wield
from rules.games.tiny_d6.state import Play
from rules.games.tiny_d6.state.things import GUNS, SHIP

HITS = phrase("tiny.hits", "{who} hits {target} with {weapon}")
MISSES = phrase("tiny.misses", "{who} misses {target} with {weapon}")
JAMS = phrase("tiny.jams", "it must be reloaded")
SNAP_SHOT = phrase("tiny.snap_shot", "suppressing fire")


def take_on(play: Play, actor: str, target: str) -> None:
    """An attack gives them away, and ends any focus on something else."""
    body = field.body_of(play.scene, actor)
    if field.stance(play.scene, actor).focus:
        play.stance(actor, focus="")
    if (own := field.stance(play.scene, body)).concealed or own.target != target:
        play.stance(body, concealed=False, target=target)


def show(play: Play, actor: str, owner: str, weapon: Weapon) -> None:
    """The other side now knows how they attack, and can aim at a ship's weapon."""
    body, key = field.body_of(play.scene, actor), weapon.key[1:]
    if ((seen := play.stance(body)).attacks_as, seen.ranges) != (weapon.group, weapon.own_ranges):
        play.stance(body, attacks_as=weapon.group, ranges=weapon.own_ranges)
    if field.kind(play.scene, owner) == SHIP and key not in (shown := play.stance(owner).shown):
        play.stance(owner, shown=(*shown, key))


def strike(play: Play, actor: str, weapon: Weapon, target: str, test: Test, aim: str = "") -> None:
    machine = field.machine_of(play.scene, actor)
    owner = machine.id if machine else actor
    item = None if machine or weapon.key == BARE else play.sheet(actor).gear[weapon.key].item
    rolled = test.roll(play)
    working = rolled.working
    wield(play, actor, weapon)
    take_on(play, actor, target)
    # An unseen attacker's weapon would say too much.
    if not (unseen := play.scene.actor(actor).hidden):
        show(play, actor, owner, weapon)
    if machine and play.stance(machine.id).boost:
        play.stance(machine.id, boost=0)
    if machine and weapon.energy:
        working += unions.drain(play, machine.id, weapon.energy)
    if item:
        gear.put_to_use(play, actor, weapon.key)
        working += gear.spend_use(play, actor, weapon.key)
    if rolled.fumble and weapon.group in GUNS:
        play.stance(owner, jammed=(*play.stance(owner).jammed, weapon.key))
        working += (Note(JAMS()),)
    if unseen:
        working = tuple(replace(e, audience=actor) if isinstance(e, Note) else e for e in working)

    names = {
        "who": play.name(actor),
        "target": play.name(target),
        "weapon": "…" if unseen else weapon.name,
    }
    if not rolled.success:
        missed = damage.shot(play, actor, target, hit=False)
        play.tell(MISSES(**names), *working, about=target, shot=missed)
    elif aim:
        disable(play, actor, HITS(**names), working, target, aim)
    else:
        damage.hit(play, actor, HITS(**names), working, target, weapon.blow)
    if item and item.effect == "irradiates":
        health.expose(play, actor)


def disable(
    play: Play, actor: str, text: Text, working: damage.Working, target: str, aim: str
) -> None:
    evaded, evading = damage.evasion(play, target)
    if evaded:
        damage.evades(play, actor, target, working + evading)
    else:
        struck = damage.shot(play, actor, target, hit=True)
        play.tell(text, *working, *evading, about=target, shot=struck)
        damage.stop_system(play, target, aim)


def draw_fire(play: Play, enemy: str, kind: str) -> None:
    """Everyone who watches for that kind of action shoots at the one who has just taken it."""
    guns = {
        uid: own.suppressing
        for uid, own in play.fight().stances.items()
        if own.suppressing and own.watching == kind
    }
    for actor in [uid for uid in field.actors(play.scene) if uid in guns] if guns else ():
        key, body = guns[actor], field.body_of(play.scene, actor)
        if not field.vitality(play.scene, body) or not field.vitality(play.scene, enemy):
            continue
        weapon = next((each for each in weapons(play.scene, actor) if each.key == key), None)
        if (
            weapon
            and enemy in field.targets(play.scene, body)
            and (test := attack_test(play.scene, actor, weapon, enemy))
        ):
            snap = test.plus(DISADVANTAGE, SNAP_SHOT(), plain=True)
            strike(play, actor, weapon, enemy, snap)
