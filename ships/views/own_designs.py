"""The GM's designs and terms."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import Visit, gm_view
from campaigns.log.write import as_json
from campaigns.responses import dialog, done, posted
from rules.core.text import Refusal, Term
from rules.registry import RULESETS
from ships import own_designs
from ships.forms.designs import TermsForm
from ships.market import NOT_LISTED, Market, Ware
from ships.models import OwnDesign
from ships.views.designer import designer, name_of_copy


def draw_up(visit: Visit, ruleset: str, stored: dict[str, Any], uid: str = "") -> HttpResponse:
    def save(values: dict[str, Any]) -> str:
        on_sale = "publish" in visit.request.POST
        saved = own_designs.save(visit.ticket, uid, ruleset, on_sale, **values)
        messages.success(visit.request, _("Saved. Ships already bought stay as they are."))
        return visit.address("edit_own_design", saved)

    context = {"frame": "campaigns/base.html", "campaign": visit.campaign, "gm": True, "own": uid}
    ware = Market(visit.campaign, gm=True).find(stored["slug"]) if uid else None
    context["withheld"] = not (ware and ware.available)
    return designer(visit.request, RULESETS[ruleset], stored, save, **context)


def ware_of(visit: Visit, slug: str) -> Ware:
    if not (ware := Market(visit.campaign, gm=True).find(slug)):
        raise Refusal(NOT_LISTED)
    return ware


@gm_view
def new(visit: Visit, ruleset: str) -> HttpResponse:
    if ruleset not in visit.campaign.rulesets:
        raise Http404
    return draw_up(visit, ruleset, {})


@gm_view
def clone(visit: Visit, design: str) -> HttpResponse:
    plans = ware_of(visit, design).plans
    return draw_up(visit, plans.ruleset, as_json(plans) | {"name": name_of_copy(plans.name)})


@gm_view
def edit(visit: Visit, uid: str) -> HttpResponse:
    details = access.fetch(visit, OwnDesign, uid).details
    return draw_up(visit, details["ruleset"], details, uid)


@require_POST
@gm_view
def remove(visit: Visit, uid: str) -> HttpResponse:
    own_designs.remove(visit.ticket, uid)
    return done(visit, visit.address("shipyard"))


@require_POST
@gm_view
def offer(visit: Visit, uid: str) -> HttpResponse:
    own_designs.offer(visit.ticket, uid)
    messages.success(visit.request, _("The curators have it as a draft."))
    return done(visit, visit.address("edit_own_design", uid))


@gm_view
def terms(visit: Visit, design: str) -> HttpResponse:
    ware = ware_of(visit, design)
    form = TermsForm(
        posted(visit), initial={"available": ware.available, "price": ware.local_price}
    )
    return dialog(
        visit,
        form,
        lambda: own_designs.set_terms(visit.ticket, design, **form.cleaned_data),
        title=words.plain(Term(ware.plans.name)),
        lead=_("The list price is %(price)s credits.") % {"price": words.number(ware.plans.price)},
        verb=_("Save"),
    )
