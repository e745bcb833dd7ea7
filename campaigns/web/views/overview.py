"""A campaign's home page."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns import decisions, games, worlds
from campaigns.access import MemberRequest, member_view
from campaigns.live import screens
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Character, Member
from campaigns.panels import LATEST
from rules.core.display import Gauge
from rules.core.viewer import Viewer

TEMPLATE = "campaigns/overview.html"
MOST_FACES = 8


def cover(panel: PanelContext[Campaign]) -> dict[str, Any]:
    campaign = panel.campaign
    now = worlds.calendar_of(campaign).moment(campaign.clock)
    return {"words": [now, *filter(None, (each(panel) for each in screens.COVER_WORDS))]}


def waiting(panel: PanelContext[Campaign]) -> dict[str, Any] | None:
    needs = [each for each in panel.once(decisions.of) if each.falls_to(panel.member)]
    # One that leads to this page is a prompt, which stands above it with its own buttons.
    elsewhere = [each for each in needs if each.address != panel.campaign.get_absolute_url()]
    return None if needs and not elsewhere else {"needs": elsewhere}


def played_by(member: Member, campaign: Campaign) -> list[Character]:
    """Those in play come first."""
    return sorted(Character.all_in(campaign, player_id=member.pk), key=lambda each: not each.active)


def health(character: Character, viewer: Viewer) -> Gauge | None:
    cards = (each.sheet_card(character.person(each)) for each in games.played(character, viewer))
    return next((card.gauges[0] for card in cards if card and card.gauges), None)


def faces(panel: PanelContext[Campaign]) -> dict[str, Any]:
    """A player's own characters. The GM has the whole crew."""
    campaign = panel.campaign
    if panel.viewer.gm:
        found = Character.all_in(campaign, party=True, status=Character.Status.ACTIVE)
    else:
        found = played_by(panel.member, campaign)
    return {
        "characters": [(each, health(each, panel.viewer)) for each in found[:MOST_FACES]],
        "more": len(found) > MOST_FACES,
    }


COVER, WAITING = (Panel(TEMPLATE, each) for each in (cover, waiting))
FACES = Panel(TEMPLATE, faces, lasting=True)


@member_view
def overview(request: MemberRequest) -> HttpResponse:
    story, aside = [WAITING, *screens.OVERVIEW_PANELS], [*screens.OVERVIEW_ASIDE, FACES]
    return live_page(
        request,
        TEMPLATE,
        [COVER, *story, *aside, LATEST],
        story=[each.name for each in story],
        aside=[each.name for each in aside],
    )


@member_view
def own_sheet(request: MemberRequest) -> HttpResponse:
    """Someone who has no character finds or makes one among the crew."""
    own = played_by(request.member, request.campaign)
    return redirect(request.address("character", own[0].uid) if own else request.address("crew"))
