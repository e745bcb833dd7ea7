"""Taking back a line of chat. Other undone entries stay readable, struck through; words do not."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from campaigns.log.undo import UNDOES, check_undoable
from campaigns.log.write import Operation, operation
from campaigns.models import Entry
from campaigns.talk import SAYS, WHISPERS
from rules.core.events import Event
from rules.core.text import Refusal, Text, _

SPOKEN = {SAYS.key, WHISPERS.key}


def is_talk(story: list[Event]) -> bool:
    return len(story) == 1 and story[0].text.key in SPOKEN


def unsaid(text: Text) -> Text:
    return _("{who}: a line taken back", who=text.params["who"]) if text.key in SPOKEN else text


def as_it_stands(event: Event, undone: bool) -> Event:
    text = event.text
    if text.key == UNDOES.key and isinstance(quoted := text.params["what"], Text):
        return replace(event, text=UNDOES(who=text.params["who"], what=unsaid(quoted)))
    return replace(event, text=unsaid(text)) if undone else event


@operation
def take_back(op: Operation, uid: str) -> None:
    entry = get_object_or_404(Entry.of(op.campaign), uid=uid)
    if not (op.member.is_gm or entry.member == op.member):
        raise PermissionDenied
    check_undoable(entry)
    if not is_talk(entry.events) or entry.changes.exists():
        raise Refusal(_("Only a line of chat can be taken back."))
    op.undone, op.entry.undoable = [entry], False
