"""What edges and conditions do to a test."""

from rules.core.conditions import Sways, edge_of, modifier_of
from rules.core.text import Text, phrase, signed
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.state import Scene

# The game has no advantage, so a GM who grants it gives this much.
EDGE = 2
EDGE_COUNTS = phrase("simulacres.edge", "advantage or disadvantage counts as {amount}")


def on(scene: Scene, station: Station) -> Sways:
    """Those of whoever works it, and those of its ship."""
    own = scene.people[station.person].sways if station.person else ()
    return own + ship.sways if (ship := scene.ships.get(station.body)) else own


def shift(sways: Sways) -> int:
    return modifier_of(sways) + EDGE * edge_of(sways) if sways else 0


def why(sways: Sways) -> tuple[Text, ...]:
    if not sways:
        return ()
    said, edge = tuple(each.why for each in sways), edge_of(sways)
    return (*said, EDGE_COUNTS(amount=signed(EDGE * edge))) if edge else said


def for_one_roll(sways: Sways) -> Sways:
    return sways and tuple(each for each in sways if each.condition.once)
