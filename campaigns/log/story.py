"""A page of the log as a story: latest first, with rounds marked and an enemy turn as one line."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns import hooks
from campaigns.log.lines import Line, Sentence
from campaigns.log.paging import Strand
from campaigns.memory import remembered
from campaigns.models import Campaign
from campaigns.prose import linking
from campaigns.web.fragments import Locale, current_locale, kept
from rules.core.events import Toll

TEMPLATE = "campaigns/log.html"
TALK, ROLLS = FILTERS = ("talk", "rolls")


class Passage(NamedTuple):
    html: str
    line: Line
    enemys: bool

    def shows(self, wanted: str) -> bool:
        if wanted == TALK:
            return any(each.spans for each in self.line.sentences)
        return wanted != ROLLS or bool(self.line.first_roll)


def strand(topic: str, wanted: str) -> Strand:
    """It only spares the search. `Passage.shows` decides, from what the reader may see."""
    return Strand(topic, {TALK: tuple(hooks.SPOKEN), ROLLS: ("sides",)}.get(wanted, ()))


@remembered(megabytes=32, growth=2)
def drawn_line(line: Line, slug: str, locale: Locale) -> SafeString:
    """Most of a log is the same as last time, and the same for everyone at the table."""
    html = render_to_string(f"{TEMPLATE}#line", {"line": line, "campaign_slug": slug})
    return linking.within(html, line.uid)


def drawn_lines(campaign: Campaign, lines: Iterable[Line]) -> list[SafeString]:
    locale = current_locale()
    return [drawn_line(line, campaign.slug, locale) for line in lines]


def passages(line: Line, slug: str, locale: Locale) -> list[Passage]:
    """An entry's parts, latest first: each enemy move, a new round, the end, and the rest."""
    runs = groupby(line.sentences, attrgetter("enemy_move", "opens_round", "ends_fight"))
    parts = [replace(line, sentences=tuple(run), part=n) for n, (_kind, run) in enumerate(runs)]
    return [
        Passage(
            drawn_line(each, slug, locale),
            each,
            enemys=bool(each.sentences[0].enemy_move) and not line.undone,
        )
        for each in reversed(parts)
    ]


def totals(sentences: Iterable[Sentence]) -> list[Toll]:
    found: dict[str, Toll] = {}
    for toll in (each for sentence in sentences for each in sentence.tolls):
        so_far = found.get(toll.who.id, Toll(toll.who))
        change, state = so_far.change + toll.change, toll.state or so_far.state
        found[toll.who.id] = Toll(toll.who, change, state=state)
    return [each for each in found.values() if each.change or each.state]


def summary(moves: list[Passage], slug: str) -> str:
    told = [sentence for each in reversed(moves) for sentence in each.line.sentences]
    shots, first = [each.shot for each in told if each.shot], moves[-1].line
    context = {
        "campaign_slug": slug,
        "uid": f"{first.uid}-{first.part}",
        "who": next(filter(None, (each.who for each in told)), None),
        "actions": len(moves),
        "tolls": totals(told),
        "hits": sum(each.hit for each in shots),
        "misses": sum(not each.hit for each in shots),
    }
    return render_to_string(f"{TEMPLATE}#enemy_turn", context)


def enemy_turn(moves: list[Passage], slug: str, locale: Locale) -> Iterator[str]:
    # The summary is remembered apart from its moves, which go into its empty list.
    key = (summary, locale, *(hash(each.html) for each in moves))
    before, end, after = kept(key, lambda: summary(moves, slug)).partition("</ol>")
    yield before
    yield from (each.html for each in moves)
    yield end + after


def joined(page: list[Passage], slug: str, locale: Locale, summed: bool) -> SafeString:
    html: list[str] = []
    for enemys, run in groupby(page, lambda each: summed and each.enemys):
        moves = list(run)
        several = enemys and moves[1:]
        html += enemy_turn(moves, slug, locale) if several else (each.html for each in moves)
    return SafeString("".join(html))
