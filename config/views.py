"""Pages of the site as a whole."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import links
from accounts.models import AccessLink, User
from campaigns.jobs import background, scheduler
from campaigns.web.problems import problem
from hosting import demo


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        fault = "" if scheduler.scheduler_alive() else "the scheduler is not running"
        if not fault and background.neglected():
            fault = "backups, imports and forecasts are not running"
    except DatabaseError:
        fault = "the database does not answer"
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status=503 if fault else 200)


@login_not_required
def credits_page(request: HttpRequest) -> HttpResponse:
    return render(request, "credits.html")


@login_not_required
def enter_demo(request: HttpRequest, token: str) -> HttpResponse:
    if not links.is_valid(AccessLink.Purpose.DEMO, token):
        raise Http404
    name = request.GET.get("as", demo.GM)
    if name not in demo.USERNAMES:
        raise Http404
    login(request, get_object_or_404(User, username=name, is_demo=True, is_staff=False))
    return redirect("overview", demo.SLUG)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "This site does not answer to that name. Its host can set STARHOLD_URL.\n"
        return HttpResponse(message, "text/plain", status=400)
    message = _("That request is too large or not well formed.")
    return HttpResponse(message, "text/plain; charset=utf-8", status=400)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return problem(request, _("Your role does not allow that."), 403)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return problem(request, _("That is not here. It may have been removed or undone."), 404)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, _("This page is out of date. Reload it and try again."), 403)
