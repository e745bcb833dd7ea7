from django.contrib.auth import logout
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views import signed_in
from campaigns import lifecycle, words
from campaigns.access import MemberRequest, gm_view
from campaigns.models import Member
from campaigns.web.forms.campaign import DeletionForm, FarewellForm
from campaigns.web.problems import problem
from campaigns.web.responses import attempt, dialog, done, posted
from rules.core.text import Refusal


@require_POST
@gm_view
def archive(request: MemberRequest) -> HttpResponse:
    lifecycle.archive(request.write, "reopen" not in request.http.POST)
    return done(request)


@gm_view
def delete(request: MemberRequest) -> HttpResponse:
    if not request.member.is_owner:
        raise PermissionDenied
    return dialog(
        request,
        DeletionForm(posted(request), request.campaign),
        lambda: lifecycle.delete(request.write),
        title=_("Delete the campaign"),
        lead=_("Nobody can open it any more. You can recover it from your home page for 30 days."),
        verb=_("Delete"),
        then=lambda _result: reverse("home"),
    )


@require_POST
def recover(request: HttpRequest, slug: str) -> HttpResponse:
    seat = get_object_or_404(Member, user=signed_in(request), campaign__slug=slug, removed=None)
    if not seat.is_owner:
        raise PermissionDenied
    try:
        lifecycle.recover(seat.campaign)
    except Refusal as refusal:
        return problem(request, words.plain(refusal.reason), 409)
    return redirect(seat.campaign)


def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = FarewellForm(request.POST if request.method == "POST" else None, user)
    if attempt(form, lambda: lifecycle.delete_account(user))[0]:
        logout(request)
        return redirect("account_login")
    return render(request, "account/delete.html", {"form": form})
