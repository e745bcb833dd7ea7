"""Live panels that many pages carry."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from django.conf import settings

from campaigns import extras, talk
from campaigns.live.screens import Panel, PanelContext
from campaigns.log import story
from campaigns.log.lines import line
from campaigns.log.paging import MOST_READERS, PAGE, Pages
from campaigns.models import Campaign, CheckRequest, Counter, Petition, Sheet
from campaigns.web.fragments import Slot, current_locale
from rules.dice import BadExpression, Odds, parse

TEMPLATE = "campaigns/panels.html"


def credits(panel: PanelContext[Any]) -> dict[str, Any]:
    return {"balance": panel.campaign.credits}


def frame(panel: PanelContext[Any]) -> dict[str, Any]:
    """A page reloads when this changes."""
    campaign = panel.campaign
    switches = campaign.has_enclave, campaign.typed_dice
    # A new release's panels need its own scripts and styles.
    looks = settings.STATIC_URL, campaign.name, campaign.accent
    return {"settings": (*looks, *campaign.rulesets, *switches)}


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
                # The check may have been renamed since it was asked for.
                "what": talk.check_of(request).label,
                "reason": request.reason,
                "odds": odds_of(talk.dice_asked(request)),
                "own": request.member_id == panel.member.pk,
                "blind": request.visibility == talk.Visibility.BLIND,
            }
            for request in requests
        ],
    }


def log_context(pages: Pages, panel: PanelContext[Any]) -> dict[str, Any]:
    """A page's length never hints at what was left out."""
    viewer, slug, locale = panel.viewer, panel.campaign.slug, current_locale()
    wanted = panel.chosen if panel.chosen in story.FILTERS else ""
    reader, page, count, earlier = hash((viewer, slug, locale)), list[story.Passage](), 0, ""
    for entry in pages.walk(viewer.gm):
        if (parts := entry.drawn.get(reader)) is None:
            if len(entry.drawn) >= MOST_READERS:
                entry.drawn.clear()
            found = line(entry, viewer)
            parts = entry.drawn[reader] = story.passages(found, slug, locale) if found else []
        if parts := [each for each in parts if each.shows(wanted)] if wanted else parts:
            if count == PAGE:
                earlier = page[-1].line.uid
                break
            page += parts
            count += 1
    return {
        "lines": Slot(story.joined(page, slug, locale, not wanted)),
        "earlier": Slot(earlier),
        "wanted": wanted,
    }


def pages_of(panel: PanelContext[Any], topic: str) -> Pages:
    strand = story.strand(topic, panel.chosen)
    return panel.campaign.state.once((log, strand), lambda: Pages.on(panel.campaign, strand))


def log(panel: PanelContext[Any]) -> dict[str, Any]:
    """The whole campaign's, or that of the page's subject."""
    topic = "" if isinstance(panel.subject, Campaign | Sheet) else panel.subject.uid
    return log_context(pages_of(panel, topic), panel) | {"topic": Slot(topic)}


def latest(panel: PanelContext[Campaign]) -> dict[str, Any]:
    """For a page with no log, whose script still shows each new line for a moment."""
    pages = pages_of(panel, "")
    seen = filter(None, (line(entry, panel.viewer) for entry in pages.walk(panel.viewer.gm)))
    newest = [replace(each, undoable=False) for each in islice(seen, 1)]
    return {"lines": story.drawn_lines(panel.campaign, newest)}


def jottings(panel: PanelContext[Sheet]) -> dict[str, Any]:
    sheet = panel.subject
    if not sheet.editable_by(panel.member):
        return {}
    found = extras.on(sheet)
    rolls = [each for each in found if each.row.kind == Counter.Kind.ROLL]
    return {
        "sheet": sheet,
        "fields": [each for each in found if each not in rolls],
        "rolls": [(each, None if each.fault else odds_of(each.value)) for each in rolls],
    }


EVERY_PAGE = (
    *(Panel(TEMPLATE, each, shared=True, plain=True) for each in (credits, frame)),
    Panel(TEMPLATE, prompts),
)
LOG = Panel(story.TEMPLATE, log, plain=True, reads="show")
LATEST = Panel(story.TEMPLATE, latest)
JOTTINGS = Panel(TEMPLATE, jottings, lasting=True)
