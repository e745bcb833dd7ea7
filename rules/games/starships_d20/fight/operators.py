"""The matrix operator's actions, and the opening scan."""

from rules.core.events import Event, Note, Roll
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.games.starships_d20 import fuel
from rules.games.starships_d20.armament import NO_WEAPONS
from rules.games.starships_d20.blueprint import AIMING_AID, MATRIX, guns
from rules.games.starships_d20.fields import OFFLINE
from rules.games.starships_d20.fight import checks
from rules.games.starships_d20.fight.actions import Action, Seat, choice
from rules.games.starships_d20.state import (
    DEFENSIVE,
    EMPTY,
    OFFENSIVE,
    OPERATORS,
    SYSTEMS,
    Battle,
    Result,
    Ship,
    with_bearing,
    with_hull,
)
from rules.legacy.moves import Choice, Inputs

SCAN_CLEAR = phrase("d20.scan.succeeds", "{ship} scans the field in time")
SCAN_LATE = phrase("d20.scan.fails", "{ship} is caught off guard")
SURPRISED = phrase("d20.scan.effect", "no actions and no evading this round")
RAISES = phrase("d20.shields.raised", "{actor} raises shields")
LOCKS = phrase("d20.lock.succeeds", "{actor} locks on")
NO_LOCK = phrase("d20.lock.fails", "{actor} fails to lock on")
LOCK_EFFECT = phrase("d20.lock.effect", "+2 to gunnery this round")


def scan(battle: Battle, ship: Ship, dice: Dice) -> Result:
    working: tuple[Roll | Note, ...] = (Note(OFFLINE[SYSTEMS]),)
    if ship.hull.offline != SYSTEMS:
        check = checks.at_work(battle, ship, checks.operator(battle, ship), MATRIX)
        roll, _basis = working = check.roll(dice)
        if roll.success:
            return with_bearing(battle, ship), [Event(SCAN_CLEAR(ship=ship.named), working)]
    battle = with_bearing(battle, ship, surprised_in=battle.fight.round)
    return battle, [Event(SCAN_LATE(ship=ship.named), (*working, Note(SURPRISED())))]


class MatrixAction(Action):
    phases = (OPERATORS,)

    def applies(self, seat: Seat) -> bool:
        """A portal takes its operator's second round too."""
        portal = seat.bearing.portal
        return not (portal and portal.operator == seat.person.id and not portal.ready)


class RaiseShields(MatrixAction):
    key = "raise-shields"
    label = _("Raise shields")
    verb = _("Raise")

    def barred(self, seat: Seat) -> Text | None:
        if seat.ship.hull.shields_up:
            return _("They are already up")
        if not seat.ship.blueprint.shields:
            return _("This ship has no shields")
        return fuel.ADRIFT if seat.ship.hull.fuel == EMPTY else None

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        hull = seat.ship.hull
        effect = _("They absorb {shields} damage", shields=hull.shields)
        return [Choice(odds=Odds(1.0), detail=(effect, fuel.risk(hull.fuel)))]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        left, working = fuel.fuel_check(seat.ship.hull.fuel, dice, seat.person.id)
        battle = with_hull(seat.battle, seat.ship, shields_up=True, fuel=left)
        return battle, [Event(RAISES(actor=seat.person.named), working)]


class LockOn(MatrixAction):
    key = "lock-on"
    label = _("Lock on")
    verb = _("Lock on")

    def barred(self, seat: Seat) -> Text | None:
        if not guns(seat.ship.blueprint):
            return _("This ship has no guns to aim")
        if seat.ship.hull.offline:
            return NO_WEAPONS
        if seat.ship.blueprint.ability == AIMING_AID:
            return _("The aiming aid is always locked on")
        if seat.bearing.stance not in (DEFENSIVE, OFFENSIVE):
            return _("Needs a successful offensive or defensive manoeuvre this round")
        return _("Already locked on") if seat.bearing.locked else None

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [choice(seat.check(MATRIX), viewer, LOCK_EFFECT())]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        roll, basis = seat.check(MATRIX).roll(dice)
        if not roll.success:
            return seat.battle, [Event(NO_LOCK(actor=seat.person.named), (roll, basis))]
        event = Event(LOCKS(actor=seat.person.named), (roll, basis, Note(LOCK_EFFECT())))
        return with_bearing(seat.battle, seat.ship, locked=True), [event]
