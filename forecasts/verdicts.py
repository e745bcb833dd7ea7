"""What a forecast has already said of a fight, for a page that lists it."""

from typing import NamedTuple

import msgspec

from campaigns.models import Job
from combat.models import Combat
from combat.stage import load
from forecasts import questions, runs, shown
from rules.dice import Odds
from rules.forecasts.battle import Tally


class Verdict(NamedTuple):
    job: str
    words: str
    odds: Odds


def latest(combat: Combat) -> Verdict | None:
    """None once anyone in it has changed, since that is another question."""
    key = questions.key_of(runs.FIGHT, questions.about_fight(load(combat)))
    done = Job.of(combat.campaign).filter(key=key, status=Job.Status.DONE)
    for uid, result in done.order_by("-pk").values_list("uid", "result")[:1]:
        if (result.get("figures") or {}).get("runs", 0) >= runs.FEWEST_RUNS:
            tally = msgspec.convert(result["figures"], Tally)
            return Verdict(uid, shown.verdict(tally), Odds(tally.share("won")))
    return None
