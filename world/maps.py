"""An entry's map, and the pins on it."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, NamedTuple

from PIL import Image

from campaigns import access, pictures, redrawing, words, worlds
from campaigns.log.news import News
from campaigns.log.write import Operation, operation
from campaigns.models import Campaign, Member, Picture
from campaigns.secrecy import secrets_of
from rules.core.text import Refusal, _, phrase
from rules.core.viewer import Viewer
from rules.engine.travel.charting import Sighting
from world import articles, pages, ties
from world.models import Article, Pin, Squares

LONGEST_SIDE, MOST_PINS, WHOLE = 8000, 500, 1_000_000
MAPS = {
    True: phrase("world.mapped", "{who} gives {subject} a new map"),
    False: phrase("world.unmapped", "{who} removes the map of {subject}"),
}
PINNING = ties.Wordings(
    phrase("world.pin.adds", "{who} pins {subject} on the map of {entry}"),
    phrase("world.pin.removes", "{who} takes {subject} off the map of {entry}"),
    phrase("world.pin.reveals", "{who} reveals the pin of {subject} on the map of {entry}"),
    phrase("world.pin.hides", "{who} hides the pin of {subject} on the map of {entry}"),
    phrase("world.pin.relabels", "{who} marks a pin as {subject} on the map of {entry}"),
)
MOVES_PIN = phrase("world.pin.moves", "{who} moves {subject} on the map of {entry}")
# Only older logs have this.
phrase("world.maps", "{who} changes the map of {entry}")
# Each gives the ships that a reader may know of, and where they are.
FLEETS: list[Callable[[Campaign, Viewer], Iterable[Sighting]]] = []


class Drawing(NamedTuple):
    overview: bytes
    # None if the overview has all the detail that there is.
    tiles: redrawing.Tiles | None = None


class Marker(NamedTuple):
    uid: str
    x: int
    y: int
    label: str
    address: str = ""
    # Who knows of it, unless everyone does.
    known: str = ""


def tiles(upload: IO[bytes], size: int, overview: bytes) -> redrawing.Tiles | None:
    if max(Image.open(io.BytesIO(overview)).size) < pictures.SIDE:
        return None
    upload.seek(0)
    with pictures.turn(size):
        return redrawing.tiled(upload, LONGEST_SIDE)


def drawing(upload: IO[bytes], size: int) -> Drawing:
    """Slow, and so done before the campaign is locked."""
    overview = pictures.shrunk(upload, size, pictures.SIDE)
    return Drawing(overview, tiles(upload, size, overview))


def whole(campaign: Campaign, squares: Squares) -> bytes:
    """As one JPEG."""
    stored = Picture.of(campaign).filter(uid__in=squares.pictures.values())
    data = {uid: bytes(each) for uid, each in stored.values_list("uid", "data")}
    placed = {at: data[uid] for at, uid in squares.pictures.items()}
    with pictures.TURN:
        return redrawing.joined(redrawing.Tiles(squares.width, squares.height, placed))


@operation
def change(op: Operation, uid: str, drawn: Drawing | None) -> None:
    """The pins stay, each at the same share of the way across and down."""
    article, squares = access.editable(op, Article, uid), None
    if cut := drawn and drawn.tiles:
        pictures.check_room(op, sum(map(len, cut.squares.values())))
        made = {at: op.create(Picture, data=data).uid for at, data in cut.squares.items()}
        squares = Squares(cut.width, cut.height, made)
    values = {"map": pictures.keep(op, drawn.overview if drawn else None), "squares": squares}
    News(op, article, values, articles.own_audience(op)).say("map", MAPS)


def pins(article: Article, member: Member) -> list[tuple[Pin, Any]]:
    found = list(Pin.known_to(member).filter(article=article))
    for each in found:
        each.article = article
    return list(ties.with_targets(found, member))


def marker(pin: Pin, target: Any, member: Member) -> Marker:
    """A pin on an entry that has a map of its own opens that."""
    address = (
        target.get_absolute_url() + "map/" * bool(getattr(target, "map", "")) if target else ""
    )
    audience = pin.audience or getattr(target, "audience", "")
    known = pages.known_to(audience, member) if audience else ""
    return Marker(pin.uid, pin.x, pin.y, pin.label or words.name(target.name), address, known)


def ships(shown: list[tuple[Pin, Any]], member: Member) -> Iterator[Marker]:
    """At a place's pin, or on the way between two."""
    campaign, by_target = member.campaign, {pin.target: pin for pin, _target in shown}
    chart = worlds.chart_of(campaign)
    at = {each.id: by_target[each.entry] for each in chart.places if each.entry in by_target}
    viewer = secrets_of(campaign).viewer(member)
    for seen in (each for fleet in (FLEETS if at else ()) for each in fleet(campaign, viewer)):
        where = seen.position
        if (start := at.get(where.place)) and (end := at.get(where.towards or where.place)):
            share = where.behind / max(1, where.behind + where.ahead)
            x, y = (round(a + (b - a) * share) for a, b in ((start.x, end.x), (start.y, end.y)))
            address = f"{campaign.get_absolute_url()}fleet/{seen.ship.id}/"
            yield Marker(seen.ship.id, x, y, words.name(seen.ship.name), address)


def showing_where(article: Article, member: Member, most: int) -> list[Article]:
    """The maps on which it is pinned."""
    on = Pin.known_to(member).filter(target=article.uid).values("article")
    return list(Article.known_to(member).filter(pk__in=on).exclude(map="").defer("body")[:most])


@operation
def pin(op: Operation, /, uid: str, pin: str = "", **values: Any) -> None:
    """`uid` is the entry's. With no `pin` it is a new one."""
    article = access.editable(op, Article, uid)
    if values.get("target"):
        ties.target_of(op, values["target"])
    if "audience" in values:
        values["audience"] = articles.seated(op, values["audience"])
    if pin:
        row = ties.editable(op, Pin, pin)
        news = ties.repoint(op, row, values, PINNING)
        if news.covered("x", "y"):
            news.tell(MOVES_PIN, entry=row.article.named)
    elif len(pins(article, op.member)) >= MOST_PINS:
        raise Refusal(_("A map has at most {most} pins.", most=MOST_PINS))
    else:
        ties.tell(op, row := op.create(Pin, article=article, **values), PINNING.adds)
    if not (row.target or row.label):
        raise Refusal(_("Say what it leads to, or give it a label."), "target")


@operation
def unpin(op: Operation, uid: str) -> None:
    op.archive(row := ties.editable(op, Pin, uid))
    ties.tell(op, row, PINNING.removes)
