"""What a name in double brackets leads to, for one reader.

Something hidden is passed over as if it did not exist, so a link to it behaves as one to nothing.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from html import unescape
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns import words
from campaigns.models import Campaign, GameRow, Member
from campaigns.prose import dialect, document
from campaigns.prose.linking import BY_UID, PLACEHOLDER
from campaigns.state.records import Record
from rules.core.text import Text
from world.models import Article, Link, Naming, key_of

# What a link can name besides entries: by model, a label and which rows. Each has a `name`.
TARGETS: dict[type[GameRow], tuple[Text | str, dict[str, Any]]] = {}
PICTURE = dialect.PICTURE
# Between the brackets these mean something. Their wide twins do not, and have the same key.
WIDE = {ord(each): ord(each) + 0xFEE0 for each in "|#[]%^\\"}
BRIEF = ("uid", "campaign", "title", "kind", "audience", "parent", "archived", "map", "aliases")


def spans_in(text: str) -> Iterator[document.Span]:
    """Without parsing the rest, so brackets in code count too."""
    sources = (each[1].strip() for each in dialect.BRACKETS.finditer(text) if "[[" in text)
    return (document.named(each, ()) for each in sources if not document.is_roll(each))


def spelled(name: str, within: str = "") -> str:
    """What to put between the brackets, for a link that leads to this name and reads as it."""
    target = f"{within}/{name}" if within else name
    target = target.translate(WIDE).replace("picture:", "picture\N{FULLWIDTH COLON}")
    if target == name and not document.is_roll(name):
        return name
    label = name.replace("%%", "%%".translate(WIDE))
    if "\\" in label or not dialect.BRACKETS.fullmatch(f"[[|{label}]]"):
        label = label.translate(WIDE)
    return f"{target}|{label}"


def keys_in(text: str) -> set[str]:
    names = (each.name for each in spans_in(text) if not each.name.startswith(BY_UID))
    return {key_of(each) for each in names if not PICTURE.match(each)} - {""}


def pictures_in(text: str) -> list[str]:
    return [found[1] for each in spans_in(text) if (found := PICTURE.fullmatch(each.name))]


def as_read(text: str) -> str:
    """With each link as its label, since the name behind a label may be a secret's."""

    def label(found: re.Match[str]) -> str:
        span = document.named(found[1], ())
        return "" if PICTURE.fullmatch(span.text) else span.text

    return dialect.BRACKETS.sub(label, text)


def others(campaign: Campaign) -> list[Any]:
    def rows() -> list[Any]:
        kinds = TARGETS.items()
        return [row for model, (_label, which) in kinds for row in model.all_in(campaign, **which)]

    return campaign.state.once(others, rows)


def other(campaign: Campaign, uid: str) -> list[Any]:
    """The one of `others` that has this uid, if any has."""
    state = campaign.state

    def index() -> dict[str, tuple[Any, Record]]:
        kinds = ((model, which) for model, (_label, which) in TARGETS.items())
        return {
            each["uid"]: (model, each)
            for model, which in kinds
            for each in state.records(model, archived=False, **which)
        }

    if not (found := state.lasting(other, index).get(uid)):
        return []
    return state.once((other, uid), lambda: state.instances(found[0], [found[1]]))


def spelling(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", name).casefold().split()


def closest(rows: Iterable[Any], name: str) -> Any:
    """The first, unless it differs from the name only by its accents and another does not."""
    first = next(rest := iter(rows), None)
    if first and spelling(first.name) != spelling(name) and key_of(first.name) == key_of(name):
        return next((each for each in rest if spelling(each.name) == spelling(name)), first)
    return first


class Directory:
    """Whatever some keys and uids may stand for, fetched once for every reader."""

    def __init__(self, campaign: Campaign, keys: Collection[str], uids: Collection[str]) -> None:
        self.campaign, sought = campaign, {*keys, *(key.rpartition("/")[2] for key in keys)}
        # The campaign is on each side of the `or`, so that each side uses its own index.
        wanted = Q(campaign=campaign.pk, uid__in=uids)
        if sought:
            named = Naming.objects.filter(campaign=campaign.pk, key__in=sought)
            wanted |= Q(pk__in=named.values("article"))
        found: Iterable[Article] = ()
        if sought or uids:
            found = Article.objects.filter(wanted, archived=False).only(*BRIEF).order_by()
        self.by_uid = {each.uid: each for each in sorted(found, key=lambda each: each.pk)}
        for each in self.by_uid.values():
            each.campaign = campaign

    @cached_property
    def named(self) -> list[tuple[set[str], Any]]:
        return [({key_of(e.name), key_of(words.name(e.name))}, e) for e in others(self.campaign)]

    def called(self, key: str) -> Iterator[Any]:
        """A title comes before an alias, the older before the newer, and entries first."""
        articles = [each for each in self.by_uid.values() if key in each.keys]
        yield from sorted(articles, key=lambda each: key_of(each.title) != key)
        yield from (row for keys, row in self.named if key in keys)

    def candidates(self, member: Member, key: str, uid: str) -> Iterator[Any]:
        """Of several with one name, “Parent/Name” picks the one inside that parent."""
        path, _slash, last = key.rpartition("/")

        def elsewhere(row: Any) -> bool:
            above = getattr(row, "parent", None)
            return not (above and above.visible_to(member) and path.endswith(key_of(above.name)))

        if uid in self.by_uid:
            yield self.by_uid[uid]
        elif uid:
            yield from other(self.campaign, uid)
        if key:
            yield from self.called(key)
        if path and last:
            yield from sorted(self.called(last), key=elsewhere)

    def known(self, member: Member, name: str, uid: str = "") -> Iterator[Any]:
        return (e for e in self.candidates(member, key_of(name), uid) if e.visible_to(member))

    def find(self, member: Member, name: str = "", uid: str = "") -> Any:
        return closest(self.known(member, name, uid), name)


def meanings(campaign: Campaign, asked: frozenset[tuple[str, str]]) -> Callable[..., Any]:
    """For these sources and names, a function from a reader, a source and a name to a row."""
    direct = {name[1:] for _source, name in asked if name.startswith(BY_UID)}
    keys = {key_of(name) for _source, name in asked if not name.startswith(BY_UID)}
    bound = {}
    if keys:
        links = Link.of(campaign).filter(source__in={source for source, _name in asked})
        rows = links.exclude(target="").values_list("source", "key", "target")
        bound = {(source, key): to for source, key, to in rows}
    # A fight's log names its own fight, and is drawn after every move without a query for it.
    direct = {uid for uid in direct if not other(campaign, uid)}
    directory = Directory(campaign, keys, {*direct, *bound.values()})

    def meaning(member: Member, source: str, name: str) -> Any:
        if name.startswith(BY_UID):
            return directory.find(member, uid=name[1:])
        return directory.find(member, name, bound.get((source, key_of(name)), ""))

    return meaning


def masks(row: GameRow, member: Member, text: str) -> dict[str, str]:
    """Where a label stands for a name that leads a player nowhere, the name may be a secret's."""
    found = {each[0]: document.named(each[1], ()) for each in dialect.BRACKETS.finditer(text)}
    named = {
        source: span
        for source, span in found.items()
        if "|" in source and span.name and not PICTURE.match(span.name)
    }
    if member.is_gm or not named:
        return {}
    if getattr(row, "author_id", member.pk) == member.pk:
        theirs = Link.of(member.campaign).filter(source=row.uid, writer=member.uid)
        own = {*theirs.values_list("key", flat=True)}
        named = {source: span for source, span in named.items() if key_of(span.name) not in own}
    asked = frozenset((row.uid, each.name) for each in named.values())
    meaning = meanings(member.campaign, asked)
    return {
        source: f"[[{span.text}]]"
        for source, span in named.items()
        if not meaning(member, row.uid, span.name)
    }


def dressed(html: str, member: Member) -> str:
    """Replaces each placeholder with a link, a picture or plain text."""
    campaign = member.campaign
    asked = frozenset((each[1], unescape(each[2])) for each in PLACEHOLDER.finditer(html))
    meaning = campaign.state.once((meanings, asked), lambda: meanings(campaign, asked))

    def link(found: re.Match[str]) -> str:
        source, name, label = found[1], unescape(found[2]), SafeString(found[3])
        if picture := PICTURE.fullmatch(name):
            address = reverse("article_picture", args=[campaign.slug, source or "new", picture[1]])
            caption = "" if label == name else label
            image = format_html('<img src="{}" alt="{}" loading="lazy">', address, caption)
            below = '{}<small class="caption" aria-hidden="true">{}</small>'
            return format_html(below, image, caption) if caption else image
        if row := name and meaning(member, source, name):
            return format_html('<a href="{}">{}</a>', row.get_absolute_url(), label)
        if not (member.is_gm and name) or name.startswith(BY_UID):
            return label
        address = f"{reverse('new_article', args=[campaign.slug])}?{urlencode({'title': name})}"
        offer = _("Write this entry")
        return format_html(
            '<a class="unwritten" href="{}" title="{}">{}</a>', address, offer, label
        )

    return PLACEHOLDER.sub(link, html)
