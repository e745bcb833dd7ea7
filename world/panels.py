from itertools import islice
from typing import Any

from campaigns import words, worlds
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Character
from world import articles, finding, pages, people, places, showing, ties, traces, tree
from world.models import Article
from world.tables import odds

ARTICLE, WORLD = "world/article.html", "world/world.html"
MOST_MENTIONS, MOST_HAPPENINGS, MOST_QUESTS, MOST_MAPS, NEWEST = 30, 12, 5, 60, 12
# What other apps add beside an entry.
ASIDE: list[Panel[Article]] = []


def hero(panel: PanelContext[Article]) -> dict[str, Any]:
    article, member = panel.subject, panel.member
    return {
        "article": article,
        "above": tree.ancestors(article, member),
        "known": pages.known_to(article.audience, member),
        "editable": article.editable_by(member),
    }


def text(panel: PanelContext[Article]) -> dict[str, Any]:
    article, member = panel.subject, panel.member
    context = {"article": article, "editable": article.editable_by(member)}
    if article.kind == Article.Kind.TABLE:
        return context | odds.page(article, member)
    return context | {"parts": list(pages.parts(article.body, member, article.uid))}


def relations(panel: PanelContext[Article]) -> dict[str, Any] | None:
    article, member = panel.subject, panel.member
    found, editable = ties.of(article, member), article.editable_by(member)
    shown = [
        {
            "uid": tie.uid,
            "label": tie.label,
            "own": (own := tie.article_id == article.pk),
            "name": words.name(target.name) if own else tie.article.title,
            "address": target.get_absolute_url() if own else tie.article.uid,
            "known": pages.known_to(tie.audience, member) if tie.audience else "",
        }
        for tie, target in found
    ]
    return {"uid": article.uid, "ties": shown, "editable": editable} if shown or editable else None


def dated(campaign: Campaign, hour: int) -> str:
    return words.plain(worlds.calendar_of(campaign).date(hour // 24))


def in_play(panel: PanelContext[Article]) -> dict[str, Any] | None:
    found = list(islice(traces.of(panel.subject, panel.member), MOST_HAPPENINGS + 1))
    lines = [(dated(panel.campaign, each.hour), each.html) for each in found[:MOST_HAPPENINGS]]
    more = len(found) > MOST_HAPPENINGS
    return {"uid": panel.subject.uid, "lines": lines, "more": more} if lines else None


def facts(panel: PanelContext[Article]) -> dict[str, Any]:
    article, member, kinds = panel.subject, panel.member, Article.Kind
    ticking = article.segments and (member.is_gm or article.clock_shown)
    return {
        "article": article,
        "editable": article.editable_by(member),
        "met": sum(each.done for each in article.objectives),
        "standing": article.kind == kinds.FACTION and articles.STANDINGS[article.standing_with],
        "clock": [(n, n <= article.filled) for n in range(1, article.segments + 1) if ticking],
        "date": article.day is not None and dated(panel.campaign, 24 * article.day),
        "chartable": article.kind == kinds.PLACE
        and not places.on_the_chart(panel.campaign, article.uid),
    }


def around(panel: PanelContext[Article]) -> dict[str, Any]:
    article, member = panel.subject, panel.member
    mentions = list(islice(finding.mentions(article, member, MOST_MENTIONS), 2 * MOST_MENTIONS))
    inside = tree.children(member, article, any_kind=True)
    return {"uid": article.uid, "inside": inside.nodes, "more": inside.more, "mentions": mentions}


def own_entry(panel: PanelContext[Character]) -> dict[str, Any] | None:
    article, member = people.entry_of(panel.subject), panel.member
    if not (article and article.visible_to(member) and people.known_sheet(article, member)):
        return None
    return {"article": article}


def shown(panel: PanelContext[Any]) -> dict[str, Any] | None:
    if not (up := showing.on_screen(panel.member)):
        return None
    article, member = up.article, panel.member
    return {
        "up": up,
        "article": None if up.picture else article,
        "parts": []
        if up.picture or member.is_gm
        else pages.parts(article.body, member, article.uid),
        "known": pages.known_to(up.audience, member),
        "title": article.title if member.is_gm else "",
    }


def quests(panel: PanelContext[Campaign]) -> dict[str, Any] | None:
    found = Article.known_to(panel.member).filter(kind=Article.Kind.QUEST, status="")
    # A quest has no day. Saying so lets the database read them newest first from that index.
    latest = (
        found.filter(day=None).order_by("-pk").values_list("uid", "title", "audience", "objectives")
    )
    rows = [
        (uid, title, audience, sum(each.done for each in goals), len(goals))
        for uid, title, audience, goals in latest[:MOST_QUESTS]
    ]
    return {"quests": rows} if rows else None


def tiles(panel: PanelContext[Campaign]) -> dict[str, Any]:
    known = Article.known_to(panel.member).only("uid", "title", "kind", "picture", "audience")
    maps = known.filter(map__gt="").order_by("sorting")[:MOST_MAPS]
    return {"latest": list(known.order_by("-pk")[:NEWEST]), "maps": list(maps)}


PAGE = [
    Panel(ARTICLE, each, lasting=True) for each in (hero, text, relations, in_play, facts, around)
]
OWN_ENTRY = Panel(WORLD, own_entry, lasting=True)
SHOWN, QUESTS, TILES = (Panel(WORLD, each, lasting=True) for each in (shown, quests, tiles))
