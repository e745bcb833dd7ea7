"""The log as one reader may see it. Templates get these, never the entries."""

import re
from dataclasses import dataclass
from datetime import datetime
from html import unescape
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns import hooks, words
from campaigns.log import unsaying
from campaigns.memory import remembered
from campaigns.models import Entry
from campaigns.prose import document, page
from campaigns.prose.document import Block, Span
from rules.core.events import GM, Die, Event, Note, Roll, Shot, Toll
from rules.core.text import Name, Text, phrase_of, signed
from rules.core.viewer import Viewer
from rules.defined import turns
from rules.dice.graded import BANDS, PARTIAL
from rules.dice.pools import ANY_OF
from rules.registry import RULESETS

# Holds the place of typed words, which can never contain it.
SLOT = "\0"
ROUND_BEGINS = {each.combat.round_begins.key for each in RULESETS.values()} | {
    turns.ROUND_BEGINS.key
}


@dataclass(frozen=True)
class Working:
    dice: tuple[Die, ...]
    total: str
    # "good", "bad" or empty.
    tone: str
    text: str
    typed: bool = False
    label: str = ""
    modifiers: str = ""


@dataclass(frozen=True)
class Sentence:
    text: str
    working: tuple[Working, ...]
    private: bool
    # The same words as `text`, if someone typed some of them as prose.
    spans: tuple[Span, ...] = ()
    # The first whom it names.
    who: Name | None = None
    # The rest is for a fight, where the working is folded away.
    in_fight: bool = False
    opens_round: bool = False
    ends_fight: bool = False
    enemy_move: int = 0
    shot: Shot | None = None
    tolls: tuple[Toll, ...] = ()

    @property
    def rolls(self) -> list[Working]:
        return [each for each in self.working if each.dice]


@dataclass(frozen=True)
class Line:
    uid: str
    at: datetime
    by: str
    sentences: tuple[Sentence, ...]
    undone: bool
    reason: str
    undoable: bool
    # A line of chat, which is taken back and not struck through.
    talk: bool
    # Its place among those that one entry is drawn as.
    part: int = 0

    def __hash__(self) -> int:
        return hash((self.uid, self.undone, self.undoable, self.part))

    @property
    def minute(self) -> datetime:
        return self.at.replace(second=0, microsecond=0)

    @property
    def folded(self) -> bool:
        return any(each.in_fight for each in self.sentences)

    @property
    def worked(self) -> list[Sentence]:
        return [each for each in self.sentences if each.working]

    @property
    def first_roll(self) -> Working | None:
        return next((roll for each in self.sentences for roll in each.rolls), None)


def shown_roll(roll: Roll, viewer: Viewer) -> Working:
    known = [each for each in roll.modifiers if viewer.is_in(each.audience)]
    parts = [
        f"{signed(each.value)} {words.explained(each.origin, viewer)}"
        for each in known
        if each.value
    ]
    whole = len(known) == len(roll.modifiers)
    if not whole:
        parts.append(escape(_("a hidden modifier")))
    verdict = [words.plain(roll.needed, viewer)] if roll.needed else []
    if roll.critical or roll.fumble:
        verdict.append(_("critical") if roll.critical else _("fumble"))
    if roll.partial:
        verdict.append(words.plain(BANDS[PARTIAL]))
    kept = [die.face for die in roll.dice if not die.dropped]
    obvious = kept == [roll.total]
    # A count of successes or a margin is no sum, and a tick or cross may have said it already.
    adds_up = roll.total == sum(kept) + sum(each.value for each in roll.modifiers)
    obvious |= bool(roll.needed and roll.needed.key == ANY_OF.key and roll.total < 2)
    obvious |= not (adds_up or roll.total) and roll.success is False
    return Working(
        roll.dice,
        f"{'=' if adds_up else '→'} {words.number(roll.total)}" if whole and not obvious else "",
        {True: "good", False: "bad", None: ""}[roll.success],
        " · ".join(verdict),
        label=words.plain(roll.label, viewer) if roll.label else "",
        modifiers=SafeString(", ".join(parts)),
        typed=any(die.typed for die in roll.dice),
    )


def outcome(roll: Roll) -> str:
    """As it stands in the middle of prose."""
    return words.number(roll.total) + {True: " ✓", False: " ✗", None: ""}[roll.success]


def without_prose(text: Text) -> tuple[Text, str | None]:
    """With a slot for what someone typed, which an undo may be quoting; and those words."""
    if text.key in hooks.SPOKEN:
        return Text(text.key, text.params | {"words": SLOT}), str(text.params["words"])
    if isinstance(quoted := text.params.get("what"), Text):
        frame, typed = without_prose(quoted)
        return Text(text.key, text.params | {"what": frame}), typed
    return text, None


def first_named(text: Text, viewer: Viewer) -> Name | None:
    wording = phrase_of(text).wording
    names = [(wording.find(f"{{{key}}}"), each) for key, each in text.params.items()]
    for _place, each in sorted(names, key=lambda pair: pair[0]):
        if isinstance(each, Text) and (inner := first_named(each, viewer)):
            return inner
        if isinstance(each, Name):
            return each if not each.id or viewer.sees(each.id) else None
    return None


def in_a_fight(event: Event, viewer: Viewer) -> dict[str, Any]:
    """Without an unseen attacker, or figures that the viewer may not know."""
    if not event.beat:
        return {}
    shot = event.shot if event.shot and viewer.sees(event.shot.at) else None
    tolls = (
        each if viewer.is_in(each.audience) else Toll(each.who, state=each.state)
        for each in event.beat.tolls
        if viewer.sees(each.who.id)
    )
    return {
        "in_fight": True,
        "opens_round": event.text.key in ROUND_BEGINS,
        "ends_fight": event.beat.ends_fight,
        "enemy_move": event.beat.enemy_move,
        "shot": shot and (shot if viewer.sees(shot.by) else Shot("", shot.at, shot.hit)),
        "tolls": tuple(each for each in tolls if each.change or each.state),
    }


def shown_event(event: Event, viewer: Viewer) -> Sentence:
    working = tuple(
        Working((), "", "", words.explained(step.text, viewer))
        if isinstance(step, Note)
        else shown_roll(step, viewer)
        for step in event.working
        if viewer.is_in(step.audience)
    )
    private, who = event.audience == GM, first_named(event.text, viewer)
    frame, typed = without_prose(event.text)
    if typed is None:
        text = words.html(event.text, viewer)
        return Sentence(text, working, private, who=who, **in_a_fight(event, viewer))
    results = tuple(
        (words.plain(step.label), outcome(step))
        for step in event.working
        if isinstance(step, Roll) and step.label and viewer.is_in(step.audience)
    )
    blocks = document.read(typed, results, one_line=True)
    said = [span for block in blocks for span in block.spans]
    before, _slot, after = words.plain(frame, viewer).partition(SLOT)
    text = SafeString(words.html(frame, viewer).replace(SLOT, page.line(said)))
    return Sentence(text, working, private, (Span(before), *said, Span(after)), who)


@remembered(megabytes=32, growth=4)
def told(
    events: str, undone: bool, viewer: Viewer, language: str, zone: str
) -> tuple[tuple[Sentence, ...], bool]:
    """A log is worded again for every reader after every move, and little of it is new."""
    story = msgspec.json.decode(events, type=list[Event])
    seen = (unsaying.as_it_stands(each, undone) for each in story if viewer.witnesses(each))
    return tuple(shown_event(each, viewer) for each in seen), unsaying.is_talk(story)


def reason_for(entry: Entry, viewer: Viewer) -> str:
    """A rewind's reason is as secret as the entry at which it began."""
    if not (entry.undone_because and entry.undoing):
        return ""
    first, *_rest = msgspec.json.decode(entry.undoing, type=list[Event])
    return entry.undone_because if viewer.witnesses(first) else ""


@remembered(megabytes=16, growth=3)
def named_in(events: str) -> frozenset[str]:
    """Every uid in them, among their other words."""
    return frozenset(events.replace('"', " ").split())


def line(entry: Entry, viewer: Viewer, language: str | None = None) -> Line | None:
    # Readers who stand alike to those that it names share one wording.
    named = named_in(entry.encoded)
    narrowed = Viewer(viewer.gm, viewer.visible & named, viewer.known & named)
    undone = entry.undone_by_id is not None
    zone = timezone.get_current_timezone_name() if "moment" in named else ""
    sentences, talk = told(entry.encoded, undone, narrowed, language or get_language() or "", zone)
    if not sentences:
        return None
    theirs = viewer.gm or (talk and entry.author_uid in viewer.known)
    return Line(
        entry.uid,
        entry.created,
        entry.author or "",
        sentences,
        undone=undone,
        reason=reason_for(entry, viewer),
        undoable=theirs and entry.undoable and not undone,
        talk=talk,
    )


def unmarked(text: str) -> str:
    return unescape(re.sub("<[^>]*>", "", text)) if isinstance(text, SafeString) else text


def as_prose(sentence: Sentence) -> Block:
    """As one paragraph, with its dice."""
    steps = []
    for step in sentence.working:
        faces = " ".join(f"({die.face})" if die.dropped else str(die.face) for die in step.dice)
        mark = {"good": "✓", "bad": "✗", "": ""}[step.tone]
        parts = (step.label, faces and f"🎲 {faces}", step.modifiers, step.total, mark, step.text)
        steps.append(" ".join(unmarked(each) for each in parts if each))
    said = sentence.spans or [Span(unmarked(sentence.text))]
    return document.paragraph(*said, Span("".join(f" · {each}" for each in steps)))


def plain(sentence: Sentence) -> str:
    return document.plain([as_prose(sentence)])
