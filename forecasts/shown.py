"""A forecast's figures as verdicts and charts."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns import charts
from forecasts.runs import WHAT_IF_FUTURES
from rules.dice import Odds
from rules.enclave.state import NAMES
from rules.forecasts.battle import ENDINGS, Balance, Tally
from rules.forecasts.enclave import Outlook
from rules.forecasts.figures import margin, quantile
from rules.text import Term

TONES = {"won": "good", "escaped": "accent", "drawn": "muted", "lost": "bad"}


def points(share: float, runs: int) -> int:
    return max(1, round(100 * margin(share, runs)))


def verdict(tally: Tally) -> str:
    if tally.share("drawn") > 0.5:
        return _("Neither side is likely to win this.")
    if tally.share("escaped") > 0.5:
        return _("The party will most likely run for it.")
    verdicts = (
        (0.9, _("An easy fight. The party should win.")),
        (0.65, _("A fair fight, in the party's favour.")),
        (0.4, _("A hard fight. It could go either way.")),
        (0.15, _("A deadly fight. The party will probably lose.")),
        (0.0, _("The party has almost no chance.")),
    )
    return next(words for least, words in verdicts if tally.share("won") >= least)


def of_fight(tally: Tally) -> dict[str, Any]:
    labels = {
        "won": _("Win"),
        "escaped": _("Escape"),
        "drawn": pgettext("neither side wins", "Draw"),
        "lost": _("Loss"),
    }
    runs, risks = tally.runs, sorted(tally.risks.values(), key=lambda r: (-r.gone, -r.out, -r.harm))
    return {
        "runs": runs,
        "verdict": verdict(tally),
        "endings": [
            (labels[each], Odds(share), points(share, runs), TONES[each], round(1000 * share))
            for each in ENDINGS
            for share in [tally.share(each)]
        ],
        "rounds": [quantile(tally.rounds, each) for each in (0.1, 0.5, 0.9)],
        "histogram": charts.histogram({n: count / runs for n, count in tally.rounds.items()}),
        "bill": round(tally.bill / runs),
        "risks": [
            (r.name, Odds(r.harm / runs), Odds(r.out / runs), Odds(r.gone / runs)) for r in risks
        ],
    }


def of_balance(found: Balance) -> dict[str, Any]:
    if not found.chances:
        return {}
    count, chance = found.best
    return {
        "runs": found.runs,
        "count": count,
        "chance": Odds(chance),
        "margin": points(chance, found.runs),
        "chances": [(number, Odds(share), round(1000 * share)) for number, share in found.chances],
    }


def of_enclave(outlook: Outlook) -> dict[str, Any]:
    causes = {
        "food": _("Hunger is the usual cause."),
        "madness": _("Madness is the usual cause."),
        "event": _("Bad events are the usual cause."),
    }
    fallen, cause = (
        outlook.fallen[-1],
        max(outlook.causes, key=outlook.causes.__getitem__, default=""),
    )
    better = sorted(outlook.with_one_more, key=lambda pair: pair[1])
    return {
        "runs": outlook.runs,
        "harvests": len(outlook.fallen),
        "fallen": Odds(fallen),
        "margin": points(fallen, outlook.runs),
        "cause": causes.get(cause, ""),
        "fans": [
            (key, NAMES[key], charts.fan(outlook.fans[key])) for key in NAMES if key in outlook.fans
        ],
        "buildings": [(Term(name), Odds(p), points(p, WHAT_IF_FUTURES)) for name, p in better],
    }
