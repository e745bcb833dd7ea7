"""Forecasts as jobs: cached by their question, and within each campaign's budget."""

from datetime import timedelta
from typing import Any

import msgspec
from django.db.models import QuerySet, Sum
from django.utils import timezone

from campaigns.jobs import background
from campaigns.jobs.background import Report
from campaigns.models import Job, Member
from forecasts import questions
from forecasts.questions import Question
from rules.core.events import Event
from rules.core.text import Refusal, _
from rules.dice import SeededDice
from rules.engine.capabilities import Foe
from rules.engine.design import Design
from rules.forecasts import battle, enclave
from rules.forecasts.figures import Progress

FIGHT, BALANCE, ENCLAVE = "forecast-fight", "forecast-balance", "forecast-enclave"
# A short forecast of a fight, which a page asks for by itself.
GLANCE, GLANCE_FIGHTS, GLANCE_SECONDS = "forecast-glance", 200, 6
FIGHTS, BALANCE_FIGHTS, FUTURES, WHAT_IF_FUTURES = 1000, 150, 2000, 400
# A verdict from fewer would be noise.
FEWEST_RUNS = 20
LONGEST_SECONDS = 30
SECONDS_AN_HOUR = 300
# Glances stop here, so that time is left for what a GM asks for.
GLANCES_UNTIL = 0.8
SAMPLE_EVENTS = 400
MOST_PLANS = 24


class OutOfTime(Exception):
    def __init__(self, figures: Any) -> None:
        self.figures = figures


def longest(job: Job) -> float:
    return GLANCE_SECONDS if job.kind == GLANCE else LONGEST_SECONDS


def timed(job: Job, report: Report, start: float = 0, width: float = 1) -> Progress:
    def progress(share: float, early: Any) -> None:
        report(start + share * width, lambda: {"figures": early()})
        if report.seconds > longest(job):
            raise OutOfTime(early())

    return progress


def of_fight(job: Job, report: Report) -> dict[str, Any]:
    (ruleset, scene), seed = questions.fight_of(job.request), job.request["seed"]
    sample: list[Event] = []
    battle.play_out(ruleset, scene, SeededDice(seed), sample)
    fights = GLANCE_FIGHTS if job.kind == GLANCE else FIGHTS
    try:
        tally = battle.forecast(ruleset, scene, fights, seed, timed(job, report))
    except OutOfTime as stopped:
        tally = stopped.figures
    return {"figures": tally, "sample": sample[:SAMPLE_EVENTS]}


def of_balance(job: Job, report: Report) -> dict[str, Any]:
    asked, (ruleset, scene) = job.request, questions.fight_of(job.request)
    enemy: Design | Foe[Any]
    if "sheet" in asked["enemy"]:
        sheet = msgspec.convert(asked["enemy"]["sheet"], ruleset.sheet_type)
        enemy = Foe("", asked["enemy"]["name"], (), sheet)
    else:
        enemy = msgspec.convert(asked["enemy"], Design)
    try:
        found = battle.balance(
            ruleset,
            scene,
            enemy,
            asked["wanted"],
            BALANCE_FIGHTS,
            asked["seed"],
            timed(job, report),
        )
    except OutOfTime as stopped:
        found = stopped.figures
    return {"figures": found}


def of_enclave(job: Job, report: Report) -> dict[str, Any]:
    (start, given), asked = questions.enclave_of(job.request), job.request
    harvests, seed = asked["harvests"], asked["seed"]
    try:
        outlook = enclave.forecast(
            start, given, harvests, FUTURES, seed, timed(job, report, 0, 0.3)
        )
    except OutOfTime as stopped:
        return {"figures": stopped.figures}
    plans = list(given.library.plans.values())[:MOST_PLANS]
    for done, plan in enumerate(plans):
        if report.seconds < LONGEST_SECONDS:
            report(0.3 + 0.7 * done / len(plans), lambda: {"figures": outlook})
            built = enclave.forecast(
                enclave.with_plan(start, plan), given, harvests, WHAT_IF_FUTURES, seed
            )
            outlook.with_one_more.append((plan.name, built.fallen[-1]))
    return {"figures": outlook}


KINDS = {FIGHT: of_fight, GLANCE: of_fight, BALANCE: of_balance, ENCLAVE: of_enclave}


def timed_out(job: Job) -> bool:
    return job.seconds > longest(job)


def used_up(forecasts: QuerySet[Job], share: float = 1) -> bool:
    lately = forecasts.filter(created__gt=timezone.now() - timedelta(hours=1))
    return bool((lately.aggregate(sum=Sum("seconds"))["sum"] or 0) >= share * SECONDS_AN_HOUR)


def ask(member: Member, kind: str, question: Question) -> Job:
    """A campaign runs one at a time, and so does an account: a new question cancels the last."""
    forecasts, key = Job.objects.filter(kind__in=KINDS), questions.key_of(kind, question)
    ours, mine = forecasts.filter(campaign=member.campaign), forecasts.filter(user=member.user)
    stopped = (Job.Status.FAILED, Job.Status.CANCELLED)
    known = ours.filter(key=key).exclude(status__in=stopped).last()
    if known and not timed_out(known):
        return known
    if used_up(ours):
        raise Refusal(
            _("This campaign has used its time for forecasts. Try again within the hour.")
        )
    if used_up(mine):
        raise Refusal(_("You have used your time for forecasts. Try again within the hour."))
    pending = (Job.Status.WAITING, Job.Status.RUNNING)
    for earlier in (ours | mine).filter(status__in=pending):
        background.cancel(earlier)
    return background.start(
        kind, campaign=member.campaign, user=member.user, key=key, request=question
    )
