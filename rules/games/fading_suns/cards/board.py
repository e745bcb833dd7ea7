"""The ranges as one ship sees them."""

from rules.core.display import Band, Board, Token
from rules.core.text import _
from rules.core.viewer import Viewer
from rules.engine.distances import origin_among, seen_from
from rules.games.fading_suns.mechanics import blueprint, ranges
from rules.games.fading_suns.mechanics.orders import ALL
from rules.games.fading_suns.state import (
    APART,
    CLOSE,
    LONG,
    OPEN,
    ORDERS,
    PILOT,
    SHORT,
    Scene,
    Ship,
    orders_of,
)

STOPS = (
    (_("Short"), _("full damage")),
    (_("Medium"), _("−1 damage die")),
    (_("Long"), _("−2 damage dice")),
    (_("Away"), _("out of contact")),
)


def token(scene: Scene, ship: Ship, viewer: Viewer) -> Token:
    """Evasions show only once the orders are revealed."""
    out = not ship.hull.vitality
    evading = scene.fight.phase != ORDERS and orders_of(scene, ship, PILOT).evasions > 0
    # Its size would tell of its vitality.
    size = blueprint.size(ship.blueprint) if viewer.is_in(ship.id) else 2
    return Token(ship.id, ship.side, size, evading and not out, out)


def stops(scene: Scene, own: Ship, rivals: list[Ship], viewer: Viewer) -> list[Band]:
    """A tap on either side of the nearest rival sets the course that leads there."""
    afloat = [ranges.between(scene, own, each) for each in rivals if each.hull.vitality]
    nearest = min(afloat, default=SHORT)
    courses = {max(SHORT, nearest - 1): CLOSE, min(APART, nearest + 1): OPEN}
    bands = [
        Band(label, note=note, move=courses.get(stop, ""), inputs={"only": ALL})
        for stop, (label, note) in enumerate(STOPS)
    ]
    # A phone has no room to spare for the last stop while nobody is near it.
    far_off = any(ranges.between(scene, own, each) >= LONG for each in rivals)
    return bands if far_off or viewer.gm else bands[:APART]


def board(scene: Scene, viewer: Viewer, eye: str = "") -> Board:
    seen = {uid: ship for uid, ship in scene.ships.items() if viewer.sees(uid)}
    if not (tokens := [token(scene, ship, viewer) for ship in seen.values()]):
        return Board()
    origin = origin_among(scene, tokens, eye)
    own = seen[origin.id]
    bands = stops(scene, own, [each for each in seen.values() if each.side != own.side], viewer)
    return Board(
        seen_from(scene, origin, tokens, bands, lambda uid: ranges.between(scene, own, seen[uid]))
    )
