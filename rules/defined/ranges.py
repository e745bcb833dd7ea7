"""Range bands: moving between them, and the board."""

from collections.abc import Iterator

from rules.core.display import Badge, Band, Board, Slot, Token
from rules.core.scene import PARTY
from rules.core.text import Refusal, Term, Text, _, phrase
from rules.core.viewer import Viewer
from rules.defined import seats
from rules.defined.game import Game
from rules.defined.play import Play
from rules.defined.seats import Seat
from rules.defined.state import Scene
from rules.engine.actions import Action, Offer
from rules.engine.distances import dropped, origin_among, seen_from

STEPS = {-1: phrase("own.closes", "{who} closes in"), 1: phrase("own.opens", "{who} falls back")}
PLACED = phrase("own.placed", "{who} is now at this range from {other}: {band}")


def helm(seat: Seat) -> str:
    return f"{seat.body}/helm"


def barred(seat: Seat, step: int) -> Text | None:
    game, scene = seat.game, seat.scene
    if helm(seat) in scene.fight.used:
        return _("She has moved this round")
    last = len(game.arena(seat.kind).bands) - 1
    rivals = seats.rivals(game, scene, seat.body)
    if all(not 0 <= seats.distance(game, scene, seat.body, e) + step <= last for e in rivals):
        return _("They can go no nearer") if step < 0 else _("They can go no further")
    return None


def go(play: Play, seat: Seat, step: int) -> None:
    """It changes their distance from every rival."""
    game, scene, fight = seat.game, seat.scene, seat.scene.fight
    last, side = len(game.arena(seat.kind).bands) - 1, scene.actor(seat.body).side
    moved = {
        seats.pair(seat.body, e): max(
            0, min(last, seats.distance(game, scene, seat.body, e) + step)
        )
        for e in seats.bodies(scene)
        if scene.actor(e).side != side and seats.kind_of(scene, e) == seat.kind
    }
    play.fight(
        ranges=fight.ranges | moved,
        spent=fight.spent | {seat.id: fight.spent.get(seat.id, 0) + 1},
        used=(*fight.used, helm(seat)) if seat.vessel else fight.used,
    )
    play.tell(STEPS[step](who=play.name(seat.body)))


CLOSE = Action("close", lambda play, seat: go(play, seat, -1), _("Close in"))
OPEN = Action("open", lambda play, seat: go(play, seat, 1), _("Fall back"))


def offers(seat: Seat) -> Iterator[Offer]:
    if len(seat.game.arena(seat.kind).bands) > 1 and seat.steers:
        yield CLOSE.offer(barred=barred(seat, -1))
        yield OPEN.offer(barred=barred(seat, 1))


def place(play: Play, body: str, band: str) -> None:
    scene = play.scene
    origin, away = dropped(scene, body, band)
    if (kind := seats.kind_of(scene, body)) != seats.kind_of(scene, origin):
        raise Refusal(_("They cannot stand there."))
    play.fight(ranges=scene.fight.ranges | {seats.pair(origin, body): away})
    name = Term(play.game.arena(kind).bands[away])
    play.tell(PLACED(who=play.name(body), other=play.name(origin), band=name))


def timeline(scene: Scene, tokens: list[Token]) -> tuple[Slot, ...]:
    fight = scene.fight
    able = [each.id for each in tokens if not each.out and each.id in fight.ranks]
    ranks = sorted({fight.ranks[each] for each in able})
    return tuple(
        Slot(
            number,
            tuple(
                Badge(scene.actor(uid).named, "good" if scene.actor(uid).side == PARTY else "bad")
                for uid in able
                if fight.ranks[uid] == rank
            ),
            rank == fight.turn,
        )
        for number, rank in enumerate(ranks if len(ranks) > 1 else (), 1)
    )


def board(game: Game, scene: Scene, viewer: Viewer, eye: str) -> Board:
    tokens = [
        Token(uid, scene.actor(uid).side, 2, out=not seats.standing(game, scene, uid))
        for uid in seats.bodies(scene)
        if viewer.sees(uid) and (viewer.gm or not scene.actor(uid).hidden)
    ]
    if not tokens:
        return Board()
    origin, order = origin_among(scene, tokens, eye), timeline(scene, tokens)
    kind = seats.kind_of(scene, origin.id)
    if len(names := game.arena(kind).bands) < 2:
        ours = tuple(each for each in tokens if each.side == PARTY)
        theirs = tuple(each for each in tokens if each.side != PARTY)
        return Board((Band(_("The party"), ours), Band(_("Enemies"), theirs)), order)

    def away(uid: str) -> int:
        return seats.distance(game, scene, origin.id, uid)

    nearest = min(map(away, seats.rivals(game, scene, origin.id)), default=0)
    courses = {nearest - 1: CLOSE.key, nearest + 1: OPEN.key}
    stops = [Band(Term(name), move=courses.get(n, "")) for n, name in enumerate(names)]
    alike = [each for each in tokens if seats.kind_of(scene, each.id) == kind]
    return Board(seen_from(scene, origin, alike, stops, away), order)
