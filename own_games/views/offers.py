"""The games that the admin offers to every campaign."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views import admin_view
from campaigns.access import MemberRequest, gm_view
from campaigns.models import OfferedGame
from campaigns.web.rationing import rationed
from campaigns.web.responses import done
from own_games import changes
from own_games.forms import GameFileForm
from rules.defined.definition import Definition


def offer(request: HttpRequest, definition: Definition) -> None:
    """Campaigns that have taken a copy keep theirs."""
    OfferedGame.objects.update_or_create(slug=definition.id, defaults={"definition": definition})
    messages.success(
        request, _("Every GM can now start from %(name)s.") % {"name": definition.name}
    )


@admin_view
@rationed
def page(request: HttpRequest) -> HttpResponse:
    form = GameFileForm(*(request.POST, request.FILES) if request.method == "POST" else ())
    if form.is_valid():
        offer(request, form.definition)
        return redirect("offered_games")
    context = {"form": form, "offered": OfferedGame.objects.all()}
    return render(request, "own_games/offered.html", context)


@require_POST
@admin_view
def withdraw(request: HttpRequest, id: str) -> HttpResponse:
    OfferedGame.objects.filter(slug=id).delete()
    return redirect("offered_games")


@require_POST
@admin_view
@gm_view
def from_campaign(request: MemberRequest, id: str) -> HttpResponse:
    offer(request.http, changes.game_of(request.campaign, id).definition)
    return done(request, request.address("own_game", id))
