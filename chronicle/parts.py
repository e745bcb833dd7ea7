"""Arcs, chapters and scenes."""

from typing import Any

from campaigns import access
from campaigns.log.news import HIDES, PLACED, RENAMES, REVEALS, News
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from chronicle import beginnings
from chronicle.models import Part, Post
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, _, phrase

MOST_PARTS = 2000
WITHIN = {Part.Kind.ARC: (), Part.Kind.CHAPTER: ("arc",), Part.Kind.SCENE: ("arc", "chapter")}
BEGINS = phrase("chronicle.begins", "{title} begins")
CHANGED = phrase("chronicle.changed", "{who} changes {title}")
CLOSES = phrase("chronicle.closes", "{title} is over")
REOPENS = phrase("chronicle.reopens", "{who} reopens {title}")
RECASTS = phrase("chronicle.recasts", "{who} picks who is in {subject}")
RENUMBERS = phrase("chronicle.renumbers", "{who} gives {before} the number {number}")
REMOVES = phrase("chronicle.removed", "{who} removes {title}")
# Only older logs have these two.
phrase("chronicle.noted", "{who} writes a note: {title}")
phrase("chronicle.revealed", "{who} reveals {title}")


def audience(part: Part) -> str:
    return " ".join(sorted(part.players)) or GM if part.private else EVERYONE


def placed(op: Operation, kind: str, values: dict[str, Any]) -> dict[str, Any]:
    if "parent" not in values:
        return values
    parent = access.fetch(op, Part, values["parent"]) if values["parent"] else None
    if parent and parent.kind not in WITHIN[Part.Kind(kind)]:
        raise Refusal(_("It cannot be part of that."), "parent")
    return values | {"parent": parent}


def next_number(campaign: Campaign, kind: str, parent: Part | None) -> int:
    """A private scene does not count, or the gap would tell of it."""
    before = Part.all_in(campaign, kind=kind, parent_id=parent and parent.pk, private=False)
    return max((each.number for each in before), default=0) + 1


@gm_operation
def begin(op: Operation, /, kind: str, **values: Any) -> str:
    if Part.standing(op.campaign).count() >= MOST_PARTS:
        raise Refusal(_("A chronicle has at most {most} parts.", most=MOST_PARTS))
    values = placed(op, kind, values)
    values["number"] = values.get("number") or next_number(op.campaign, kind, values.get("parent"))
    part = op.create(Part, kind=kind, **values)
    op.entry.topic = part.uid
    op.tell(BEGINS(title=part.named), audience=audience(part))
    if kind == Part.Kind.SCENE:
        end_the_silent(op, part)
        # Private and with no cast, it is the GM's alone, and nobody is in it.
        if part.cast or not part.private:
            beginnings.begin(op, "scene", part.cast, audience(part))
    return part.uid


def end_the_silent(op: Operation, begun: Part) -> None:
    """A scene with no title and no post was played aloud, and lasts until the next.

    A whisper does not count, or the scene's staying open would tell of it.
    """
    spoken = Post.standing(op.campaign).filter(whispered_to=[])
    for each in Part.all_in(op.campaign, kind=Part.Kind.SCENE, closed=False, title=""):
        apart = begun.private or each.private or each.uid == begun.uid
        if not apart and not spoken.filter(scene=each).exists():
            op.update(each, closed=True)


@gm_operation
def change(op: Operation, /, uid: str, **changed: Any) -> None:
    part = access.fetch(op, Part, uid)
    op.entry.topic = uid
    was_private, news = part.private, News(op, part, placed(op, part.kind, changed))
    news.audience, parent = audience(part), part.parent
    news.say("private", {False: REVEALS})
    news.say("private", HIDES, GM)
    news.say("closed", {True: CLOSES, False: REOPENS}, title=part.named)
    # Whoever could not see it until now does not learn what it was called.
    knew_it = GM if was_private and news.was.keys() & {"private", "cast"} else None
    news.say("title", RENAMES, knew_it)
    news.say("number", RENUMBERS, knew_it, number=part.number)
    news.say("parent", PLACED, parent=parent and parent.named)
    news.say("cast", RECASTS)
    news.rest(CHANGED(who=op.who, title=part.named))


@gm_operation
def remove(op: Operation, uid: str) -> None:
    part = access.fetch(op, Part, uid)
    for child in Part.standing(op.campaign).filter(parent=part):
        op.update(child, parent=part.parent)
    op.archive(part)
    op.tell(REMOVES(who=op.who, title=part.heading), audience=GM)
