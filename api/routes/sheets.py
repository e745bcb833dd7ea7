"""Characters and ships."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from api.calls import Call, Routes
from api.paging import Page, Window, changes_since, listed
from api.shapes import Card, Figure, card, joined, meaning, worded
from campaigns import access, conditions, extras, games, models, words
from campaigns.prose import linking
from ships import cards
from ships import models as fleet
from ships.play import panels

routes = Routes(tags=["Characters and ships"])


class Item(BaseModel):
    name: str
    quantity: int
    note: str


class Private(BaseModel):
    notes: str
    inventory: list[Item]
    extras: list[Figure] = meaning("The fields that the GM has added to every sheet.")


class Sheet(BaseModel):
    id: str
    name: str
    secret: bool
    conditions: list[str]
    private: Private | None = meaning("For those who can edit the sheet.")


class Character(Sheet):
    status: str = meaning("active, benched or dead.")
    player: str | None = meaning("A member's id.")
    biography: str
    games: dict[str, Card] = meaning("A Card for each ruleset that they play.")


class Posted(BaseModel):
    character: str
    name: str
    post: str


class Ship(Sheet):
    ruleset: str
    design: str | None
    card: Card
    crew: list[Posted]


class Line(BaseModel):
    label: str
    text: str
    states: list[str]
    quantity: int


class Section(BaseModel):
    """A part of a sheet's page, such as traits or gear."""

    title: str
    card: Card | None
    lines: list[Line]


class WholeCharacter(Character):
    sections: list[Section]


class WholeShip(Ship):
    sections: list[Section]


def private(call: Call, row: models.Sheet) -> Private:
    return Private(
        notes=linking.masked(row, call.member, row.notes),
        inventory=[
            Item(name=words.name(each.name), quantity=each.quantity, note=each.note)
            for each in row.inventory.values()
        ],
        extras=[Figure(label=each.row.name, value=each.value) for each in extras.on(row)],
    )


def common(call: Call, row: models.Sheet) -> dict[str, Any]:
    return {
        "id": row.uid,
        "name": words.name(row.name),
        "secret": row.secret,
        "conditions": [words.plain(each.name) for each in conditions.shown(row.conditions)],
        "private": private(call, row) if row.editable_by(call.member) else None,
    }


def shown_character(call: Call, row: models.Character) -> Character:
    return Character(
        **common(call, row),
        status=row.status,
        player=row.player.uid if row.player else None,
        biography=linking.masked(row, call.member, row.biography),
        games={e.id: card(e.full_card(row.person(e))) for e in games.played(row, call.viewer)},
    )


def shown_ship(call: Call, row: fleet.Ship) -> Ship:
    shown = cards.ship_card(row, fleet.Crew.aboard(call.campaign, [row.pk]), call.viewer)
    return Ship(
        **common(call, row),
        ruleset=row.ruleset,
        design=worded(shown.design),
        card=card(shown.card),
        crew=[Posted(character=e.uid, name=e.name, post=words.plain(e.post)) for e in shown.crew],
    )


def sections(call: Call, row: models.Character | fleet.Ship) -> list[Section]:
    drawn = [each.section for each in panels.drawn(call.panel(row), row.uid, row)["sections"]]
    return [
        Section(
            title=words.plain(each.title),
            card=each.card and card(each.card),
            lines=[
                Line(
                    label=words.plain(e.label),
                    text=joined(e.text, e.aside),
                    states=[words.plain(badge.text) for badge in e.badges],
                    quantity=len(e.keys) or 1,
                )
                for e in each.rows
            ],
        )
        for each in drawn
        if each.card or each.rows
    ]


def of_the_party(call: Call, model: Any, window: Window, shown: Any) -> Any:
    def differs(now: Any, then: Any, change: models.Change) -> bool:
        """Whoever can edit a sheet sees more of it, in its sections, than the list shows."""
        columns = ("party", "design", *["state"] * now.editable_by(call.member))
        stored = any(getattr(now, each, None) != getattr(then, each, None) for each in columns)
        return stored or shown(call, now) != shown(call, then)

    rows, posted = model.standing(call.campaign).filter(party=True), None
    if model is models.Character:
        rows = rows.select_related("player")
    elif window.since:
        changed = changes_since(call, window.since).values("row")
        posts = fleet.Crew.of(call.campaign).filter(uid__in=changed).select_related("character")
        posted = Q(pk__in={e.ship_id for e in posts if call.viewer.sees(e.character.uid)})
    return listed(call, rows, window, shown, differs, posted)


@routes.get("/campaigns/{slug}/characters", response=Page[Character], summary="The crew")
def characters(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    return of_the_party(Call.to(request, slug), models.Character, window, shown_character)


@routes.get("/campaigns/{slug}/characters/{id}", response=WholeCharacter, summary="One character")
def character(request: HttpRequest, slug: str, id: str) -> WholeCharacter:
    row = access.fetch(call := Call.to(request, slug), models.Character, id)
    return WholeCharacter(**dict(shown_character(call, row)), sections=sections(call, row))


@routes.get("/campaigns/{slug}/ships", response=Page[Ship], summary="The fleet")
def ships(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    return of_the_party(Call.to(request, slug), fleet.Ship, window, shown_ship)


@routes.get("/campaigns/{slug}/ships/{id}", response=WholeShip, summary="One ship")
def ship(request: HttpRequest, slug: str, id: str) -> WholeShip:
    row = access.fetch(call := Call.to(request, slug), fleet.Ship, id)
    return WholeShip(**dict(shown_ship(call, row)), sections=sections(call, row))
