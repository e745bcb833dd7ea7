"""Attacks, aimed shots and suppressing fire."""

from collections.abc import Iterator

from rules.core.events import Note
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Control, Offer
from rules.engine.fields import Values
from rules.games.tiny_d6.mechanics import damage, field, health, shots
from rules.games.tiny_d6.mechanics.damage import Blow
from rules.games.tiny_d6.mechanics.rolls import DISADVANTAGE, Test
from rules.games.tiny_d6.mechanics.seats import Seat
from rules.games.tiny_d6.mechanics.weapons import Weapon, attack_test, can_hurt, weapons, wield
from rules.games.tiny_d6.state import Play, Scene, action
from rules.games.tiny_d6.state.things import GUNS, SHIP

AIMED = phrase("tiny.aimed", "aimed at a system")
SUPPRESSES = phrase("tiny.suppresses", "{who} lays down suppressing fire")
WATCHES = {
    "move": phrase("tiny.watches.move", "if they move"),
    "attack": phrase("tiny.watches.attack", "if they attack"),
    "reload": phrase("tiny.watches.reload", "if they reload"),
    "aid": phrase("tiny.watches.aid", "if they give aid"),
}


def forecast(scene: Scene, blow: Blow, target: str) -> tuple[Text, ...]:
    person = scene.people.get(target)
    effect = damage.DAMAGE(damage=blow.damage)
    if not can_hurt(scene, blow, target):
        effect = damage.TOO_SMALL()
    elif person and health.dying(person):
        effect = _("a finishing blow: it kills")
    elif blow.titan and not field.is_titan(scene, target):
        effect = damage.CRUSHED()
    return (effect, _("it may still evade")) if field.stance(scene, target).evading else (effect,)


def aimed(test: Test) -> Test:
    return test.plus(DISADVANTAGE, AIMED(), plain=True)


def lines_of_fire(scene: Scene, seat: Seat, arms: list[Weapon]) -> list[tuple[str, Weapon, Test]]:
    return [
        (target, weapon, test)
        for target in field.targets(scene, seat.body)
        for weapon in arms
        if (test := attack_test(scene, seat.id, weapon, target))
    ]


def attack_offers(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Offer]:
    """The most promising first, and a finishing blow or a useless one last."""

    def promise(shot: tuple[str, Weapon, Test]) -> float:
        target, weapon, test = shot
        person = scene.people.get(target)
        wanted = can_hurt(scene, weapon.blow, target) and not (person and health.dying(person))
        return test.odds().chance * weapon.blow.damage * wanted

    arms, choices, targets = list(weapons(scene, seat.id)), [], {}
    for target, weapon, test in sorted(lines_of_fire(scene, seat, arms), key=promise, reverse=True):
        targets[target] = scene.actor(target).named
        label = _("{target}, with {weapon}", target=targets[target], weapon=weapon.name)
        detail = forecast(scene, weapon.blow, target)
        if weapon.energy:
            detail += (_("costs {energy} energy", energy=weapon.energy),)
        choices.append(test.choice(label, *detail, target=target, weapon=weapon.key))
    used = {each.inputs["weapon"] for each in choices}
    names = tuple((each.key, each.name) for each in arms if each.key in used)
    controls = (
        Control("target", _("Target"), tuple(targets.items())),
        Control("weapon", _("Weapon"), names),
    )
    reason = next((each.barred for each in arms if each.barred), _("Nothing is within reach"))
    barred = None if choices else reason if arms else _("It has no weapon")
    yield attack.offer(choices, barred, controls=controls)


@action("attack", _("Attack"), draws="attack", offers=attack_offers)
def attack(play: Play, seat: Seat, target: str, weapon: str, aim: str = "") -> None:
    chosen = weapon_of(play.scene, seat, weapon)
    test = attack_test(play.scene, seat.id, chosen, target)
    assert test
    shots.strike(play, seat.id, chosen, target, aimed(test) if aim else test, aim)


def weapon_of(scene: Scene, seat: Seat, key: str) -> Weapon:
    return next(each for each in weapons(scene, seat.id, key) if each.key == key)


def aims(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    for target, weapon, test in lines_of_fire(scene, seat, list(weapons(scene, seat.id))):
        if field.kind(scene, target) == SHIP and can_hurt(scene, weapon.blow, target):
            names: Values = {"ship": scene.ships[target].named, "weapon": weapon.name}
            for aim, label in (
                ("weapons", _("a weapon of {ship}, with {weapon}", **names)),
                ("support", _("another system of {ship}, with {weapon}", **names)),
            ):
                yield aimed(test).choice(label, target=target, weapon=weapon.key, aim=aim)


STOPS = _("it stops a system instead of doing damage")
aimed_shot = action("aim", _("Aimed shot"), minor=True, draws="attack", detail=STOPS, choices=aims)(
    attack.resolve
)


def watches(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    detail = (_("Until your next turn, a shot at disadvantage at each enemy who does that"),)
    for gun in () if field.stance(scene, seat.id).suppressing else weapons(scene, seat.id):
        if gun.group in GUNS and not gun.barred:
            for kind, when in WATCHES.items():
                label = _("{weapon}, {when}", weapon=gun.name, when=when())
                yield Choice({"weapon": gun.key, "watching": kind}, label, detail=detail)


@action("suppress", _("Suppress"), minor=True, choices=watches)
def suppress(play: Play, seat: Seat, weapon: str, watching: str) -> None:
    wield(play, seat.id, weapon_of(play.scene, seat, weapon))
    play.stance(seat.id, suppressing=weapon, watching=watching)
    play.tell(SUPPRESSES(who=seat.named), Note(WATCHES[watching]()))
