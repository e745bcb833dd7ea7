from typing import Any

from django.http import HttpResponse

from campaigns import worlds
from campaigns.access import MemberRequest, gm_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Character
from enclave import entering, settlement
from game_sessions.models import GameSession
from ships.models import Ship

TEMPLATE = "transfer/moving_in.html"


def steps(panel: PanelContext[Campaign]) -> dict[str, Any]:
    campaign, enclave = panel.campaign, settlement.find(panel.campaign)
    return {
        "now": worlds.calendar_of(campaign).moment(campaign.clock),
        "characters": Character.of_the_party(campaign),
        "ships": Ship.of_the_party(campaign),
        "harvests": entering.recorded(enclave) if enclave else 0,
        "sessions": [each for each in GameSession.in_order(campaign) if each.closed],
    }


@gm_view
def page(request: MemberRequest) -> HttpResponse:
    return live_page(request, TEMPLATE, [Panel(TEMPLATE, steps)])
