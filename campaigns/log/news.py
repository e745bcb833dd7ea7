"""Telling an edit as what it did: “reveals Ghost”, and not “changes Ghost”."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from campaigns.log.changes import to_log
from campaigns.log.write import Operation
from campaigns.models import Tracked
from rules.core.events import EVERYONE, Event, Note
from rules.core.text import Param, Phrase, Text, phrase
from rules.engine import edits

# One phrase, or one for each value that a field can take. True and False stand for any and none.
Wording: TypeAlias = Phrase | Mapping[Any, Phrase]
# A longer value would drown the sentence, so it stays in a note.
LONGEST_VALUE = 40

RENAMES = phrase("news.renames", "{who} renames {before} to {subject}")
REVEALS = phrase("news.reveals", "{who} reveals {subject}")
HIDES = phrase("news.hides", "{who} hides {subject}")
MOVES = phrase("news.moves", "{who} moves {subject} into {parent}")
MOVES_OUT = phrase("news.moves_out", "{who} moves {subject} to the top level")
SETS = phrase("news.sets", "{who} sets {what} for {subject}: {before} → {after}")
PLACED = {True: MOVES, False: MOVES_OUT}
PICTURED = {
    True: phrase("news.pictured", "{who} gives {subject} a new picture"),
    False: phrase("news.unpictured", "{who} removes the picture of {subject}"),
}


def filled(wording: Phrase, params: Mapping[str, Any]) -> Text:
    """With only what it says, so that the log keeps no old name that its readers may not know."""
    return wording(**{key: each for key, each in params.items() if f"{{{key}}}" in wording.wording})


def of_figures(
    op: Operation,
    subject: Param,
    vague: Text,
    notes: Sequence[Note],
    audience: str = EVERYONE,
    wording: Phrase = SETS,
) -> Event:
    """A single figure goes into the sentence. Several are notes under the vague one."""
    if len(notes) == 1 and (note := notes[0]).text.key == edits.CHANGED.key:
        values = [note.text.params[each] for each in ("before", "after")]
        short = all(len(each) <= LONGEST_VALUE for each in values if isinstance(each, str))
        if short and note.audience == EVERYONE:
            params = {"who": op.who, "subject": subject, **note.text.params}
            return Event(filled(wording, params), audience=audience)
    return Event(vague, tuple(notes), audience)


class News:
    """Updates a row, and then gives each field that really changed a sentence of its own.

    A phrase may use {who}, {subject}, and {before} for what the subject was called until now.
    `audience` is who reads the sentences that name no other.
    """

    def __init__(
        self,
        op: Operation,
        row: Tracked,
        values: Mapping[str, Any],
        audience: str = EVERYONE,
        subject: Param | None = None,
    ) -> None:
        self.op, self.row, self.audience = op, row, audience
        self.was = {
            name: getattr(row, name)
            for name, value in values.items()
            if to_log(getattr(row, name)) != to_log(value)
        }
        self.unsaid, self.before = set(self.was), getattr(row, "named", "")
        op.update(row, **values)
        self.subject: Param = subject or getattr(row, "named", "")

    def covered(self, *fields: str) -> bool:
        """Whether any of these changed. They then count as told."""
        self.unsaid -= set(fields)
        return not self.was.keys().isdisjoint(fields)

    def tell(self, wording: Phrase, audience: str | None = None, **params: Any) -> None:
        known = {"who": self.op.who, "subject": self.subject, "before": self.before}
        heard_by = self.audience if audience is None else audience
        self.op.tell(filled(wording, known | params), audience=heard_by)

    def say(self, field: str, wording: Wording, audience: str | None = None, **params: Any) -> None:
        """If the field changed, and its new value has a phrase."""
        if field not in self.unsaid:
            return
        value = getattr(self.row, field)
        if not isinstance(wording, Phrase):
            key = value if isinstance(value, str) and value in wording else bool(value)
            if key not in wording:
                return
            wording = wording[key]
        self.covered(field)
        self.tell(wording, audience, **params)

    def rest(self, vague: Text, notes: Sequence[Note] = (), audience: str | None = None) -> None:
        """For the figures in `notes`, and whatever has had no sentence."""
        heard_by = self.audience if audience is None else audience
        if self.unsaid:
            self.op.tell(vague, *notes, audience=heard_by)
        elif notes:
            self.op.events.append(of_figures(self.op, self.subject, vague, notes, heard_by))
