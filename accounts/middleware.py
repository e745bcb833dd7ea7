from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from accounts import links
from accounts.models import User
from accounts.zones import zone_names

View = Callable[[HttpRequest], HttpResponse]


def from_script(request: HttpRequest) -> bool:
    """Whether the page's script asked, and will show a plain message instead of a page."""
    return bool(getattr(request, "htmx", False)) or "live" in request.GET


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if from_script(request):
            # Leaving the page would lose whatever has been typed on it.
            message = _("You are signed out. Sign in from another tab, then try again.")
            return HttpResponse(message, "text/plain; charset=utf-8", status=401)
        return super().handle_no_permission(request, view_func)


def remember(user: User, language: str, zone: str, site: str) -> None:
    latest = {"last_language": language, "last_zone": zone or user.last_zone, "last_site": site}
    if any(getattr(user, name) != value for name, value in latest.items()):
        User.objects.filter(pk=user.pk).update(**latest)


def preferences(get_response: View) -> View:
    """The person's language and time zone, or else the browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language = getattr(request.user, "language", "")
        if language in dict(settings.LANGUAGES):
            translation.activate(language)
        zone = getattr(request.user, "time_zone", "") or request.COOKIES.get("zone", "")
        zone = zone if zone in zone_names() else ""
        if isinstance(request.user, User) and not from_script(request):
            site = links.absolute(request, "/").rstrip("/")
            remember(request.user, translation.get_language() or "", zone, site)
        with timezone.override(zone or "UTC"):
            response = get_response(request)
        if request.user.is_authenticated and "immutable" not in response.get("Cache-Control", ""):
            # Pages hold secrets, and a stale one would misstate the game.
            patch_cache_control(response, private=True, no_store=True)
        return response

    return middleware
