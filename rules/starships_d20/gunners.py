"""Opening fire and suppressing."""

from rules.dice import Dice, parse_amount
from rules.events import Event, Note, Roll
from rules.moves import Choice, Inputs
from rules.scene import ENEMY
from rules.starships_d20 import checks
from rules.starships_d20.actions import Action, Seat, choice
from rules.starships_d20.blueprint import GUNNER, PILOT, Weapon, guns, role
from rules.starships_d20.damage import damage_roll, take_hit
from rules.starships_d20.state import FLEEING, GUNNERS, Result, Ship, fleet, with_bearing
from rules.text import Term, Text, _, phrase
from rules.viewer import Viewer

HITS = phrase("d20.fire.hits", "{actor} hits {target}")
MISSES = phrase("d20.fire.misses", "{actor} fires at {target} and misses")
DOUBLED = phrase("d20.fire.doubled", "a critical doubles it to {damage}")
DESTROYED = phrase("d20.destroyed", "{ship} is destroyed")
SUPPRESSES = phrase("d20.suppress.succeeds", "{actor} pins {target} down")
NOT_SUPPRESSED = phrase("d20.suppress.fails", "{actor} fails to pin {target} down")
SUPPRESS_EFFECT = phrase("d20.suppress.effect", "gives the pilot +2 to evade it")


def guns_at(seat: Seat) -> dict[str, Weapon]:
    """A gunner has a turret. A pilot has a cannon and, on a small ship with no gunner, a turret."""
    mounted = guns(seat.ship.blueprint)
    if role(seat.person.post) != PILOT:
        return {key: gun for key, gun in mounted.items() if key == seat.person.post}
    alone = seat.ship.blueprint.size <= 2 and not checks.holder(seat.battle, seat.ship, GUNNER)
    return {key: gun for key, gun in mounted.items() if gun.post == PILOT or alone}


def loaded(seat: Seat) -> dict[str, Weapon]:
    """One of each kind that has not fired this round."""
    first: dict[Weapon, str] = {}
    for key, gun in guns_at(seat).items():
        if key not in seat.bearing.fired:
            first.setdefault(gun, key)
    return {key: gun for gun, key in first.items()}


class GunAction(Action):
    phase = GUNNERS

    def targets(self, seat: Seat) -> list[Ship]:
        return [enemy for enemy in fleet(seat.battle, ENEMY) if not enemy.hidden]

    def barred(self, seat: Seat) -> Text | None:
        if seat.bearing.stance == FLEEING:
            return _("The ship is fleeing, so its guns are silent")
        if not loaded(seat):
            return _("This gun has fired this round")
        return None if self.targets(seat) else _("No target is left for it")


class OpenFire(GunAction):
    key = "fire"
    label = _("Open fire")
    verb = _("Fire")

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        ready = loaded(seat)
        return [
            choice(
                checks.fire(seat.battle, seat.ship, seat.person, enemy),
                viewer,
                self.harm(seat, gun, enemy, viewer),
                {"target": enemy.id, "gun": key},
                enemy.named
                if len(ready) == 1
                else _("{target}, with {gun}", target=enemy.named, gun=Term(gun.name)),
            )
            for enemy in self.targets(seat)
            for key, gun in ready.items()
        ]

    def harm(self, seat: Seat, gun: Weapon, enemy: Ship, viewer: Viewer) -> Text:
        most = parse_amount(gun.damage).highest() * (
            2 if seat.battle.options.critical == "double" else 1
        )
        if viewer.is_in(enemy.id) and most <= enemy.blueprint.armour:
            return _("{damage} damage cannot pierce its armour", damage=gun.damage)
        return _("{damage} damage", damage=gun.damage)

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        enemy, gun = seat.battle.ships[inputs["target"]], guns_at(seat)[inputs["gun"]]
        roll, basis = checks.fire(seat.battle, seat.ship, seat.person, enemy).roll(dice)
        fired = (*seat.bearing.fired, inputs["gun"])
        battle = with_bearing(seat.battle, seat.ship, fired=fired, target=enemy.id)
        if not roll.success:
            return battle, [
                Event(MISSES(actor=seat.person.named, target=enemy.named), (roll, basis))
            ]

        harm = damage_roll(gun, dice, seat.person.id)
        working: list[Roll | Note] = [roll, basis, harm]
        damage = harm.total
        if roll.critical and battle.options.critical == "double":
            damage *= 2
            working.append(Note(DOUBLED(damage=damage)))
        hull, notes = take_hit(enemy, enemy.hull, damage, battle.options)
        events = [Event(HITS(actor=seat.person.named, target=enemy.named), (*working, *notes))]
        if not hull.structure:
            events.append(Event(DESTROYED(ship=enemy.named)))
        return battle.with_hull(enemy.id, hull), events


class Suppress(GunAction):
    key = "suppress"
    label = _("Suppress")
    verb = _("Suppress")

    def targets(self, seat: Seat) -> list[Ship]:
        return [each for each in super().targets(seat) if each.id not in seat.bearing.suppressed]

    def barred(self, seat: Seat) -> Text | None:
        if seat.ship.blueprint.size > 3:
            return _("It helps the pilot evade, and this ship is too large to evade")
        return super().barred(seat)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        check = checks.suppress(seat.battle, seat.ship, seat.person)
        return [
            choice(check, viewer, SUPPRESS_EFFECT(), {"target": enemy.id}, enemy.named)
            for enemy in self.targets(seat)
        ]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        enemy = seat.battle.ships[inputs["target"]]
        roll, basis = checks.suppress(seat.battle, seat.ship, seat.person).roll(dice)
        battle = with_bearing(
            seat.battle,
            seat.ship,
            suppressed={**seat.bearing.suppressed, enemy.id: bool(roll.success)},
            fired=(*seat.bearing.fired, next(iter(loaded(seat)))),
            target=enemy.id,
        )
        names = {"actor": seat.person.named, "target": enemy.named}
        if not roll.success:
            return battle, [Event(NOT_SUPPRESSED(**names), (roll, basis))]
        return battle, [Event(SUPPRESSES(**names), (roll, basis, Note(SUPPRESS_EFFECT())))]
