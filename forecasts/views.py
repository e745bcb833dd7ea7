from typing import Any

import msgspec
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.columns import as_json
from accounts.middleware import from_script
from campaigns import access
from campaigns.access import MemberRequest, gm_view
from campaigns.jobs import background
from campaigns.live.screens import Panel, PanelContext
from campaigns.log.lines import shown_event
from campaigns.models import Job
from campaigns.web.responses import dialog, done, posted
from combat import roster
from combat.models import Combat
from combat.stage import Stage, load
from enclave import settlement, windows
from enclave.models import Enclave
from forecasts import balancing, glances, questions, runs, sharing, shown
from forecasts.forms import BalanceForm, OutlookForm
from rules.core.events import Event
from rules.core.scene import PARTY
from rules.core.text import Refusal, Term, Text
from rules.core.text import _ as passing
from rules.core.viewer import ALL_SEEING
from rules.engine.capabilities import Foe
from rules.forecasts.battle import Balance, Tally
from rules.forecasts.enclave import Outlook

TEMPLATE, GLANCE = "forecasts/forecast.html", "forecasts/glance.html"
SHOWN: dict[str, Any] = {
    runs.FIGHT: (Tally, shown.of_fight),
    runs.GLANCE: (Tally, shown.of_fight),
    runs.BALANCE: (Balance, shown.of_balance),
    runs.ENCLAVE: (Outlook, shown.of_enclave),
}


def about(request: MemberRequest, uid: str, opposed: bool) -> tuple[Stage, questions.Question]:
    stage = load(access.fetch(request, Combat, uid))
    party = any(stage.scene.actor(each).side == PARTY for each in (*stage.ships, *stage.characters))
    if stage.combat.result:
        raise Refusal(passing("This fight is over."))
    if not party or (opposed and not stage.rules.has_sides(stage.scene)):
        raise Refusal(passing("A fight needs someone of the party, and an enemy."))
    return stage, questions.about_fight(stage)


@require_POST
@gm_view
def of_fight(request: MemberRequest, uid: str) -> HttpResponse:
    job = runs.ask(request.member, runs.FIGHT, about(request, uid, opposed=True)[1])
    return done(request, request.address("forecast", job.uid))


@require_POST
@gm_view
def glance(request: MemberRequest, uid: str) -> HttpResponse:
    """A page sends this until it has figures for the line-up that it shows."""
    combat, sent = access.fetch(request, Combat, uid), request.http.GET
    found = glances.of(combat)
    if not found or found.key != sent.get("lineup"):
        # The page is behind, and its stream is about to bring the present line-up.
        return HttpResponse(status=204)
    context = {
        "campaign": request.campaign,
        "glance": glances.pursue(request.member, found),
        "box": sent.get("box", ""),
    }
    return render(request.http, f"{GLANCE}#glance", context)


@gm_view
def balance(request: MemberRequest, uid: str) -> HttpResponse:
    stage, question = about(request, uid, opposed=False)
    search = request.http.GET.get("q", "")
    form = BalanceForm(posted(request), stage, search)

    def ask() -> str:
        chosen = form.cleaned_data["design"]
        enemy = roster.enemy(request.campaign, stage.ruleset, chosen)
        copy = {"name": enemy.name, "sheet": enemy.sheet} if isinstance(enemy, Foe) else enemy
        asked = {
            "design": chosen,
            "enemy": as_json(copy),
            "wanted": form.cleaned_data["wanted"] / 100,
        }
        return runs.ask(request.member, runs.BALANCE, question | asked).uid

    return dialog(
        request,
        form,
        ask,
        title=_("Balance it"),
        lead=_("It finds how many of this enemy to add to those already there."),
        verb=_("Work it out"),
        then=lambda job: request.address("forecast", job),
        template="combat/enemies.html",
        search=search,
    )


@gm_view
def of_enclave(request: MemberRequest) -> HttpResponse:
    enclave, form = settlement.enclave_of(request.campaign), OutlookForm(posted(request))

    def ask() -> str:
        wanted = form.cleaned_data
        players = max(1, len(windows.players(enclave))) if wanted["tended"] else 0
        asked = {"harvests": wanted["harvests"], "players": players, "seed": questions.SEED}
        question = questions.about_enclave(enclave, wanted["public"]) | asked
        return runs.ask(request.member, runs.ENCLAVE, question).uid

    return dialog(
        request,
        form,
        ask,
        title=_("Forecast"),
        verb=_("Work it out"),
        then=lambda job: request.address("forecast", job),
    )


def context_of(job: Job) -> dict[str, Any]:
    asked, result = job.request, job.result or {}
    if job.status == Job.Status.FAILED:
        return {"failure": msgspec.convert(result, Text)}
    shape, show = SHOWN[job.kind]
    enough = (result.get("figures") or {}).get("runs", 0) >= runs.FEWEST_RUNS
    context = show(msgspec.convert(result["figures"], shape)) if enough else {}
    sample = msgspec.convert(result.get("sample", []), list[Event])
    if "ruleset" in asked:
        context["tactics"] = questions.rules_of(asked).combat.tactics
    return context | {
        "line": {"sentences": [shown_event(each, ALL_SEEING) for each in sample]},
        "timed_out": runs.timed_out(job),
        "cut_short": len(sample) == runs.SAMPLE_EVENTS,
        "enemy": Term(asked.get("enemy", {}).get("name", "")),
        "players": asked.get("players"),
    }


@gm_view
def page(request: MemberRequest, uid: str) -> HttpResponse:
    job = get_object_or_404(Job.of(request.campaign), uid=uid, kind__in=runs.KINDS)
    if request.http.method == "POST":
        background.cancel(job)
        job.refresh_from_db()
    fight = Combat.standing(request.campaign).filter(uid=job.request.get("combat", "")).first()
    context = {"campaign": request.campaign, "gm": True, "job": job, "fight": fight}
    context |= context_of(job)
    if context.get("count") and fight and not fight.result:
        context["fits"] = balancing.still_fits(job.request, fight)
        context["outdated"] = balancing.OUTDATED
    template = f"{TEMPLATE}#figures" if from_script(request.http) else TEMPLATE
    return render(request.http, template, context)


@require_POST
@gm_view
def add_them(request: MemberRequest, uid: str) -> HttpResponse:
    job = get_object_or_404(Job.of(request.campaign), uid=uid, kind=runs.BALANCE)
    asked, count = job.request, context_of(job).get("count", 0)
    if job.status != Job.Status.DONE or runs.timed_out(job) or not count:
        raise Refusal(passing("This forecast has no number to add."))
    balancing.add_them(request.write, asked, count)
    return done(request, request.address("combat", asked["combat"]))


@require_POST
@gm_view
def share(request: MemberRequest, uid: str) -> HttpResponse:
    sharing.share(request.write, uid)
    return done(request, request.address("enclave"))


@require_POST
@gm_view
def withdraw(request: MemberRequest) -> HttpResponse:
    sharing.withdraw(request.write)
    return done(request)


def outlook(panel: PanelContext[Enclave]) -> dict[str, Any]:
    shared = panel.subject.forecast
    return msgspec.structs.asdict(shared) | shown.of_enclave(shared.figures) if shared else {}


def foresight(panel: PanelContext[Combat]) -> dict[str, Any] | None:
    found = glances.of(panel.subject) if panel.viewer.gm else None
    return {"glance": found} if found else None


FORESIGHT = Panel(GLANCE, foresight, shared=True)
SHARED = Panel("forecasts/enclave.html", outlook, shared=True)
