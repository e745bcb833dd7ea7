"""The field as bands of distance from one combatant, with a way out behind each side."""

from collections.abc import Iterator

from rules.core.display import Band, Board, Token
from rules.core.scene import ENEMY, PARTY, Person
from rules.core.text import _, signed
from rules.core.viewer import Viewer
from rules.engine import distances
from rules.games.simulacres.cards.timeline import timeline
from rules.games.simulacres.mechanics import field, passes, people
from rules.games.simulacres.mechanics.blueprint import size
from rules.games.simulacres.state import Body, Scene

NAMES = {0: _("point-blank"), field.CLOSE: _("close"), field.FAR: _("far")}
# Of the empty bands only these are drawn, and only for the GM, who drops tokens on them.
LANDMARKS = (0, field.CLOSE, 4, field.FAR)


def stop(distance: int) -> Band:
    penalty = _("{amount} to hit", amount=signed(-distance)) if distance else ""
    return Band(NAMES[distance], note=penalty) if distance in NAMES else Band(penalty)


STOPS = [stop(each) for each in range(field.FARTHEST + 1)]


def token(scene: Scene, body: Body) -> Token:
    if isinstance(body, Person):
        return Token(body.id, body.side, 2, out=not people.able(body))
    foes = field.foes(scene, body) if body in field.bodies(scene) else []
    return Token(
        body.id,
        body.side,
        size(body.blueprint),
        shielded=any(field.net(scene.fight.evasions, body, foe) > 0 for foe in foes),
        out=not body.hull.shock,
        aims_at=next((foe.id for foe in foes if field.net(scene.fight.aims, body, foe) > 0), ""),
    )


def way_out(gone: list[Token], is_open: bool) -> Iterator[Band]:
    if gone or is_open:
        yield Band(_("getting away"), tuple(gone), move="flee" if is_open else "")


def board(scene: Scene, viewer: Viewer, eye: str = "") -> Board:
    afoot = [each for each in scene.people.values() if not each.ship]
    bodies: list[Body] = [*scene.ships.values(), *afoot]
    tokens = [token(scene, each) for each in bodies if viewer.sees(each.id)]
    gone = [each for each in tokens if each.id in scene.fight.fled]
    if not (here := [each for each in tokens if each not in gone]):
        return Board()
    # From a party of one every distance shows, and the board need not turn round for an enemy.
    alone = sum(each.side == PARTY for each in here) == 1
    origin = distances.origin_among(scene, here, "" if alone else eye)
    own = scene.actor(origin.id)
    bands = distances.seen_from(
        scene, origin, here, STOPS, lambda uid: field.distance(scene, own, scene.actor(uid))
    )
    kept = [STOPS[each].label for each in LANDMARKS] if viewer.gm else []
    due = passes.seat_of(scene, eye).due if eye else []
    can_run = due and not due[0].arm and passes.can_break_away(scene)
    runner = scene.actor(eye).side if can_run else ""
    return Board(
        (
            *way_out([each for each in gone if each.side == PARTY], runner == PARTY),
            *(each for each in bands if each.tokens or each.label in kept),
            *way_out([each for each in gone if each.side != PARTY], runner == ENEMY),
        ),
        timeline=timeline(scene, viewer),
    )
