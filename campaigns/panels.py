"""Live panels that many pages carry."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns import talk
from campaigns.live.screens import Panel, PanelContext
from campaigns.log.lines import Line, line
from campaigns.log.paging import MOST_READERS, PAGE, Pages
from campaigns.memory import remembered
from campaigns.models import Campaign, CheckRequest, Counter, Petition, Sheet
from campaigns.prose import linking
from campaigns.web.fragments import Locale, current_locale
from rules.dice import BadExpression, Odds, parse

TEMPLATE = "campaigns/panels.html"


def credits(panel: PanelContext[Any]) -> dict[str, Any]:
    return {"balance": panel.campaign.credits}


def frame(panel: PanelContext[Any]) -> dict[str, Any]:
    """A page reloads when this changes."""
    campaign = panel.campaign
    switches = campaign.has_enclave, campaign.typed_dice
    return {"settings": (campaign.name, campaign.accent, *campaign.rulesets, *switches)}


@lru_cache(maxsize=256)
def odds_of(expression: str) -> Odds | None:
    try:
        return parse(expression).check.odds()
    except BadExpression:
        # A check can have waited since before its dice were refused, as 2d6>=8 is.
        return None


def prompts(panel: PanelContext[Any]) -> dict[str, Any] | None:
    campaign = panel.campaign
    requests = campaign.state.once(CheckRequest, lambda: CheckRequest.waiting(campaign))
    petitions = campaign.state.once(Petition, lambda: Petition.waiting(campaign))
    requests = [each for each in requests if each.visible_to(panel.member) and each.still_stands]
    petitions = [each for each in petitions if each.visible_to(panel.member)]
    if not (requests or petitions or campaign.archived or panel.member.away):
        return None
    return {
        "me": panel.member,
        "petitions": petitions,
        "requests": [
            talk.about(request)
            | {
                "uid": request.uid,
                "reason": request.reason,
                "odds": odds_of(talk.dice_asked(request)),
                "own": request.member_id == panel.member.pk,
                "blind": request.visibility == talk.Visibility.BLIND,
            }
            for request in requests
        ],
    }


@remembered(megabytes=32, growth=2)
def drawn_line(line: Line, slug: str, locale: Locale) -> SafeString:
    """Most of a log is the same as last time, and the same for everyone at the table."""
    html = render_to_string(f"{TEMPLATE}#line", {"line": line, "slug": slug})
    return linking.within(html, line.uid)


def drawn_lines(campaign: Campaign, lines: Iterable[Line]) -> list[SafeString]:
    locale = current_locale()
    return [drawn_line(line, campaign.slug, locale) for line in lines]


def log_context(pages: Pages, panel: PanelContext[Any]) -> dict[str, Any]:
    """A page's length never hints at what was left out."""
    viewer, slug, locale = panel.viewer, panel.campaign.slug, current_locale()
    reader, shown = hash((viewer, slug, locale)), list[tuple[str, str]]()
    for entry in pages.walk(viewer.gm):
        if (html := entry.drawn.get(reader)) is None:
            if len(entry.drawn) >= MOST_READERS:
                entry.drawn.clear()
            found = line(entry, viewer)
            html = entry.drawn[reader] = drawn_line(found, slug, locale) if found else ""
        if html and len(shown) == PAGE:
            return {"lines": joined(shown), "earlier": shown[-1][0]}
        if html:
            shown.append((entry.uid, html))
    return {"lines": joined(shown), "earlier": ""}


def joined(shown: list[tuple[str, str]]) -> SafeString:
    return SafeString("".join(html for _uid, html in shown))


def log(panel: PanelContext[Any]) -> dict[str, Any]:
    """The whole campaign's, or that of the page's subject."""
    topic = "" if isinstance(panel.subject, Campaign | Sheet) else panel.subject.uid
    pages = panel.campaign.state.once((log, topic), lambda: Pages.on(panel.campaign, topic))
    return log_context(pages, panel) | {"topic": topic}


def latest(panel: PanelContext[Campaign]) -> dict[str, Any]:
    """For a page with no log, whose script still shows each new line for a moment."""
    pages = panel.campaign.state.once((log, ""), lambda: Pages.on(panel.campaign, ""))
    seen = filter(None, (line(entry, panel.viewer) for entry in pages.walk(panel.viewer.gm)))
    newest = [replace(each, undoable=False) for each in islice(seen, 1)]
    return {"lines": drawn_lines(panel.campaign, newest)}


def jottings(panel: PanelContext[Sheet]) -> dict[str, Any]:
    sheet = panel.subject
    if not sheet.editable_by(panel.member):
        return {}
    counters = [each for each in Counter.all_in(panel.campaign) if each.sheets == sheet.kind]
    return {
        "sheet": sheet,
        "counters": [(counter, counter.value_on(sheet)) for counter in counters],
    }


EVERY_PAGE = (
    *(Panel(TEMPLATE, each, shared=True, plain=True) for each in (credits, frame)),
    Panel(TEMPLATE, prompts),
)
LOG = Panel(TEMPLATE, log)
LATEST = Panel(TEMPLATE, latest)
JOTTINGS = Panel(TEMPLATE, jottings)
