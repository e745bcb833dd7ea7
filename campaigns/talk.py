"""The chat and dice box, and the checks that a GM asks for."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy
from msgspec import Struct

from accounts.columns import as_json
from campaigns import access, conditions, hooks
from campaigns.log.write import Operation, WriteRequest, gm_operation, operation
from campaigns.models import Character, CheckRequest, Member
from campaigns.prose import document
from campaigns.worlds import checks_of, world_in
from rules.core.conditions import Sways, from_the_gm, sways_of
from rules.core.events import EVERYONE, GM, Event, Note, Roll
from rules.core.text import Name, Refusal, Text, _, phrase
from rules.dice import BadExpression, Expression, ListedDice, parse, parse_faces, roll_typed
from rules.dice.check import InTurn
from rules.dice.parser import MOST_DICE, starts_like_dice
from rules.engine.ruleset import SheetCheck

SAYS = phrase("talk.says", "{who}: “{words}”")
WHISPERS = phrase("talk.whispers", "{who}, to the GM only: “{words}”")
ROLLS = phrase("talk.rolls", "{who} rolls {what}")
ROLLS_FOR_GM = phrase("talk.rolls_for_gm", "{who} rolls {what}, for the GM only")
ROLLS_BLIND = phrase("talk.rolls_blind", "{who} rolls {what}, blind")
AS_TYPED = phrase("talk.as_typed", "{words}")
ASKS = phrase("talk.asks", "{who} asks {whom} to roll {what}")
WITHDRAWS = phrase("talk.withdraws", "{who} no longer asks {whom} to roll {what}")

# Every page works out the chance of each, so they must all fit in `panels.odds_of`'s cache.
MOST_WAITING = 100
MOST_ROLLS = 20
COMMAND = re.compile(r"/(roll|r|say)\b\s*(.*)", re.IGNORECASE | re.DOTALL)


class Visibility(models.TextChoices):
    PUBLIC = "public", gettext_lazy("Everyone sees it")
    GM = "gm", gettext_lazy("Only the GM and the roller")
    BLIND = "blind", gettext_lazy("Blind: only the GM sees the result")


def read(text: str) -> Expression | str:
    """A roll, or words to say."""
    if command := COMMAND.fullmatch(text):
        return command[2] if command[1].lower() == "say" else parse(command[2])
    if text.startswith("/"):
        raise Refusal(_("The commands are /roll, /table and /say."))
    try:
        return parse(text) if starts_like_dice(text) else text
    except BadExpression as bad:
        raise Refusal(
            _("{problem} (To say it instead, start with /say.)", problem=bad.reason)
        ) from None


def in_brackets(sources: Sequence[str]) -> list[Expression]:
    """The rolls within a post or a line of chat."""
    if len(sources) > MOST_ROLLS:
        raise Refusal(_("One message can hold at most {most} rolls.", most=MOST_ROLLS), "text")
    expressions = []
    for source in sources:
        try:
            expressions.append(parse(source))
        except Refusal as bad:
            reason = _("In the roll {source}: {problem}", source=source[:40], problem=bad.reason)
            raise Refusal(reason, "text") from None
    if sum(each.dice for each in expressions) > MOST_DICE:
        raise Refusal(_("One message can roll at most {most} dice.", most=MOST_DICE), "text")
    return expressions


def roll_all(
    op: Operation,
    who: Name,
    expressions: Sequence[Expression],
    visibility: str = Visibility.PUBLIC,
    faces: str = "",
) -> list[Roll]:
    if faces and not (op.campaign.typed_dice or op.member.is_gm):
        raise Refusal(_("The GM has not allowed real dice in this campaign."), "faces")
    unseen = visibility == Visibility.BLIND and not op.member.is_gm
    if faces and unseen:
        raise Refusal(_("A blind roll cannot use real dice: you would have seen them."), "faces")
    dice, by = op.dice, "" if unseen else who.id or op.member.uid
    if faces:
        together = roll_typed(InTurn([each.check for each in expressions]), parse_faces(faces))
        dice = ListedDice(together.faces, typed=True)
    audience = GM if visibility == Visibility.BLIND else EVERYONE
    return [
        msgspec.structs.replace(each.worked(each.check.roll(dice, by)), audience=audience)
        for each in expressions
    ]


def labelled(sources: Sequence[str], rolls: Iterable[Roll]) -> tuple[Roll, ...]:
    """For a spoken line, which finds each result's place by its label."""
    return tuple(
        msgspec.structs.replace(roll, label=AS_TYPED(words=source))
        for source, roll in zip(sources, rolls, strict=True)
    )


def roll_for(
    op: Operation,
    who: Name,
    what: Text,
    expression: Expression,
    visibility: str,
    why: Iterable[Text] = (),
    faces: str = "",
) -> None:
    (roll,) = roll_all(op, who, [expression], visibility, faces)
    label = [Note(AS_TYPED(words=expression.label))] if expression.label else []
    label += map(Note, why)
    if visibility == Visibility.BLIND:
        op.tell(ROLLS_BLIND(who=who, what=what), roll, *label)
    elif visibility == Visibility.GM:
        op.tell(ROLLS_FOR_GM(who=who, what=what), roll, *label, audience=op.member.uid)
    else:
        op.tell(ROLLS(who=who, what=what), roll, *label)


def speak(
    write: WriteRequest,
    text: str,
    visibility: str = Visibility.PUBLIC,
    faces: str = "",
    topic: str = "",
) -> str:
    name, *rest = text.split(maxsplit=1) or [""]
    if command := hooks.COMMANDS.get(name.lower()):
        return command(write, "".join(rest), visibility, faces, topic)
    try:
        meant = read(text)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "text") from None
    if isinstance(meant, Expression):
        return roll_aloud(write, meant, visibility, faces, topic)
    if not meant:
        raise Refusal(_("There is nothing to say."), "text")
    sources = document.rolls_in(meant, one_line=True)
    if faces and not sources:
        raise Refusal(_("These faces need a roll to belong to, such as 2d6."), "faces")
    return say(write, meant, sources, visibility, faces, topic)


@operation
def roll_aloud(op: Operation, meant: Expression, visibility: str, faces: str, topic: str) -> None:
    op.entry.topic = topic
    roll_for(op, op.who, AS_TYPED(words=meant.source), meant, visibility, faces=faces)


@operation
def say(
    op: Operation, words: str, sources: list[str], visibility: str, faces: str, topic: str
) -> None:
    op.entry.topic = topic
    working = labelled(sources, roll_all(op, op.who, in_brackets(sources), visibility, faces))
    if visibility == Visibility.PUBLIC:
        op.tell(SAYS(who=op.who, words=words), *working)
    else:
        op.tell(WHISPERS(who=op.who, words=words), *working, audience=op.member.uid)


def sheet_checks(character: Character, more: Sways = ()) -> dict[str, SheetCheck]:
    sways = sways_of(character.uid, character.conditions) + more
    return {
        f"{ruleset.id}.{check.key}": check
        for ruleset in character.campaign.rules
        if character.party or ruleset.id in character.state
        for check in checks_of(character.campaign, ruleset, character.section(ruleset), sways)
    }


def readied(character: Character, check: SheetCheck) -> tuple[SheetCheck, dict[str, Any]]:
    """The check as they would roll it now, and their state afterwards."""
    state = dict(character.state)
    for ruleset in character.campaign.rules:
        before, world = character.section(ruleset), world_in(character.campaign, ruleset)
        check, after = ruleset.readied(before, check, world)
        if after != before:
            state[ruleset.id] = as_json(after)
    return check, state


def take_up(op: Operation, character: Character, check: SheetCheck) -> SheetCheck:
    check, state = readied(character, check)
    op.update(character, state=state)
    conditions.use_up(op, character, check.sways)
    return check


@operation
def roll_from_sheet(op: Operation, uid: str, key: str) -> None:
    character = access.editable(op, Character, uid)
    if not (check := sheet_checks(character).get(key)):
        raise Refusal(_("The sheet has no such check."))
    check = take_up(op, character, check)
    expression = parse(check.expression)
    roll_for(op, character.named, check.label, expression, Visibility.PUBLIC, check.why)


class Ask(Struct, frozen=True):
    """Either `check`, a key of `sheet_checks`, or an `expression`."""

    check: str = ""
    expression: str = ""
    modifier: int = 0
    edge: int = 0
    reason: str = ""
    visibility: str = Visibility.PUBLIC
    topic: str = ""


@gm_operation
def ask(op: Operation, whom: Iterable[str], asked: Ask) -> None:
    """`whom` holds the uids of characters, or of members who have none."""
    op.entry.topic = asked.topic
    for uid in whom:
        character = Character.standing(op.campaign).filter(uid=uid, player__isnull=False).first()
        seat = {"pk": character.player_id} if character else {"uid": uid}
        if not (member := Member.seated(op.campaign).filter(**seat).first()):
            raise Refusal(_("One of them is no longer at the table."), "whom")
        label, expression = AS_TYPED(words=parse(asked.expression or "0").source), asked.expression
        why: tuple[Text, ...] = ()
        if asked.check:
            if not character:
                raise Refusal(_("{who} has no character to roll that.", who=member.named), "whom")
            sways = from_the_gm(asked.edge, asked.modifier)
            if not (check := sheet_checks(character, sways).get(asked.check)):
                raise Refusal(_("The sheet has no such check."), "check")
            label, expression, why = check.label, check.expression, check.why
        request = op.create(
            CheckRequest,
            member=member,
            character=character,
            expression=expression,
            label=label,
            why=list(why),
            key=asked.check,
            edge=asked.edge,
            modifier=asked.modifier,
            reason=asked.reason,
            visibility=asked.visibility,
            topic=asked.topic,
        )
        reason = (Note(AS_TYPED(words=asked.reason)),) if asked.reason else ()
        op.events.append(Event(ASKS(who=op.who, **about(request)), reason, audience_of(request)))
    if sum(each.still_stands for each in CheckRequest.waiting(op.campaign)) > MOST_WAITING:
        raise Refusal(
            _("At most {most} checks can wait at once. Withdraw some.", most=MOST_WAITING)
        )


def about(request: CheckRequest) -> dict[str, Name | Text]:
    whom = request.character.named if request.character else request.member.named
    return {"whom": whom, "what": request.label}


def check_of(request: CheckRequest) -> SheetCheck:
    as_asked = SheetCheck("", request.label, request.expression, tuple(request.why))
    if not (request.character and request.key):
        return as_asked
    sways = from_the_gm(request.edge, request.modifier)
    return sheet_checks(request.character, sways).get(request.key, as_asked)


def dice_asked(request: CheckRequest) -> str:
    """Their expression, were it answered now."""
    character, check = request.character, check_of(request)
    return (readied(character, check)[0] if character else check).expression


def audience_of(request: CheckRequest) -> str:
    return request.member.uid if request.visibility == Visibility.GM else EVERYONE


def still_asked(op: Operation, uid: str) -> CheckRequest:
    if CheckRequest.of(op.campaign).filter(uid=uid, archived=True).exists():
        raise Refusal(_("That check is no longer wanted."))
    request = access.editable(op, CheckRequest, uid)
    op.archive(request)
    op.entry.topic = request.topic
    return request


@operation
def answer(op: Operation, uid: str) -> None:
    request = still_asked(op, uid)
    check = check_of(request)
    if request.character:
        check = take_up(op, request.character, check)
    parsed = parse(check.expression)
    expression = msgspec.structs.replace(parsed, label=request.reason or parsed.label)
    who = request.character.named if request.character else request.member.named
    roll_for(op, who, check.label, expression, request.visibility, check.why)
    if request.visibility == Visibility.GM:
        # The GM may have rolled it for them.
        op.events[-1] = msgspec.structs.replace(op.events[-1], audience=request.member.uid)


@gm_operation
def withdraw(op: Operation, uid: str) -> None:
    request = still_asked(op, uid)
    op.tell(WITHDRAWS(who=op.who, **about(request)), audience=audience_of(request))
