"""What those without a main post can do."""

from rules.core.events import Note
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Choice
from rules.games.starships_d20.actions.parts import choice
from rules.games.starships_d20.mechanics import checks, fuel
from rules.games.starships_d20.mechanics.damage import SHIELDS_CHANGE
from rules.games.starships_d20.mechanics.seats import Seat
from rules.games.starships_d20.state import Play, Scene, action
from rules.games.starships_d20.state.fight import OTHERS

USED = _("Already used in this combat")
RALLIES = phrase("d20.rally.succeeds", "{actor} rallies the crew")
NOT_RALLIED = phrase("d20.rally.fails", "{actor} fails to rally the crew")
RALLY_EFFECT = phrase("d20.rally.effect", "+1 to the crew's checks next round")
RESTORES = phrase("d20.shields.restored", "{actor} restores the shields")


def cannot_rally(scene: Scene, seat: Seat) -> Text | None:
    if not seat.person.sheet.diplomat:
        return _("Only a Diplomat can")
    return USED if seat.bearing.rallied_for else None


def rallying(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    return [choice(checks.rally(seat.ship, seat.person), viewer, RALLY_EFFECT())]


@action(
    "rally",
    _("Rally the crew"),
    verb=_("Rally"),
    phases=(OTHERS,),
    barred=cannot_rally,
    choices=rallying,
)
def rally(play: Play, seat: Seat) -> None:
    actor, check = seat.person.named, checks.rally(seat.ship, seat.person)
    if check.attempt(play, RALLIES(actor=actor), NOT_RALLIED(actor=actor), RALLY_EFFECT()):
        play.bearing(seat.ship, rallied_for=play.scene.fight.round + 1)


def cannot_restore(scene: Scene, seat: Seat) -> Text | None:
    if seat.bearing.restored:
        return USED
    if seat.ship.hull.shields >= seat.ship.blueprint.shields:
        return _("They are full")
    return fuel.adrift(seat.ship)


def restoring(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    effect = _("Back to {shields}, once in a combat", shields=seat.ship.blueprint.shields)
    return [Choice(odds=Odds(1.0), detail=(effect, fuel.risk(seat.ship.hull.fuel)))]


@action(
    "restore-shields",
    _("Restore shields"),
    verb=_("Restore"),
    phases=(OTHERS,),
    barred=cannot_restore,
    choices=restoring,
)
def restore_shields(play: Play, seat: Seat) -> None:
    ship, full = seat.ship, seat.ship.blueprint.shields
    play.hull(ship.id, shields=full, shields_spent=False)
    play.bearing(ship, restored=True)
    change = Note(SHIELDS_CHANGE(before=ship.hull.shields, after=full), audience=ship.id)
    fuel.spend(play, ship, seat.person.id, RESTORES(actor=seat.person.named), change)
