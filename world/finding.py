"""Suggestions as someone types a name, and what mentions an entry."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils.text import Truncator

from accounts.names import alphabetical
from campaigns import words
from campaigns.log import lines, paging
from campaigns.models import Entry, Member, Sheet
from campaigns.secrecy import secrets_of
from rules.core.events import GM
from world import audiences, index, links
from world.models import Article, Link, key_of

MOST, MOST_LINES, MOST_SOURCES = 12, 5, 300
# Each takes a reader and the uids of some sources, and gives the title and address of those of its
# own kind that the reader may see.
MENTIONERS: list[Callable[[Member, list[str]], Iterable[tuple[str, str]]]] = []


class Suggestion(NamedTuple):
    uid: str
    name: str
    kind: str
    address: str
    # What goes between the brackets.
    link: str
    within: str = ""
    # Only the GM is told that no player knows of it.
    secret: bool = False
    rollable: bool = False


def closest(member: Member, typed: str, most: int, fields: Iterable[str] = ("names",)) -> list[int]:
    """The keys of those whose name begins so, then of the latest with the words in a field."""
    found = dict.fromkeys(index.beginning(member, typed)[: 2 * most])
    for field in fields:
        if len(found) < most:
            found |= dict.fromkeys(index.latest(member, typed, field)[: 2 * most])
    return [*found][:most]


def in_order(rows: QuerySet[Article], keys: list[int]) -> list[Article]:
    return sorted(rows.filter(pk__in=keys).order_by(), key=lambda each: keys.index(each.pk))


def holding(member: Member, typed: str, most: int) -> list[Article]:
    found = in_order(Article.objects.all(), closest(member, typed, most, ("names", "words")))
    for each in found:
        each.campaign = member.campaign
    return found


def offered(member: Member, wanted: list[int]) -> list[Suggestion]:
    brief = [*links.BRIEF, *(f"parent__{each}" for each in links.BRIEF)]
    articles, found = in_order(Article.objects.select_related("parent").only(*brief), wanted), []
    keys = [key_of(each.title) for each in articles]
    for each in articles:
        each.campaign, above = member.campaign, each.parent
        within = above.title if above and not above.archived and above.visible_to(member) else ""
        link = links.spelled(each.title, within if keys.count(key_of(each.title)) > 1 else "")
        kind, address = each.get_kind_display(), each.get_absolute_url()
        secret = member.is_gm and each.audience == GM
        table = each.kind == Article.Kind.TABLE
        found.append(Suggestion(each.uid, each.title, kind, address, link, within, secret, table))
    return found


def suggestions(
    member: Member, typed: str, entries_only: bool = False, namesakes: bool = False
) -> list[Suggestion]:
    """`namesakes` adds what no link can reach, since an entry has its name."""
    terms = index.words_in(typed)
    newest = Article.known_to(member).order_by("-pk").values_list("pk", flat=True)[:MOST]
    found = offered(member, closest(member, typed, MOST) if terms else list(newest))
    taken = set() if namesakes else {key_of(each.name) for each in found}
    for row in () if entries_only else links.others(member.campaign):
        own = index.words_in(name := words.name(row.name))
        fits = all(any(word.startswith(term) for word in own) for term in terms)
        if terms and fits and key_of(name) not in taken and row.visible_to(member):
            kind, link = words.plain(links.TARGETS[type(row)][0]), links.spelled(row.name)
            found.append(Suggestion(row.uid, name, kind, row.get_absolute_url(), link))
    found.sort(key=lambda each: not key_of(each.name).startswith(key_of(typed)))
    return found[:MOST]


def in_texts(member: Member, typed: str, besides: list[Suggestion]) -> list[Suggestion]:
    """Entries with these words in them, for the room that the names have left."""
    if len(besides) == MOST:
        return []
    rows = index.latest(member, typed).exclude(article__uid__in=[each.uid for each in besides])
    return offered(member, [*dict.fromkeys(rows[: 2 * MOST])][: MOST - len(besides)])


def sources(article: Article, member: Member) -> list[tuple[str, str | None]]:
    """Where a link leads here, latest first: each source's uid and, for an entry, its title.

    Entries are those that the reader knows. Whether they may see the rest is yet to be asked.
    """
    campaign = article.campaign_id
    leading = Q(campaign=campaign, target=article.uid) | Q(campaign=campaign, key__in=article.keys)
    found = Link.objects.filter(leading, audiences.readable(member), written=True)
    theirs = Article.of(member.campaign).filter(uid=OuterRef("source")).order_by()
    known = theirs.filter(audiences.readable(member), archived=False).values("title")
    found = found.annotate(title=Subquery(known)).filter(Q(title__isnull=False) | ~Exists(theirs))
    rows = list(found.order_by("-pk").values_list("source", "title", "target")[:MOST_SOURCES])
    # One that has this name may mean another of it, unless that other is hidden.
    twins = links.Directory(member.campaign, (), {to for *_rest, to in rows} - {"", article.uid})
    here = (
        (uid, title)
        for uid, title, to in rows
        if to == article.uid or not twins.find(member, uid=to)
    )
    return [each for each in dict.fromkeys(here) if each[0] != article.uid]


def mentions(article: Article, member: Member, most: int) -> Iterator[tuple[str, str]]:
    found, slug = sources(article, member), member.campaign.slug
    latest = [(uid, title) for uid, title in found if title][:most]
    entries = [(title, reverse("article", args=[slug, uid])) for uid, title in latest]
    yield from sorted(entries, key=lambda each: alphabetical(each[0]))
    for mentioner in MENTIONERS if (rest := [uid for uid, title in found if not title]) else ():
        yield from mentioner(member, rest)


def in_sheets(member: Member, sources: list[str]) -> Iterator[tuple[str, str]]:
    for sheet in links.others(member.campaign):
        if isinstance(sheet, Sheet) and sheet.uid in sources and sheet.visible_to(member):
            yield words.name(sheet.name), sheet.get_absolute_url()


def in_chat(member: Member, sources: list[str]) -> Iterator[tuple[str, str]]:
    """The latest few lines. Each leads to a search that finds it."""
    campaign, shown = member.campaign, 0
    said = paging.readable(Entry.of(campaign).filter(uid__in=sources, undone_by=None))
    viewer, search = secrets_of(campaign).viewer(member), reverse("search", args=[campaign.slug])
    for line in filter(None, (lines.line(each, viewer) for each in said.iterator(20))):
        words_said = lines.plain(line.sentences[0])
        query = urlencode({"q": " ".join(index.words_in(words_said)[:6])[:100]})
        yield Truncator(words_said).chars(70), f"{search}?{query}"
        if (shown := shown + 1) == MOST_LINES:
            return
