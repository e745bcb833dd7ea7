"""The event card, and the harvest's timing with the GM's controls."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

from campaigns import worlds
from campaigns.live.screens import PanelContext
from enclave import cards, raids, windows
from enclave.models import Enclave, Harvest
from enclave.panels.scores import recent_harvests, under_way
from rules.enclave import harvest as rules
from rules.enclave.options import FAMINES
from rules.enclave.state import described

DATES = 3
When = TypeVar("When", datetime, int)


def card(panel: PanelContext[Enclave]) -> dict[str, Any]:
    enclave, drawn = panel.subject, panel.subject.card
    stacked = [each.term for each in enclave.library.deck if each.id == enclave.next_card]
    return {
        "card": drawn
        and {
            "number": drawn.number,
            "title": drawn.term,
            "story": drawn.story,
            "effects": described(drawn.effects, enclave.own),
        },
        "fatal": cards.fatal(enclave, enclave.state.population) if panel.viewer.gm else [],
        "stacked": stacked[0] if stacked and panel.viewer.gm else None,
    }


def coming(due: When | None, after: Callable[[When], When | None]) -> list[When]:
    found: list[When] = []
    while due and len(found) < DATES:
        found.append(due)
        due = after(due)
    return found


def timing(panel: PanelContext[Enclave]) -> dict[str, Any]:
    enclave, harvest = panel.subject, under_way(panel)
    hours = coming(enclave.next_hour, enclave.hour_after)
    context = {
        "enclave": enclave,
        "dates": coming(enclave.next_harvest, enclave.harvest_after),
        "moments": [worlds.calendar_of(panel.campaign).moment(hour) for hour in hours],
        "reports": panel.once(recent_harvests),
    }
    if not harvest:
        return context
    return context | {
        "harvest": harvest,
        "step": rules.STEPS[harvest.step],
        "awaited": [each.name for each in windows.awaited(enclave, harvest)],
        "fighting": raids.under_way(harvest),
        "prepared": harvest.waiting == Harvest.Wait.RAID and harvest.raid in raids.rosters(enclave),
        "losses": described(enclave.losses.effects, ()),
        "famines": FAMINES,
    }
