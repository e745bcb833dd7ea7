"""A campaign's fights."""

from functools import partial
from typing import Any

from campaigns.live.screens import Look
from campaigns.models import Campaign
from combat.models import Combat
from combat.panels.field import awaited_names, result_of
from combat.stage import load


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
