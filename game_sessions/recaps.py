"""The draft of a recap, from what every player saw happen while the game session was open."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext

from campaigns import words, worlds
from campaigns.models import Change, Entry, Member
from campaigns.prose.linking import BY_UID
from campaigns.prose.markdown import inert
from campaigns.secrecy import secrets_of
from chronicle.models import Part, Post
from game_sessions.models import GameSession
from rules.core.clock import span
from rules.core.events import Event
from rules.core.text import Mention, Name, Param, Term, Text, _
from ships.play.results import PASSES
from world import links
from world.models import Article, key_of
from world.retractions import withheld

MOST_LINES = 20

FIGHTS, MET, FOUND, BOUGHT = _("Fights"), _("Met"), _("Found"), _("Bought and sold")
REVEALED, QUESTS, ALSO = _("Revealed"), _("Quests"), _("Along the way")
HEADINGS = (FIGHTS, MET, FOUND, BOUGHT, REVEALED, QUESTS, ALSO)
# The phrases that are quoted, by their keys.
QUOTED = {
    key: heading
    for heading, keys in (
        (FIGHTS, "combat.ends combat.left.killed"),
        (FOUND, "spoils.credits sheet.item_added ship.captured outing.item outing.machine"),
        (BOUGHT, "shipyard.buys ship.sold"),
        (QUESTS, "world.status.done world.status.failed world.status.open world.objective.met"),
        (ALSO, "d20.cruise.arrives d20.jump.arrives harvest.ends enclave.falls resident.dies"),
        (ALSO, "world.standing world.status.dead"),
    )
    for key in keys.split()
}
# Those of which only the entry is named, under a heading that goes by its kind.
NAMING = {"world.shows", "world.reveals", "world.more", "world.writes"}
BY_KIND: dict[str, Text] = {Article.Kind.PERSON: MET, Article.Kind.QUEST: QUESTS}


class Witness:
    """Any player, as things stand now."""

    def __init__(self, session: GameSession, writer: Member) -> None:
        self.session, self.campaign, self.writer = session, session.campaign, writer
        self.member = Member.onlooker(self.campaign)
        self.viewer = secrets_of(self.campaign).public
        self.seen = list(self.events())

    def events(self) -> Iterator[tuple[Entry, Event]]:
        private = Part.of(self.campaign).filter(private=True).values("uid")
        since = Entry.of(self.campaign).filter(number__gt=self.session.after_entry, undone_by=None)
        for entry in since.exclude(topic__in=private).select_related("member").order_by("number"):
            yield from ((entry, each) for each in entry.events if self.viewer.witnesses(each))

    def hours(self) -> int:
        """Those that passed. A date that was only corrected is no part of the story."""
        passing = {entry.pk for entry, event in self.seen if event.text.key == PASSES.key}
        moves = Change.objects.filter(entry__in=passing, row=self.campaign.uid, kind="set")
        return sum(each.after[0] - each.before[0] for each in moves if each.path == ["clock"])

    def row(self, uid: str) -> Any:
        return links.Directory(self.campaign, (), [uid]).find(self.member, uid=uid)

    def link(self, row: Any) -> str:
        """By its uid, if its name would lead to a namesake."""
        spelled = links.spelled(name := words.name(row.name))
        if links.Directory(self.campaign, [key_of(name)], ()).find(self.writer, name) != row:
            spelled = f"{BY_UID}{row.uid}|{spelled.rpartition('|')[2]}"
        return f"[[{spelled}]]"

    def marked(self, part: Param) -> Param:
        """With links for what has a page, and nothing else that Markdown would read."""
        if isinstance(part, Text):
            return Text(part.key, {key: self.marked(each) for key, each in part.params.items()})
        if isinstance(part, Mention) and (row := self.row(part.to)):
            return self.link(row)
        if isinstance(part, Mention | Name | Term | str):
            return inert(words.plain(part, self.viewer))
        return part

    def speakers(self, text: Text) -> list[Any]:
        said = Post.standing(self.campaign).filter(uid=text.params["post"], scene__archived=False)
        return [self.row(uid) for uid in said.values_list("person__uid", flat=True) if uid]

    def lines(self) -> Iterator[tuple[Text, str]]:
        for entry, event in self.seen:
            text, named = event.text, []
            if text.key in QUOTED and not withheld(text, self.member):
                yield QUOTED[text.key], words.plain(self.marked(text), self.viewer)
            elif text.key in NAMING and entry.member and entry.member.is_gm:
                named = [self.row(each.to) for each in text.walk() if isinstance(each, Mention)]
            elif text.key == "post.posted":
                named = self.speakers(text)
            for article in (each for each in named if isinstance(each, Article)):
                yield BY_KIND.get(article.kind, REVEALED), self.link(article)


def draft(session: GameSession, writer: Member) -> str:
    """Markdown, in the language of whoever closes it."""
    campaign, witness = session.campaign, Witness(session, writer)
    found, parts = list(witness.lines()), []
    for heading in HEADINGS:
        lines = [line for under, line in found if under == heading]
        # Two like finds are two finds, but nobody is met twice.
        lines = lines if heading == FOUND else list(dict.fromkeys(lines))
        if len(lines) > MOST_LINES:
            more = gettext("and %(count)s more") % {"count": len(lines) - MOST_LINES}
            lines[MOST_LINES:] = [more]
        if lines:
            parts.append("\n".join([f"**{words.plain(heading)}**", *(f"- {e}" for e in lines)]))
    if hours := witness.hours():
        now = worlds.calendar_of(campaign).moment(campaign.clock)
        passed = span(hours)
        parts.append(
            inert(words.plain(_("Time passed: {span}. It is {now}.", span=passed, now=now)))
        )
    return "\n\n".join(parts)
