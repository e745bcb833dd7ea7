from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qsl

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.forms.talk import FacesForm
from campaigns.responses import attempt, dialog, done, posted, posted_turn, problem
from combat import moves
from combat.forms import AttemptForm, NarrationForm, VerdictForm
from combat.models import Attempt, Combat
from combat.stage import load
from rules.engine.actions import Command


def narrated(visit: Visit, act: Callable[[str], object]) -> HttpResponse:
    story = NarrationForm(visit.request.POST)
    if not story.is_valid():
        return problem(visit.request, " ".join(map(str, story.errors["narration"])), 409)
    act(story.cleaned_data["narration"])
    return done(visit)


@require_POST
@member_view
def play(visit: Visit, uid: str, actor: str) -> HttpResponse:
    data = visit.request.POST
    command = Command(actor, data.get("move", ""), dict(parse_qsl(data.get("choice", "")[:500])))
    turn, own_dice = posted_turn(visit), "own_dice" in data
    return narrated(visit, partial(moves.play, visit.ticket, uid, turn, command, own_dice))


@require_POST
@member_view
def give_faces(visit: Visit, uid: str, actor: str) -> HttpResponse:
    form, turn = FacesForm(visit.request.POST), posted_turn(visit)
    if attempt(form, lambda: moves.give_faces(visit.ticket, uid, turn, actor, **form.cleaned_data))[
        0
    ]:
        return done(visit)
    return render(visit.request, "campaigns/panels.html#inline_errors", {"form": form}, status=422)


@require_POST
@member_view
def give_up(visit: Visit, uid: str, actor: str) -> HttpResponse:
    moves.give_up(visit.ticket, uid, posted_turn(visit), actor)
    return done(visit)


@require_POST
@gm_view
def play_defaults(visit: Visit, uid: str) -> HttpResponse:
    return narrated(visit, partial(moves.play_defaults, visit.ticket, uid, posted_turn(visit)))


@member_view
def something_else(visit: Visit, uid: str, actor: str) -> HttpResponse:
    if not load(access.fetch(visit, Combat, uid)).controls(visit.member, actor):
        raise PermissionDenied
    form = AttemptForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: moves.attempt(visit.ticket, uid, actor, **form.cleaned_data),
        title=_("Something else"),
        lead=_("The GM judges it. If it goes ahead, it takes your action."),
        verb=_("Ask the GM"),
    )


@gm_view
def judge(visit: Visit, uid: str, tried: str) -> HttpResponse:
    idea = access.fetch(visit, Attempt, tried)
    form = VerdictForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: moves.judge(visit.ticket, uid, tried, **form.cleaned_data),
        title=words.name(idea.character.name),
        lead=idea.text,
        verb=_("Rule on it"),
    )
