from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns import words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.web.responses import dialog, done, posted
from rules.engine.yard import Quote
from ships import fleet, trade
from ships.forms.fleet import OwnerForm, PartingForm, SaleForm


def explained(offer: Quote) -> str:
    if not offer.list_price:
        return _("It has no list price, so the yard offers nothing.")
    if offer.scrap:
        return _("It is good only for scrap, so the yard offers nothing.")
    figures = {
        key: words.number(getattr(offer, key) or 0) for key in (*offer.__struct_fields__, "price")
    }
    said = _(
        "The yard offers %(price)s credits: %(rate)s%% of %(list_price)s, "
        "less %(repairs)s for repairs."
    )
    if offer.price < offer.worth:
        said += " " + _("The offer is capped, since the party paid only %(paid)s.")
    return said % figures


@member_view
def sell(request: MemberRequest, uid: str) -> HttpResponse:
    if request.repeated:
        return done(request, request.address("fleet"))
    ship = trade.saleable(request, uid)
    offer, form = trade.offer(ship), SaleForm(request, posted(request), ship)
    return dialog(
        request,
        form,
        lambda: trade.sell(request.write, uid, **form.cleaned_data),
        title=_("Sell %(name)s") % {"name": words.name(ship.name)},
        lead=explained(offer),
        figures=(offer.price, sorted(ship.inventory.items())),
        warning=form.warning,
        verb=_("Sell"),
        then=lambda _result: request.address("fleet"),
    )


@gm_view
def remove(request: MemberRequest, uid: str) -> HttpResponse:
    if request.repeated:
        return done(request, request.address("fleet"))
    ship = fleet.removable(request, uid)
    form = PartingForm(request, posted(request), ship)
    return dialog(
        request,
        form,
        lambda: fleet.remove(request.write, uid, **form.cleaned_data),
        title=_("Remove %(name)s") % {"name": words.name(ship.name)},
        lead=_("It leaves the fleet, and nothing is paid for it."),
        figures=sorted(ship.inventory.items()),
        warning=form.warning,
        verb=_("Remove"),
        then=lambda _result: request.address("fleet"),
    )


@member_view
def give(request: MemberRequest, uid: str) -> HttpResponse:
    ship = trade.disposable(request, uid)
    form = OwnerForm(request, posted(request), ship)
    return dialog(
        request,
        form,
        lambda: trade.give(request.write, uid, **form.cleaned_data),
        title=_("Give %(name)s") % {"name": words.name(ship.name)},
        lead=_("An owner's player can sell it or give it away. Anyone can still crew it."),
        verb=_("Give"),
    )
