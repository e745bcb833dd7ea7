"""What those without a main post can do."""

from rules.core.events import Event, Note
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.games.starships_d20 import fuel
from rules.games.starships_d20.damage import SHIELDS_CHANGE
from rules.games.starships_d20.fight import checks
from rules.games.starships_d20.fight.actions import Action, Seat, choice
from rules.games.starships_d20.state import EMPTY, OTHERS, Result, with_bearing, with_hull
from rules.legacy.moves import Choice, Inputs

USED = _("Already used in this combat")
RALLIES = phrase("d20.rally.succeeds", "{actor} rallies the crew")
NOT_RALLIED = phrase("d20.rally.fails", "{actor} fails to rally the crew")
RALLY_EFFECT = phrase("d20.rally.effect", "+1 to the crew's checks next round")
RESTORES = phrase("d20.shields.restored", "{actor} restores the shields")


class Rally(Action):
    key = "rally"
    phases = (OTHERS,)
    label = _("Rally the crew")
    verb = _("Rally")

    def barred(self, seat: Seat) -> Text | None:
        if not seat.person.sheet.diplomat:
            return _("Only a Diplomat can")
        return USED if seat.bearing.rallied_for else None

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return [choice(checks.rally(seat.battle, seat.ship, seat.person), viewer, RALLY_EFFECT())]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        roll, basis = checks.rally(seat.battle, seat.ship, seat.person).roll(dice)
        if not roll.success:
            return seat.battle, [Event(NOT_RALLIED(actor=seat.person.named), (roll, basis))]
        battle = with_bearing(seat.battle, seat.ship, rallied_for=seat.battle.fight.round + 1)
        return battle, [
            Event(RALLIES(actor=seat.person.named), (roll, basis, Note(RALLY_EFFECT())))
        ]


class RestoreShields(Action):
    key = "restore-shields"
    phases = (OTHERS,)
    label = _("Restore shields")
    verb = _("Restore")

    def barred(self, seat: Seat) -> Text | None:
        if seat.bearing.restored:
            return USED
        if seat.ship.hull.shields >= seat.ship.blueprint.shields:
            return _("They are full")
        return fuel.ADRIFT if seat.ship.hull.fuel == EMPTY else None

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        effect = _("Back to {shields}, once in a combat", shields=seat.ship.blueprint.shields)
        return [Choice(odds=Odds(1.0), detail=(effect, fuel.risk(seat.ship.hull.fuel)))]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        ship, full = seat.ship, seat.ship.blueprint.shields
        left, working = fuel.fuel_check(ship.hull.fuel, dice, seat.person.id)
        battle = with_hull(seat.battle, ship, shields=full, shields_spent=False, fuel=left)
        change = Note(SHIELDS_CHANGE(before=ship.hull.shields, after=full), audience=ship.id)
        event = Event(RESTORES(actor=seat.person.named), (*working, change))
        return with_bearing(battle, ship, restored=True), [event]
