"""Drawn pictures. They tell nothing of any campaign, so anyone may fetch and keep them."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from campaigns.art import faces


def served(svg: str) -> HttpResponse:
    lasting = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(svg, "image/svg+xml", headers=lasting)


@login_not_required
def face(request: HttpRequest, side: str, seed: str) -> HttpResponse:
    return served(faces.svg(faces.look_of(seed, hostile=side == "foe")))
