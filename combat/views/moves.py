from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qsl

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.web import real_dice
from campaigns.web.forms.talk import FacesForm
from campaigns.web.problems import problem
from campaigns.web.responses import attempt, done, posted_turn
from combat import moves
from combat.forms import NarrationForm
from rules.engine.actions import Command


def narrated(request: MemberRequest, act: Callable[[str], object]) -> HttpResponse:
    story = NarrationForm(request.http.POST)
    if not story.is_valid():
        return problem(request.http, " ".join(map(str, story.errors["narration"])), 409)
    act(story.cleaned_data["narration"])
    return done(request)


@require_POST
@member_view
def play(request: MemberRequest, uid: str, actor: str) -> HttpResponse:
    data = request.http.POST
    command = Command(actor, data.get("move", ""), dict(parse_qsl(data.get("choice", "")[:500])))
    turn, own_dice = posted_turn(request), real_dice.wanted(request.http, request.member)
    return narrated(request, partial(moves.play, request.write, uid, turn, command, own_dice))


@require_POST
@member_view
def give_faces(request: MemberRequest, uid: str, actor: str) -> HttpResponse:
    form, turn = FacesForm(request.http.POST), posted_turn(request)
    if attempt(
        form, lambda: moves.give_faces(request.write, uid, turn, actor, **form.cleaned_data)
    )[0]:
        return done(request)
    return render(request.http, "campaigns/panels.html#inline_errors", {"form": form}, status=422)


@require_POST
@member_view
def give_up(request: MemberRequest, uid: str, actor: str) -> HttpResponse:
    moves.give_up(request.write, uid, posted_turn(request), actor)
    return done(request)


@require_POST
@gm_view
def play_defaults(request: MemberRequest, uid: str) -> HttpResponse:
    return narrated(request, partial(moves.play_defaults, request.write, uid, posted_turn(request)))
