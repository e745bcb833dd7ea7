"""The event card, and the harvest's timing with the GM's controls."""

from datetime import datetime
from typing import Any

from campaigns.live.screens import Look
from enclave import raids, windows
from enclave.models import Enclave
from enclave.panels.scores import recent_harvests, under_way
from rules import clock
from rules.enclave import harvest as rules
from rules.enclave.options import FAMINES
from rules.enclave.state import described
from rules.text import Term

DATES = 3


def card(look: Look[Enclave]) -> dict[str, Any]:
    enclave, drawn = look.subject, look.subject.card
    stacked = [each.term for each in enclave.library.deck if each.id == enclave.next_card]
    return {
        "card": drawn
        and {
            "number": drawn["number"],
            "title": Term(drawn["name"]),
            "story": Term(drawn["text"]),
            "effects": described(drawn["effects"]),
        },
        "stacked": stacked[0] if stacked and look.viewer.gm else None,
    }


def timing(look: Look[Enclave]) -> dict[str, Any]:
    enclave, harvest, dates = look.subject, under_way(look), list[datetime]()
    due = enclave.next_harvest
    while due and len(dates) < DATES:
        dates.append(due)
        due = enclave.harvest_after(due)
    first = enclave.next_hour
    hours = range(first, first + DATES * 24 * enclave.every, 24 * enclave.every) if first else ()
    context = {
        "enclave": enclave,
        "dates": dates,
        "moments": [clock.moment(hour) for hour in hours],
        "reports": look.once(recent_harvests),
    }
    if not harvest:
        return context
    return context | {
        "harvest": harvest,
        "step": rules.STEPS[harvest.step],
        "awaited": [each.name for each in windows.awaited(enclave, harvest)],
        "fighting": raids.under_way(harvest),
        "famines": FAMINES,
    }
