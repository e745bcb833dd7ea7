"""The shipyard, the ledger and the enclave."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from api.calls import Call, Routes
from api.paging import Page, Window, changes_since, page_of, walked
from api.shapes import Card, card, meaning
from campaigns import models, words
from campaigns.log.lines import unmarked
from campaigns.web.views.log import label
from enclave.models import Resident, settlement_of
from enclave.panels import scores
from enclave.settlement import enclave_of
from ships import cards, market
from ships.models import Design, Listing, OwnDesign

routes = Routes(tags=["Shipyard, ledger and enclave"])


class Ware(BaseModel):
    id: str
    name: str
    ruleset: str
    description: str
    price: int
    available: bool
    card: Card


class LedgerLine(BaseModel):
    id: str
    at: datetime
    label: str
    amount: int
    balance: int


class Score(BaseModel):
    id: str
    label: str
    value: int
    outlook: str = meaning("What the next harvest holds for it.")


class Building(BaseModel):
    id: str
    name: str
    condition: str


class Dweller(BaseModel):
    entry: str
    name: str
    post: str
    alive: bool


class Enclave(BaseModel):
    name: str
    scores: list[Score]
    buildings: list[Building]
    residents: list[Dweller]
    harvests: int = meaning("How many have begun.")
    step: str | None = meaning("Where the one under way stands.")
    next_harvest: datetime | None


def shown_ware(call: Call, ware: market.Ware) -> Ware:
    shown = cards.ware_card(call.campaign, ware)
    return Ware(
        id=shown.slug,
        name=words.plain(shown.name),
        ruleset=ware.plans.ruleset,
        description=words.plain(shown.description),
        price=shown.price,
        available=ware.available,
        card=card(shown.card),
    )


def restocked(call: Call, since: datetime, every: set[str]) -> set[str]:
    campaign, changes = call.campaign, changes_since(call, since)
    rows, paths = changes.values("row"), changes.filter(row=campaign.uid, kind="set")
    settings = {tuple(each[:2]) for each in paths.values_list("path", flat=True)}
    if any(path[0] == "rulesets" for path in settings):
        return every
    games = (game for key, game in campaign.own_games.items() if ("worlds", key) in settings)
    return every & {
        *Design.objects.filter(edited__gt=since).values_list("slug", flat=True),
        *Listing.of(campaign).filter(uid__in=rows).values_list("slug", flat=True),
        *(each.details.slug for each in OwnDesign.of(campaign).filter(uid__in=rows)),
        *(each.slug for game in games for each in game.catalogue),
    }


@routes.get("/campaigns/{slug}/shipyard", response=Page[Ware], summary="What is for sale, by id")
def shipyard(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    call = Call.to(request, slug)
    yard, on_sale = market.Market(call.campaign, call.member.is_gm), Design.on_sale(call.campaign)
    slugs = {*yard.local, *on_sale.values_list("slug", flat=True)}
    slugs = restocked(call, window.since, slugs) if window.since else slugs
    ordered = sorted(slugs | {window.after} - {""}, reverse=window.reverse)
    ahead = ordered[ordered.index(window.after) + 1 :] if window.after else ordered

    def wares() -> Iterator[market.Ware]:
        for start in range(0, len(ahead), window.limit + 1):
            batch = ahead[start : start + window.limit + 1]
            found = on_sale.in_bulk(batch, field_name="slug") | yard.local
            yield from (yard.ware(found[each]) for each in batch if each in found)

    return page_of((shown_ware(call, e) for e in wares() if e.available or yard.gm), window)


@routes.get("/campaigns/{slug}/ledger", response=Page[LedgerLine], summary="The treasury's ledger")
def ledger(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    call = Call.to(request, slug)
    every, viewer = models.LedgerLine.objects.filter(campaign=call.campaign), call.viewer
    rows = every.filter(entry__created__gt=window.since) if window.since else every
    shown = (
        LedgerLine(
            id=str(each.pk),
            at=each.entry.created,
            label=unmarked(label(each, viewer)),
            amount=each.amount,
            balance=each.balance,
        )
        for each in walked(rows.select_related("entry"), every, window, "pk")
    )
    return page_of(shown, window)


@routes.get("/campaigns/{slug}/enclave", response=Enclave, summary="The enclave")
def enclave(request: HttpRequest, slug: str) -> Enclave:
    call = Call.to(request, slug)
    standing = scores.standing(call.panel(row := enclave_of(call.campaign)))
    harvest = standing["harvest"]
    return Enclave(
        name=words.name(row.name),
        scores=[
            Score(
                id=each.key, label=words.plain(each.label), value=each.value, outlook=each.outlook
            )
            for each in standing["tiles"]
        ],
        buildings=[
            Building(id=each.id, name=words.plain(each.term), condition=each.condition)
            for each in settlement_of(row).buildings
        ],
        residents=[
            Dweller(entry=each.person.uid, name=each.name, post=each.post, alive=each.alive)
            for each in Resident.listed(call.campaign).order_by("pk")
            if each.person.visible_to(call.member)
        ],
        harvests=harvest.number if harvest else 0,
        step=(harvest and harvest.step) or None,
        next_harvest=row.next_harvest,
    )
