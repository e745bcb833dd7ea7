"""What a campaign's Discord channel should hold: all that every player can read, as it now stands.

A Copy names its entries and keeps none of their words, so nothing is sent after it was withdrawn.
"""

import re
from collections.abc import Iterable, Iterator

from django.utils import translation
from msgspec.structs import replace

from accounts import links
from campaigns.log import lines, unsaying
from campaigns.log.dependencies import UID
from campaigns.models import Campaign, Change, Entry, Member
from campaigns.prose import discord
from campaigns.prose.document import Block, from_afar
from campaigns.secrecy import secrets_of
from chronicle import forum, posts
from chronicle.models import Part, Post
from notices.models import Copy, Webhook
from rules.core.events import Event, Note
from rules.core.text import Moment, Text
from rules.core.viewer import Viewer
from world.retractions import withheld

ENTRIES_IN_A_COPY = 20
# Holds the place of a date while the rest is escaped, and is as long as what replaces it.
SLOT = "\ue000" * 3 + "{}" + "\ue001" * 3
# The post's own messages show these.
OF_POSTS = {each.key for each in (posts.POSTS, posts.EDITS, posts.DELETES)}
# The fields that decide what is said, and those that decide who may read it.
FOLLOWED = {"text", "title", "archived"}
FOLLOWED |= {"private", "secret", "offstage", "figures_shown", "party", "audience"}


def told(entry: Entry, public: Viewer) -> list[Event]:
    return [e for e in entry.events if public.witnesses(e) and e.text.key not in OF_POSTS]


def new_copies(webhook: Webhook, entries: list[Entry], public: Viewer) -> list[Copy]:
    """One for each post, and one for each run of lines between them."""
    found: list[Copy] = []
    for entry in entries:
        about = {entry.uid, entry.topic, *filter(UID.fullmatch, lines.named_in(entry.encoded))}
        for event in filter(public.witnesses, entry.events):
            if event.text.key == posts.POSTS.key:
                uid = str(event.text.params["post"])
                found.append(Copy(webhook=webhook, post=uid, about=sorted(about)))
        if told(entry, public):
            if not found or found[-1].post or len(found[-1].entries) == ENTRIES_IN_A_COPY:
                found.append(Copy(webhook=webhook))
            found[-1].entries.append(entry.number)
            found[-1].about = sorted(about.union(found[-1].about))
    return found


def altered_by(entries: list[Entry]) -> set[str]:
    """The uids of the entries and rows that may now read differently."""
    changes = Change.objects.filter(entry__in=entries, kind=Change.Kind.SET)
    rows = {row for row, path in changes.values_list("row", "path") if path[0] in FOLLOWED}
    return rows.union(Entry.objects.filter(undone_by__in=entries).values_list("uid", flat=True))


def queue(campaign: Campaign, entries: list[Entry], public: Viewer) -> None:
    if not entries or not (webhook := Webhook.objects.filter(campaign=campaign).first()):
        return
    if altered := altered_by(entries):
        every = Copy.objects.filter(webhook=webhook)
        about = every.values_list("pk", "about").iterator()
        for pk in [pk for pk, uids in about if not altered.isdisjoint(uids)]:
            every.filter(pk=pk).update(behind=entries[-1].number)
    fresh = [each for each in entries if each.number > webhook.since]
    Copy.objects.bulk_create(new_copies(webhook, fresh, public))


def with_slots(event: Event) -> Event:
    """Discord shows a date in each reader's zone, given its timestamp."""

    def slotted(text: Text) -> Text:
        moments = {
            k: SLOT.format(v.timestamp) for k, v in text.params.items() if isinstance(v, Moment)
        }
        return Text(text.key, text.params | moments)

    steps = (replace(e, text=slotted(e.text)) if isinstance(e, Note) else e for e in event.working)
    return replace(event, text=slotted(event.text), working=tuple(steps))


def of_lines(campaign: Campaign, numbers: list[int], public: Viewer) -> Iterator[Block]:
    private = Part.of(campaign).filter(private=True).values("uid")
    standing = Entry.of(campaign).filter(number__in=numbers, undone_by=None)
    for entry in standing.exclude(topic__in=private).order_by("number"):
        for event in told(entry, public):
            if not withheld(event.text, Member.onlooker(campaign)):
                event = with_slots(unsaying.as_it_stands(event, undone=False))
                shown = lines.shown_event(event, public)
                yield lines.as_prose(shown)


def packed(blocks: Iterable[Block]) -> list[str]:
    """A line each, in as few messages as hold them."""
    found: list[str] = []
    for part in (each for block in blocks for each in discord.messages([block])):
        if found and discord.length(joined := f"{found[-1]}\n{part}") <= discord.MOST_CHARACTERS:
            found[-1] = joined
        else:
            found.append(part)
    return found


def messages(copy: Copy) -> list[str]:
    if copy.text:
        return [copy.text]
    campaign = copy.webhook.campaign
    public, site = secrets_of(campaign).public, links.site_for(None)
    with translation.override(copy.webhook.language):
        if not copy.post:
            found = packed(from_afar(list(of_lines(campaign, copy.entries, public)), site))
            return [re.sub(SLOT.format("([0-9]+)"), r"<t:\1:F>", each) for each in found]
        readable = Post.standing(campaign).filter(scene__private=False, scene__archived=False)
        post = readable.filter(uid=copy.post).exclude(text="").first()
        return forum.for_discord(post, public, site) if post else []
