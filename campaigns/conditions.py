"""Edges and conditions on a sheet, in a fight or out of one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns import hooks
from campaigns.log.write import Operation, operation
from campaigns.models import Character, Member, Sheet
from campaigns.secrecy import secrets_of
from rules.core.conditions import CLAIMED, GIVEN, Condition, Conditions, Sway
from rules.core.display import Tone
from rules.core.text import Param, Refusal, Term, _, counted, phrase
from rules.engine.ruleset import AnyRuleset

GIVES = phrase("edge.given", "{who} gives {sheet} {effect} for one roll")
CLAIMS = phrase("edge.claimed", "{sheet} claims {effect} for one roll")
LIFTS = phrase("condition.lifted", "{who} lifts {what} from {sheet}")
ROUNDS_LEFT = counted("condition.rounds_left", "{what}, {count} round", "{what}, {count} rounds")

# What the menu offers, by the name that it posts.
EDGES = {"advantage": Condition(edge=1), "disadvantage": Condition(edge=-1)}
MODIFIERS = {f"{each:+}": Condition(modifier=each) for each in (1, 2, 3, 5, -1, -2, -3, -5)}


def on_offer(rulesets: Iterable[AnyRuleset]) -> dict[str, Condition]:
    return EDGES | (MODIFIERS if any(each.takes_modifiers for each in rulesets) else {})


@dataclass(frozen=True)
class Held:
    """A condition, ready to draw."""

    key: str
    text: Param
    tone: Tone
    # Without its effect and its time, for where room is short.
    name: Param


def shown(conditions: Conditions, rounds_left: Mapping[str, int] | None = None) -> list[Held]:
    """`rounds_left` is by key, from the fight that is being shown."""
    found = []
    for key, each in sorted(conditions.items()):
        name: Param = Term(each.name) if each.name else Sway("", key, each).why
        text = name
        if each.name and each.effect:
            text = _("{name} ({effect})", name=name, effect=each.effect)
        if rounds_left and key in rounds_left:
            text = ROUNDS_LEFT(what=text, count=rounds_left[key])
        tone: Tone = "good" if (each.edge or each.modifier) > 0 else "warn"
        found.append(Held(key, text, tone, name))
    return found


def may_sway(member: Member, sheet: Sheet) -> bool:
    holders = (sheet.player_id, sheet.borrower_id) if isinstance(sheet, Character) else ()
    return member.is_gm or member.pk in holders


def in_reach(op: Operation, uid: str) -> Sheet:
    sheet = next(filter(None, (model.find(op.campaign, uid) for model in hooks.SHEETS)), None)
    if not sheet or not secrets_of(op.campaign).viewer(op.member).sees(uid):
        raise Http404
    if not may_sway(op.member, sheet):
        raise PermissionDenied
    return sheet


@operation
def add_edge(op: Operation, uid: str, which: str) -> None:
    """An advantage and a modifier go together. The GM's edge and the player's are kept apart."""
    sheet, key = in_reach(op, uid), GIVEN if op.member.is_gm else CLAIMED
    if not (added := on_offer(op.campaign.rules).get(which)):
        raise Refusal(_("That choice is no longer open. Pick another."))
    held = sheet.conditions.get(key, Condition())
    edge = Condition("", added.edge or held.edge, added.modifier or held.modifier, once=True)
    if edge != held:
        op.update(sheet, conditions=sheet.conditions | {key: edge})
        terms: dict[str, Param] = {"sheet": sheet.named, "effect": edge.effect}
        op.tell(GIVES(who=op.who, **terms) if op.member.is_gm else CLAIMS(**terms))


def take_off(op: Operation, sheet: Sheet, keys: Iterable[str]) -> None:
    gone, held = set(keys), sheet.conditions
    if any(held[key].fight for key in gone):
        # Or an undo could bring it back after its fight, and nothing would end it.
        op.file_under(sheet, "engagement")
    op.update(sheet, conditions={key: each for key, each in held.items() if key not in gone})


@operation
def lift(op: Operation, uid: str, key: str) -> None:
    """A player can give up only what they claimed."""
    sheet = in_reach(op, uid)
    if key != CLAIMED and not op.member.is_gm:
        raise PermissionDenied
    if not (held := sheet.conditions.get(key)):
        raise Refusal(_("That has ended already."))
    take_off(op, sheet, [key])
    op.tell(LIFTS(who=op.who, what=held.name or held.effect, sheet=sheet.named))


def use_up(op: Operation, sheet: Sheet, sways: Iterable[Sway]) -> None:
    spent = (each.key for each in sways if each.owner == sheet.uid and each.condition.once)
    take_off(op, sheet, spent)


def leave(op: Operation, sheet: Sheet, fight: str) -> None:
    """Its rounds mean nothing in any other fight."""
    over = (key for key, held in sheet.conditions.items() if held.fight == fight)
    take_off(op, sheet, over)


def end_with(op: Operation, fight: str) -> None:
    """Also for those who were benched during that fight."""
    for model in hooks.SHEETS:
        for each in op.campaign.state.records(model, archived=False):
            if each["conditions"] != b"{}" and (sheet := model.find(op.campaign, each["uid"])):
                leave(op, sheet, fight)
