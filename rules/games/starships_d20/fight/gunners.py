"""Opening fire and suppressing."""

from functools import lru_cache

from rules.core.events import Event, Note, Roll
from rules.core.text import Param, Term, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20.armament import NO_WEAPONS
from rules.games.starships_d20.blueprint import GUNNER, PILOT, Blueprint, Weapon, guns, role
from rules.games.starships_d20.damage import Salvo
from rules.games.starships_d20.fight import checks, sight
from rules.games.starships_d20.fight.actions import NO_TARGET, Action, Seat, choice, harm
from rules.games.starships_d20.fight.shots import Shot, land, shot_at
from rules.games.starships_d20.state import (
    FLEEING,
    GUNNERS,
    Battle,
    Result,
    Ship,
    bearing,
    with_bearing,
)
from rules.legacy.moves import Choice, Inputs

HITS = phrase("d20.fire.hits", "{actor} hits {target}")
MISSES = phrase("d20.fire.misses", "{actor} fires at {target} and misses")
DOUBLED = phrase("d20.fire.doubled", "a critical doubles it to {damage}")
SUPPRESSES = phrase("d20.suppress.succeeds", "{actor} pins {target} down")
NOT_SUPPRESSED = phrase("d20.suppress.fails", "{actor} fails to pin {target} down")
SUPPRESS_EFFECT = phrase("d20.suppress.effect", "gives the pilot +2 to evade it")
GUNS_SILENT = _("The ship is fleeing, so its guns are silent")
FIRED = _("This gun has fired this round")
FIRST_TURRET = f"{GUNNER}-1"


@lru_cache(maxsize=1024)
def guns_of(blueprint: Blueprint, post: str, turrets: bool) -> dict[str, Weapon]:
    mounted = guns(blueprint)
    if role(post) != PILOT:
        return {post: mounted[post]} if post in mounted else {}
    return {key: gun for key, gun in mounted.items() if turrets or gun.post == PILOT}


def guns_at(seat: Seat) -> dict[str, Weapon]:
    """A gunner has a turret. A pilot has a cannon and, on a small ship with no gunner, a turret."""
    blueprint, post = seat.ship.blueprint, seat.person.post
    mounted = guns_of(blueprint, post, blueprint.size <= 2)
    if FIRST_TURRET in mounted and checks.holder(seat.battle, seat.ship, GUNNER):
        return guns_of(blueprint, post, False)
    return mounted


def loaded(seat: Seat) -> dict[str, Weapon]:
    """One of each kind that has not fired this round."""
    mounted, fired = guns_at(seat), seat.bearing.fired
    if len(mounted) == 1 and not fired:
        return mounted
    first: dict[Weapon, str] = {}
    for key, gun in mounted.items():
        if key not in fired:
            first.setdefault(gun, key)
    return {key: gun for gun, key in first.items()}


def aimed(target: Ship, weapon: Weapon, kinds: int) -> Param:
    if kinds == 1:
        return target.named
    return _("{target}, with {gun}", target=target.named, gun=Term(weapon.name))


def critical_factor(battle: Battle) -> int:
    return 2 if battle.options.critical == "double" else 1


def silenced(battle: Battle, ship: Ship) -> Text | None:
    if ship.hull.offline:
        return NO_WEAPONS
    return GUNS_SILENT if bearing(battle, ship).stance == FLEEING else None


def gun_barred(seat: Seat) -> Text | None:
    return silenced(seat.battle, seat.ship) or (None if loaded(seat) else FIRED)


def spend_a_gun(seat: Seat) -> tuple[str, ...]:
    return (*seat.bearing.fired, next(iter(loaded(seat))))


def attack(
    seat: Seat, battle: Battle, target: Ship, shot: Shot, damage: str, dice: Dice
) -> tuple[Battle, bool, tuple[Roll | Note, ...], list[Event]]:
    """A gun or a bomb: whether it hit, its working, and what follows."""
    hit, roll, working = shot.roll(dice)
    if seat.bearing.target != target.id:
        battle = with_bearing(battle, seat.ship, target=target.id)
    if not hit:
        return battle, False, tuple(working), []
    salvo, times = Salvo(target, battle.options), critical_factor(battle) if roll.critical else 1
    dealt = salvo.roll(damage, dice, seat.person.id, times)
    working += salvo.dice()
    if times > 1:
        working.append(Note(DOUBLED(damage=dealt)))
    battle, following = land(battle, salvo, dice)
    return battle, True, (*working, *salvo.notes()), following


class OpenFire(Action):
    key = "fire"
    phases = (GUNNERS,)
    label = _("Open fire")
    verb = _("Fire")

    def barred(self, seat: Seat) -> Text | None:
        return gun_barred(seat) or (None if sight.has_target(seat.battle, seat.ship) else NO_TARGET)

    def shot(self, seat: Seat, target: Ship) -> Shot:
        check = checks.fire(seat.battle, seat.ship, seat.person, target)
        return shot_at(seat.battle, seat.ship, target, check)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        ready = loaded(seat)
        return [
            choice(
                self.shot(seat, target),
                viewer,
                harm(seat.battle, gun.damage, target, viewer, critical_factor(seat.battle)),
                inputs={"target": target.id, "gun": key},
                label=aimed(target, gun, len(ready)),
            )
            for target in sight.targets(seat.battle, seat.ship)
            for key, gun in ready.items()
        ]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        target, gun = seat.battle.ships[inputs["target"]], guns(seat.ship.blueprint)[inputs["gun"]]
        battle = with_bearing(seat.battle, seat.ship, fired=(*seat.bearing.fired, inputs["gun"]))
        battle, hit, working, following = attack(
            seat, battle, target, self.shot(seat, target), gun.damage, dice
        )
        text = (HITS if hit else MISSES)(actor=seat.person.named, target=target.named)
        return battle, [Event(text, working), *following]


class Suppress(Action):
    key = "suppress"
    phases = (GUNNERS,)
    label = _("Suppress")
    verb = _("Suppress")

    def targets(self, seat: Seat) -> list[Ship]:
        seen = sight.targets(seat.battle, seat.ship)
        return [each for each in seen if each.id not in seat.bearing.suppressed]

    def barred(self, seat: Seat) -> Text | None:
        if seat.ship.blueprint.size > 3:
            return _("It helps the pilot evade, and this ship is too large to evade")
        return gun_barred(seat) or (None if self.targets(seat) else _("No target is left for it"))

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [
            choice(
                checks.suppress(seat.battle, seat.ship, seat.person, enemy),
                viewer,
                SUPPRESS_EFFECT(),
                inputs={"target": enemy.id},
                label=enemy.named,
            )
            for enemy in self.targets(seat)
        ]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        enemy = seat.battle.ships[inputs["target"]]
        roll, basis = checks.suppress(seat.battle, seat.ship, seat.person, enemy).roll(dice)
        battle = with_bearing(
            seat.battle,
            seat.ship,
            suppressed={**seat.bearing.suppressed, enemy.id: bool(roll.success)},
            fired=spend_a_gun(seat),
            target=enemy.id,
        )
        names = {"actor": seat.person.named, "target": enemy.named}
        if not roll.success:
            return battle, [Event(NOT_SUPPRESSED(**names), (roll, basis))]
        return battle, [Event(SUPPRESSES(**names), (roll, basis, Note(SUPPRESS_EFFECT())))]
