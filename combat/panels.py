from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from msgspec import convert

from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign
from combat.board import lay_out
from combat.models import Attempt, Combat, Intent, PendingRoll
from combat.stage import Stage, load
from rules.moves import Move
from rules.text import Text
from rules.viewer import Viewer
from ships import cards, fleet
from ships.silhouette import BODIES

PAGE, MOVES, LIST = "combat/combat.html", "combat/moves.html", "combat/list.html"


def awaited_names(stage: Stage, viewer: Viewer) -> list[str]:
    """The GM's own are not named or counted, because some of them may be hidden."""
    names = [
        stage.scene.actor(actor).name if stage.player(actor) or viewer.gm else _("the GM")
        for actor in (stage.rules.awaited(stage.scene) if stage.combat.running else ())
    ]
    return sorted(dict.fromkeys(names), key=lambda name: name == _("the GM"))


def result_of(combat: Combat) -> Text | None:
    return convert(combat.result, Text) if combat.result else None


def heading(look: Look[Combat]) -> dict[str, Any]:
    stage = look.once(load)
    return {
        "combat": stage.combat,
        "progress": stage.rules.progress(stage.scene),
        "awaited": awaited_names(stage, look.viewer),
    }


def combatants(look: Look[Combat]) -> dict[str, Any]:
    stage, viewer = look.once(load), look.viewer
    awaited = stage.rules.awaited(stage.scene) if stage.combat.running else []
    ships = [
        (
            ship,
            cards.ship_card(ship, stage.crew, viewer, stage.rules.card(stage.scene, uid, viewer)),
        )
        for uid, ship in stage.ships.items()
        if viewer.sees(uid)
    ]
    walkers = [
        (character, stage.rules.card(stage.scene, uid, viewer))
        for uid, character in stage.characters.items()
        if stage.rules.on_foot(stage.scene, uid)
        and viewer.sees(uid)
        and (viewer.gm or not stage.scene.people[uid].hidden)
    ]
    return {
        "combat": stage.combat,
        "sides": [
            {
                "ships": [pair for pair in ships if pair[0].party == party],
                "walkers": [pair for pair in walkers if pair[0].party == party],
            }
            for party in (True, False)
        ],
        "deeds": stage.rules.deeds(stage.scene) if viewer.gm else [],
        "crew": [uid for uid, person in stage.scene.people.items() if person.ship],
        "awaited": list(awaited),
        "acted": [each for each in stage.scene.people if stage.rules.has_acted(stage.scene, each)],
    }


def board(look: Look[Combat]) -> dict[str, Any]:
    stage = look.once(load)
    track, drawn = (
        stage.rules.progress(stage.scene).track,
        stage.rules.board(stage.scene, look.viewer),
    )
    return {
        "board": drawn,
        "layout": lay_out(drawn),
        "bodies": {
            uid: BODIES[shape]
            for uid, ship in stage.scene.ships.items()
            if (shape := stage.ruleset.outline(ship.blueprint).shape) in BODIES
        },
        "track": track,
        "notches": list(range(-track.reach, track.reach + 1)) if track else [],
    }


@dataclass(frozen=True)
class Offers:
    """What one actor may do. It is often the same from round to round."""

    actor: str
    is_person: bool
    has_player: bool
    moves: list[Move]

    @property
    def first(self) -> Move | None:
        return next((move for move in self.moves if not move.barred), None)


@dataclass(frozen=True)
class Hand:
    """One actor's part of the move panel."""

    actor: str
    name: str
    post: Text | None
    status: Text | None
    player: str
    offers: Offers
    pending: PendingRoll | None
    plans: list[tuple[Intent, Text]]


def pending_rolls(combat: Combat) -> dict[str, PendingRoll]:
    return {each.actor: each for each in PendingRoll.in_(combat)}


def hand(look: Look[Combat], stage: Stage, actor: str) -> Hand:
    person, player = stage.scene.people.get(actor), stage.player(actor)
    return Hand(
        actor,
        stage.scene.actor(actor).name,
        fleet.posts(stage.ships[person.ship])[person.post].label
        if person and not stage.rules.on_foot(stage.scene, actor)
        else None,
        stage.rules.status(stage.scene, actor),
        player.name if player else "",
        Offers(
            actor,
            bool(person),
            bool(player),
            list(stage.rules.moves(stage.scene, actor, look.viewer)),
        ),
        look.once(pending_rolls).get(actor),
        [
            (each, convert(each.label, Text))
            for each in look.once(Intent.in_)
            if each.character.uid == actor and each.lasts(stage.rules.progress(stage.scene).round)
        ],
    )


def moves(look: Look[Combat]) -> dict[str, Any]:
    stage, member = look.once(load), look.member
    context = {"combat": stage.combat, "result": result_of(stage.combat)}
    if not stage.combat.running:
        return context
    awaited = stage.rules.awaited(stage.scene)
    mine = [actor for actor in stage.rules.actors(stage.scene) if stage.controls(member, actor)]
    if member.is_gm:
        mine = [actor for actor in mine if actor in awaited or actor in look.once(pending_rolls)]
    mine.sort(key=lambda actor: (actor not in awaited, bool(stage.player(actor))))
    attempts = [
        each for each in look.once(Attempt.in_) if stage.controls(member, each.character.uid)
    ]
    return context | {
        "hands": [hand(look, stage, actor) for actor in mine],
        "my_turn": any(
            stage.player(actor) == (None if member.is_gm else member) for actor in awaited
        ),
        "awaited": awaited_names(stage, look.viewer),
        "attempts": attempts,
        "own_dice": look.campaign.typed_dice or member.is_gm,
    }


def listed(look: Look[Campaign], combats: list[Combat]) -> list[dict[str, Any]]:
    rows = []
    for combat in combats:
        row: dict[str, Any] = {"combat": combat, "result": result_of(combat)}
        if combat.running:
            stage = look.snapshot.once((load, combat.uid), partial(load, combat))
            row["round"] = stage.rules.progress(stage.scene).round
            row["awaited"] = awaited_names(stage, look.viewer)
        rows.append(row)
    return rows


def encounters(look: Look[Campaign]) -> dict[str, Any]:
    every = Combat.standing(look.campaign).order_by("-pk")
    shown = [Combat.Status.RUNNING, *[Combat.Status.DRAFT] * look.viewer.gm]
    live = every.filter(status__in=shown).order_by("-status", "-pk")
    return {"fights": listed(look, [*live, *every.filter(status=Combat.Status.OVER)[:50]])}


def under_way(look: Look[Campaign]) -> dict[str, Any]:
    return {"fights": listed(look, Combat.under_way(look.campaign))}


FIGHT = [
    *(Panel(PAGE, context, shared=True) for context in (heading, combatants)),
    Panel("combat/board.html", board, shared=True, plain=True),
    Panel(MOVES, moves),
]
ENCOUNTERS = Panel(LIST, encounters, shared=True)
UNDER_WAY = Panel(LIST, under_way, shared=True)
