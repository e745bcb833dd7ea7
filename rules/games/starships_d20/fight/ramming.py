"""Ramming, and the chain explosions that the GM may start."""

from rules.core.events import Event, Note, Roll
from rules.core.text import Name, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20.blueprint import PILOT
from rules.games.starships_d20.damage import Salvo, damage_roll
from rules.games.starships_d20.fight import checks, sight
from rules.games.starships_d20.fight.actions import NO_TARGET, Action, Seat, choice, harm
from rules.games.starships_d20.fight.pilots import Flying
from rules.games.starships_d20.fight.shots import land
from rules.games.starships_d20.state import (
    GUNNERS,
    OPERATORS,
    OTHERS,
    PILOTS,
    Battle,
    Result,
    Ship,
    bearing,
    with_bearing,
)
from rules.games.starships_d20.values import CrewCheck
from rules.legacy.moves import Choice, Inputs

# By how many sizes the rammer is the larger.
DAMAGE = {
    -4: "1d3",
    -3: "1d4",
    -2: "1d6",
    -1: "1d8",
    0: "1d10",
    1: "2d6",
    2: "2d8",
    3: "2d10",
    4: "2d12",
}
RAM, STOP = "ram", "stop-explosion"
STOP_LABEL, STOP_VERB = _("Stop the chain explosion"), _("Contain")

RAMS = phrase("d20.ram", "{actor} rams {target}")
RECOIL = phrase("d20.ram.recoil", "{ship} takes {damage} from the impact")
QUARTER = phrase("d20.ram.quarter", "a quarter, rounded down")()
HALF = phrase("d20.ram.half", "half, rounded down")()
BURNS = phrase("d20.explosion.burns", "Explosions run through {ship}")
CONTAINS = phrase("d20.explosion.stopped", "{actor} stops the chain explosion")


def ram_damage(ship: Ship, target: Ship) -> str:
    return DAMAGE[ship.blueprint.size - target.blueprint.size]


def collide(
    battle: Battle,
    ship: Ship,
    target: Ship,
    actor: Name,
    working: tuple[Roll | Note, ...],
    clean: bool,
    dice: Dice,
) -> Result:
    struck, recoil = Salvo(target, battle.options), Salvo(ship, battle.options)
    dealt = struck.roll(ram_damage(ship, target), dice, actor.id)
    recoil.hit(share := dealt // (4 if clean else 2))
    battle, theirs = land(battle, struck, dice)
    battle, ours = land(battle, recoil, dice)
    rams, why = RAMS(actor=actor, target=target.named), Note(QUARTER if clean else HALF)
    # The players see their ship struck, even by one that is hidden from them.
    about = (target.id,) if ship.hidden else None
    return battle, [
        Event(rams, (*working, *struck.dice(), *struck.notes()), about=about),
        *theirs,
        Event(RECOIL(ship=ship.named, damage=share), (why, *recoil.notes())),
        *ours,
    ]


class Ram(Flying):
    key = RAM
    label = _("Ram")
    verb = _("Ram")
    drastic = True

    def barred(self, seat: Seat) -> Text | None:
        if reason := super().barred(seat):
            return reason
        if not seat.bearing.lined_up:
            return _("Needs a successful offensive manoeuvre in the round before")
        return None if sight.targets(seat.battle, seat.ship) else NO_TARGET

    def check(self, seat: Seat, target: Ship) -> CrewCheck:
        penalty = checks.superiority(seat.battle, seat.ship, target)
        return checks.at_work(seat.battle, seat.ship, seat.person, PILOT, penalty)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [
            choice(
                self.check(seat, target),
                viewer,
                harm(seat.battle, ram_damage(seat.ship, target), target, viewer),
                _("you take a quarter of it, or half on a failure"),
                inputs={"target": target.id},
                label=target.named,
            )
            for target in sight.targets(seat.battle, seat.ship)
        ]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        ship, target = seat.ship, seat.battle.ships[inputs["target"]]
        roll, basis = self.check(seat, target).roll(dice)
        battle = with_bearing(seat.battle, ship, manoeuvred=True, target=target.id)
        actor, clean = seat.person.named, bool(roll.success)
        return collide(battle, ship, target, actor, (roll, basis), clean, dice)


class StopExplosion(Action):
    key = STOP
    phases = (PILOTS, OPERATORS, GUNNERS, OTHERS)
    label = STOP_LABEL
    verb = STOP_VERB

    def applies(self, seat: Seat) -> bool:
        return bool(seat.bearing.burning)

    def barred(self, seat: Seat) -> Text | None:
        return None

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [containing(seat.battle, seat.ship)]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        return contain(seat.battle, seat.ship, seat.person.named)


def containing(battle: Battle, ship: Ship) -> Choice:
    damage = bearing(battle, ship).burning
    return Choice(detail=(_("Until then it costs {damage} structure a round", damage=damage),))


def contain(battle: Battle, ship: Ship, actor: Name) -> Result:
    return with_bearing(battle, ship, burning=""), [Event(CONTAINS(actor=actor))]


def close_round(battle: Battle, ship: Ship, dice: Dice) -> Result:
    """It is already inside, so neither armour nor shields help."""
    if not (damage := bearing(battle, ship).burning):
        return battle, []
    salvo, roll = Salvo(ship, battle.options), damage_roll(damage, dice, "")
    salvo.lose(0, max(0, roll.total))
    battle, following = land(battle, salvo, dice)
    return battle, [Event(BURNS(ship=ship.named), (roll, *salvo.notes())), *following]
