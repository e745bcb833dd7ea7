"""An entry's text as one reader's page shows it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.models import Member
from campaigns.prose import page
from campaigns.web.confirming import digest
from rules.core.events import EVERYONE
from world import audiences, drafts
from world.passages import Passage, edges

# They mark a secret within a line, so that the Markdown around it stays whole.
OPENS, CLOSES = "\ue000", "\ue001"
TAG_OR_MARK = re.compile(f"<[^>]*>|[{OPENS}{CLOSES}]")


class Part(NamedTuple):
    html: SafeString
    # For a secret one: who knows it, and where the GM changes that.
    known: str = ""
    reveal: str = ""


def known_to(audience: str, member: Member) -> str:
    """A player is not told who else knows."""
    if audience == EVERYONE:
        return _("Known to all")
    if not member.is_gm:
        return _("Not known to all")
    names = audiences.names(audience, drafts.seats(member))
    return _("Known to %(names)s") % {"names": ", ".join(names)} if names else _("GM only")


def stands_apart(passage: Passage, first: bool) -> bool:
    lead, core, trail = edges(passage.text)
    return "\n" in core or "\n\n" in lead or (first and (not trail or "\n" in trail))


def apart(passages: list[Passage]) -> Iterator[str]:
    """The texts that a page reads each by itself, so that no mark in one reaches into the next."""
    text = ""
    for each in passages:
        if each.audience and stands_apart(each, first=not text.strip()):
            yield from (text, each.text)
            text = ""
        else:
            text += each.text
    yield text


def drawn(text: str, source: str, within: list[Part]) -> Part:
    waiting = iter(within)

    def marked(found: re.Match[str]) -> str:
        if found[0] == OPENS:
            return '<mark class="secret">'
        if found[0] != CLOSES:
            return found[0]
        part = next(waiting, Part(SafeString()))
        label = format_html("<small>{}</small>", part.known)
        link = '<a href="{0}" hx-get="{0}" hx-target="#dialog-body">{1}</a>'
        return f" {format_html(link, part.reveal, label) if part.reveal else label}</mark>"

    html = page.html(text, source=source)
    return Part(SafeString(TAG_OR_MARK.sub(marked, html)) if within else html)


def parts(
    body: list[Passage],
    member: Member,
    uid: str,
    saved: bool = True,
    only: Iterable[tuple[int, Passage]] | None = None,
    in_a_cell: bool = False,
) -> Iterator[Part]:
    """In a preview, which is not `saved`, there is nothing to reveal yet. `only` is an excerpt."""
    text, within = "", list[Part]()
    for index, each in enumerate(body) if only is None else only:
        words = each.text.replace(OPENS, "").replace(CLOSES, "")
        if not (each.audience and words.strip()):
            text += words if audiences.reads(member, each.audience) else ""
        elif audiences.reads(member, each.audience):
            args = [member.campaign.slug, uid, digest((index, body[index]))]
            reveal = reverse("reveal_passage", args=args) if saved and member.is_gm else ""
            part = Part(SafeString(), known_to(each.audience, member), reveal)
            if stands_apart(each, first=not (in_a_cell or text.strip())):
                yield from [drawn(text, uid, within)] if text.strip() else ()
                yield part._replace(html=page.html(words, source=uid))
                text, within = "", []
            else:
                lead, core, trail = edges(words)
                text, within = f"{text}{lead}{OPENS}{core}{CLOSES}{trail}", [*within, part]
    yield from [drawn(text, uid, within)] if text.strip() else ()
