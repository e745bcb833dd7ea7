from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse

from campaigns import registry
from campaigns.access import Visit, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Character, Member
from campaigns.panels import LOG
from campaigns.prepared import prepared

TEMPLATE = "campaigns/overview.html"


members_of = prepared(Member.seated)


@prepared
def played_by(member: Member) -> QuerySet[Character]:
    return Character.objects.filter(player=member, archived=False)


def welcome(look: Look[Campaign]) -> dict[str, Any]:
    return {
        "characters": played_by(look.member),
        "members": members_of(look.campaign),
        "away": look.member.away,
        "founder": look.member.is_owner,
    }


@member_view
def overview(visit: Visit) -> HttpResponse:
    panels = [Panel(TEMPLATE, welcome), *registry.OVERVIEW_PANELS]
    order = [panel.name for panel in panels]
    return live_page(visit, TEMPLATE, [*panels, LOG], name=visit.campaign.name, order=order)
