"""Game sessions, scenes and posts."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from api.calls import Call, Key, Routes, filled_in
from api.paging import Page, Window, among, listed
from api.shapes import Done, Event, Sent, event, meaning
from campaigns import access
from campaigns.prose import linking
from campaigns.web.rationing import share_of
from chronicle import models, posts
from chronicle.forms import PostForm
from chronicle.shown import Shown
from game_sessions.models import GameSession

routes = Routes(tags=["Game sessions and scenes"])
OF_A_SESSION = among({"number", "title", "status", "starts", "hours", "weeks", "recap", "archived"})
OF_A_SCENE = among({"title", "number", "private", "closed", "archived", "cast"})


class Session(BaseModel):
    id: str
    number: int
    title: str
    status: str = meaning("planned, open or closed.")
    date: datetime | None
    hours: int
    recap: str


class Scene(BaseModel):
    id: str
    title: str
    private: bool
    closed: bool
    cast: list[str] = meaning("Characters' ids.")


class Post(BaseModel):
    id: str
    at: datetime
    edited: datetime | None
    speaker: str
    out_of_character: bool
    whisper: bool
    text: str = meaning("Markdown. Empty once it is deleted.")
    rolls: list[Event]


class Posting(Sent):
    text: str
    voice: str | None = meaning(
        "A character's id, ooc, or a GM's narrator. The first of yours by default.", default=None
    )
    whisper: list[str] = meaning("The ids of the only members to read it.", default=[])


def shown_session(call: Call, row: GameSession) -> Session:
    return Session(
        id=row.uid,
        number=row.number,
        title=row.title,
        status=row.status,
        date=row.due,
        hours=row.hours,
        recap=linking.masked(row, call.member, row.recap),
    )


def shown_scene(call: Call, row: models.Part) -> Scene:
    cast = list(filter(call.viewer.sees, row.cast))
    return Scene(id=row.uid, title=row.name, private=row.private, closed=row.closed, cast=cast)


def shown_post(call: Call, row: models.Post) -> Post:
    shown = Shown(row, call.viewer)
    return Post(
        id=row.uid,
        at=row.created,
        edited=row.edited,
        speaker=shown.speaker,
        out_of_character=row.out_of_character,
        whisper=bool(row.whispered_to),
        text=linking.masked(row, call.member, row.text),
        rolls=[event(each) for each in shown.sentences],
    )


@routes.get("/campaigns/{slug}/sessions", response=Page[Session], summary="The game sessions")
def sessions(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    call = Call.to(request, slug)
    return listed(call, GameSession.standing(call.campaign), window, shown_session, OF_A_SESSION)


@routes.get("/campaigns/{slug}/scenes", response=Page[Scene], summary="The scenes")
def scenes(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    call = Call.to(request, slug)
    rows = models.Part.standing(call.campaign).filter(kind=models.Part.Kind.SCENE)
    return listed(call, rows, window, shown_scene, OF_A_SCENE)


@routes.get("/campaigns/{slug}/scenes/{id}/posts", response=Page[Post], summary="A scene's posts")
def thread(request: HttpRequest, slug: str, id: str, window: Query[Window]) -> Any:
    scene = access.fetch(call := Call.to(request, slug), models.Part, id)
    rows = models.Post.standing(call.campaign).filter(scene=scene)
    rows = rows.select_related("scene", "member", "character")
    return listed(call, rows, window, shown_post, among({"text", "archived"}))


@routes.post("/campaigns/{slug}/scenes/{id}/posts", response=Done, summary="Post in a scene")
def post(request: HttpRequest, slug: str, id: str, body: Posting, key: Key = "") -> Done:
    scene = access.fetch(call := Call.to(request, slug, key), models.Part, id)

    def act() -> None:
        with share_of(call.account):
            given = body.model_dump(exclude_none=True)
            form = filled_in(lambda data: PostForm(call, data, scene), given)
            posts.write(call.write, id, **form.cleaned_data)

    return call.once(act)
