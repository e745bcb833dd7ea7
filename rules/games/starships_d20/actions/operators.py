"""The matrix operator's actions, and the opening scan."""

from typing import Any

from rules.core.events import Note
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Choice
from rules.games.starships_d20.actions.parts import Declare, Test, one_check
from rules.games.starships_d20.mechanics import checks, fuel
from rules.games.starships_d20.mechanics.armament import NO_WEAPONS
from rules.games.starships_d20.mechanics.blueprint import guns
from rules.games.starships_d20.mechanics.seats import Seat
from rules.games.starships_d20.state import OFFLINE, SYSTEMS, Play, Scene, Ship, Working, action
from rules.games.starships_d20.state.design import AIMING_AID, MATRIX
from rules.games.starships_d20.state.fight import DEFENSIVE, OFFENSIVE, OPERATORS

SCAN_CLEAR = phrase("d20.scan.succeeds", "{ship} scans the field in time")
SCAN_LATE = phrase("d20.scan.fails", "{ship} is caught off guard")
SURPRISED = phrase("d20.scan.effect", "no actions and no evading this round")
RAISES = phrase("d20.shields.raised", "{actor} raises shields")
LOCKS = phrase("d20.lock.succeeds", "{actor} locks on")
NO_LOCK = phrase("d20.lock.fails", "{actor} fails to lock on")
LOCK_EFFECT = phrase("d20.lock.effect", "+2 to gunnery this round")


def scan(play: Play, ship: Ship) -> None:
    working: Working = (Note(OFFLINE[SYSTEMS]),)
    if ship.hull.offline != SYSTEMS:
        check = checks.at_work(play.scene, ship, checks.operator(play.scene, ship), MATRIX)
        roll = check.roll(play)
        working = roll, *check.notes
        if roll.success:
            play.bearing(ship)
            return play.tell(SCAN_CLEAR(ship=ship.named), *working)
    play.bearing(ship, surprised_in=play.scene.fight.round)
    return play.tell(SCAN_LATE(ship=ship.named), *working, Note(SURPRISED()))


def operating(key: str, label: Text, applies: Test | None = None, **terms: Any) -> Declare:
    """A move at the matrix. A portal takes its operator's second round too."""

    def at_liberty(scene: Scene, seat: Seat) -> object:
        portal = seat.bearing.portal
        if portal and portal.operator == seat.person.id and not portal.ready:
            return False
        return not applies or applies(scene, seat)

    return action(key, label, phases=(OPERATORS,), applies=at_liberty, **terms)


def cannot_raise(scene: Scene, seat: Seat) -> Text | None:
    if seat.ship.hull.shields_up:
        return _("They are already up")
    return fuel.adrift(seat.ship) if seat.ship.blueprint.shields else _("This ship has no shields")


def raising(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    effect = _("They absorb {shields} damage", shields=seat.ship.hull.shields)
    return [Choice(odds=Odds(1.0), detail=(effect, fuel.risk(seat.ship.hull.fuel)))]


@operating(
    "raise-shields", _("Raise shields"), verb=_("Raise"), barred=cannot_raise, choices=raising
)
def raise_shields(play: Play, seat: Seat) -> None:
    play.hull(seat.ship.id, shields_up=True)
    fuel.spend(play, seat.ship, seat.person.id, RAISES(actor=seat.person.named))


def cannot_lock(scene: Scene, seat: Seat) -> Text | None:
    if not guns(seat.ship.blueprint):
        return _("This ship has no guns to aim")
    if seat.ship.hull.offline:
        return NO_WEAPONS
    if seat.ship.blueprint.ability == AIMING_AID:
        return _("The aiming aid is always locked on")
    if seat.bearing.stance not in (DEFENSIVE, OFFENSIVE):
        return _("Needs a successful offensive or defensive manoeuvre this round")
    return _("Already locked on") if seat.bearing.locked else None


@operating("lock-on", _("Lock on"), barred=cannot_lock, choices=one_check(MATRIX, LOCK_EFFECT()))
def lock_on(play: Play, seat: Seat) -> None:
    actor, check = seat.person.named, seat.check(play.scene, MATRIX)
    if check.attempt(play, LOCKS(actor=actor), NO_LOCK(actor=actor), LOCK_EFFECT()):
        play.bearing(seat.ship, locked=True)
