from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign
from campaigns.responses import dialog, done, posted
from rules.text import Term
from ships import cards, shipyard
from ships.forms import BuyForm, DeclineForm, OrderForm
from ships.models import Design, Order
from ships.panels import ORDERS

TEMPLATE = "ships/shipyard.html"


def designs(look: Look[Campaign]) -> dict[str, Any]:
    return {"designs": [cards.design_card(each.copy) for each in Design.on_sale(look.campaign)]}


@member_view
def showroom(visit: Visit) -> HttpResponse:
    return live_page(visit, TEMPLATE, [ORDERS, Panel(TEMPLATE, designs, shared=True)])


def offer(visit: Visit, slug: str) -> dict[str, Any]:
    design = get_object_or_404(Design, slug=slug)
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
