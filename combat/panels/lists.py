"""A campaign's fights."""

from functools import partial
from typing import Any

from campaigns.live.screens import Look
from campaigns.models import Campaign
from combat.models import Combat
from combat.panels.field import awaited_names, result_of
from combat.stage import Stage, load


def stage_of(look: Look[Any], combat: Combat) -> Stage:
    return look.campaign.state.once((load, combat.uid), partial(load, combat))


def running(look: Look[Any]) -> list[Combat]:
    return look.campaign.state.once(running, partial(Combat.under_way, look.campaign))


def listed(look: Look[Campaign], combats: list[Combat]) -> list[dict[str, Any]]:
    rows = []
    for combat in combats:
        row: dict[str, Any] = {"combat": combat, "result": result_of(combat)}
        if combat.running:
            stage = stage_of(look, combat)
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
    return {"fights": listed(look, running(look))}


def summons(look: Look[Any]) -> dict[str, Any]:
    """The live fights that wait for a player who is looking at something else."""
    if look.viewer.gm or isinstance(look.subject, Combat):
        return {}
    live = [each for each in running(look) if not each.by_post]
    stages = [stage_of(look, each) for each in live]
    return {
        "fights": [
            (stage.combat.uid, stage.combat.name)
            for stage in stages
            if any(look.member in stage.players(each) for each in stage.rules.awaited(stage.scene))
        ]
    }
