from typing import Any

from django.http import HttpResponse

from campaigns.access import MemberRequest, member_view
from campaigns.live import screens
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Character, Member
from campaigns.panels import LOG

TEMPLATE = "campaigns/overview.html"


def welcome(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return {
        "characters": Character.all_in(panel.campaign, player_id=panel.member.pk),
        "members": panel.campaign.state.rows(Member, removed=None),
        "away": panel.member.away,
        "founder": panel.member.is_owner,
    }


@member_view
def overview(request: MemberRequest) -> HttpResponse:
    panels = [Panel(TEMPLATE, welcome), *screens.OVERVIEW_PANELS]
    order = [panel.name for panel in panels]
    return live_page(request, TEMPLATE, [*panels, LOG], name=request.campaign.name, order=order)
