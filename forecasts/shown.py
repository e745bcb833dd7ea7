"""A forecast's figures as verdicts and charts."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns import charts
from forecasts.runs import WHAT_IF_FUTURES
from rules.core.text import Term
from rules.dice import Odds
from rules.enclave.state import NAMES
from rules.forecasts.battle import ENDINGS, Balance, Tally
from rules.forecasts.enclave import Outlook
from rules.forecasts.figures import margin, quantile

MOST_AT_RISK = 3
TONES = {"won": "good", "escaped": "accent", "drawn": "muted", "lost": "bad"}


def points(share: float, runs: int) -> int:
    return max(1, round(100 * margin(share, runs)))


def gauge(share: float, runs: int) -> tuple[Odds, int, int]:
    """The chance, its margin, and its bar in thousandths."""
    return Odds(share), points(share, runs), round(1000 * share)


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
        "endings": [(labels[e], TONES[e], *gauge(tally.share(e), runs)) for e in ENDINGS],
        "rounds": [quantile(tally.rounds, each) for each in (0.1, 0.5, 0.9)],
        "histogram": charts.histogram(
            {n: count / runs for n, count in tally.rounds.items() if count}
        ),
        "bill": round(tally.bill / runs),
        "risks": [
            (r.name, Odds(r.harm / runs), Odds(r.out / runs), Odds(r.gone / runs)) for r in risks
        ],
    }


def in_brief(tally: Tally) -> dict[str, Any]:
    whole, won = of_fight(tally), tally.share("won")
    return whole | {
        "odds": Odds(won),
        "margin": points(won, tally.runs),
        "risks": [
            (name, harm, out, round(100 * harm.chance))
            for name, harm, out, _gone in whole["risks"][:MOST_AT_RISK]
        ],
    }


def of_balance(found: Balance) -> dict[str, Any]:
    if not found.chances:
        return {}
    (count, chance), (most, against_most) = found.best, found.chances[-1]
    # Beyond the margin of error, no count that was tried gives the difficulty.
    too_weak = against_most - found.wanted > margin(against_most, found.runs)
    if too_weak and not most:
        return {}
    return {
        "wanted": Odds(found.wanted),
        "most": {"count": most, "chance": Odds(against_most)},
        "too_weak": too_weak,
        "runs": found.runs,
        "count": 0 if too_weak else count,
        "chance": Odds(chance),
        "chances": [(added, *gauge(share, found.runs)) for added, share in found.chances],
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
    # A smaller difference could be the luck of the runs.
    telling = [
        (Term(name), *gauge(share, WHAT_IF_FUTURES))
        for name, share in sorted(outlook.with_one_more, key=lambda pair: pair[1])
        if fallen - share > margin(share, WHAT_IF_FUTURES)
    ]
    return {
        "runs": outlook.runs,
        "harvests": len(outlook.fallen),
        "fallen": Odds(fallen),
        "margin": points(fallen, outlook.runs),
        "cause": causes.get(cause, ""),
        "fans": [
            (key, NAMES[key], charts.fan(outlook.fans[key])) for key in NAMES if key in outlook.fans
        ],
        "buildings": telling,
        "others": len(outlook.with_one_more) > len(telling),
    }
