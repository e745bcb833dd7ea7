"""Suppressing fire: a shot at each enemy who takes the kind of action that was watched for."""

from functools import partial

from rules.core.events import Note
from rules.core.text import _, phrase
from rules.games.tiny_d6.fight import attacks, field
from rules.games.tiny_d6.fight.offer import Offer, offer, way
from rules.games.tiny_d6.fight.weapons import Weapon, attack_test, weapons, wield
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import DISADVANTAGE
from rules.games.tiny_d6.state import Table
from rules.games.tiny_d6.things import GUNS

SUPPRESSES = phrase("tiny.suppresses", "{who} lays down suppressing fire")
SNAP_SHOT = phrase("tiny.snap_shot", "suppressing fire")
WATCHES = {
    "move": phrase("tiny.watches.move", "if they move"),
    "attack": phrase("tiny.watches.attack", "if they attack"),
    "reload": phrase("tiny.watches.reload", "if they reload"),
    "aid": phrase("tiny.watches.aid", "if they give aid"),
}
# The kind of each move. Movement is not here, since it draws fire step by step.
KINDS = {
    **dict.fromkeys(("attack", "aim", "ram", "ravage"), "attack"),
    **dict.fromkeys(("help", "use", "treat"), "aid"),
    "reload": "reload",
}


def suppress(play: Play, actor: str, weapon: Weapon, watching: str) -> None:
    wield(play, actor, weapon)
    play.stance(actor, suppressing=weapon.key, watching=watching)
    play.tell(SUPPRESSES(who=play.name(actor)), Note(WATCHES[watching]()))


def offers(table: Table, actor: str) -> list[Offer]:
    if field.stance(table, actor).suppressing:
        return []
    detail = _("Until your next turn, a shot at disadvantage at each enemy who does that")
    ways = [
        way(
            partial(suppress, actor=actor, weapon=gun, watching=kind),
            detail,
            label=_("{weapon}, {when}", weapon=gun.name, when=when()),
            weapon=gun.key,
            watching=kind,
        )
        for gun in weapons(table, actor)
        if gun.group in GUNS and not gun.barred
        for kind, when in WATCHES.items()
    ]
    return offer("suppress", _("Suppress"), ways, minor=True)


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
            attacks.strike(play, actor, weapon, enemy, snap)
