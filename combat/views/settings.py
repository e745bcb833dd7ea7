"""Playing by post: the GM's deadlines, and the players' plans."""

from datetime import timedelta

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.web.forms.spans import PostponeForm
from campaigns.web.responses import dialog, done, posted
from combat import intents, settings, unattended
from combat.forms import IntentForm, PaceForm
from combat.models import Combat
from combat.stage import load


@gm_view
def set_pace(request: MemberRequest, uid: str) -> HttpResponse:
    form = PaceForm(posted(request), access.fetch(request, Combat, uid))
    return dialog(
        request,
        form,
        lambda: settings.set_to(request.write, uid, **form.cleaned_data),
        title=_("The pace of this fight"),
        verb=_("Save"),
    )


@require_POST
@gm_view
def pause(request: MemberRequest, uid: str) -> HttpResponse:
    settings.pause(request.write, uid, "resume" not in request.http.POST)
    return done(request)


@gm_view
def extend(request: MemberRequest, uid: str) -> HttpResponse:
    access.fetch(request, Combat, uid)
    form = PostponeForm(posted(request))
    return dialog(
        request,
        form,
        lambda: settings.extend(request.write, uid, timedelta(**form.cleaned_data)),
        title=_("Extend the deadline"),
        verb=_("Save"),
    )


@require_POST
@gm_view
def rule_on_halt(request: MemberRequest, uid: str) -> HttpResponse:
    unattended.rule_on_halt(request.write, uid, "stand" in request.http.POST)
    return done(request)


@member_view
def plan(request: MemberRequest, uid: str, actor: str) -> HttpResponse:
    stage = load(access.fetch(request, Combat, uid))
    intents.in_hand(request, stage, actor)
    form = IntentForm(posted(request), intents.options(stage, actor, request.member))
    return dialog(
        request,
        form,
        lambda: intents.plan(
            request.write, uid, actor, *form.chosen, form.cleaned_data["standing"]
        ),
        title=_("Plan ahead for %(name)s") % {"name": words.name(stage.scene.actor(actor).name)},
        lead=_("If its target has gone by then, the move takes the likeliest one that is left."),
        verb=_("Save"),
    )


@require_POST
@member_view
def drop(request: MemberRequest, uid: str, intent: str) -> HttpResponse:
    intents.drop(request.write, uid, intent)
    return done(request)
