"""Posting in a scene. A post's rolls are made once, and no edit or deletion changes them."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone
from msgspec.structs import replace

from campaigns import access
from campaigns.log.write import Operation, as_json, operation
from campaigns.models import Character, Member
from chronicle import parts
from chronicle.markup import roll_sources
from chronicle.models import InlineRoll, Note, Part, Post
from rules.dice import parse
from rules.events import Event
from rules.files.folding import fold
from rules.text import Name, Refusal, Text, _, phrase

MOST_CHARACTERS = 50_000
MOST_ROLLS = 20
MOST_A_MINUTE = 10
OUT_OF_CHARACTER, NARRATOR = "ooc", "narrator"
POSTS = phrase("post.posted", "{who} posts in {scene}")
WHISPERS = phrase("post.whispered", "{who} whispers in {scene}")
EDITS = phrase("post.edited", "{who} edits a post in {scene}")
DELETES = phrase("post.deleted", "{who} deletes a post in {scene}")
ROLLED = phrase("post.rolled", "{source}")


def voices(member: Member, scene: Part) -> dict[str, Character | Note]:
    """Whom they can speak as. Nobody secret is among them, since a post names its speaker."""
    characters = Character.standing(scene.campaign).filter(party=True, secret=False)
    own = characters if member.is_gm else characters.filter(player=member)
    found: dict[str, Character | Note] = {
        each.uid: each for each in own if member.is_gm or not scene.cast or each.uid in scene.cast
    }
    people = Note.standing(scene.campaign).filter(kind=Note.Kind.PERSON, secret=False)
    return found | {each.uid: each for each in (people if member.is_gm else ())}


def roll_inline(op: Operation, text: str) -> list[InlineRoll]:
    sources = roll_sources(text)
    if len(sources) > MOST_ROLLS:
        raise Refusal(_("A post can hold at most {most} rolls.", most=MOST_ROLLS), "text")
    rolls = []
    for source in sources:
        try:
            rolls.append(InlineRoll(source, parse(source).check.roll(op.dice)))
        except Refusal as refusal:
            reason = _(
                "In the roll {source}: {problem}", source=source[:40], problem=refusal.reason
            )
            raise Refusal(reason, "text") from None
    return rolls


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


@operation
def write(
    op: Operation, uid: str, text: str, voice: str = "", whisper: Collection[str] = ()
) -> str:
    scene = access.fetch(op, Part, uid)
    if scene.kind != Part.Kind.SCENE or (scene.closed and not op.member.is_gm):
        raise Refusal(_("This scene is over."))
    recent = Post.objects.filter(
        member=op.member, created__gt=timezone.now() - timedelta(minutes=1)
    )
    if recent.count() >= MOST_A_MINUTE:
        raise Refusal(_("That is {most} posts in a minute. Wait a moment.", most=MOST_A_MINUTE))
    speaking = voices(op.member, scene).get(voice)
    if not speaking and voice != OUT_OF_CHARACTER and not (voice == NARRATOR and op.member.is_gm):
        raise Refusal(_("You cannot speak as them in this scene."), "voice")
    rolls = roll_inline(op, text)
    post = op.create(
        Post,
        scene=scene,
        member=op.member,
        character=speaking if isinstance(speaking, Character) else None,
        speaker=speaking.title if isinstance(speaking, Note) else "",
        out_of_character=voice == OUT_OF_CHARACTER,
        text=text,
        folded=fold(text),
        rolls=as_json(rolls),
        whispered_to=listeners(op, scene, whisper),
    )
    who = post.character.named if post.character else Name(post.speaker or op.member.name)
    wording = WHISPERS if whisper else POSTS
    tell(op, post, wording(who=who, scene=scene.title, post=post.uid), rolls)
    return post.uid


@operation
def edit(op: Operation, uid: str, text: str) -> None:
    """With no text it is deleted."""
    post = access.editable(op, Post, uid)
    if Counter(roll_sources(text)) - Counter(each.source for each in post.inline_rolls):
        raise Refusal(_("An edit cannot add or change a roll. Make a new post for it."), "text")
    if text != post.text:
        op.update(post, text=text, folded=fold(text), edited=timezone.now())
        tell(op, post, (EDITS if text else DELETES)(who=op.who, scene=post.scene.title))
