"""The field as bands: one for each place on its line, and one for each deck that is fought over."""

from collections import defaultdict

from rules.core.display import Band, Board, Token
from rules.core.scene import PARTY
from rules.core.text import Text, _
from rules.core.viewer import Viewer
from rules.games.tiny_d6.mechanics import field, movement
from rules.games.tiny_d6.state import Scene


def token(scene: Scene, uid: str, seen: list[str]) -> Token:
    own = field.stance(scene, uid)
    out = not (field.present(scene, uid) and field.is_up(scene, uid))
    return Token(
        uid,
        field.side_of(scene, uid),
        size=4 if field.is_titan(scene, uid) else 2,
        shielded=(own.evading or own.cover) and not out,
        out=out,
        aims_at=own.target if own.target in seen and not out else "",
    )


def named(gap: int) -> Text:
    return _("far: {moves} moves", moves=gap) if gap > field.FAR else field.BANDS[gap]


def steps(scene: Scene, body: str) -> dict[int, dict[str, str]]:
    """By direction, the inputs of a move that goes that way."""
    return {
        movement.heading(scene, body, other, go): {"other": other, "go": go}
        for other, go in reversed([*movement.headings(scene, body)])
    }


def line(scene: Scene, tokens: list[Token], origin: str, moves: bool, deck: str) -> list[Band]:
    """Empty places are left out, but for those within a step of `origin` and a far one."""
    at = defaultdict[int, list[Token]](list)
    for each in tokens:
        at[field.stance(scene, each.id).place].append(each)
    here = field.stance(scene, origin).place
    ways = steps(scene, origin) if moves else {}
    ahead = 1 if field.side_of(scene, origin) == PARTY else -1
    shown = {*at, *(here + way for way in ways)}
    if not deck and max(at) - min(at) <= field.FAR:
        start = min(at) if ahead > 0 else max(at)
        shown |= {start + ahead * gap for gap in range(field.FAR + 1)}
    bands = []
    for place in sorted(
        each for each in shown if abs(each) <= field.EDGE_OF_THE_FIELD or each in at
    ):
        label = named(abs(place - here))
        if (place - here) * ahead < 0 and not at[place]:
            label = _("falling back")
        if deck:
            label = _("aboard {ship}: {band}", ship=scene.ships[deck].named, band=label)
        inputs = ways.get((place > here) - (place < here), {})
        key, move = f"{deck}:{place}", "move" if inputs else ""
        bands.append(Band(label, tuple(at[place]), key=key, move=move, inputs=inputs))
    return bands


def board(scene: Scene, viewer: Viewer, eye: str = "") -> Board:
    seen = [e for e in field.bodies(scene) if viewer.sees(e) and not field.stance(scene, e).fled]
    decks = defaultdict[str, list[Token]](list)
    for uid in seen:
        deck = field.stance(scene, uid).deck
        decks[deck if deck in scene.ships else ""].append(token(scene, uid, seen))
    mover, bands = eye and field.body_of(scene, eye), []
    for deck, tokens in sorted(decks.items()):
        first = min(tokens, key=lambda each: (each.id != mover, each.side != PARTY, each.out)).id
        bands += line(scene, tokens, first, first == mover, deck)
    return Board(tuple(bands))
