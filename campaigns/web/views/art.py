"""Drawn pictures. They tell nothing of any campaign, so anyone may fetch and keep them."""

from contextlib import suppress

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve

from accounts.middleware import View
from campaigns.art import faces, skies


def before_sign_in(get_response: View) -> View:
    """A fight can ask for two dozen faces at once, and learning who asks takes two queries."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/art/"):
            with suppress(Http404):
                found = resolve(request.path_info)
                if not getattr(found.func, "login_required", True):
                    drawn: HttpResponse = found.func(request, *found.args, **found.kwargs)
                    return drawn
        return get_response(request)

    return middleware


def served(svg: str) -> HttpResponse:
    lasting = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(svg, "image/svg+xml", headers=lasting)


def known(accent: str) -> str:
    if accent not in skies.TINTS:
        raise Http404
    return accent


@login_not_required
def face(request: HttpRequest, side: str, seed: str) -> HttpResponse:
    return served(faces.svg(faces.look_of(seed, hostile=side == "foe")))


@login_not_required
def cover(request: HttpRequest, accent: str, seed: str) -> HttpResponse:
    return served(skies.cover(known(accent), seed))


@login_not_required
def sky(request: HttpRequest, accent: str, kind: str) -> HttpResponse:
    return served((skies.stars if kind == "stars" else skies.backdrop)(known(accent)))
