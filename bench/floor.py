"""The least that a signed-in view can do, to measure the real ones against."""

from collections.abc import Callable
from typing import Any

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaigns.access import MemberRequest, member_view
from campaigns.live import wake
from campaigns.live.pages import hand_over
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign
from config import urls

View = Callable[[HttpRequest], HttpResponse]


def log(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return {}


class OneLine(Panel[Campaign]):
    def draw(self, campaign: Any, subject: Any, member: Any, locale: Any) -> str:
        return f"<p>{campaign.revision}</p>"


@member_view
def table(request: MemberRequest) -> HttpResponse:
    if request.http.method == "GET":
        return hand_over(request, (OneLine("", log),), request.campaign)
    with transaction.atomic():
        request.campaign.revision += 1
        Campaign.of(request.campaign).update(revision=request.campaign.revision)
        wake.announce(request.campaign)
    return HttpResponse(status=204)


def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(f"<p>{request.user.pk}</p>")


def count_queries(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if "count" not in request.GET:
            return get_response(request)
        made: list[str] = []

        def counted(execute: Any, sql: str, *rest: Any) -> Any:
            made.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(counted):
            response = get_response(request)
        response["Queries"] = str(len(made))
        return response

    return middleware


urlpatterns = [path("floor/", page), path("floor/<slug:slug>/", table), *urls.urlpatterns]
