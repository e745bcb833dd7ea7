"""A fight's heading: its round, its phase and whom it waits for."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns import words
from campaigns.live.screens import PanelContext
from combat.models import Combat
from combat.stage import Stage, load
from rules.core.viewer import Viewer


def awaited_names(stage: Stage, viewer: Viewer) -> list[str]:
    """The GM's own are not named or counted, because some of them may be hidden."""
    names = [
        words.name(stage.scene.actor(actor).name)
        if stage.player(actor) or viewer.gm
        else _("the GM")
        for actor in (stage.rules.awaited(stage.scene) if stage.combat.running else ())
    ]
    return sorted(dict.fromkeys(names), key=lambda name: name == _("the GM"))


def heading(panel: PanelContext[Combat]) -> dict[str, Any]:
    stage = panel.once(load)
    progress = stage.rules.progress(stage.scene)
    return {
        "combat": stage.combat,
        "progress": progress,
        "phase": progress.phases[progress.phase],
        "awaited": awaited_names(stage, panel.viewer),
    }
