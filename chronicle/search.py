"""One search over everything that a reader may see, without regard to case or accents."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns import words
from campaigns.log import lines
from campaigns.models import Character, Entry, Member
from campaigns.secrecy import Secrets
from chronicle import markup
from chronicle.models import Note, Part, Post
from chronicle.shown import Shown
from combat.models import Combat
from enclave.models import Resident
from rules.files.folding import fold
from rules.text import Term
from ships.market import Market
from ships.models import Ship

M = TypeVar("M", bound=Model)
MOST_EACH = 20
# A weapon's name can match half the catalogue, and the shipyard has its own search.
MOST_DESIGNS = 5
AROUND = 70


@dataclass(frozen=True)
class Hit:
    title: str
    address: str
    excerpt: str = ""


class Search:
    def __init__(self, member: Member, typed: str) -> None:
        self.member, self.campaign, self.typed = member, member.campaign, typed
        self.viewer, self.words = Secrets(self.campaign).viewer(member), fold(typed).split()

    def narrow(self, rows: QuerySet[M]) -> QuerySet[M]:
        for word in self.words:
            rows = rows.filter(folded__contains=word)
        return rows.order_by("-pk")

    def hits(self, title: str, address: str, *texts: str) -> Iterator[Hit]:
        """Only words that the reader may see are ever matched."""
        text = " ".join(" ".join(texts).split())
        if all(word in fold(f"{title} {text}") for word in self.words):
            start = max(0, fold(text).find(self.words[0]) - AROUND)
            cut = text[start : start + 3 * AROUND]
            yield Hit(
                title, address, "…" * bool(start) + cut + "…" * (len(text) > start + len(cut))
            )

    def standing(self, model: Any) -> Iterator[Any]:
        for row in model.standing(self.campaign):
            row.campaign = self.campaign
            if row.visible_to(self.member):
                yield row

    def sheets(self) -> Iterator[Hit]:
        for sheet in (*self.standing(Character), *self.standing(Ship)):
            texts = [getattr(sheet, "biography", "")]
            if sheet.editable_by(self.member):
                texts += [
                    sheet.notes,
                    *(f"{i['name']} {i['note']}" for i in sheet.inventory.values()),
                ]
            yield from self.hits(sheet.name, sheet.get_absolute_url(), *texts)
        enclave = reverse("enclave", args=[self.campaign.slug])
        for each in self.standing(Resident) if self.campaign.has_enclave else ():
            yield from self.hits(each.name, enclave, each.post, each.note)

    def story(self) -> Iterator[Hit]:
        for note in self.standing(Note):
            behind = note.behind if self.member.is_gm else ""
            yield from self.hits(
                note.title, note.get_absolute_url(), *map(markup.words_of, (note.text, behind))
            )
        for part in self.standing(Part):
            outline = reverse("chronicle", args=[self.campaign.slug])
            yield from self.hits(
                part.title, part.get_absolute_url() if part.kind == "scene" else outline
            )
        for combat in self.standing(Combat):
            yield from self.hits(combat.name, combat.get_absolute_url())

    def posts(self) -> Iterator[Hit]:
        found = self.narrow(Post.standing(self.campaign))
        for post in found.select_related("scene__campaign", "member", "character").iterator(50):
            if post.visible_to(self.member):
                title = f"{post.scene.title} · {Shown(post, self.viewer).speaker}"
                yield from self.hits(title, post.get_absolute_url(), markup.words_of(post.text))

    def designs(self) -> Iterator[Hit]:
        shipyard = reverse("shipyard", args=[self.campaign.slug])
        wares = Market(self.campaign, self.member.is_gm).shortlist(search=self.typed)[0]
        for ware in wares[:MOST_DESIGNS]:
            name = words.plain(Term(ware.plans.name))
            yield Hit(name, f"{shipyard}?{urlencode({'search': name})}")
        if len(wares) > MOST_DESIGNS:
            yield Hit(_("And more"), f"{shipyard}?{urlencode({'search': self.typed})}")

    def log(self) -> Iterator[lines.Line]:
        found = self.narrow(Entry.of(self.campaign).exclude(reach=Entry.Reach.NOBODY))
        for entry in found.select_related("member", "undone_by").iterator(100):
            if line := lines.line(entry, self.viewer):
                said = " ".join(lines.plain(each) for each in line.sentences)
                if all(word in fold(said) for word in self.words):
                    yield line

    def groups(self) -> list[tuple[str, list[Hit]]]:
        sources: list[tuple[str, Callable[[], Iterator[Hit]]]] = [
            (_("People and ships"), self.sheets),
            (_("Notes, scenes and fights"), self.story),
            (pgettext("in a scene", "Posts"), self.posts),
            (_("Shipyard"), self.designs),
        ]
        found = [(title, list(islice(source(), MOST_EACH))) for title, source in sources]
        return [group for group in found if group[1]]
