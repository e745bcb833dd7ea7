from typing import Any

from django.http import HttpResponse

from campaigns import registry
from campaigns.access import Visit, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Character, Member
from campaigns.panels import LOG

TEMPLATE = "campaigns/overview.html"


def welcome(look: Look[Campaign]) -> dict[str, Any]:
    characters = Character.standing(look.campaign).filter(player=look.member)
    return {"characters": list(characters), "members": list(Member.seated(look.campaign))}


@member_view
def overview(visit: Visit) -> HttpResponse:
    panels = [Panel(TEMPLATE, welcome), *registry.OVERVIEW_PANELS]
    return live_page(visit, TEMPLATE, [*panels, LOG], order=[panel.name for panel in panels])
