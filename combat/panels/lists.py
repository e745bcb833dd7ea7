"""A campaign's fights."""

from functools import partial
from typing import Any

from campaigns.live.screens import PanelContext
from campaigns.models import Campaign
from combat.models import Combat
from combat.panels.heading import awaited_names
from combat.stage import Stage, load


def stage_of(panel: PanelContext[Any], combat: Combat) -> Stage:
    return panel.campaign.state.once((load, combat.uid), partial(load, combat))


def running(panel: PanelContext[Any]) -> list[Combat]:
    return panel.campaign.state.once(running, partial(Combat.under_way, panel.campaign))


def listed(panel: PanelContext[Campaign], combats: list[Combat]) -> list[dict[str, Any]]:
    rows = []
    for combat in combats:
        row: dict[str, Any] = {"combat": combat, "result": combat.result}
        if combat.running:
            stage = stage_of(panel, combat)
            row["round"] = stage.rules.progress(stage.scene).round
            row["awaited"] = awaited_names(stage, panel.viewer)
        rows.append(row)
    return rows


def encounters(panel: PanelContext[Campaign]) -> dict[str, Any]:
    every = Combat.standing(panel.campaign).order_by("-pk")
    shown = [Combat.Status.RUNNING, *[Combat.Status.DRAFT] * panel.viewer.gm]
    live = every.filter(status__in=shown).order_by("-status", "-pk")
    return {"fights": listed(panel, [*live, *every.filter(status=Combat.Status.OVER)[:50]])}


def under_way(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return {"fights": listed(panel, running(panel))}


def summons(panel: PanelContext[Any]) -> dict[str, Any] | None:
    """The live fights that wait for a player who is looking at something else."""
    if panel.viewer.gm or isinstance(panel.subject, Combat):
        return None
    live = [each for each in running(panel) if not each.by_post]
    stages = [stage_of(panel, each) for each in live]
    return {
        "fights": [
            (stage.combat.uid, stage.combat.name)
            for stage in stages
            if any(panel.member in stage.players(each) for each in stage.awaited)
        ]
    }
