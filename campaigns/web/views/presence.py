"""Being away, leaving, lending a character, what was last seen, and the GM's view as a player."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import absence, access, lifecycle
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import mark_seen
from campaigns.models import Character, Member
from campaigns.web.forms.base import Form
from campaigns.web.forms.campaign import AwayForm, LoanForm
from campaigns.web.responses import dialog, done, posted


@member_view
def away(request: MemberRequest) -> HttpResponse:
    if "back" in request.http.POST:
        absence.be_away(request.write, None)
        return done(request)
    form = AwayForm(posted(request))
    return dialog(
        request,
        form,
        lambda: absence.be_away(request.write, form.cleaned_data["until"]),
        title=_("I am away"),
        lead=_(
            "Nothing waits for you. In a fight by post your standing orders play, or a default."
        ),
        verb=_("Save"),
    )


@member_view
def leave(request: MemberRequest) -> HttpResponse:
    if request.member.is_owner:
        raise PermissionDenied
    return dialog(
        request,
        Form(posted(request)),
        lambda: lifecycle.leave(request.member),
        title=_("Leave %(name)s?") % {"name": request.campaign.name},
        warning=_("Your characters pass to the GM, and you need a new invitation to come back."),
        verb=_("Leave"),
        then=lambda _result: reverse("home"),
    )


@member_view
def lend(request: MemberRequest, uid: str) -> HttpResponse:
    character = access.editable(request, Character, uid)
    form = LoanForm(posted(request), character)
    return dialog(
        request,
        form,
        lambda: absence.lend(request.write, uid, **form.cleaned_data),
        title=_("Lend %(name)s") % {"name": character.name},
        lead=_("They can make this character's moves in a fight. Your notes stay yours."),
        verb=_("Save"),
    )


@require_POST
def seen(request: HttpRequest, slug: str) -> HttpResponse:
    """A page says so as it is left, since its stream has shown everything until now."""
    seat = access.seat_of(request, slug)
    if not access.stand_in(request, seat):
        mark_seen(seat)
    return HttpResponse(status=204)


@require_POST
@gm_view
def view_as(request: MemberRequest, uid: str) -> HttpResponse:
    member = get_object_or_404(Member.seated(request.campaign), uid=uid)
    request.http.session[access.viewing_key(request.member)] = member.uid
    return done(request, request.campaign.get_absolute_url())


@require_POST
def stop_viewing(request: HttpRequest, slug: str) -> HttpResponse:
    seat = access.seat_of(request, slug)
    request.session.pop(access.viewing_key(seat), None)
    return redirect(seat.campaign)
