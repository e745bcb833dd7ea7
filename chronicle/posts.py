"""Posting in a scene. A post's rolls are made once, and no edit or deletion changes them."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from msgspec.structs import replace

from campaigns import access, limits, talk
from campaigns.log.write import Operation, WriteRequest, operation
from campaigns.models import Character, Member
from campaigns.prose import dialect, document
from chronicle import parts
from chronicle.models import InlineRoll, Part, Post
from rules.core.events import EVERYONE, Event
from rules.core.text import Refusal, Text, _, phrase
from rules.files.folding import fold
from world.models import Article

MOST_CHARACTERS = 50_000
MOST_A_MINUTE = 10
OUT_OF_CHARACTER, NARRATOR = "ooc", "narrator"
POSTS = phrase("post.posted", "{who} posts in {scene}")
WHISPERS = phrase("post.whispered", "{who} whispers in {scene}")
EDITS = phrase("post.edited", "{who} edits a post in {scene}")
DELETES = phrase("post.deleted", "{who} deletes a post in {scene}")
ROLLED = phrase("post.rolled", "{source}")


def voices(member: Member, scene: Part) -> dict[str, Character | Article]:
    """Whom they can speak as. Nobody secret is among them, since a post names its speaker."""
    characters = Character.standing(scene.campaign).filter(party=True, secret=False)
    own = characters if member.is_gm else characters.filter(player=member)
    found: dict[str, Character | Article] = {
        each.uid: each for each in own if member.is_gm or not scene.cast or each.uid in scene.cast
    }
    people = Article.standing(scene.campaign).filter(kind=Article.Kind.PERSON, audience=EVERYONE)
    named = people.exclude(sheet__uid__in=found).only("uid", "title").order_by("sorting")
    return found | {each.uid: each for each in (named if member.is_gm else ())}


class Draft(NamedTuple):
    """What takes time to work out from a text, and so is done before the campaign is locked."""

    text: str
    folded: str
    sources: list[str]


def drafted(text: str) -> Draft:
    return Draft(text, fold(text), document.rolls_in(text))


def tell(op: Operation, post: Post, text: Text, rolls: Collection[InlineRoll] = ()) -> None:
    op.entry.topic = post.scene.uid
    working = tuple(replace(each.roll, label=ROLLED(source=each.source)) for each in rolls)
    op.events.append(
        Event(text, working, " ".join(post.whispered_to) or parts.audience(post.scene))
    )


def listeners(op: Operation, scene: Part, chosen: Collection[str]) -> list[str]:
    seated = Member.seated(op.campaign).filter(uid__in=chosen)
    if len(seated) < len(set(chosen)) or not all(map(scene.visible_to, seated)):
        raise Refusal(_("One of them cannot read this scene."), "whisper")
    return sorted({op.member.uid, *chosen}) if chosen else []


def check_open(op: Operation, scene: Part) -> None:
    if scene.kind != Part.Kind.SCENE or (scene.closed and not op.member.is_gm):
        raise Refusal(_("This scene is over."))


def write(
    write: WriteRequest, uid: str, text: str, voice: str = "", whisper: Collection[str] = ()
) -> str:
    return publish(write, uid, drafted(text), voice, whisper)


@operation
def publish(op: Operation, uid: str, draft: Draft, voice: str, whisper: Collection[str]) -> str:
    check_open(op, scene := access.fetch(op, Part, uid))
    recent = Post.objects.filter(
        member=op.member, created__gt=timezone.now() - timedelta(minutes=1)
    )
    if recent.count() >= MOST_A_MINUTE:
        reason = _("That is {most} posts in a minute. Wait a moment.", most=MOST_A_MINUTE)
        raise Refusal(reason, code=limits.TOO_FAST)
    speaking = voices(op.member, scene).get(voice)
    if not speaking and voice != OUT_OF_CHARACTER and not (voice == NARRATOR and op.member.is_gm):
        raise Refusal(_("You cannot speak as them in this scene."), "voice")
    made = talk.roll_all(op, op.who, talk.in_brackets(draft.sources))
    rolls = list(map(InlineRoll, draft.sources, made))
    post = op.create(
        Post,
        scene=scene,
        member=op.member,
        character=speaking if isinstance(speaking, Character) else None,
        person=(person := speaking if isinstance(speaking, Article) else None),
        speaker=person.title[:120] if person else "",
        out_of_character=voice == OUT_OF_CHARACTER,
        text=draft.text,
        folded=draft.folded,
        rolls=rolls,
        whispered_to=listeners(op, scene, whisper),
    )
    who = speaking.named if speaking else op.who
    wording = WHISPERS if whisper else POSTS
    tell(op, post, wording(who=who, scene=scene.named, post=post.uid), rolls)
    return post.uid


def edit(write: WriteRequest, uid: str, text: str) -> str:
    """With no text it is deleted."""
    draft, before = drafted(text), []
    stored = Post.objects.filter(campaign=write.campaign, uid=uid)
    if draft.sources and (post := stored.first()):
        with suppress(dialect.TooIntricate):
            before = document.rolls_in(post.text)
    # An old post can hold brackets that were never rolled, and may keep them.
    return rewrite(write, uid, draft, same_rolls=draft.sources == before)


def check_rolls(post: Post, sources: list[str]) -> None:
    made = [each.source for each in post.rolls]
    if Counter(sources) - Counter(made):
        raise Refusal(_("An edit cannot add or change a roll. Make a new post for it."), "text")
    if sources != [each for each in made if each in sources]:
        reason = _(
            "Each result stays with its roll. Keep the rolls in their order, and of those with "
            "the same dice keep all of them or none."
        )
        raise Refusal(reason, "text")


@operation
def rewrite(op: Operation, uid: str, draft: Draft, same_rolls: bool) -> None:
    post = access.editable(op, Post, uid)
    check_open(op, post.scene)
    if draft.text == post.text:
        return
    if not same_rolls:
        check_rolls(post, draft.sources)
    op.update(post, text=draft.text, folded=draft.folded, edited=timezone.now())
    wording = EDITS if draft.text else DELETES
    tell(op, post, wording(who=op.who, scene=post.scene.heading, post=post.uid))
