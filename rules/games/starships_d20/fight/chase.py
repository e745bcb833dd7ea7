"""A chase: the pilot gathers successes, and the crew help."""

from rules.core.events import Event, Note
from rules.core.scene import PARTY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20.blueprint import MATRIX, PILOT
from rules.games.starships_d20.fight import checks, sight
from rules.games.starships_d20.fight.actions import Action, Seat, choice
from rules.games.starships_d20.fight.gunners import gun_barred, spend_a_gun
from rules.games.starships_d20.fight.operators import MatrixAction
from rules.games.starships_d20.fight.pilots import Flying
from rules.games.starships_d20.state import (
    ESCAPE,
    GUNNERS,
    OPERATORS,
    SYSTEMS,
    Battle,
    Result,
    Ship,
    bearing,
    with_bearing,
)
from rules.games.starships_d20.ultraspace import NO_MATRIX
from rules.games.starships_d20.values import CrewCheck
from rules.legacy.moves import Choice, Inputs

GAINS = phrase("d20.chase.gains", "{actor} gains ground")
LOSES = phrase("d20.chase.loses", "{actor} loses ground")
COUNT = phrase("d20.chase.count", "{lead} of {successes} successes")
ESCAPES = phrase("d20.escapes", "{ship} gets away")
HELPS = phrase("d20.chase.helps", "{actor} gives the pilot an opening")
HINDERS = phrase("d20.chase.hinders", "{actor} crowds {target}")
NO_HELP = phrase("d20.chase.no_help", "{actor} makes no difference to the chase")
HELP = phrase("d20.chase.help", "advantage on the pilot's next check")()
HINDRANCE = phrase("d20.chase.hindrance", "disadvantage on their pilot's next check")()


def caught(battle: Battle) -> bool:
    chase = battle.fight.chase
    if not chase or chase.goal == ESCAPE:
        return False
    return any(place.lead >= chase.successes for place in battle.fight.bearings.values())


class GiveChase(Flying):
    key = "chase"
    label = _("Fly the chase")
    verb = _("Fly")

    def applies(self, seat: Seat) -> bool:
        return bool(seat.battle.fight.chase)

    def check(self, seat: Seat) -> CrewCheck:
        place = seat.bearing
        return checks.at_work(
            seat.battle, seat.ship, seat.person, PILOT, (), place.helped, place.hindered
        )

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [choice(self.check(seat), viewer, _("success +1, critical +2, failure −1"))]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        chase, (roll, basis) = seat.battle.fight.chase, self.check(seat).roll(dice)
        assert chase
        step = 2 if roll.critical else 1 if roll.success else -1
        lead = min(chase.successes, max(0, seat.bearing.lead + step))
        away = lead == chase.successes and chase.goal == ESCAPE
        battle = with_bearing(
            seat.battle,
            seat.ship,
            manoeuvred=True,
            lead=lead,
            helped=False,
            hindered=False,
            fled=away,
        )
        count = Note(COUNT(lead=lead, successes=chase.successes))
        flown = Event(
            (GAINS if roll.success else LOSES)(actor=seat.person.named), (roll, basis, count)
        )
        return battle, [flown, Event(ESCAPES(ship=seat.ship.named))] if away else [flown]


class Assist(Action):
    label = _("Sway the chase")
    verb = _("Help")

    def ships(self, seat: Seat) -> list[Ship]:
        """Their own ship, and any rival of the party's, since enemies make no checks."""
        rivals = [
            each
            for each in sight.targets(seat.battle, seat.ship)
            if each.side == PARTY and not bearing(seat.battle, each).hindered
        ]
        return rivals if seat.bearing.helped else [seat.ship, *rivals]

    def barred(self, seat: Seat) -> Text | None:
        return None if self.ships(seat) else _("The pilot has advantage already")

    def check(self, seat: Seat) -> CrewCheck:
        return seat.check(MATRIX)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [
            choice(
                self.check(seat),
                viewer,
                HELP if each is seat.ship else HINDRANCE,
                inputs={"target": each.id},
                label=each.named,
            )
            for each in self.ships(seat)
        ]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        roll, basis = self.check(seat).roll(dice)
        battle, actor, target = seat.battle, seat.person.named, seat.battle.ships[inputs["target"]]
        if not roll.success:
            return battle, [Event(NO_HELP(actor=actor), (roll, basis))]
        if target.id == seat.ship.id:
            event = Event(HELPS(actor=actor), (roll, basis, Note(HELP)))
            return with_bearing(battle, target, helped=True), [event]
        event = Event(HINDERS(actor=actor, target=target.named), (roll, basis, Note(HINDRANCE)))
        return with_bearing(battle, target, hindered=True), [event]


class PlotAhead(Assist, MatrixAction):
    key = "plot-ahead"
    phases = (OPERATORS,)

    def applies(self, seat: Seat) -> bool:
        return bool(seat.battle.fight.chase) and super().applies(seat)

    def barred(self, seat: Seat) -> Text | None:
        return NO_MATRIX if seat.ship.hull.offline == SYSTEMS else super().barred(seat)


class CoveringFire(Assist):
    key = "covering-fire"
    phases = (GUNNERS,)

    def applies(self, seat: Seat) -> bool:
        return bool(seat.battle.fight.chase)

    def barred(self, seat: Seat) -> Text | None:
        return gun_barred(seat) or super().barred(seat)

    def check(self, seat: Seat) -> CrewCheck:
        return checks.gunnery(seat.battle, seat.ship, seat.person)

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        battle, events = super().resolve(seat, inputs, dice)
        return with_bearing(battle, seat.ship, fired=spend_a_gun(seat)), events
