from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from campaigns import founding
from campaigns.access import Visit, gm_view, member_view
from campaigns.forms.campaign import HouseRulesForm
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign
from campaigns.responses import dialog, posted
from rules.engine import edits

TEMPLATE = "campaigns/rules.html"


def options(look: Look[Campaign]) -> dict[str, Any]:
    groups = []
    for group in founding.option_groups(look.campaign):
        chosen = look.campaign.options.get(group.key, {})
        values = [(field, chosen.get(field.key, field.default)) for field in group.fields]
        groups.append((group, [(f, edits.shown(f, v), v != f.default) for f, v in values]))
    return {"groups": groups}


@member_view
def page(visit: Visit) -> HttpResponse:
    return live_page(visit, TEMPLATE, [Panel(TEMPLATE, options, shared=True)])


@gm_view
def change(visit: Visit, key: str) -> HttpResponse:
    group = next((each for each in founding.option_groups(visit.campaign) if each.key == key), None)
    if not group:
        raise Http404
    form = HouseRulesForm(visit.campaign, group, posted(visit))
    return dialog(
        visit,
        form,
        lambda: founding.change_house_rules(visit.ticket, form.group_values()),
        title=_("House rules"),
        verb=_("Save"),
    )
