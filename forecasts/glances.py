"""The forecast that a prepared fight has without anyone asking, for as long as nothing changes."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec
from django.db.models import Q

from campaigns.jobs import background
from campaigns.models import Job, Member
from combat.models import Combat
from combat.stage import load
from forecasts import questions, runs, shown
from forecasts.questions import Question
from rules.core.scene import PARTY
from rules.core.text import Refusal, Text, _
from rules.forecasts.battle import Tally

TOO_LARGE = _("This fight is too large for a quick forecast.")
RESTING = _("Forecasts no longer start by themselves this hour, to save the time that is left.")


@dataclass(frozen=True)
class Glance:
    """With neither figures nor a hitch, it is still to be worked out."""

    combat: str
    question: Question
    # Any change to the line-up or to a figure makes another.
    key: str
    job: str = ""
    figures: dict[str, Any] | None = None
    hitch: Text | None = None

    @property
    def settled(self) -> bool:
        return bool(self.figures or self.hitch)


def of(combat: Combat) -> Glance | None:
    """What is known already. None unless it is a draft with two sides."""
    if combat.status != Combat.Status.DRAFT:
        return None
    stage = load(combat)
    party = any(stage.scene.actor(each).side == PARTY for each in (*stage.ships, *stage.characters))
    if not (party and stage.rules.has_sides(stage.scene)):
        return None
    question = questions.about_fight(stage)
    glance = Glance(combat.uid, question, questions.key_of(runs.GLANCE, question))
    keys = (glance.key, questions.key_of(runs.FIGHT, question))
    ended = Job.of(combat.campaign).filter(
        key__in=keys, status__in=(Job.Status.DONE, Job.Status.FAILED)
    )
    # The latest is the fullest, since no glance is started once there are figures.
    for uid, status, result in ended.order_by("-pk").values_list("uid", "status", "result"):
        if status == Job.Status.FAILED:
            glance = replace(glance, hitch=msgspec.convert(result, Text))
        elif (result.get("figures") or {}).get("runs", 0) < runs.FEWEST_RUNS:
            glance = replace(glance, hitch=TOO_LARGE)
        else:
            tally = msgspec.convert(result["figures"], Tally)
            return replace(glance, job=uid, figures=shown.in_brief(tally), hitch=None)
    return glance


def pursue(member: Member, glance: Glance) -> Glance:
    """Cancels those of the fight's earlier line-ups, and starts this one's when its turn comes.

    It waits for any other forecast, or two open pages would cancel each other's for ever.
    """
    ours, mine = Q(campaign=member.campaign), Q(user=member.user)
    forecasts, busy = Job.objects.filter(kind__in=runs.KINDS), False
    for job in background.pending().filter(ours | mine, kind__in=runs.KINDS):
        same_fight = job.kind == runs.GLANCE and job.request["combat"] == glance.combat
        if same_fight and job.campaign_id == member.campaign.pk and job.key != glance.key:
            background.cancel(job)
        else:
            busy = True
    if glance.settled or busy:
        return glance
    if any(runs.used_up(forecasts.filter(each), runs.GLANCES_UNTIL) for each in (ours, mine)):
        return replace(glance, hitch=RESTING)
    # It may have ended since the glance was taken.
    if forecasts.filter(ours, key=glance.key).exclude(status=Job.Status.CANCELLED).exists():
        return glance
    asked = {"campaign": member.campaign, "user": member.user, "request": glance.question}
    try:
        background.start(runs.GLANCE, key=glance.key, **asked)
    except Refusal as refusal:
        return replace(glance, hitch=refusal.reason)
    return glance
