"""Side events and the story event."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.confirming import as_shown
from campaigns.responses import dialog, done, posted
from enclave import outings, story
from enclave.forms.play import RewardForm, StoryForm
from enclave.models import Outing
from enclave.settlement import enclave_of
from rules.enclave import outings as rules


@require_POST
@member_view
def choose(visit: Visit) -> HttpResponse:
    data = visit.request.POST
    event, character, how = (data.get(name, "") for name in ("choice", "character", "how"))
    stakes = enclave_of(visit.campaign).library.side_events.get(event)
    as_shown(visit, stakes, lambda: outings.choose(visit.ticket, event, character, how))
    return done(visit)


@require_POST
@member_view
def join(visit: Visit, uid: str, character: str) -> HttpResponse:
    outings.join(visit.ticket, uid, character)
    return done(visit)


@require_POST
@member_view
def set_out(visit: Visit, uid: str) -> HttpResponse:
    going = outings.able(visit.campaign, access.fetch(visit, Outing, uid))
    odds, how = rules.test(len(going)).odds(), visit.request.POST.get("how", "")
    as_shown(visit, odds, lambda: outings.go(visit.ticket, uid, how))
    return done(visit)


@gm_view
def reward(visit: Visit, uid: str) -> HttpResponse:
    outing = access.fetch(visit, Outing, uid)
    form = RewardForm(posted(visit), outing)
    return dialog(
        visit,
        form,
        lambda: outings.reward(
            visit.ticket, uid, form.group_values()["effects"], **form.own_values()
        ),
        title=words.plain(outing.event.term),
        lead=_("Enter what they really brought back, which may be nothing."),
        verb=_("Award"),
    )


@gm_view
def set_story(visit: Visit) -> HttpResponse:
    form = StoryForm(posted(visit), initial=enclave_of(visit.campaign).story)
    return dialog(
        visit,
        form,
        lambda: story.set_to(visit.ticket, **form.cleaned_data),
        title=_("The story event"),
        lead=_(
            "It closes the period when you tell it, or else when the next harvest opens."
            " Those still looking for company set out first."
        ),
        verb=_("Save"),
    )


@require_POST
@gm_view
def tell_story(visit: Visit) -> HttpResponse:
    story.tell(visit.ticket)
    return done(visit)
