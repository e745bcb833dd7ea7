"""Side events and the story event."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec.structs import asdict

from campaigns import access, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.web.confirming import as_shown
from campaigns.web.responses import dialog, done, posted
from enclave import outings, story
from enclave.forms.play import RewardForm, StoryForm
from enclave.models import Outing
from enclave.settlement import enclave_of
from rules.enclave import outings as rules


@require_POST
@member_view
def choose(request: MemberRequest) -> HttpResponse:
    data = request.http.POST
    event, character, how = (data.get(name, "") for name in ("choice", "character", "how"))
    stakes = enclave_of(request.campaign).library.side_events.get(event)
    as_shown(request, stakes, lambda: outings.choose(request.write, event, character, how))
    return done(request)


@require_POST
@member_view
def join(request: MemberRequest, uid: str, character: str) -> HttpResponse:
    outings.join(request.write, uid, character)
    return done(request)


@require_POST
@member_view
def set_out(request: MemberRequest, uid: str) -> HttpResponse:
    going = outings.able(request.campaign, access.fetch(request, Outing, uid))
    odds, how = rules.test(len(going)).odds(), request.http.POST.get("how", "")
    as_shown(request, odds, lambda: outings.go(request.write, uid, how))
    return done(request)


@gm_view
def reward(request: MemberRequest, uid: str) -> HttpResponse:
    outing = access.fetch(request, Outing, uid)
    form = RewardForm(posted(request), outing)
    return dialog(
        request,
        form,
        lambda: outings.reward(
            request.write, uid, form.group_values()["effects"], **form.own_values()
        ),
        title=words.plain(outing.details.term),
        lead=_("Enter what they really brought back, which may be nothing."),
        verb=_("Award"),
    )


@gm_view
def set_story(request: MemberRequest) -> HttpResponse:
    current = enclave_of(request.campaign).story
    form = StoryForm(posted(request), initial=asdict(current) if current else None)
    return dialog(
        request,
        form,
        lambda: story.set_to(request.write, **form.cleaned_data),
        title=_("The story event"),
        lead=_(
            "It closes the period when you tell it, or else when the next harvest opens."
            " Those still looking for company set out first."
        ),
        verb=_("Save"),
    )


@require_POST
@gm_view
def tell_story(request: MemberRequest) -> HttpResponse:
    story.tell(request.write)
    return done(request)
