"""Moving, ramming and getting away."""

from collections.abc import Iterator

from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice
from rules.games.tiny_d6.mechanics import damage, field, machines, movement, shots, unions
from rules.games.tiny_d6.mechanics.damage import Blow
from rules.games.tiny_d6.mechanics.machines import HELM
from rules.games.tiny_d6.mechanics.rolls import Test
from rules.games.tiny_d6.mechanics.seats import Seat
from rules.games.tiny_d6.state import Play, Scene, action
from rules.games.tiny_d6.state.acts import ALL
from rules.games.tiny_d6.state.things import SHIP, VEHICLE

RUNS = phrase("tiny.runs", "{who} puts everything into escaping")
RAMS = phrase("tiny.rams", "{who} rams {target}")
RAM_MISSES = phrase("tiny.rams.misses", "{who} tries to ram {target} and misses")
RECOIL = phrase("tiny.rams.recoil", "{who} feels the crash too")


def heading_for(
    scene: Scene, seat: Seat, viewer: Viewer, other: str, go: str, label: Text
) -> Choice:
    inputs, body = {"other": other, "go": go}, seat.body
    if rivals := movement.pursuers(scene, body, movement.heading(scene, body, other, go)):
        detail = (_("a chase: your piloting must succeed, and every pursuer's fail"),)
        return Choice(inputs, label, movement.chase_odds(scene, seat, rivals, viewer), detail)
    return Choice(inputs, label)


def steps(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    for other, go in movement.headings(scene, seat.body):
        gap, named = field.gap(scene, seat.body, other), scene.actor(other).named
        if go == "towards":
            band = field.BANDS[min(field.FAR, gap - 1)]
            label = _("towards {other}: {band}", other=named, band=band)
        else:
            band = field.BANDS[min(field.FAR, gap + 1)]
            label = _("away from {other}: {band}", other=named, band=band)
        yield heading_for(scene, seat, viewer, other, go, label)


@action("move", _("Move"), post=HELM, barred=movement.may_move, choices=steps)
def move(play: Play, seat: Seat, other: str, go: str) -> None:
    direction = movement.heading(play.scene, seat.body, other, go)
    if movement.pursuers(play.scene, seat.body, direction):
        movement.chase(play, seat, other, direction)
    else:
        movement.step(play, seat.body, other, direction)


def ramming(scene: Scene, seat: Seat, target: str) -> Test:
    driving = machines.operating(scene.ships[seat.body], seat.person, "piloting")
    return field.focused(scene, driving, target)


def rams(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    for target in field.targets(scene, seat.body):
        if field.band(scene, seat.body, target) <= field.NEAR:
            hurts = damage.can_hurt(scene, Blow(1, field.is_titan(scene, seat.body)), target)
            detail = _("each takes 1d3 damage") if hurts else damage.TOO_SMALL()
            yield ramming(scene, seat, target).choice(
                scene.actor(target).named, detail, target=target
            )


@action(
    "ram",
    _("Ram"),
    draws="attack",
    post=HELM,
    applies=lambda scene, seat: field.kind(scene, seat.body) == VEHICLE,
    barred=movement.may_move,
    choices=rams,
    otherwise=_("Nothing is near"),
)
def ram(play: Play, seat: Seat, target: str) -> None:
    vehicle, rolled = seat.body, ramming(play.scene, seat, target).roll(play)
    names = {"who": play.name(vehicle), "target": play.name(target)}
    shots.take_on(play, seat.id, target)
    if not rolled.success:
        missed = damage.shot(play, vehicle, target, hit=False)
        play.tell(RAM_MISSES(**names), *rolled.working, about=target, shot=missed)
        return
    play.stance(vehicle, place=play.stance(target).place, cover=False)
    titan, dealt = field.is_titan(play.scene, vehicle), play.one_die(3, seat.id)
    if damage.hit(
        play, vehicle, RAMS(**names), (*rolled.working, dealt), target, Blow(dealt.total, titan)
    ):
        taken = play.one_die(3, field.pilot(play.scene, target))
        # Running into a titan is not a titan's blow, and a titan shrugs off hitting a mortal.
        recoil = Blow(taken.total, titan and field.is_titan(play.scene, target))
        damage.land(play, RECOIL(**names), (taken,), vehicle, recoil)


def may_escape(scene: Scene, seat: Seat) -> Text | None:
    drained = None if movement.can_escape(scene, seat.body) else _("It has no energy")
    return movement.may_move(scene, seat) or drained


@action(
    "escape",
    _("Escape"),
    minor=True,
    post=HELM,
    detail=_("It loses all its energy, can only evade until its next turn, and is then gone"),
    applies=lambda scene, seat: field.kind(scene, seat.body) == SHIP,
    barred=may_escape,
)
def escape(play: Play, seat: Seat) -> None:
    ship = seat.body
    play.stance(ship, escaping=True)
    notes = unions.drain(play, ship, field.energy(play.scene, ship))
    play.tell(RUNS(who=play.name(ship)), *notes)


def can_leave(scene: Scene, seat: Seat) -> bool:
    free = field.kind(scene, seat.body) != SHIP and not movement.may_move(scene, seat)
    return free and movement.is_clear(scene, seat.body)


@action("leave", _("Leave the fight"), minor=True, cost=ALL, post=HELM, applies=can_leave)
def leave(play: Play, seat: Seat) -> None:
    movement.leave(play, seat.body)
