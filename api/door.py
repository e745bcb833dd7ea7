"""The API's way in. Its libraries take a while to import, so they wait for its first request."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from api import errors, outline

# No cookie counts here, so a page anywhere, such as a stream's overlay, may call with its token.
FROM_ANYWHERE = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key",
    "Access-Control-Allow-Methods": "GET, POST, PATCH",
    "Access-Control-Expose-Headers": "Retry-After",
    "Access-Control-Max-Age": "3600",
}


def answered(request: HttpRequest, route: str) -> HttpResponse:
    if request.method == "OPTIONS":
        return HttpResponse(status=204)
    try:
        found = resolve(f"/{route}", "api.routes")
    except Resolver404:
        return errors.reply("not-found")
    reply: HttpResponse = found.func(request, **found.kwargs)
    if reply.status_code == 405:
        return errors.reply("wrong-method", headers={"Allow": reply["Allow"]})
    return reply


@login_not_required
@csrf_exempt
def enter(request: HttpRequest, route: str) -> HttpResponse:
    reply = answered(request, route) if route.isprintable() else errors.reply("not-found")
    for name, value in FROM_ANYWHERE.items():
        reply[name] = value
    return reply


@cache
def schema() -> dict[str, Any]:
    from api.routes import api

    return dict(api.get_openapi_schema(path_prefix=reverse("api_reference")))


@login_not_required
@require_safe
def description(request: HttpRequest) -> HttpResponse:
    return JsonResponse(schema(), headers=FROM_ANYWHERE)


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", outline.of(schema()) | {"codes": errors.CODES})
