"""Whose turn it is aboard, and what they are offered."""

from msgspec.structs import replace

from rules.core.events import Event
from rules.core.scene import ABOARD
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20.blueprint import GUNNER, MATRIX, PILOT, posts, role
from rules.games.starships_d20.fight import autogunner, checks
from rules.games.starships_d20.fight.actions import Action, Seat
from rules.games.starships_d20.fight.beam import PlanetBreaker
from rules.games.starships_d20.fight.bombs import LaunchBomb
from rules.games.starships_d20.fight.chase import CoveringFire, GiveChase, PlotAhead
from rules.games.starships_d20.fight.cloaks import FuelCloak, Sweep, TimedCloak, Uncloak
from rules.games.starships_d20.fight.gunners import OpenFire, Suppress, guns_at
from rules.games.starships_d20.fight.jumps import AbortJump, FinishJump, OpenJump
from rules.games.starships_d20.fight.operators import LockOn, RaiseShields
from rules.games.starships_d20.fight.others import Rally, RestoreShields
from rules.games.starships_d20.fight.pilots import Defensive, Flee, Offensive
from rules.games.starships_d20.fight.ramming import Ram, StopExplosion
from rules.games.starships_d20.state import (
    GUNNERS,
    OPERATORS,
    OTHERS,
    PHASES,
    PILOTS,
    WHOLE_ROUND,
    Battle,
    Result,
    surprised,
    with_acted,
)
from rules.legacy.moves import Choice, Command, Move

# In the order that they are offered.
ACTIONS: dict[str, Action] = {
    action.key: action
    for action in (
        StopExplosion(),
        GiveChase(),
        Offensive(),
        Defensive(),
        Flee(),
        TimedCloak(),
        Ram(),
        PlanetBreaker(),
        FinishJump(),
        RaiseShields(),
        LockOn(),
        PlotAhead(),
        LaunchBomb(),
        FuelCloak(),
        Sweep(),
        Uncloak(),
        OpenJump(),
        AbortJump(),
        OpenFire(),
        Suppress(),
        CoveringFire(),
        Rally(),
        RestoreShields(),
    )
}
BY_PHASE = {phase: [each for each in ACTIONS.values() if phase in each.phases] for phase in PHASES}
# To find an open action soon, those that are seldom barred are tried first.
SELDOM_BARRED = (Offensive, OpenJump, OpenFire)
LIKELIEST_FIRST = {
    phase: sorted(actions, key=lambda each: not isinstance(each, SELDOM_BARRED))
    for phase, actions in BY_PHASE.items()
}
OWN_PHASE = {PILOT: PILOTS, MATRIX: OPERATORS, GUNNER: GUNNERS, ABOARD: OTHERS}
# Who might act in each phase, so that a forecast need not ask everyone.
ROLES_IN = {
    PILOTS: (PILOT,),
    OPERATORS: (MATRIX, PILOT),
    GUNNERS: (GUNNER, PILOT),
    OTHERS: (ABOARD,),
}
PASS, CHANGE_POST = "pass", "change-post"
PASSES = phrase("d20.pass", "{actor} passes")
MOVES_TO = phrase("d20.change_post", "{actor} changes post: {post}")
NOT_YET = {
    PILOTS: _("Not until the pilots' phase"),
    OPERATORS: _("Not until the matrix phase"),
    GUNNERS: _("Not until the gunners' phase"),
    OTHERS: _("Not until the others' phase"),
}
ACTED = _("Already acted this round")
OFF_GUARD = _("The scan failed, so nobody aboard acts this round")


def works_in(seat: Seat, phase: str) -> bool:
    """A pilot also fires, and on a ship of size 1 or 2 works the matrix if nobody else does."""
    work = role(seat.person.post)
    if OWN_PHASE[work] == phase:
        return True
    if work == PILOT and phase == OPERATORS:
        return seat.ship.blueprint.size <= 2 and not checks.holder(seat.battle, seat.ship, MATRIX)
    return work == PILOT and phase == GUNNERS and bool(guns_at(seat))


def done_in(seat: Seat) -> tuple[str, ...]:
    return seat.battle.fight.acted.get(seat.person.id, ())


def out_of_turn(seat: Seat, phase: str) -> Text | None:
    fight = seat.battle.fight
    if seat.bearing.surprised_in == fight.round:
        return OFF_GUARD
    done = fight.acted.get(seat.person.id, ())
    if phase in done or WHOLE_ROUND in done or (done and role(seat.person.post) != PILOT):
        return ACTED
    return None if phase == fight.phase else NOT_YET[phase]


def can_act(seat: Seat) -> bool:
    phase = seat.battle.fight.phase
    if out_of_turn(seat, phase) or not works_in(seat, phase):
        return False
    for each in LIKELIEST_FIRST[phase]:  # noqa: SIM110 - forecasts ask this after every move
        if each.applies(seat) and not each.barred(seat):
            return True
    return False


def moves(seat: Seat, viewer: Viewer) -> list[Move]:
    """The actions of this phase, or else of the next one in which this person acts."""
    now = PHASES.index(seat.battle.fight.phase)
    phase = next(each for each in PHASES[now:] + PHASES if works_in(seat, each))
    usual, drastic = list[Move](), list[Move]()
    for action in BY_PHASE[phase]:
        if action.applies(seat):
            barred = out_of_turn(seat, phase) or action.barred(seat)
            choices = () if barred else tuple(action.choices(seat, viewer))
            move = Move(action.key, action.label, action.verb, choices, barred)
            (drastic if action.drastic else usual).append(move)
    if can_act(seat):
        usual.append(Move(PASS, _("Pass"), _("Pass"), (Choice(),), minor=True))
    found = [*usual, *drastic, change_post(seat)]
    if seat.ship.blueprint.navigation_ai and autogunner.empty_guns(seat.battle, seat.ship):
        found.append(autogunner.orders(seat, viewer))
    return found


def change_post(seat: Seat) -> Move:
    taken = {each.post for each in seat.battle.crew(seat.ship.id)} - {ABOARD} | {seat.person.post}
    detail = (_("It takes this round's action"),)
    choices = tuple(
        Choice({"post": post.key}, post.label, detail=detail)
        for post in posts(seat.ship.blueprint).values()
        if post.key not in taken
    )
    barred = None if choices else _("Every other post is taken")
    if done_in(seat):
        barred = ACTED
    if surprised(seat.battle, seat.ship):
        barred = OFF_GUARD
    label = _("Change post")
    return Move(CHANGE_POST, label, label, () if barred else choices, barred, minor=True)


def spend_action(seat: Seat) -> Battle:
    phase = seat.battle.fight.phase if can_act(seat) else WHOLE_ROUND
    return with_acted(seat.battle, seat.person.id, phase)


def resolve(seat: Seat, command: Command, dice: Dice) -> Result:
    person = seat.person
    if command.move == PASS:
        return spend_action(seat), [Event(PASSES(actor=person.named))]
    if command.move == autogunner.ORDERS:
        return autogunner.direct(seat, command.inputs)
    if command.move == CHANGE_POST:
        post = posts(seat.ship.blueprint)[command.inputs["post"]]
        battle = seat.battle.with_person(replace(person, post=post.key))
        event = Event(MOVES_TO(actor=person.named, post=post.label))
        return with_acted(battle, person.id, WHOLE_ROUND), [event]
    battle, events = ACTIONS[command.move].resolve(seat, command.inputs, dice)
    return with_acted(battle, person.id, battle.fight.phase), events
