"""Replies that serve the page's script and a plain browser alike."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from accounts.middleware import from_script
from campaigns import words
from campaigns.access import MemberRequest
from campaigns.web import confirming
from rules.core.text import Refusal


def done(request: MemberRequest, then: str | None = None) -> HttpResponse:
    """With no address to go to, the page stays and its stream shows the change."""
    if from_script(request.http):
        return HttpResponseClientRedirect(then) if then else HttpResponse(status=204)
    came_from = request.http.headers.get("Referer", "")
    if request.http.path in came_from or not url_has_allowed_host_and_scheme(
        came_from, request.http.get_host()
    ):
        came_from = ""
    return redirect(then or came_from or request.campaign.get_absolute_url())


def posted(request: MemberRequest) -> Any:
    """What to bind a form to: nothing on a GET."""
    return request.http.POST if request.http.method == "POST" else None


def posted_turn(request: MemberRequest) -> int:
    """The turn that the page showed. A missing one matches no turn."""
    turn = request.http.POST.get("turn", "")
    return int(turn) if turn.isdecimal() and len(turn) < 19 else -1


def page_number(request: MemberRequest) -> int:
    asked = request.http.GET.get("page", "")
    return max(1, int(asked)) if asked.isdecimal() and len(asked) < 7 else 1


def attempt(form: forms.BaseForm, act: Callable[[], Any]) -> tuple[bool, Any]:
    """Acts on a valid form. A refusal becomes one of the form's errors."""
    if not form.is_valid():
        return False, None
    try:
        return True, act()
    except Refusal as refusal:
        field = refusal.field if refusal.field in form.fields else None
        form.add_error(field, words.plain(refusal.reason))
        return False, None


def dialog(
    request: MemberRequest,
    form: forms.BaseForm,
    act: Callable[[], str],
    *,
    title: str,
    verb: str,
    then: Callable[[str], str] | None = None,
    template: str = "dialog.html",
    figures: object = None,
    warning: str = "",
    **context: Any,
) -> HttpResponse:
    """A form in a dialog, or on a page of its own. `then` turns the result into an address.

    `other`, a label and an address, adds a second button, such as Remove. `warning` says what will
    be lost. If that or the `figures` change before the person confirms, they are asked again.
    """
    if figures is not None or warning:
        agreed = (figures, warning) if warning else figures
        context |= {"warning": warning, "shown": confirming.digest(agreed)}
        act = partial(confirming.as_shown, request, agreed, act)
    succeeded, result = attempt(form, act)
    if succeeded:
        return done(request, then(result) if then else None)
    context |= {
        "frame": "bare.html" if from_script(request.http) else "campaigns/form_page.html",
        "campaign": request.campaign,
        "gm": request.member.is_gm,
        "form": form,
        "title": title,
        "verb": verb,
        "key": secrets.token_hex(16),
    }
    return render(request.http, template, context, status=422 if form.is_bound else 200)
