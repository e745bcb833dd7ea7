"""A chase: the pilot gathers successes, and the crew help."""

from collections.abc import Iterator
from typing import Any

from rules.core.events import Note, Roll
from rules.core.scene import PARTY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice
from rules.games.starships_d20.actions.operators import operating
from rules.games.starships_d20.actions.parts import choice, choice_at
from rules.games.starships_d20.actions.pilots import cannot_fly
from rules.games.starships_d20.mechanics import armament, checks, sight
from rules.games.starships_d20.mechanics.seats import Seat, gun_barred, spend_a_gun
from rules.games.starships_d20.mechanics.values import CrewCheck
from rules.games.starships_d20.state import Play, Scene, Ship, action, bearing
from rules.games.starships_d20.state.design import GUNNER, MATRIX, PILOT
from rules.games.starships_d20.state.fight import ESCAPE, GUNNERS, PILOTS, Chase

GAINS = phrase("d20.chase.gains", "{actor} gains ground")
LOSES = phrase("d20.chase.loses", "{actor} loses ground")
COUNT = phrase("d20.chase.count", "{lead} of {successes} successes")
STANDS = phrase("d20.chase.stands", "{move}: {tally}")
ESCAPES = phrase("d20.escapes", "{ship} gets away")
HELPS = phrase("d20.chase.helps", "{actor} gives the pilot an opening")
HINDERS = phrase("d20.chase.hinders", "{actor} crowds {target}")
NO_HELP = phrase("d20.chase.no_help", "{actor} makes no difference to the chase")
HELP = phrase("d20.chase.help", "advantage on the pilot's next check")()
HINDRANCE = phrase("d20.chase.hindrance", "disadvantage on their pilot's next check")()


def caught(scene: Scene) -> bool:
    chase = scene.fight.chase
    if not chase or chase.goal == ESCAPE:
        return False
    return any(place.lead >= chase.successes for place in scene.fight.bearings.values())


def chasing(scene: Scene, seat: Seat) -> object:
    return scene.fight.chase


def chase_check(scene: Scene, seat: Seat) -> CrewCheck:
    place = seat.bearing
    return checks.at_work(scene, seat.ship, seat.person, PILOT, (), place.helped, place.hindered)


def flights(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    return [choice(chase_check(scene, seat), viewer, _("success +1, critical +2, failure −1"))]


@action(
    "chase",
    _("Fly the chase"),
    verb=_("Fly"),
    phases=(PILOTS,),
    applies=chasing,
    barred=cannot_fly,
    choices=flights,
)
def give_chase(play: Play, seat: Seat) -> None:
    chase, check = play.scene.fight.chase, chase_check(play.scene, seat)
    assert chase
    roll = check.roll(play)
    step = 2 if roll.critical else 1 if roll.success else -1
    play.bearing(seat.ship, manoeuvred=True, helped=False, hindered=False)
    move = (GAINS if roll.success else LOSES)(actor=seat.person.named)
    set_lead(play, seat.ship, chase, seat.bearing.lead + step, move, roll, *check.notes)


def set_lead(
    play: Play, ship: Ship, chase: Chase, lead: int, move: Text, *working: Roll | Note
) -> None:
    lead = min(chase.successes, max(0, lead))
    away = lead == chase.successes and chase.goal == ESCAPE
    play.bearing(ship, lead=lead, fled=away)
    play.tell(STANDS(move=move, tally=COUNT(lead=lead, successes=chase.successes)), *working)
    if away:
        play.tell(ESCAPES(ship=ship.named))


def swayable(scene: Scene, seat: Seat) -> list[Ship]:
    """Their own ship, and any rival of the party's, since enemies make no checks."""
    seen = sight.targets(scene, seat.ship)
    rivals = [each for each in seen if each.side == PARTY and not bearing(scene, each).hindered]
    return rivals if seat.bearing.helped else [seat.ship, *rivals]


def sway_check(work: str, scene: Scene, seat: Seat) -> CrewCheck:
    if work == GUNNER:
        return checks.gunnery(scene, seat.ship, seat.person)
    return seat.check(scene, work)


def swaying(work: str) -> dict[str, Any]:
    """What the operator's help and the gunner's declare alike."""

    def barred(scene: Scene, seat: Seat) -> Text | None:
        reason = gun_barred(scene, seat) if work == GUNNER else armament.matrix_out(seat.ship)
        return reason or (None if swayable(scene, seat) else _("The pilot has advantage already"))

    def choices(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
        check = sway_check(work, scene, seat)
        for each in swayable(scene, seat):
            yield choice_at(each, check, viewer, HELP if each is seat.ship else HINDRANCE)

    return {"verb": _("Help"), "applies": chasing, "barred": barred, "choices": choices}


def sway(play: Play, seat: Seat, work: str, target: Ship) -> None:
    actor, check = seat.person.named, sway_check(work, play.scene, seat)
    if target.id == seat.ship.id:
        if check.attempt(play, HELPS(actor=actor), NO_HELP(actor=actor), HELP):
            play.bearing(target, helped=True)
    elif check.attempt(
        play, HINDERS(actor=actor, target=target.named), NO_HELP(actor=actor), HINDRANCE
    ):
        play.bearing(target, hindered=True)


@operating("plot-ahead", _("Sway the chase"), **swaying(MATRIX))
def plot_ahead(play: Play, seat: Seat, target: str) -> None:
    sway(play, seat, MATRIX, play.scene.ships[target])


@action("covering-fire", _("Sway the chase"), phases=(GUNNERS,), **swaying(GUNNER))
def covering_fire(play: Play, seat: Seat, target: str) -> None:
    sway(play, seat, GUNNER, play.scene.ships[target])
    spend_a_gun(play, seat)
