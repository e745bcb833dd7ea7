"""A form that is sent twice acts once, whether or not its view takes the write path."""

import time
from http.cookies import Morsel
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from accounts.middleware import View

UNDER_WAY = "under way"
# Long enough for a second click or a retry. Soon after, the same form is a new intention.
REMEMBERED_SECONDS = 20
LONGEST_SECONDS = 60


class Receipt(NamedTuple):
    address: str
    # A second click makes the browser drop the first reply, and with it a new session.
    cookies: dict[str, Morsel[str]]


def fingerprint(request: HttpRequest) -> str | None:
    """The CSRF field is masked afresh for each page drawn, so it serves as the form's key."""
    if request.method != "POST" or "HX-Request" in request.headers:
        return None
    if not request.POST.get("csrfmiddlewaretoken"):
        return None
    files = [(name, each.name, each.size) for name, all_ in request.FILES.lists() for each in all_]
    sent = ascii((request.get_full_path(), sorted(request.POST.lists()), files))
    return f"form:{salted_hmac('once', sent, algorithm='sha256').hexdigest()}"


def forms_act_once(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (key := fingerprint(request)):
            return get_response(request)
        while not cache.add(key, UNDER_WAY, LONGEST_SECONDS):
            if isinstance(receipt := cache.get(key), Receipt):
                again = HttpResponseRedirect(receipt.address)
                again.cookies.update(receipt.cookies)
                return again
            time.sleep(0.05)
        response = get_response(request)
        if isinstance(response, HttpResponseRedirect):
            cookies = {
                name: cookie
                for name, cookie in response.cookies.items()
                if cookie.value != request.COOKIES.get(name)
            }
            cache.set(key, Receipt(response.url, cookies), REMEMBERED_SECONDS)
        else:
            cache.delete(key)
        return response

    return middleware
