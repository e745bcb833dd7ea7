"""The GM's designs and terms."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.columns import as_json
from campaigns import access, words
from campaigns.access import MemberRequest, gm_view
from campaigns.web.responses import dialog, done, posted
from rules.core.text import Refusal, Term
from rules.engine.design import Design as Plans
from ships import likenesses, own_designs
from ships.forms.designs import TermsForm
from ships.market import NOT_LISTED, Market, Ware
from ships.models import OwnDesign
from ships.views.designer import Chosen, designer, name_of_copy


def draw_up(
    request: MemberRequest, ruleset: str, stored: dict[str, Any], uid: str = ""
) -> HttpResponse:
    campaign, slug = request.campaign, stored.get("slug", "")
    key = likenesses.key_of(campaign, slug)

    def address_of(chosen: Chosen) -> str:
        """A campaign stores no picture but through its log, so a new one shows once it is saved."""
        return likenesses.in_campaign(campaign, slug, key) if chosen is None else ""

    def save(values: dict[str, Any], chosen: Chosen) -> str:
        if chosen is None and not uid:
            chosen = likenesses.data_of(campaign, key)
        on_sale = "publish" in request.http.POST
        saved = own_designs.save(request.write, uid, ruleset, on_sale, chosen, **values)
        messages.success(request.http, _("Saved. Ships already bought stay as they are."))
        return request.address("edit_own_design", saved)

    context = {"frame": "campaigns/base.html", "campaign": campaign, "gm": True, "own": uid}
    ware = Market(campaign, gm=True).find(slug) if uid else None
    context["withheld"] = not (ware and ware.available)
    return designer(request.http, campaign.ruleset(ruleset), stored, address_of, save, **context)


def figures_of(request: MemberRequest, plans: Plans) -> dict[str, Any]:
    figures: dict[str, Any] = as_json(request.campaign.ruleset(plans.ruleset).as_read(plans))
    return figures


def ware_of(request: MemberRequest, slug: str) -> Ware:
    if not (ware := Market(request.campaign, gm=True).find(slug)):
        raise Refusal(NOT_LISTED)
    return ware


@gm_view
def new(request: MemberRequest, ruleset: str) -> HttpResponse:
    if ruleset not in request.campaign.rulesets:
        raise Http404
    return draw_up(request, ruleset, {})


@gm_view
def clone(request: MemberRequest, design: str) -> HttpResponse:
    plans = ware_of(request, design).plans
    return draw_up(
        request, plans.ruleset, figures_of(request, plans) | {"name": name_of_copy(plans.name)}
    )


@gm_view
def edit(request: MemberRequest, uid: str) -> HttpResponse:
    details = access.fetch(request, OwnDesign, uid).details
    return draw_up(request, details.ruleset, figures_of(request, details), uid)


@require_POST
@gm_view
def remove(request: MemberRequest, uid: str) -> HttpResponse:
    own_designs.remove(request.write, uid)
    return done(request, request.address("shipyard"))


@require_POST
@gm_view
def offer(request: MemberRequest, uid: str) -> HttpResponse:
    own_designs.offer(request.write, uid)
    messages.success(request.http, _("The curators have it as a draft."))
    return done(request, request.address("edit_own_design", uid))


@gm_view
def terms(request: MemberRequest, design: str) -> HttpResponse:
    ware = ware_of(request, design)
    form = TermsForm(
        posted(request), initial={"available": ware.available, "price": ware.local_price}
    )
    return dialog(
        request,
        form,
        lambda: own_designs.set_terms(request.write, design, **form.cleaned_data),
        title=words.plain(Term(ware.plans.name)),
        lead=_("The list price is %(price)s credits.") % {"price": words.number(ware.plans.price)},
        verb=_("Save"),
    )
