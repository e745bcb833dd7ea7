from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.web.responses import dialog, done, posted
from combat import rulings
from combat.models import Attempt, Combat
from combat.ruling_forms import AttemptForm, RulingForm
from combat.stage import load


@member_view
def something_else(request: MemberRequest, uid: str, actor: str) -> HttpResponse:
    if not load(access.fetch(request, Combat, uid)).controls(request.member, actor):
        raise PermissionDenied
    form = AttemptForm(posted(request))
    return dialog(
        request,
        form,
        lambda: rulings.attempt(request.write, uid, actor, **form.cleaned_data),
        title=_("Something else"),
        lead=_("The GM judges it. If it goes ahead, it takes your action."),
        verb=_("Ask the GM"),
    )


@gm_view
def rule(request: MemberRequest, uid: str, tried: str = "") -> HttpResponse:
    stage, query = load(access.fetch(request, Combat, uid)), request.http.GET
    idea = access.fetch(request, Attempt, tried) if tried else None
    form = RulingForm(posted(request), stage, idea, query.get("target", ""))
    form.initial["actor"] = query.get("actor", "")
    return dialog(
        request,
        form,
        lambda: rulings.rule(request.write, uid, **form.terms()),
        title=words.name(idea.character.name) if idea else _("A ruling"),
        lead=idea.text if idea else "",
        verb=_("Rule on it"),
    )


@require_POST
@member_view
def roll(request: MemberRequest, uid: str, actor: str) -> HttpResponse:
    rulings.roll(request.write, uid, actor)
    return done(request)
