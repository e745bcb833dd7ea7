"""The board of a game that keeps a distance for each pair of rivals, and has no map."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.core.display import Band, Token
from rules.core.scene import ENEMY, PARTY, AnyScene
from rules.core.text import Refusal, _


def origin_among(scene: AnyScene, tokens: Sequence[Token], eye: str) -> Token:
    """The eye's own token if it is there, or else the first of the party that still stands."""
    person = scene.people.get(eye)
    own = (person and person.ship) or eye
    return min(tokens, key=lambda each: (each.id != own, each.side != PARTY, each.out))


def seen_from(
    scene: AnyScene,
    origin: Token,
    tokens: Sequence[Token],
    stops: Sequence[Band],
    distance: Callable[[str], int],
) -> tuple[Band, ...]:
    """Its own side in one band, and each rival in the one of `stops` that `distance` gives."""
    friends = tuple(each for each in tokens if each.side == origin.side)
    rivals = [(distance(each.id), each) for each in tokens if each.side != origin.side]
    bands = [Band(_("From {who}", who=scene.actor(origin.id).named), friends)]
    other = ENEMY if origin.side == PARTY else PARTY
    for place, stop in enumerate(stops):
        there = tuple(each for away, each in rivals if away == place)
        bands.append(replace(stop, tokens=there, key=f"{origin.id}:{place}", side=other))
    return tuple(bands if origin.side == PARTY else reversed(bands))


def dropped(scene: AnyScene, body: str, band: str) -> tuple[str, int]:
    """For `CombatRules.place`: the rival from whom the GM sets this distance, and the distance."""
    origin, _colon, place = band.partition(":")
    if scene.actor(origin).side == scene.actor(body).side:
        who = scene.actor(origin).named
        raise Refusal(_("These are distances from {who}, so move one of the other side.", who=who))
    return origin, int(place)
