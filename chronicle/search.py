"""One search over everything that a reader may see, without regard to case or accents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns import words
from campaigns.log import lines, paging
from campaigns.models import Character, Entry, Member
from campaigns.prose import dialect, document
from campaigns.secrecy import secrets_of
from chronicle import sifting
from chronicle.models import Part, Post
from chronicle.shown import Shown
from combat.models import Combat
from rules.core.text import Term
from rules.files.folding import fold
from ships.market import Market
from ships.models import Ship
from world import finding, links, pages, passages

T = TypeVar("T")
MOST_EACH = 20
# A weapon's name can match half the catalogue, and the shipyard has its own search.
MOST_DESIGNS = 5
AROUND = 70
# In characters, for each kind of result. Wording an entry is like reading this many more.
MOST_READ = 4_000_000
AN_ENTRY = 2000
BATCH = 100
# What one search spends on reading texts whole, to keep their spoilers out of its excerpts.
MOST_WEIGHT = 30_000


@dataclass(frozen=True)
class Hit:
    title: str
    address: str
    excerpt: str = ""


class Search:
    def __init__(self, member: Member, typed: str) -> None:
        self.member, self.campaign, self.typed = member, member.campaign, typed
        self.viewer, self.words = secrets_of(self.campaign).viewer(member), fold(typed).split()
        self.cut_short, self.weight = False, 0

    def in_reason(self, rows: Iterable[T], size: Callable[[T], int]) -> Iterator[T]:
        """As many as can be read quickly."""
        read = 0
        for row in rows:
            if read >= MOST_READ:
                self.cut_short = True
                return
            read += size(row)
            yield row

    def has_all(self, text: str) -> bool:
        folded = fold(text)
        return all(word in folded for word in self.words)

    def around(self, text: str) -> str:
        start = max(0, fold(text).find(self.words[0]) - AROUND)
        end = start + 3 * AROUND
        return "…" * bool(start) + text[start:end] + "…" * (len(text) > end)

    def words_of(self, prose: str) -> str:
        """Only the whole text tells what lies in a spoiler. Without one, a piece will do."""
        if "||" not in prose:
            return document.plain(document.read(self.around(prose)))
        self.weight += dialect.weight(prose)
        return document.plain(document.read(prose)) if self.weight <= MOST_WEIGHT else "…"

    def hits(
        self, title: str, address: str, *texts: str, prose: Sequence[str] = ()
    ) -> Iterator[Hit]:
        """Only words that the reader may see are ever matched."""
        prose = [links.as_read(each) for each in prose]
        if self.has_all(" ".join([title, *prose, *texts])):
            text = " ".join([*map(self.words_of, prose), *texts])
            yield Hit(title, address, self.around(" ".join(text.split())))

    def standing(self, model: Any) -> Iterator[Any]:
        return (row for row in model.all_in(self.campaign) if row.visible_to(self.member))

    def sheets(self) -> Iterator[Hit]:
        for sheet in (*self.standing(Character), *self.standing(Ship)):
            prose, items = [getattr(sheet, "biography", "")], []
            if sheet.editable_by(self.member):
                prose.append(sheet.notes)
                items = [f"{each.name} {each.note}" for each in sheet.inventory.values()]
            name = words.name(sheet.name)
            yield from self.hits(name, sheet.get_absolute_url(), *items, prose=prose)

    def entries(self) -> Iterator[Hit]:
        for article in finding.holding(self.member, self.typed, MOST_EACH):
            texts = pages.apart(passages.seen_by(self.member, article.body))
            excerpt = " ".join(" ".join(map(self.words_of, map(links.as_read, texts))).split())
            yield Hit(article.title, article.get_absolute_url(), self.around(excerpt))

    def story(self) -> Iterator[Hit]:
        for part in self.standing(Part):
            outline = reverse("chronicle", args=[self.campaign.slug])
            yield from self.hits(
                part.name, part.get_absolute_url() if part.kind == "scene" else outline
            )
        for combat in self.standing(Combat):
            yield from self.hits(words.name(combat.name), combat.get_absolute_url())

    def posts(self) -> Iterator[Hit]:
        found = Post.standing(self.campaign).defer("folded").order_by("-pk")
        for word in self.words:
            found = found.filter(folded__contains=word)
        for post in found.select_related("scene__campaign", "member", "character").iterator(50):
            if post.visible_to(self.member):
                title = f"{post.scene.name} · {Shown(post, self.viewer).speaker}"
                yield from self.hits(title, post.get_absolute_url(), prose=[post.text])

    def designs(self) -> Iterator[Hit]:
        shipyard = reverse("shipyard", args=[self.campaign.slug])
        wares = Market(self.campaign, self.member.is_gm).shortlist(search=self.typed)[0]
        for ware in wares[:MOST_DESIGNS]:
            name = words.plain(Term(ware.plans.name))
            yield Hit(name, f"{shipyard}?{urlencode({'search': name})}")
        if len(wares) > MOST_DESIGNS:
            yield Hit(_("And more"), f"{shipyard}?{urlencode({'search': self.typed})}")

    def candidates(self, before: str) -> Iterator[Entry]:
        """Latest first, a batch at a time: a common word is found without going far."""
        every = Entry.of(self.campaign)
        entries = every if self.viewer.gm else every.filter(reach=Entry.Reach.PLAYERS)
        sifted: QuerySet[Entry] = paging.readable(entries).filter(*sifting.could_hold(self.words))
        last = every.filter(uid=before).first() if before else None
        while True:
            batch = list((sifted.filter(number__lt=last.number) if last else sifted)[:BATCH])
            yield from batch
            if len(batch) < BATCH:
                return
            last = batch[-1]

    def log(self, before: str = "") -> tuple[list[lines.Line], str]:
        """The lines that have the words as this reader reads them, and where to go on from."""
        found, last = list[lines.Line](), ""
        for entry in self.in_reason(self.candidates(before), lambda e: AN_ENTRY + len(e.encoded)):
            line = lines.line(entry, self.viewer)
            if line and self.has_all(" ".join(map(lines.plain, line.sentences))):
                if len(found) == MOST_EACH:
                    return found, found[-1].uid
                found.append(line)
            last = entry.uid
        return found, last if self.cut_short else ""

    def groups(self) -> list[tuple[str, list[Hit]]]:
        sources: list[tuple[str, Callable[[], Iterator[Hit]]]] = [
            (_("World"), self.entries),
            (_("Crew and ships"), self.sheets),
            (_("Scenes and fights"), self.story),
            (pgettext("in a scene", "Posts"), self.posts),
            (_("Shipyard"), self.designs),
        ]
        found = [(title, list(islice(source(), MOST_EACH))) for title, source in sources]
        return [group for group in found if group[1]]
