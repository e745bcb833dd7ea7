"""Whom a reader may move in a fight, and whose moves their page shows."""

from typing import NamedTuple

from campaigns.live.screens import PanelContext
from campaigns.models import Member
from combat.models import Combat, PendingRoll
from combat.stage import Stage, load

# The page's query names the actor under this key.
AS = "as"


class Seats(NamedTuple):
    mine: list[str]
    # Empty for a GM while it is a player's move, until they choose to make it.
    shown: str
    # From whom the board measures its ranges.
    eye: str
    my_turn: bool


def seats(stage: Stage, member: Member, asked: str) -> Seats:
    if not stage.combat.running:
        return Seats([], "", "", False)
    awaited = stage.awaited
    rolling = {each.actor for each in PendingRoll.in_(stage.combat)}
    mine = [actor for actor in stage.rules.actors(stage.scene) if stage.controls(member, actor)]
    if member.is_gm:
        mine = [actor for actor in mine if actor in awaited or actor in rolling]
    due = [
        actor
        for actor in mine
        if actor in awaited and (member in stage.players(actor) or not stage.player(actor))
    ]
    mine.sort(key=lambda actor: (actor not in due, actor not in rolling, actor not in awaited))
    shown = mine[0] if mine and (due or not member.is_gm) else ""
    if asked in mine and (asked in awaited or not due):
        shown = asked
    return Seats(mine, shown, shown or next(filter(stage.player, awaited), ""), bool(due))


def seats_of(panel: PanelContext[Combat]) -> Seats:
    """The board and the moves both ask."""
    key = seats, panel.subject.uid, panel.member.uid, panel.chosen
    return panel.campaign.state.once(
        key, lambda: seats(panel.once(load), panel.member, panel.chosen)
    )
