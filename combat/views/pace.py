"""Playing by post: the GM's deadlines, and the players' plans."""

from datetime import timedelta

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.forms.spans import PostponeForm
from campaigns.responses import dialog, done, posted
from combat import intents, pace, unattended
from combat.forms import IntentForm, PaceForm
from combat.models import Combat
from combat.stage import load


@gm_view
def set_pace(visit: Visit, uid: str) -> HttpResponse:
    form = PaceForm(posted(visit), access.fetch(visit, Combat, uid))
    return dialog(
        visit,
        form,
        lambda: pace.set_to(visit.ticket, uid, **form.cleaned_data),
        title=_("The pace of this fight"),
        verb=_("Save"),
    )


@require_POST
@gm_view
def pause(visit: Visit, uid: str) -> HttpResponse:
    pace.pause(visit.ticket, uid, "resume" not in visit.request.POST)
    return done(visit)


@gm_view
def extend(visit: Visit, uid: str) -> HttpResponse:
    access.fetch(visit, Combat, uid)
    form = PostponeForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: pace.extend(visit.ticket, uid, timedelta(**form.cleaned_data)),
        title=_("Extend the deadline"),
        verb=_("Save"),
    )


@require_POST
@gm_view
def rule_on_halt(visit: Visit, uid: str) -> HttpResponse:
    unattended.rule_on_halt(visit.ticket, uid, "stand" in visit.request.POST)
    return done(visit)


@member_view
def plan(visit: Visit, uid: str, actor: str) -> HttpResponse:
    stage = load(access.fetch(visit, Combat, uid))
    intents.in_hand(visit, stage, actor)
    form = IntentForm(posted(visit), intents.options(stage, actor, visit.member))
    return dialog(
        visit,
        form,
        lambda: intents.plan(visit.ticket, uid, actor, *form.chosen, form.cleaned_data["standing"]),
        title=_("Plan ahead for %(name)s") % {"name": words.name(stage.scene.actor(actor).name)},
        lead=_("If its target has gone by then, the move takes the likeliest one that is left."),
        verb=_("Save"),
    )


@require_POST
@member_view
def drop(visit: Visit, uid: str, intent: str) -> HttpResponse:
    intents.drop(visit.ticket, uid, intent)
    return done(visit)
