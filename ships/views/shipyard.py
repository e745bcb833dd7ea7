from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.middleware import from_script
from campaigns import access, pictures, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign
from campaigns.web.responses import dialog, done, posted
from rules.core.text import Refusal, Term
from ships import cards, comparison, likenesses, shipyard
from ships.forms.browsing import BrowseForm, StockForm
from ships.forms.fleet import BuyForm, DeclineForm, OrderForm
from ships.market import NOT_LISTED, Market, Wanted
from ships.models import Order, Ship
from ships.panels import ORDERS

TEMPLATE, COMPARISON = "ships/shipyard.html", "ships/comparison.html"
MOST_TICKED = 12


def ticked(request: MemberRequest) -> list[str]:
    """The ticks travel in the address, so they outlast a search or a turn of the page."""
    return list(dict.fromkeys(request.http.GET.getlist("design")))[:MOST_TICKED]


@member_view
def showroom(request: MemberRequest) -> HttpResponse:
    form_type = StockForm if request.member.is_gm else BrowseForm
    form = form_type(request.http.GET, request.campaign.rules)
    wanted, slugs = form.wanted(), ticked(request)

    def designs(panel: PanelContext[Campaign]) -> dict[str, Any]:
        market = Market(panel.campaign, panel.viewer.gm)
        wares, more = market.page(wanted)
        here = {each.plans.slug for each in wares}
        elsewhere = market.find_all(each for each in slugs if each not in here)
        return {
            "wares": [(each, cards.ware_card(panel.campaign, each)) for each in wares],
            "credits": panel.campaign.credits,
            "several_rules": len(panel.campaign.rulesets) > 1,
            "filtered": wanted != Wanted(),
            "ticked": slugs,
            "elsewhere": [(each.plans.slug, Term(each.plans.name)) for each in elsewhere],
            "previous": wanted.page - 1,
            "next": more and wanted.page + 1,
        }

    panels = [ORDERS, Panel(TEMPLATE, designs, shared=True, plain=True)]
    return live_page(request, TEMPLATE, panels, form=form)


@member_view
def details(request: MemberRequest, design: str) -> HttpResponse:
    """One design in full, in the dialog or else on a page of its own."""
    campaign, gm = request.campaign, request.member.is_gm
    if not (ware := Market(campaign, gm).find(design)):
        raise Refusal(NOT_LISTED)
    context = {
        "frame": "bare.html" if from_script(request.http) else "campaigns/form_page.html",
        "campaign": campaign,
        "gm": gm,
        "ware": ware,
        "design": cards.ware_card(campaign, ware),
        "short": max(0, ware.price - campaign.credits),
        "several_rules": len(campaign.rulesets) > 1,
    }
    return render(request.http, "ships/details.html", context)


@member_view
def compare(request: MemberRequest) -> HttpResponse:
    slugs = ticked(request)

    def side_by_side(panel: PanelContext[Campaign]) -> dict[str, Any]:
        wares = Market(panel.campaign, panel.viewer.gm).find_all(slugs)
        shown = [cards.ware_card(panel.campaign, each) for each in wares[: comparison.MOST]]
        return {
            "designs": shown,
            "rows": comparison.rows(shown),
            "too_many": len(wares) > len(shown),
        }

    return live_page(request, COMPARISON, [Panel(COMPARISON, side_by_side, shared=True)])


@member_view
def picture(request: MemberRequest, design: str, key: str) -> HttpResponse:
    """For whoever may see the design, in the shipyard, on the page of a ship or on the board."""
    campaign, member = request.campaign, request.member
    built = (each for each in Ship.all_in(campaign) if each.design.slug == design)
    for_sale = Market(campaign, member.is_gm).find(design)
    seen = for_sale or any(each.visible_to(member) or each.on_show for each in built)
    if not (seen and key == likenesses.key_of(campaign, design)):
        raise Http404
    return pictures.served(likenesses.data_of(campaign, key))


def offer(request: MemberRequest, slug: str) -> dict[str, Any]:
    if not (ware := Market(request.campaign, request.member.is_gm).find(slug)):
        raise Refusal(NOT_LISTED)
    figures = {"price": words.number(ware.price), "credits": words.number(request.campaign.credits)}
    return {
        "title": words.plain(Term(ware.plans.name)),
        "figures": ware.price,
        "lead": _("It costs %(price)s credits. The treasury holds %(credits)s.") % figures,
    }


@member_view
def ask_to_buy(request: MemberRequest, design: str) -> HttpResponse:
    form = OrderForm(posted(request))
    return dialog(
        request,
        form,
        lambda: shipyard.ask_to_buy(request.write, design, **form.cleaned_data),
        verb=_("Ask the GM"),
        then=lambda _result: reverse("shipyard", args=[request.campaign.slug]),
        **offer(request, design),
    )


@gm_view
def buy(request: MemberRequest, design: str) -> HttpResponse:
    form = BuyForm(posted(request))
    return dialog(
        request,
        form,
        lambda: shipyard.buy(request.write, design, **form.cleaned_data),
        verb=_("Add to the fleet"),
        then=lambda uid: reverse("ship", args=[request.campaign.slug, uid]),
        **offer(request, design),
    )


@require_POST
@gm_view
def approve(request: MemberRequest, uid: str) -> HttpResponse:
    shipyard.approve(request.write, uid)
    return done(request)


@member_view
def decline(request: MemberRequest, uid: str) -> HttpResponse:
    form = DeclineForm(posted(request))
    if not form.is_bound:
        access.editable(request, Order, uid)
    verb = _("Turn down") if request.member.is_gm else _("Withdraw")
    return dialog(
        request,
        form,
        lambda: shipyard.decline(request.write, uid, **form.cleaned_data),
        title=_("Request to buy"),
        verb=verb,
    )
