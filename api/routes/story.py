"""Game sessions, scenes and posts."""

from datetime import datetime
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from api.calls import Call, Key, Routes, filled_in
from api.paging import Page, Window, changes_since, listed
from api.shapes import Done, Event, Sent, event, meaning
from campaigns import access
from campaigns.models import Character
from campaigns.prose import linking
from campaigns.web.rationing import share_of
from chronicle import models, posts
from chronicle.forms import PostForm
from chronicle.shown import Shown
from game_sessions.models import GameSession

routes = Routes(tags=["Game sessions and scenes"])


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
    cast = [uid for uid in filter(call.viewer.sees, row.cast) if Character.find(row.campaign, uid)]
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
    return listed(call, GameSession.standing(call.campaign), window, shown_session)


@routes.get("/campaigns/{slug}/scenes", response=Page[Scene], summary="The scenes")
def scenes(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    call = Call.to(request, slug)
    rows = models.Part.standing(call.campaign).filter(kind=models.Part.Kind.SCENE)
    opened = None
    if window.since:
        # A private scene comes with any of its cast whom they have taken over.
        handed = changes_since(call, window.since).filter(path=["player"], after=[call.member.uid])
        theirs, private = {*handed.values_list("row", flat=True)}, rows.filter(private=True)
        opened = Q(pk__in=[each.pk for each in private if theirs & {*each.cast}])
    return listed(call, rows, window, shown_scene, also=opened)


@routes.get("/campaigns/{slug}/scenes/{id}/posts", response=Page[Post], summary="A scene's posts")
def thread(request: HttpRequest, slug: str, id: str, window: Query[Window]) -> Any:
    scene = access.fetch(call := Call.to(request, slug), models.Part, id)
    rows = models.Post.standing(call.campaign).filter(scene=scene)
    rows = rows.select_related("member", "character").prefetch_related("scene")
    return listed(call, rows, window, shown_post)


@routes.post("/campaigns/{slug}/scenes/{id}/posts", response=Done, summary="Post in a scene")
def post(request: HttpRequest, slug: str, id: str, body: Posting, key: Key = "") -> Done:
    call = Call.to(request, slug, key)

    def act() -> None:
        scene = access.fetch(call, models.Part, id)
        with share_of(call.account):
            given = body.model_dump(exclude_none=True)
            form = filled_in(lambda data: PostForm(call, data, scene), given)
            posts.write(call.write, id, **form.cleaned_data)

    return call.once(act)
