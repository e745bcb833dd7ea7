"""A fight's heading: its round, its phase and whom it waits for."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns import words
from campaigns.live.screens import PanelContext
from campaigns.web.fragments import Slot, picked
from combat.models import Combat
from combat.stage import Stage, load
from rules.core.viewer import Viewer


def awaited_names(stage: Stage, viewer: Viewer) -> list[str]:
    """The GM's own are not named or counted, because some of them may be hidden."""
    names = [
        words.name(stage.scene.actor(actor).name)
        if stage.player(actor) or viewer.gm
        else _("the GM")
        for actor in (stage.awaited if stage.combat.running else ())
    ]
    return sorted(dict.fromkeys(names), key=lambda name: name == _("the GM"))


def heading(panel: PanelContext[Combat]) -> dict[str, Any]:
    stage = panel.once(load)
    progress = stage.rules.progress(stage.scene)
    return {
        "combat": picked(stage.combat, "ruleset running result paused deadline"),
        "name": Slot(words.name(stage.combat.name)),
        "round": Slot(progress.round or ""),
        "phase": progress.phases[progress.phase],
        "awaited": Slot(", ".join(awaited_names(stage, panel.viewer))),
    }
