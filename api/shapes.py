"""The shapes that several routes share. Docstrings and descriptions go into the OpenAPI file."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from api.errors import CODES
from campaigns import words
from campaigns.log import lines
from campaigns.models import Entry
from rules.core import display
from rules.core.text import Param
from rules.core.viewer import Viewer


def meaning(text: str, **terms: Any) -> Any:
    return Field(description=text, **terms)


def worded(value: Param | None) -> str | None:
    return words.plain(value) if value else None


def joined(*parts: Param) -> str:
    return " · ".join(words.plain(each) for each in parts if each)


class Sent(BaseModel):
    """A misspelt name is refused, and not ignored."""

    model_config = ConfigDict(extra="forbid")


class Error(BaseModel):
    code: str = meaning("It never changes.", json_schema_extra={"enum": list(CODES)})
    message: str = meaning("For people. Its wording may change.")
    field: str | None = meaning("The value that is to blame.")


class Gauge(BaseModel):
    label: str
    value: int
    most: int


class Figure(BaseModel):
    label: str
    value: int | str


class Card(BaseModel):
    """Someone or something under the rules, as far as you may know it."""

    caption: str
    gauges: list[Gauge]
    figures: list[Figure]
    states: list[str]
    notes: list[str]


def card(shown: display.Card) -> Card:
    return Card(
        caption=words.plain(shown.caption),
        gauges=[
            Gauge(label=words.plain(e.label), value=e.value, most=e.most) for e in shown.gauges
        ],
        figures=[
            Figure(
                label=words.plain(each.label),
                value=each.value if isinstance(each.value, int) else words.plain(each.value),
            )
            for each in (*shown.figures, *shown.lines)
        ],
        states=[words.plain(each.text) for each in shown.badges],
        notes=[words.plain(each) for each in shown.notes],
    )


class Roll(BaseModel):
    faces: list[int] = meaning("Of the dice that were kept.")
    outcome: Literal["good", "bad", ""]


class Event(BaseModel):
    text: str = meaning("With its dice and their working.")
    private: bool = meaning("Only GMs can read it.")
    rolls: list[Roll]


def event(sentence: lines.Sentence) -> Event:
    rolls = [
        Roll.model_validate(
            {"faces": [die.face for die in each.dice if not die.dropped], "outcome": each.tone}
        )
        for each in sentence.rolls
    ]
    return Event(text=lines.plain(sentence), private=sentence.private, rolls=rolls)


class LogLine(BaseModel):
    """All that one change did."""

    id: str
    at: datetime
    by: str = meaning("Empty for the scheduler.")
    undone: bool
    events: list[Event]


def told(entry: Entry, viewer: Viewer) -> LogLine | None:
    if not (line := lines.line(entry, viewer)):
        return None
    events = [event(each) for each in line.sentences]
    return LogLine(id=line.uid, at=line.at, by=line.by, undone=line.undone, events=events)


class Done(BaseModel):
    id: str | None = meaning("Of what it made or changed, where there is one such thing.")
    log: LogLine | None = meaning("What the log now says of it. Null if it changed nothing.")
