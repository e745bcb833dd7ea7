from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns import words
from campaigns.access import Visit, member_view
from campaigns.responses import dialog, done, posted
from ships import trade
from ships.forms.fleet import OwnerForm, SaleForm


@member_view
def sell(visit: Visit, uid: str) -> HttpResponse:
    if visit.repeated:
        return done(visit, visit.address("fleet"))
    ship = trade.disposable(visit, uid)
    offer = trade.offer(ship)
    form = SaleForm(posted(visit), initial={"price": offer.price})
    if not visit.member.is_gm:
        del form.fields["price"]
    figures = {
        key: words.number(getattr(offer, key)) for key in (*offer.__struct_fields__, "price")
    }
    lead = _(
        "The yard offers %(price)s credits: %(rate)s%% of %(list_price)s, "
        "less %(repairs)s for repairs."
    )
    return dialog(
        visit,
        form,
        lambda: trade.sell(visit.ticket, uid, **form.cleaned_data),
        title=_("Sell %(name)s") % {"name": ship.name},
        lead=lead % figures,
        verb=_("Sell"),
        then=lambda _result: visit.address("fleet"),
    )


@member_view
def give(visit: Visit, uid: str) -> HttpResponse:
    ship = trade.disposable(visit, uid)
    form = OwnerForm(visit, posted(visit), ship)
    return dialog(
        visit,
        form,
        lambda: trade.give(visit.ticket, uid, **form.cleaned_data),
        title=_("Give %(name)s") % {"name": ship.name},
        lead=_("An owner's player can sell it or give it away. Anyone can still crew it."),
        verb=_("Give"),
    )
