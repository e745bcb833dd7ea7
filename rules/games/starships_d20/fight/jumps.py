"""Forcing a jump, which takes the operator two rounds."""

from msgspec.structs import replace

from rules.core.events import Event, Note
from rules.core.text import Name, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20 import space, ultraspace
from rules.games.starships_d20.blueprint import MATRIX
from rules.games.starships_d20.fight.actions import Action, Seat, choice
from rules.games.starships_d20.fight.operators import MatrixAction
from rules.games.starships_d20.state import (
    OPERATORS,
    Battle,
    Portal,
    Result,
    Ship,
    bearing,
    with_bearing,
)
from rules.legacy.moves import Choice, Inputs

OPENING = phrase("d20.jump.opening", "away at the end of next round; any hit may break it off")()
READIES = phrase("d20.jump.readies", "{actor} opens the portal")
OFF_COURSE = phrase("d20.jump.off_course", "the ship will come out astray")()


def committed(battle: Battle, portal: Portal) -> bool:
    return not portal.on_course and battle.options.failed_jump == "deviate"


class OpenJump(MatrixAction):
    key = "jump"
    label = _("Force a jump")
    verb = _("Jump")
    drastic = True

    def applies(self, seat: Seat) -> bool:
        return not seat.bearing.portal

    def barred(self, seat: Seat) -> Text | None:
        return ultraspace.grounded(seat.ship, seat.battle.options)

    def reach(self, seat: Seat) -> dict[str, int]:
        most = ultraspace.jump_range(seat.ship, seat.battle.options)
        found = space.by_jump(seat.battle, seat.ship)
        return {"": 1} | {place: cycles for place, cycles in found.items() if cycles <= most}

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        known = space.places(seat.battle)
        return [
            choice(
                seat.check(MATRIX),
                viewer,
                OPENING,
                _("a failure risks the deviation table"),
                *ultraspace.toll(seat.ship, cycles),
                # An empty input would not survive the form.
                inputs={"place": place} if place else {},
                label=Name(known[place].name) if place else _("Anywhere clear"),
            )
            for place, cycles in self.reach(seat).items()
        ]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        roll, basis = seat.check(MATRIX).roll(dice)
        place, now = inputs.get("place", ""), seat.battle.fight.round
        portal = Portal(seat.person.id, now, place, self.reach(seat)[place], bool(roll.success))
        wording = ultraspace.PLOTS if roll.success else ultraspace.MISPLOTS
        effect = Note(OPENING if roll.success else OFF_COURSE)
        event = Event(wording(actor=seat.person.named), (roll, basis, effect))
        return with_bearing(seat.battle, seat.ship, portal=portal), [event]


class SecondRound(Action):
    phases = (OPERATORS,)

    def applies(self, seat: Seat) -> bool:
        return bool(seat.bearing.portal and not seat.bearing.portal.ready)

    def portal(self, seat: Seat) -> Portal:
        assert seat.bearing.portal
        return seat.bearing.portal

    def barred(self, seat: Seat) -> Text | None:
        begun_now = self.portal(seat).opened_in == seat.battle.fight.round
        return _("Not until next round") if begun_now else None


class FinishJump(SecondRound):
    key = "finish-jump"
    label = _("Open the portal")
    verb = _("Go through")

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        portal = self.portal(seat)
        detail = (_("Away after the enemy's fire"), *ultraspace.toll(seat.ship, portal.cycles))
        return [Choice(detail=detail if portal.on_course else (*detail, OFF_COURSE))]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        battle = with_bearing(seat.battle, seat.ship, portal=replace(self.portal(seat), ready=True))
        return battle, [Event(READIES(actor=seat.person.named))]


class AbortJump(SecondRound):
    key = "abort-jump"
    label = _("Give up the jump")
    verb = _("Abort")
    drastic = True

    def barred(self, seat: Seat) -> Text | None:
        if committed(seat.battle, self.portal(seat)):
            return _("A failed course cannot be called off")
        return super().barred(seat)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [Choice(detail=(_("The ship stays in the fight"),))]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        return give_up(seat.battle, seat.ship)


def give_up(battle: Battle, ship: Ship) -> Result:
    return with_bearing(battle, ship, portal=None), [Event(ultraspace.GIVES_UP(ship=ship.named))]


def close_round(battle: Battle, ship: Ship, dice: Dice) -> Result:
    portal = bearing(battle, ship).portal
    if not portal or portal.opened_in == battle.fight.round:
        return battle, []
    if ultraspace.grounded(ship, battle.options) or not (portal.ready or committed(battle, portal)):
        return give_up(battle, ship)
    course = ultraspace.Leap(portal.place, portal.cycles, portal.on_course, battle.fight.deviation)
    battle = with_bearing(battle, ship, portal=None, fled=True)
    return ultraspace.leap(battle, ship, battle.crew(ship.id), course, dice, portal.operator)
