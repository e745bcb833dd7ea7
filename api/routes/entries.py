"""The world's entries."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from api.calls import Call, Key, Routes, filled_in
from api.errors import Failed
from api.paging import Page, Window, changes_since, listed
from api.shapes import Done, Sent, meaning
from campaigns import access
from campaigns.web.rationing import share_of
from rules.core.events import EVERYONE, GM
from world import articles, drafts
from world.forms import ArticleForm
from world.models import Article

routes = Routes(tags=["Entries"])
KIND = f"One of {', '.join(Article.Kind.values)}."


class Entry(BaseModel):
    id: str
    title: str
    kind: str = meaning(KIND)
    text: str = meaning("Markdown, as your editor would hold it.")
    aliases: list[str]
    tags: list[str]
    status: str = meaning("done, failed, dead or empty.")
    parent: str | None
    secret: bool = meaning("Some players do not know of it.")
    editable: bool


class Edit(Sent):
    """What is left out stays as it is."""

    title: str | None = None
    kind: str | None = meaning(KIND, default=None)
    text: str | None = None
    base: str | None = meaning("The text as you read it, to keep others' edits.", default=None)
    aliases: list[str] | None = None
    tags: list[str] | None = None
    secret: bool | None = meaning(
        "True keeps it to you and the GM, as a new one is. False shows it to all.", default=None
    )


def shown(call: Call, row: Article) -> Entry:
    above = row.parent
    return Entry(
        id=row.uid,
        title=row.title,
        kind=row.kind,
        text=drafts.text_for(row, call.member),
        aliases=row.aliases,
        tags=row.tags,
        status=row.status,
        parent=above.uid
        if above and not above.archived and above.visible_to(call.member)
        else None,
        secret=row.audience != EVERYONE,
        editable=row.editable_by(call.member),
    )


@routes.get("/campaigns/{slug}/entries", response=Page[Entry], summary="The entries that you know")
def entries(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    call, since = Call.to(request, slug), window.since
    imported = Q(batch__uid__in=changes_since(call, since).values("row")) if since else None
    rows = Article.known_to(call.member).select_related("parent")
    return listed(call, rows, window, shown, also=imported)


@routes.get("/campaigns/{slug}/entries/{id}", response=Entry, summary="One entry")
def entry(request: HttpRequest, slug: str, id: str) -> Entry:
    call = Call.to(request, slug)
    return shown(call, access.fetch(call, Article, id))


def save(call: Call, uid: str, body: Edit) -> None:
    member, given = call.member, body.model_dump(exclude_none=True, exclude={"secret"})
    blank = Article(campaign=call.campaign, author=None if member.is_gm else member)
    row = access.editable(call, Article, uid) if uid else blank
    given |= {name: ", ".join(given[name]) for name in given.keys() & {"aliases", "tags"}}
    if body.text is None:
        given.pop("base", None)
    with share_of(call.account):
        values = filled_in(lambda data: ArticleForm(data, None, member, row), given).values()
        if body.secret is not None and body.secret != (row.audience != EVERYONE):
            values["audience"] = GM if body.secret else EVERYONE
        try:
            articles.write(call.write, uid, **values)
        except drafts.Crossed:
            raise Failed("crossed", field="text") from None


@routes.post("/campaigns/{slug}/entries", response=Done, summary="Write an entry")
def write(request: HttpRequest, slug: str, body: Edit, key: Key = "") -> Done:
    call = Call.to(request, slug, key)
    return call.once(lambda: save(call, "", body))


@routes.patch("/campaigns/{slug}/entries/{id}", response=Done, summary="Edit an entry")
def edit(request: HttpRequest, slug: str, id: str, body: Edit, key: Key = "") -> Done:
    call = Call.to(request, slug, key)
    return call.once(lambda: save(call, id, body))
