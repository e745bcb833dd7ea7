"""Drawn pictures. They tell nothing of any campaign, so anyone may fetch and keep them."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.art import faces, skies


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
