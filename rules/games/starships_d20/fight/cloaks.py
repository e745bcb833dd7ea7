"""The two cloaks in a fight, and the scan that sees through them."""

from rules.core.events import GM, Event, Note, Roll
from rules.core.text import Name, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20 import fuel, stealth
from rules.games.starships_d20.blueprint import CLOAK, FUEL_CLOAK, MATRIX, TERRITORIAL_SCAN
from rules.games.starships_d20.fight import sight
from rules.games.starships_d20.fight.actions import Action, Seat, choice
from rules.games.starships_d20.fight.operators import MatrixAction
from rules.games.starships_d20.state import (
    PILOTS,
    SYSTEMS,
    Battle,
    Result,
    Ship,
    bearing,
    fighting,
    with_bearing,
)
from rules.games.starships_d20.ultraspace import NO_MATRIX
from rules.legacy.moves import Choice, Inputs

UNCLOAK = "uncloak"
FOUND = phrase("d20.sweep.finds", "The scan finds {ship}")
WOULD_FIND = phrase(
    "d20.sweep.secret", "The scan finds {ship}, unless it is no device that hides her"
)
SWEEP_EFFECT = _("finds any ship that is cloaked or immune to radar")


def cloaking(ship: Ship) -> Choice:
    if ship.blueprint.ability == CLOAK:
        return Choice(detail=(_("Cannot be targeted for 1d6 rounds, this one included"),))
    return Choice(
        detail=(_("Cannot be targeted, for a fuel check each round"), fuel.risk(ship.hull.fuel))
    )


def cloak(battle: Battle, ship: Ship, dice: Dice, by: str) -> Result:
    hull, rounds, event = stealth.vanish(ship, dice, by)
    until = battle.fight.round + rounds - 1 if rounds else 0
    battle = with_bearing(battle, ship, cloaked_until=until, revealed=False)
    return battle.with_hull(ship.id, hull), [event]


def uncloak(battle: Battle, ship: Ship) -> Result:
    hull, event = stealth.reappear(ship)
    return battle.with_hull(ship.id, hull), [event]


def sweep(battle: Battle, ship: Ship, actor: Name, working: tuple[Roll | Note, ...] = ()) -> Result:
    """Only the GM can show a secret ship, so only the GM is told of one."""
    events = [Event(stealth.SWEEPS(actor=actor), working)]
    known = sight.foes(battle, ship)
    for other in sight.hiding(battle, ship):
        battle = with_bearing(battle, other, revealed=True)
        events.append(Event(FOUND(ship=other.named)))
    for other in battle.ships.values():
        if sight.opposed(battle, ship, other) and fighting(battle, other) and other not in known:
            events.append(Event(WOULD_FIND(ship=other.named), audience=GM))
    return battle, events


def close_round(battle: Battle, ship: Ship, dice: Dice) -> Result:
    if ship.hull.cloaked:
        hull, events = stealth.feed_cloak(ship, dice)
        return battle.with_hull(ship.id, hull), events
    if bearing(battle, ship).cloaked_until == battle.fight.round:
        return uncloak(battle, ship)
    return battle, []


class TimedCloak(Action):
    key = CLOAK
    phases: tuple[str, ...] = (PILOTS,)
    label = verb = stealth.CLOAK_LABEL

    def applies(self, seat: Seat) -> bool:
        return seat.ship.blueprint.ability == self.key and super().applies(seat)

    def barred(self, seat: Seat) -> Text | None:
        return stealth.cloak_barred(seat.ship)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [cloaking(seat.ship)]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        return cloak(seat.battle, seat.ship, dice, seat.person.id)


class FuelCloak(TimedCloak, MatrixAction):
    key = FUEL_CLOAK
    phases = MatrixAction.phases

    def applies(self, seat: Seat) -> bool:
        return super().applies(seat) and not sight.concealed(seat.battle, seat.ship)


class Uncloak(MatrixAction):
    key = UNCLOAK
    label = stealth.UNCLOAK_LABEL
    verb = _("Uncloak")
    drastic = True

    def applies(self, seat: Seat) -> bool:
        return seat.ship.hull.cloaked and super().applies(seat)

    def barred(self, seat: Seat) -> Text | None:
        return None

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [Choice(detail=(_("It stops burning fuel"),))]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        return uncloak(seat.battle, seat.ship)


class Sweep(MatrixAction):
    key = TERRITORIAL_SCAN
    label = stealth.SWEEP_LABEL
    verb = _("Scan")

    def applies(self, seat: Seat) -> bool:
        return seat.ship.blueprint.ability == self.key and super().applies(seat)

    def barred(self, seat: Seat) -> Text | None:
        return NO_MATRIX if seat.ship.hull.offline == SYSTEMS else None

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [choice(seat.check(MATRIX), viewer, SWEEP_EFFECT)]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        roll, basis = seat.check(MATRIX).roll(dice)
        if not roll.success:
            return seat.battle, [Event(stealth.NO_SWEEP(actor=seat.person.named), (roll, basis))]
        return sweep(seat.battle, seat.ship, seat.person.named, (roll, basis))
