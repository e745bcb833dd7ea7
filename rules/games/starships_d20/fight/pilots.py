"""The three manoeuvres."""

from rules.core.events import Event, Note
from rules.core.text import Phrase, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20 import fuel
from rules.games.starships_d20.blueprint import PILOT
from rules.games.starships_d20.fight.actions import Action, Seat, choice
from rules.games.starships_d20.state import (
    DEFENSIVE,
    EMPTY,
    FLEEING,
    OFFENSIVE,
    PILOTS,
    Result,
    with_bearing,
)
from rules.legacy.moves import Choice, Inputs

MANOEUVRED = _("The ship has manoeuvred this round")


class Flying(Action):
    """A ship is flown one way a round, however many pilots she has."""

    phases = (PILOTS,)

    def applies(self, seat: Seat) -> bool:
        return not seat.battle.fight.chase

    def barred(self, seat: Seat) -> Text | None:
        if seat.ship.hull.fuel == EMPTY:
            return fuel.ADRIFT
        return MANOEUVRED if seat.bearing.manoeuvred else None


class Manoeuvre(Flying):
    effect: Text
    succeeds: Phrase
    fails: Phrase

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [choice(seat.check(PILOT), viewer, self.effect)]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        roll, basis = seat.check(PILOT).roll(dice)
        stance = self.key if roll.success else ""
        flight = seat.bearing.flight + 1 if stance == FLEEING else 0
        battle = with_bearing(seat.battle, seat.ship, manoeuvred=True, stance=stance, flight=flight)
        if not roll.success:
            return battle, [Event(self.fails(actor=seat.person.named), (roll, basis))]
        working = (roll, basis, Note(self.effect))
        return battle, [Event(self.succeeds(actor=seat.person.named), working)]


class Offensive(Manoeuvre):
    key = OFFENSIVE
    label = _("Offensive manoeuvre")
    verb = _("Attack")
    effect = phrase("d20.offensive.effect", "+2 to gunnery, −2 to evade")()
    succeeds = phrase("d20.offensive.succeeds", "{actor} takes an offensive line")
    fails = phrase("d20.offensive.fails", "{actor} cannot find an offensive line")


class Defensive(Manoeuvre):
    key = DEFENSIVE
    label = _("Defensive manoeuvre")
    verb = _("Defend")
    effect = phrase("d20.defensive.effect", "cannot be targeted, −2 to gunnery")()
    succeeds = phrase("d20.defensive.succeeds", "{actor} slips out of the enemy's sights")
    fails = phrase("d20.defensive.fails", "{actor} cannot shake the enemy off")


class Flee(Manoeuvre):
    key = FLEEING
    label = _("Flee")
    verb = _("Flee")
    effect = phrase(
        "d20.fleeing.effect", "advantage to evade, no gunnery; away after two rounds running"
    )()
    succeeds = phrase("d20.fleeing.succeeds", "{actor} runs for open space")
    fails = phrase("d20.fleeing.fails", "{actor} tries to flee, and cannot break away")
