"""Live panels that many pages carry."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns import talk
from campaigns.live.screens import Panel, PanelContext
from campaigns.log.lines import Line, page_of
from campaigns.log.paging import Pages
from campaigns.memory import remembered
from campaigns.models import Campaign, CheckRequest, Counter, Petition, Sheet
from campaigns.web.fragments import Locale, current_locale
from rules.dice import Odds, parse

TEMPLATE = "campaigns/panels.html"


def credits(panel: PanelContext[Any]) -> dict[str, Any]:
    return {"balance": panel.campaign.credits}


def frame(panel: PanelContext[Any]) -> dict[str, Any]:
    """A page reloads when this changes."""
    campaign = panel.campaign
    return {
        "settings": (campaign.name, *campaign.rulesets, campaign.has_enclave, campaign.typed_dice)
    }


@lru_cache(maxsize=256)
def odds_of(expression: str) -> Odds | None:
    return parse(expression).check.odds()


def prompts(panel: PanelContext[Any]) -> dict[str, Any]:
    requests = panel.campaign.state.once(prompts, lambda: CheckRequest.waiting(panel.campaign))
    petitions = panel.campaign.state.once(Petition, lambda: Petition.waiting(panel.campaign))
    return {
        "me": panel.member,
        "petitions": [each for each in petitions if each.visible_to(panel.member)],
        "requests": [
            talk.about(request)
            | {
                "uid": request.uid,
                "reason": request.reason,
                "odds": odds_of(request.expression),
                "own": request.member_id == panel.member.pk,
                "blind": request.visibility == talk.Visibility.BLIND,
            }
            for request in requests
            if request.visible_to(panel.member) and request.still_stands
        ],
    }


@remembered(megabytes=32, growth=2)
def drawn_line(line: Line, slug: str, locale: Locale) -> SafeString:
    """Most of a log is the same as last time, and the same for everyone at the table."""
    return render_to_string(f"{TEMPLATE}#line", {"line": line, "slug": slug})


def drawn_lines(campaign: Campaign, lines: Iterable[Line]) -> list[SafeString]:
    locale = current_locale()
    return [drawn_line(line, campaign.slug, locale) for line in lines]


def log_context(pages: Pages, panel: PanelContext[Any]) -> dict[str, Any]:
    lines, more = page_of(pages, panel.viewer)
    return {
        "lines": SafeString("".join(drawn_lines(panel.campaign, lines))),
        "earlier": lines[-1].uid if more else "",
    }


def log(panel: PanelContext[Any]) -> dict[str, Any]:
    """The whole campaign's, or that of the page's subject."""
    topic = "" if isinstance(panel.subject, Campaign | Sheet) else panel.subject.uid
    pages = panel.campaign.state.once((log, topic), lambda: Pages.on(panel.campaign, topic))
    return log_context(pages, panel) | {"topic": topic}


def belongings(panel: PanelContext[Sheet]) -> dict[str, Any]:
    sheet = panel.subject
    if not sheet.editable_by(panel.member):
        return {}
    counters = [each for each in Counter.all_in(panel.campaign) if each.sheets == sheet.kind]
    return {
        "sheet": sheet,
        "counters": [(counter, counter.value_on(sheet)) for counter in counters],
        "inventory": sorted(sheet.inventory.items(), key=lambda pair: pair[1]["name"].casefold()),
    }


EVERY_PAGE = (
    *(Panel(TEMPLATE, each, shared=True, plain=True) for each in (credits, frame)),
    Panel(TEMPLATE, prompts),
)
LOG = Panel(TEMPLATE, log)
BELONGINGS = Panel(TEMPLATE, belongings)
