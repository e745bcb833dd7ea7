"""Whose turn it is aboard, and what they are offered."""

from collections.abc import Iterator

from rules.core.scene import ABOARD
from rules.core.text import Text, _, phrase
from rules.core.viewer import ALL_SEEING, Viewer
from rules.engine.actions import Choice, Offer
from rules.engine.posts import CHANGE_POST, open_posts, take_post
from rules.games.starships_d20.actions import (
    autogunner,
    beam,
    bombs,
    chase,
    cloaks,
    gunners,
    jumps,
    operators,
    others,
    pilots,
    ramming,
)
from rules.games.starships_d20.actions.parts import is_open
from rules.games.starships_d20.mechanics.blueprint import posts, role
from rules.games.starships_d20.mechanics.seats import (
    ACTED,
    OFF_GUARD,
    OWN_PHASE,
    Seat,
    out_of_turn,
    works_in,
)
from rules.games.starships_d20.state import Play, Scene, action, surprised
from rules.games.starships_d20.state.design import PILOT
from rules.games.starships_d20.state.fight import NEWCOMER, OTHERS, PHASES, WHOLE_ROUND

PASSES = phrase("d20.pass", "{actor} passes")
MOVES_TO = phrase("d20.change_post", "{actor} changes post: {post}")


def can_act(scene: Scene, seat: Seat) -> bool:
    phase = scene.fight.phase
    if out_of_turn(scene, seat, phase) or not works_in(scene, seat, phase):
        return False
    for each in LIKELIEST_FIRST[phase]:  # noqa: SIM110 - forecasts ask this after every move
        if is_open(each, scene, seat):
            return True
    return False


@action("pass", _("Pass"), minor=True, applies=can_act)
def pass_turn(play: Play, seat: Seat) -> None:
    play.tell(PASSES(actor=seat.person.named))


def vacancies(scene: Scene, seat: Seat, viewer: Viewer = ALL_SEEING) -> list[Choice]:
    every = posts(seat.ship.blueprint).values()
    return open_posts(scene, seat.person, every, _("It takes this round's action"))


def cannot_move(scene: Scene, seat: Seat) -> Text | None:
    if surprised(scene, seat.ship):
        return OFF_GUARD
    if scene.fight.acted.get(seat.person.id):
        return ACTED
    return None if vacancies(scene, seat) else _("Every other post is taken")


@action("change-post", CHANGE_POST, minor=True, barred=cannot_move, choices=vacancies)
def change_post(play: Play, seat: Seat, post: str) -> None:
    take_post(play, seat.person.id, post)
    play.acted(seat.person.id, WHOLE_ROUND)
    play.tell(MOVES_TO(actor=seat.person.named, post=posts(seat.ship.blueprint)[post].label))


MOVES = (
    ramming.stop_explosion,
    chase.give_chase,
    pilots.offensive,
    pilots.defensive,
    pilots.flee,
    cloaks.timed_cloak,
    jumps.finish_jump,
    operators.raise_shields,
    operators.lock_on,
    chase.plot_ahead,
    bombs.launch_bomb,
    cloaks.fuel_cloak,
    cloaks.sweep,
    gunners.fire,
    gunners.suppress,
    chase.covering_fire,
    others.rally,
    others.restore_shields,
    pass_turn,
    # The drastic ones come after passing, so that none is shown as the obvious next move.
    ramming.ram,
    beam.planet_breaker,
    cloaks.uncloak,
    jumps.open_jump,
    jumps.abort_jump,
    change_post,
    autogunner.direct,
)
# To find an open move soon, those that are seldom barred are tried first.
SELDOM_BARRED = (pilots.offensive, jumps.open_jump, gunners.fire)
LIKELIEST_FIRST = {
    phase: sorted(
        (each for each in MOVES if phase in each.phases), key=lambda each: each not in SELDOM_BARRED
    )
    for phase in PHASES
}
# Who might act in each phase, so that a forecast need not ask everyone.
ROLES_IN = {phase: {work, PILOT} for work, phase in OWN_PHASE.items()} | {OTHERS: {ABOARD}}


def waiting(scene: Scene) -> Iterator[str]:
    """A forecast asks for the first after every move, so the cheapest tests come first."""
    fight = scene.fight
    phase, acted, roles = fight.phase, fight.acted, ROLES_IN[fight.phase]
    for actor, person in scene.people.items():
        if (actor in acted and phase in acted[actor]) or role(person.post) not in roles:
            continue
        ship, place = scene.ships[person.ship], fight.bearings.get(person.ship, NEWCOMER)
        if ship.hull.structure and not place.fled and can_act(scene, Seat(person, ship, place)):
            yield actor


def offers(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Offer]:
    """The moves of this phase, or else of the next one in which this person acts."""
    now = PHASES.index(scene.fight.phase)
    phase = next(each for each in PHASES[now:] + PHASES if works_in(scene, seat, each))
    for move in MOVES:
        if not move.phases:
            yield from move.offered(scene, seat, viewer)
        elif phase in move.phases:
            yield from move.offered(scene, seat, viewer, out_of_turn(scene, seat, phase))
