"""The matrix operator's actions, and the opening scan."""

from rules.dice import Dice, Odds
from rules.events import Event, Note
from rules.moves import Choice, Inputs
from rules.starships_d20 import checks, fuel
from rules.starships_d20.actions import ADRIFT, Action, Seat, choice
from rules.starships_d20.blueprint import MATRIX, PILOT, guns
from rules.starships_d20.state import (
    DEFENSIVE,
    EMPTY,
    OFFENSIVE,
    OPERATORS,
    Battle,
    Result,
    Ship,
    with_bearing,
    with_hull,
)
from rules.text import Text, _, phrase
from rules.viewer import Viewer

SCAN_CLEAR = phrase("d20.scan.succeeds", "{ship} scans the field in time")
SCAN_LATE = phrase("d20.scan.fails", "{ship} is caught off guard")
SURPRISED = phrase("d20.scan.effect", "no actions and no evading this round")
RAISES = phrase("d20.shields.raised", "{actor} raises shields")
LOCKS = phrase("d20.lock.succeeds", "{actor} locks on")
NO_LOCK = phrase("d20.lock.fails", "{actor} fails to lock on")
LOCK_EFFECT = phrase("d20.lock.effect", "+2 to gunnery this round")


def scan(battle: Battle, ship: Ship, dice: Dice) -> Result:
    reader = checks.holder(battle, ship, MATRIX) or checks.holder(battle, ship, PILOT)
    roll, basis = checks.plain(battle, ship, reader, MATRIX).roll(dice)
    if roll.success:
        return with_bearing(battle, ship), [Event(SCAN_CLEAR(ship=ship.named), (roll, basis))]
    battle = with_bearing(battle, ship, surprised_in=battle.fight.round)
    return battle, [Event(SCAN_LATE(ship=ship.named), (roll, basis, Note(SURPRISED())))]


class RaiseShields(Action):
    key = "raise-shields"
    phase = OPERATORS
    label = _("Raise shields")
    verb = _("Raise")

    def barred(self, seat: Seat) -> Text | None:
        if seat.ship.hull.shields_up:
            return _("They are already up")
        if not seat.ship.blueprint.shields:
            return _("This ship has no shields")
        return ADRIFT if seat.ship.hull.fuel == EMPTY else None

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        hull = seat.ship.hull
        effect = _("They absorb {shields} damage", shields=hull.shields)
        return [Choice(odds=Odds(1.0), detail=(effect, fuel.risk(hull.fuel)))]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        left, working = fuel.fuel_check(seat.ship.hull.fuel, dice, seat.person.id)
        battle = with_hull(seat.battle, seat.ship, shields_up=True, fuel=left)
        return battle, [Event(RAISES(actor=seat.person.named), working)]


class LockOn(Action):
    key = "lock-on"
    phase = OPERATORS
    label = _("Lock on")
    verb = _("Lock on")

    def barred(self, seat: Seat) -> Text | None:
        if not guns(seat.ship.blueprint):
            return _("This ship has no guns to aim")
        if seat.ship.blueprint.ability == "aiming-aid":
            return _("The aiming aid is always locked on")
        if seat.bearing.stance not in (DEFENSIVE, OFFENSIVE):
            return _("Needs a successful offensive or defensive manoeuvre this round")
        return _("Already locked on") if seat.bearing.locked else None

    def check(self, seat: Seat) -> checks.CrewCheck:
        return checks.plain(seat.battle, seat.ship, seat.person, MATRIX)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [choice(self.check(seat), viewer, LOCK_EFFECT())]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        roll, basis = self.check(seat).roll(dice)
        if not roll.success:
            return seat.battle, [Event(NO_LOCK(actor=seat.person.named), (roll, basis))]
        event = Event(LOCKS(actor=seat.person.named), (roll, basis, Note(LOCK_EFFECT())))
        return with_bearing(seat.battle, seat.ship, locked=True), [event]
