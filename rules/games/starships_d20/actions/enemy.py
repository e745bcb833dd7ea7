"""What the GM is offered for an enemy ship, which makes one move a round and no checks."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.events import Note
from rules.core.scene import ENEMY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Offer
from rules.games.starships_d20.actions import beam, cloaks, jumps, ramming, volleys
from rules.games.starships_d20.actions.parts import (
    ENEMY_PREFIX,
    FREE,
    enemy_move,
    fitted,
    harm,
    one_way,
)
from rules.games.starships_d20.mechanics import fuel, sight, stealth, ultraspace
from rules.games.starships_d20.mechanics.seats import Seat, out_of_turn
from rules.games.starships_d20.state import Play, Scene, fighting
from rules.games.starships_d20.state.design import CLOAK, TERRITORIAL_SCAN
from rules.games.starships_d20.state.fight import ENEMIES, FLEEING, OFFENSIVE, Portal

HOLDS = phrase("d20.enemy.holds", "{enemy} holds fire")
RUNS = phrase("d20.enemy.runs", "{enemy} turns to run")
LINES_UP = phrase("d20.enemy.lines_up", "{enemy} lines up to ram")
OPENING = phrase(
    "d20.enemy.opening", "away at the end of next round, unless it loses structure first"
)()


def cannot_fly(scene: Scene, seat: Seat) -> Text | None:
    return _("The chase decides who gets away") if scene.fight.chase else fuel.adrift(seat.ship)


@enemy_move(
    FLEEING, _("Flee"), barred=cannot_fly, choices=one_way(_("It is away after two rounds running"))
)
def flee(play: Play, seat: Seat) -> None:
    # The GM may have put it to flight already this round.
    flight = seat.bearing.flight + (seat.bearing.stance != FLEEING)
    play.bearing(seat.ship, stance=FLEEING, flight=flight, target="")
    play.tell(RUNS(enemy=seat.ship.named))


@enemy_move("pass", _("Hold fire"), minor=True)
def hold_fire(play: Play, seat: Seat) -> None:
    play.tell(HOLDS(enemy=seat.ship.named))


@enemy_move(
    "line-up",
    _("Line up to ram"),
    verb=_("Line up"),
    minor=True,
    applies=ramming.needs_lining_up,
    barred=cannot_fly,
    choices=one_way(_("It holds fire now, and may ram next round")),
)
def line_up(play: Play, seat: Seat) -> None:
    play.bearing(seat.ship, stance=OFFENSIVE)
    play.tell(LINES_UP(enemy=seat.ship.named))


def ram_runs(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    recoil = _("it takes a quarter of that itself")
    for target in sight.targets(scene, seat.ship):
        damage = harm(scene, ramming.ram_damage(seat.ship, target), target, viewer)
        yield volleys.run(scene, seat.ship, target, viewer, damage, recoil)


@enemy_move(
    "ram",
    _("Ram"),
    applies=lambda scene, seat: not ramming.needs_lining_up(scene, seat),
    barred=lambda scene, seat: cannot_fly(scene, seat) or sight.no_target(scene, seat.ship),
    choices=ram_runs,
)
def ram(play: Play, seat: Seat, target: str) -> None:
    play.bearing(seat.ship, manoeuvred=True)
    evaded, working = volleys.evades(play, seat.ship, play.scene.ships[target])
    if not evaded:
        ramming.collide(play, seat, play.scene.ships[target], working, clean=True)


def cannot_jump(scene: Scene, seat: Seat) -> Text | None:
    return cannot_fly(scene, seat) or ultraspace.grounded(seat.ship, scene.options)


def hops(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    return [Choice(detail=(OPENING, FREE, fuel.risk(seat.ship.hull.fuel)))]


@enemy_move(
    "jump",
    jumps.open_jump.label,
    verb=jumps.open_jump.verb,
    minor=True,
    applies=jumps.open_jump.applies,
    barred=cannot_jump,
    choices=hops,
)
def open_jump(play: Play, seat: Seat) -> None:
    portal = Portal(seat.ship.id, play.scene.fight.round, "", 1, on_course=True, ready=True)
    play.bearing(seat.ship, portal=portal)
    play.tell(ultraspace.PLOTS(actor=seat.ship.named), Note(OPENING))


@enemy_move(
    TERRITORIAL_SCAN,
    stealth.SWEEP_LABEL,
    verb=_("Scan"),
    applies=fitted(TERRITORIAL_SCAN),
    choices=one_way(cloaks.SWEEP_EFFECT),
)
def sweep(play: Play, seat: Seat) -> None:
    play.tell(stealth.SWEEPS(actor=seat.ship.named))
    cloaks.reveal(play, seat.ship)


# These do what the crew's do, and are offered on other terms.
timed_cloak = enemy_move(CLOAK, applies=cloaks.exposed(CLOAK), **cloaks.CLOAKING)(cloaks.cloak)
uncloak = enemy_move(
    "uncloak", stealth.UNCLOAK_LABEL, verb=_("Uncloak"), applies=cloaks.uncloak.applies
)(cloaks.uncloak.resolve)
abort_jump = enemy_move(
    "abort-jump",
    jumps.abort_jump.label,
    verb=jumps.abort_jump.verb,
    minor=True,
    applies=lambda scene, seat: seat.bearing.portal,
    choices=one_way(FREE),
)(jumps.abort_jump.resolve)

IN_ORDER = (
    ramming.stop_explosion,
    volleys.fire,
    volleys.bomb,
    beam.planet_breaker,
    timed_cloak,
    cloaks.fuel_cloak,
    uncloak,
    sweep,
    flee,
    ram,
    hold_fire,
    line_up,
    open_jump,
    abort_jump,
)
MOVES = {each.key.removeprefix(ENEMY_PREFIX): each for each in IN_ORDER}


def waiting(scene: Scene) -> Iterator[str]:
    for uid, ship in scene.ships.items():
        if ship.side == ENEMY and uid not in scene.fight.acted and fighting(scene, ship):
            yield uid


def offers(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Offer]:
    unless = out_of_turn(scene, seat, ENEMIES)
    for key, move in MOVES.items():
        yield from (replace(each, key=key) for each in move.offered(scene, seat, viewer, unless))
