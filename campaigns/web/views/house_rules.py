from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from campaigns import founding
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import HOUSE_RULES_PANELS, Panel, PanelContext
from campaigns.models import Campaign
from campaigns.web.forms.campaign import HouseRulesForm
from campaigns.web.responses import dialog, posted
from rules.engine import edits

TEMPLATE = "campaigns/rules.html"


def options(panel: PanelContext[Campaign]) -> dict[str, Any]:
    groups = []
    for group in founding.option_groups(panel.campaign):
        chosen = panel.campaign.options.get(group.key, {})
        values = [(field, chosen.get(field.key, field.default)) for field in group.fields]
        groups.append((group, [(f, edits.shown(f, v), v != f.default) for f, v in values]))
    campaign = panel.campaign
    own = [(each, key in campaign.rulesets) for key, each in campaign.own_games.items()]
    return {"groups": groups, "own_games": [each for each in own if each[1] or panel.viewer.gm]}


@member_view
def page(request: MemberRequest) -> HttpResponse:
    panels = [Panel(TEMPLATE, options, shared=True), *HOUSE_RULES_PANELS]
    return live_page(request, TEMPLATE, panels, order=[each.name for each in HOUSE_RULES_PANELS])


@gm_view
def change(request: MemberRequest, key: str) -> HttpResponse:
    group = next(
        (each for each in founding.option_groups(request.campaign) if each.key == key), None
    )
    if not group:
        raise Http404
    form = HouseRulesForm(request.campaign, group, posted(request))
    return dialog(
        request,
        form,
        lambda: founding.change_house_rules(request.write, form.group_values()),
        title=_("House rules"),
        verb=_("Save"),
    )
