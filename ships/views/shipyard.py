from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign
from campaigns.responses import dialog, done, posted, problem
from rules.text import Refusal, Term
from ships import cards, comparison, shipyard
from ships.forms.designs import BrowseForm
from ships.forms.fleet import BuyForm, DeclineForm, OrderForm
from ships.market import NOT_LISTED, Market, Wanted
from ships.models import Order
from ships.panels import ORDERS

TEMPLATE, COMPARISON = "ships/shipyard.html", "ships/comparison.html"


@member_view
def showroom(visit: Visit) -> HttpResponse:
    form = BrowseForm(visit.request.GET, visit.campaign.rules)
    wanted = form.wanted()

    def designs(look: Look[Campaign]) -> dict[str, Any]:
        wares, more = Market(look.campaign, look.viewer.gm).page(wanted)
        return {
            "wares": [(each, cards.design_card(each.plans, each.picture)) for each in wares],
            "filtered": wanted != Wanted(),
            **form.turning(more),
        }

    panels = [ORDERS, Panel(TEMPLATE, designs, shared=True)]
    return live_page(visit, TEMPLATE, panels, form=form)


@member_view
def compare(visit: Visit) -> HttpResponse:
    slugs = list(dict.fromkeys(visit.request.GET.getlist("design")))
    if len(slugs) > comparison.MOST:
        message = _("Tick at most %(most)s designs to compare.") % {"most": comparison.MOST}
        return problem(visit.request, message, 400)

    def side_by_side(look: Look[Campaign]) -> dict[str, Any]:
        wares = list(filter(None, map(Market(look.campaign, look.viewer.gm).find, slugs)))
        return {
            "designs": [cards.design_card(each.plans, each.picture) for each in wares],
            "rows": comparison.rows([each.plans for each in wares]),
        }

    return live_page(visit, COMPARISON, [Panel(COMPARISON, side_by_side, shared=True)])


def offer(visit: Visit, slug: str) -> dict[str, Any]:
    if not (ware := Market(visit.campaign, visit.member.is_gm).find(slug)):
        raise Refusal(NOT_LISTED)
    design = ware.plans
    figures = {"price": words.number(design.price), "credits": words.number(visit.campaign.credits)}
    return {
        "title": words.plain(Term(design.name)),
        "lead": _("It costs %(price)s credits. The treasury holds %(credits)s.") % figures,
    }


@member_view
def ask_to_buy(visit: Visit, design: str) -> HttpResponse:
    form = OrderForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: shipyard.ask_to_buy(visit.ticket, design, **form.cleaned_data),
        verb=_("Ask the GM"),
        then=lambda _result: reverse("shipyard", args=[visit.campaign.slug]),
        **offer(visit, design),
    )


@gm_view
def buy(visit: Visit, design: str) -> HttpResponse:
    form = BuyForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: shipyard.buy(visit.ticket, design, **form.cleaned_data),
        verb=_("Add to the fleet"),
        then=lambda uid: reverse("ship", args=[visit.campaign.slug, uid]),
        **offer(visit, design),
    )


@require_POST
@gm_view
def approve(visit: Visit, uid: str) -> HttpResponse:
    shipyard.approve(visit.ticket, uid)
    return done(visit)


@member_view
def decline(visit: Visit, uid: str) -> HttpResponse:
    form = DeclineForm(posted(visit))
    if not form.is_bound:
        access.editable(visit, Order, uid)
    verb = _("Turn down") if visit.member.is_gm else _("Withdraw")
    return dialog(
        visit,
        form,
        lambda: shipyard.decline(visit.ticket, uid, **form.cleaned_data),
        title=_("Request to buy"),
        verb=verb,
    )
