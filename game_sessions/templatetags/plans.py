from django import template
from django.utils.safestring import SafeString

from campaigns.models import Member
from campaigns.web.fragments import current_locale
from game_sessions.models import GameSession
from game_sessions.panels import DRAWER

register = template.Library()


@register.simple_tag(takes_context=True)
def plan_drawer(context: template.Context) -> SafeString:
    """For a GM's page that is not live, and so has no banners."""
    campaign = context["campaign"]
    if not GameSession.under_way(campaign):
        return SafeString()
    seat = Member.seated(campaign).get(user=context["request"].user)
    seat.campaign = campaign
    return SafeString(DRAWER.draw(campaign, campaign, seat, current_locale()))
