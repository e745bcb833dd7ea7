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
    return {
        "characters": Character.all_in(look.campaign, player_id=look.member.pk),
        "members": look.campaign.state.rows(Member, removed=None),
        "away": look.member.away,
        "founder": look.member.is_owner,
    }


@member_view
def overview(visit: Visit) -> HttpResponse:
    panels = [Panel(TEMPLATE, welcome), *registry.OVERVIEW_PANELS]
    order = [panel.name for panel in panels]
    return live_page(visit, TEMPLATE, [*panels, LOG], name=visit.campaign.name, order=order)
