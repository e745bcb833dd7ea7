"""The site's catalogue, for its curators."""

from typing import Any, Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from msgspec.json import encode
from ninja import Query
from pydantic import BaseModel

from accounts.views import signed_in
from api.calls import Routes, token_of
from api.errors import Failed
from api.paging import Page, Window, page_of, walked
from api.shapes import Sent, meaning
from campaigns import words
from rules.files.exports import as_json
from rules.files.questions import Questions
from rules.registry import RULESETS
from ships import models
from transfer import designs

routes = Routes(tags=["The catalogue"])
Figures = dict[str, bool | int | str]
Status = Literal["draft", "published", "retired"]


class Design(BaseModel):
    id: str
    name: str
    ruleset: str
    status: Status
    price: int
    stats: Figures
    weapons: list[Figures]
    description: str
    source: str


class Changes(Sent):
    """As in a file of designs. What is left out stays as it is."""

    name: str | None = None
    status: Status | None = None
    price: int | None = None
    stats: Figures | None = None
    weapons: list[Figures] | None = None
    description: str | None = None
    source: str | None = None


class NewDesign(Changes):
    name: str
    ruleset: str = meaning(f"One of {', '.join(RULESETS)}.")


class Saved(BaseModel):
    design: Design
    warnings: list[str] = meaning("Such as a figure that the ruleset does not have.")


def catalogue(request: HttpRequest) -> Any:
    if not signed_in(request).curates or token_of(request).campaign_id:
        raise PermissionDenied
    return models.Design.objects.all()


def shown(row: models.Design) -> Design:
    return Design(id=row.slug, **as_json(row.copy, row.status))


def save(request: HttpRequest, values: dict[str, Any]) -> Saved:
    reading = designs.read(encode([values]), values["ruleset"], lambda share: None, Questions())
    found = designs.plan(reading, models.Design.Status.DRAFT)
    if found.problems or not found.designs:
        raise Failed("bad-input", " ".join(words.plain(each.cause) for each in found.problems))
    designs.apply(found, signed_in(request).username)
    stored = catalogue(request).get(slug=found.designs[0][0].slug)
    return Saved(design=shown(stored), warnings=[words.plain(e.cause) for e in found.warnings])


@routes.get("/designs", response=Page[Design], summary="Every design")
def listing(request: HttpRequest, window: Query[Window]) -> Any:
    every = catalogue(request)
    rows = every.filter(edited__gt=window.since) if window.since else every
    return page_of(map(shown, walked(rows, every, window, "slug")), window)


@routes.post("/designs", response=Saved, summary="Add a design")
def add(request: HttpRequest, body: NewDesign) -> Saved:
    """It is a draft unless you say. One of the same name and ruleset is changed instead."""
    catalogue(request)
    if body.ruleset not in RULESETS:
        raise Failed("bad-input", f"The rulesets are {', '.join(RULESETS)}.", "ruleset")
    return save(request, body.model_dump(exclude_none=True))


@routes.get("/designs/{id}", response=Design, summary="One design")
def design(request: HttpRequest, id: str) -> Design:
    return shown(get_object_or_404(catalogue(request), slug=id))


@routes.patch("/designs/{id}", response=Saved, summary="Change, publish or retire a design")
def change(request: HttpRequest, id: str, body: Changes) -> Saved:
    row = get_object_or_404(catalogue(request), slug=id)
    known = {"slug": row.slug, "ruleset": row.ruleset, "name": row.name}
    return save(request, known | body.model_dump(exclude_none=True))
