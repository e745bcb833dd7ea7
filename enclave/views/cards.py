"""Drawing and redrawing event cards."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns import words
from campaigns.access import MemberRequest, gm_view
from campaigns.web.responses import dialog, posted
from enclave import cards
from enclave.forms.play import CardForm, TimedCardForm
from enclave.models import settlement_of
from enclave.settlement import enclave_of
from rules.core.text import Term
from rules.enclave import ledger


def peril(fatal: list[Term]) -> str:
    names = ", ".join(map(words.plain, fatal))
    return names and _("Any of these would end the enclave: %(cards)s.") % {"cards": names}


@gm_view
def draw(request: MemberRequest) -> HttpResponse:
    enclave = enclave_of(request.campaign)
    form = TimedCardForm(posted(request), enclave, request.http.GET.get("card", enclave.next_card))
    fatal = cards.fatal(enclave, enclave.state.population)
    return dialog(
        request,
        form,
        lambda: cards.draw(request.write, **form.cleaned_data),
        title=_("Choose a card"),
        verb=_("Play it"),
        figures=fatal,
        warning=peril(fatal),
    )


@gm_view
def redraw(request: MemberRequest) -> HttpResponse:
    enclave = enclave_of(request.campaign)
    form = CardForm(posted(request), enclave)
    title, left, notes = cards.taken_back(enclave)
    notes += tuple(ledger.by_buildings(settlement_of(enclave), left))
    lost = [
        _("First, “%(card)s” is taken back.") % {"card": words.plain(title)},
        words.plain(tuple(each.text for each in notes)),
        peril(cards.fatal(enclave, left.scores.population)),
    ]
    return dialog(
        request,
        form,
        lambda: cards.draw(request.write, cards.INSTEAD, **form.cleaned_data),
        title=_("Redraw"),
        verb=_("Redraw"),
        warning="\n".join(filter(None, lost)),
    )
