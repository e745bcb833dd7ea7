from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from api.calls import Call, Routes
from api.paging import Page, Window, listed
from api.shapes import Card, card, meaning
from campaigns import access, words
from campaigns.log import lines
from campaigns.models import Change
from campaigns.secrecy import secrets_of
from combat.models import Combat
from combat.panels import board
from combat.panels.heading import awaited_names
from combat.stage import Stage, load
from rules.core.display import Token

routes = Routes(tags=["Fights"])


class Fight(BaseModel):
    id: str
    name: str
    ruleset: str
    status: str = meaning("draft, running or over.")
    round: int | None = meaning("While it runs.")
    phase: str | None
    awaited: list[str] = meaning("The names of those who are to move.")
    by_post: bool
    deadline: datetime | None = meaning("Null while it is paused.")
    result: str | None
    outcome: str = meaning("For the party: won, lost, escaped or drawn. Empty until it is over.")


class Combatant(BaseModel):
    id: str
    name: str
    side: str
    out: bool
    conditions: list[str]
    card: Card


class Band(BaseModel):
    label: str
    combatants: list[Combatant]


class WholeFight(Fight):
    board: list[Band] = meaning("The ranges, from the party's end to the enemy's.")


def shown(call: Call, row: Combat) -> Fight:
    stage = load(row) if row.running else None
    progress = stage and stage.rules.progress(stage.scene)
    return Fight(
        id=row.uid,
        name=words.name(row.name),
        ruleset=row.ruleset,
        status=row.status,
        round=progress.round if progress else None,
        phase=words.plain(progress.phases[progress.phase]) if progress else None,
        awaited=awaited_names(stage, call.viewer) if stage else [],
        by_post=row.by_post,
        deadline=row.deadline if row.running and not row.paused else None,
        result=words.plain(row.result, call.viewer) if row.result else None,
        outcome=row.outcome,
    )


def combatant(call: Call, stage: Stage, token: Token) -> Combatant:
    return Combatant(
        id=token.id,
        name=words.name(stage.sheet(token.id).name),
        side=token.side,
        out=token.out,
        conditions=[words.plain(each.name) for each in board.held(stage, token.id)],
        card=card(stage.rules.card(stage.scene, token.id, call.viewer)),
    )


@routes.get("/campaigns/{slug}/fights", response=Page[Fight], summary="The fights")
def fights(request: HttpRequest, slug: str, window: Query[Window]) -> Any:
    call = Call.to(request, slug)

    def differs(now: Combat, then: Combat, change: Change) -> bool:
        """A secret move that hands them the turn has no line for them."""
        return now.waiting_for != then.waiting_for or bool(lines.line(change.entry, call.viewer))

    return listed(call, Combat.standing(call.campaign), window, shown, differs)


@routes.get("/campaigns/{slug}/fights/{id}", response=WholeFight, summary="A fight and its board")
def fight(request: HttpRequest, slug: str, id: str) -> WholeFight:
    stage = load(access.fetch(call := Call.to(request, slug), Combat, id))
    viewer = call.viewer if call.member.is_gm else secrets_of(call.campaign).public
    bands = [
        Band(label=words.plain(e.label), combatants=[combatant(call, stage, t) for t in e.tokens])
        for e in board.laid_out(stage, viewer, "").bands
    ]
    return WholeFight(**dict(shown(call, stage.combat)), board=bands)
