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
from campaigns.responses import dialog, done, posted
from rules.core.text import Refusal, Term
from ships import cards, comparison, shipyard
from ships.forms.browsing import BrowseForm, StockForm
from ships.forms.fleet import BuyForm, DeclineForm, OrderForm
from ships.market import NOT_LISTED, Market, Wanted
from ships.models import Order
from ships.panels import ORDERS

TEMPLATE, COMPARISON = "ships/shipyard.html", "ships/comparison.html"
MOST_TICKED = 12


def ticked(visit: Visit) -> list[str]:
    """The ticks travel in the address, so they outlast a search or a turn of the page."""
    return list(dict.fromkeys(visit.request.GET.getlist("design")))[:MOST_TICKED]


@member_view
def showroom(visit: Visit) -> HttpResponse:
    form_type = StockForm if visit.member.is_gm else BrowseForm
    form = form_type(visit.request.GET, visit.campaign.rules)
    wanted, slugs = form.wanted(), ticked(visit)

    def designs(look: Look[Campaign]) -> dict[str, Any]:
        market = Market(look.campaign, look.viewer.gm)
        wares, more = market.page(wanted)
        here = {each.plans.slug for each in wares}
        elsewhere = market.find_all(each for each in slugs if each not in here)
        return {
            "wares": [(each, cards.ware_card(each)) for each in wares],
            "filtered": wanted != Wanted(),
            "ticked": slugs,
            "elsewhere": [(each.plans.slug, Term(each.plans.name)) for each in elsewhere],
            "previous": wanted.page - 1,
            "next": more and wanted.page + 1,
        }

    panels = [ORDERS, Panel(TEMPLATE, designs, shared=True)]
    return live_page(visit, TEMPLATE, panels, form=form)


@member_view
def compare(visit: Visit) -> HttpResponse:
    slugs = ticked(visit)

    def side_by_side(look: Look[Campaign]) -> dict[str, Any]:
        wares = Market(look.campaign, look.viewer.gm).find_all(slugs)
        shown = [cards.ware_card(each) for each in wares[: comparison.MOST]]
        return {
            "designs": shown,
            "rows": comparison.rows(shown),
            "too_many": len(wares) > len(shown),
        }

    return live_page(visit, COMPARISON, [Panel(COMPARISON, side_by_side, shared=True)])


def offer(visit: Visit, slug: str) -> dict[str, Any]:
    if not (ware := Market(visit.campaign, visit.member.is_gm).find(slug)):
        raise Refusal(NOT_LISTED)
    figures = {"price": words.number(ware.price), "credits": words.number(visit.campaign.credits)}
    return {
        "title": words.plain(Term(ware.plans.name)),
        "figures": ware.price,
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
