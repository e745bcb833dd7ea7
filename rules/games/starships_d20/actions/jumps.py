"""Forcing a jump, which takes the operator two rounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.events import Note
from rules.core.text import Name, Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice
from rules.engine.travel.ways import by_jump
from rules.games.starships_d20.actions.operators import operating
from rules.games.starships_d20.actions.parts import choice, one_way
from rules.games.starships_d20.mechanics import ultraspace
from rules.games.starships_d20.mechanics.seats import Seat
from rules.games.starships_d20.state import Play, Scene, Ship, action, bearing
from rules.games.starships_d20.state.design import MATRIX
from rules.games.starships_d20.state.fight import OPERATORS, Portal

OPENING = phrase("d20.jump.opening", "away at the end of next round; any hit may break it off")()
READIES = phrase("d20.jump.readies", "{actor} opens the portal")
OFF_COURSE = phrase("d20.jump.off_course", "the ship will come out astray")()


def committed(scene: Scene, portal: Portal) -> bool:
    return not portal.on_course and scene.options.failed_jump == "deviate"


def reach(scene: Scene, ship: Ship) -> dict[str, int]:
    most, found = (
        ultraspace.jump_range(ship, scene.options),
        by_jump(scene.setting.chart, ship.hull.position),
    )
    return {"": 1} | {place: cycles for place, cycles in found.items() if cycles <= most}


def courses(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    known, check = scene.setting.chart.by_id, seat.check(scene, MATRIX)
    for place, cycles in reach(scene, seat.ship).items():
        effects = (OPENING, ultraspace.RISK, *ultraspace.toll(seat.ship, cycles))
        if place:
            yield choice(check, viewer, *effects, label=Name(known[place].name), place=place)
        else:
            # An empty input would not survive the form.
            yield choice(check, viewer, *effects, label=_("Anywhere clear"))


@operating(
    "jump",
    _("Force a jump"),
    verb=_("Jump"),
    applies=lambda scene, seat: not seat.bearing.portal,
    barred=lambda scene, seat: ultraspace.grounded(seat.ship, scene.options),
    choices=courses,
)
def open_jump(play: Play, seat: Seat, place: str = "") -> None:
    scene, check = play.scene, seat.check(play.scene, MATRIX)
    roll, cycles = check.roll(play), reach(scene, seat.ship)[place]
    portal = Portal(seat.person.id, scene.fight.round, place, cycles, bool(roll.success))
    play.bearing(seat.ship, portal=portal)
    wording = ultraspace.PLOTS if roll.success else ultraspace.MISPLOTS
    effect = Note(OPENING if roll.success else OFF_COURSE)
    play.tell(wording(actor=seat.person.named), roll, *check.notes, effect)


def half_open(scene: Scene, seat: Seat) -> object:
    return seat.bearing.portal and not seat.bearing.portal.ready


def portal_of(seat: Seat) -> Portal:
    assert seat.bearing.portal
    return seat.bearing.portal


def too_soon(scene: Scene, seat: Seat) -> Text | None:
    return _("Not until next round") if portal_of(seat).opened_in == scene.fight.round else None


def going_through(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    portal = portal_of(seat)
    detail = (_("Away after the enemy's fire"), *ultraspace.toll(seat.ship, portal.cycles))
    return [Choice(detail=detail if portal.on_course else (*detail, OFF_COURSE))]


@action(
    "finish-jump",
    _("Open the portal"),
    verb=_("Go through"),
    phases=(OPERATORS,),
    applies=half_open,
    barred=too_soon,
    choices=going_through,
)
def finish_jump(play: Play, seat: Seat) -> None:
    play.bearing(seat.ship, portal=replace(portal_of(seat), ready=True))
    play.tell(READIES(actor=seat.person.named))


def cannot_abort(scene: Scene, seat: Seat) -> Text | None:
    if committed(scene, portal_of(seat)):
        return _("A failed course cannot be called off")
    return too_soon(scene, seat)


@action(
    "abort-jump",
    _("Give up the jump"),
    verb=_("Abort"),
    phases=(OPERATORS,),
    applies=half_open,
    barred=cannot_abort,
    choices=one_way(_("The ship stays in the fight")),
)
def abort_jump(play: Play, seat: Seat) -> None:
    give_up(play, seat.ship)


def give_up(play: Play, ship: Ship) -> None:
    play.bearing(ship, portal=None)
    play.tell(ultraspace.GIVES_UP(ship=ship.named))


def close_round(play: Play, ship: Ship) -> None:
    scene, portal = play.scene, bearing(play.scene, ship).portal
    if not portal or portal.opened_in == scene.fight.round:
        return
    if ultraspace.grounded(ship, scene.options) or not (portal.ready or committed(scene, portal)):
        give_up(play, ship)
    else:
        play.bearing(ship, portal=None, fled=True)
        ultraspace.leap(play, ship, scene.crew(ship.id), portal, scene.fight.deviation)
