"""Making, editing and handing over characters."""

from typing import Any

from django.core.exceptions import PermissionDenied

from accounts.columns import as_json
from campaigns import access, games, hooks, limits, membership, petitions, sheets, worlds
from campaigns.log.write import Operation, operation
from campaigns.models import Change, Character, Member
from campaigns.secrecy import secrets_of
from rules.core.events import EVERYONE, GM, Note
from rules.core.text import Refusal, _, phrase
from rules.engine import edits
from rules.engine.fields import Value, checked
from rules.engine.ruleset import AnyRuleset

Sections = dict[str, dict[str, Value]]
Status = Character.Status
GM_ONLY = {"player", "secret", "ready_made", "figures_shown"}

CREATES = phrase("character.created", "{who} creates {character}")
EDITS = phrase("character.edited", "{who} edits {character}")
CLAIMS = phrase("character.claimed", "{who} takes the role of {character}")
TO_PLAY = phrase("character.to_play", "to play {character}, with their private notes")
TAKES_UP = phrase("character.takes_up", "{character} takes up {rules}")
REMOVES = phrase("character.removed", "{who} removes {character}")
HANDS = {
    True: phrase("character.hands_to", "{who} hands {subject} to {player}"),
    False: phrase("character.takes_over", "{who} hands {subject} to the GM"),
}
BECOMES = {
    Status.ACTIVE: phrase("character.brings_back", "{who} brings {subject} back into play"),
    Status.BENCHED: phrase("character.benches", "{who} benches {subject}"),
    Status.DEAD: phrase("character.marks_dead", "{who} marks {subject} as dead"),
}
OFFERS = {
    True: phrase("character.offered", "{who} offers {subject} for a player to claim"),
    False: phrase("character.unoffered", "{who} no longer offers {subject} to claim"),
}
TELLS_LIFE = phrase("character.biography", "{who} writes in the biography of {subject}")
# Only older logs have these.
phrase("character.handed", "now played by {player}")
phrase("character.taken_over", "now played by the GM")
phrase("character.active", "back in play")
phrase("character.benched", "on the bench")
phrase("character.dead", "dead")


def check_hand(op: Operation, values: dict[str, Any]) -> None:
    if not op.member.is_gm and (GM_ONLY & values.keys() or values.get("status") == Status.DEAD):
        raise PermissionDenied
    player = values.get("player")
    if player and not Member.seated(op.campaign).filter(pk=player.pk).exists():
        raise Refusal(_("{member} is no longer in the campaign.", member=player.named), "player")


def first_sheet(op: Operation, ruleset: AnyRuleset, sections: Sections) -> Any:
    if ruleset.id not in sections:
        return as_json(ruleset.sheet_type())
    world = worlds.world_of(op.campaign, ruleset)
    try:
        values = checked(ruleset.starting_fields(world), sections[ruleset.id])
        return games.chosen(ruleset, ruleset.new_sheet(values, world))
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"{ruleset.id}-{refusal.field}") from None


@operation
def create(op: Operation, /, sections: Sections, **values: Any) -> str:
    check_hand(op, values)
    limits.check_characters(op.member)
    if not op.member.is_gm:
        values["player"] = op.member
    state = {ruleset.id: first_sheet(op, ruleset, sections) for ruleset in op.campaign.rules}
    character = op.create(Character, state=state, **values)
    op.tell(CREATES(who=op.who, character=character.named))
    return character.uid


@operation
def edit(op: Operation, /, uid: str, sections: Sections, **changed: Any) -> None:
    """Takes only what the person changed, so that it cannot overwrite what happened meanwhile."""
    character = access.editable(op, Character, uid)
    check_hand(op, changed)
    if "status" in changed and character.status == Status.DEAD and not op.member.is_gm:
        raise Refusal(_("Only the GM can bring back the dead."), "status")

    state, notes = dict(character.state), list[Note]()
    for ruleset in op.campaign.rules:
        if sections.get(ruleset.id):
            before, played = (
                as_json(character.section(ruleset)),
                games.has_sheet(character, ruleset),
            )
            state[ruleset.id] = before | sections[ruleset.id]
            notes += edits.notes(ruleset.sheet_fields, before, state[ruleset.id])
            if state[ruleset.id] == as_json(ruleset.sheet_type()) and played:
                state[ruleset.id] = games.chosen(ruleset, ruleset.sheet_type())
    if "player" in changed:
        changed["borrower"] = None
        changed["ready_made"] = not changed["player"] and changed.get("ready_made", False)

    news, player = sheets.edited(op, character, changed | {"state": state}), character.player
    news.say("status", BECOMES)
    news.say("player", HANDS, player=player and player.named)
    if "player" in news.was and not character.ready_made:
        news.covered("ready_made")
    news.say("ready_made", OFFERS)
    news.say("biography", TELLS_LIFE)
    news.covered("borrower", *["state"] * bool(notes))
    veiled = not (character.party or character.figures_shown)
    news.rest(EDITS(who=op.who, character=character.named), notes, GM if veiled else EVERYONE)


@operation
def take_up(op: Operation, uid: str, key: str, sections: Sections) -> None:
    """Only a game that they have no figures in, so nothing is overwritten."""
    character = access.editable(op, Character, uid)
    viewer = secrets_of(op.campaign).viewer(op.member)
    ruleset = next((e for e in games.unplayed(character, viewer) if e.id == key), None)
    if not ruleset:
        raise Refusal(_("That can no longer be done. Look at the page again."))
    state = character.state | {key: first_sheet(op, ruleset, sections)}
    if not any(games.has_sheet(character, each) for each in op.campaign.rules):
        # What their page showed for want of any figures would otherwise leave it now.
        state |= {e.id: games.chosen(e, e.sheet_type()) for e in games.played(character, viewer)}
    op.update(character, state=state)
    op.tell(TAKES_UP(character=character.named, rules=ruleset.name))


@operation
def claim(op: Operation, uid: str) -> None:
    character = access.fetch(op, Character, uid)
    if not character.claimable:
        raise Refusal(_("{character} is not free to claim.", character=character.named))
    if character.used:
        petitions.ask(op, op.member, "character", TO_PLAY(character=character.named), uid=uid)
    else:
        hand_over(op, op.member, uid)


def hand_over(op: Operation, member: Member, uid: str) -> None:
    character = access.fetch(op, Character, uid)
    if not character.claimable:
        raise Refusal(_("{character} is not free to claim.", character=character.named))
    seat = character.player
    op.update(character, player=member, borrower=None, ready_made=False)
    op.tell(CLAIMS(who=member.named, character=character.named))
    if seat and not (seat.is_owner or Character.standing(op.campaign).filter(player=seat).exists()):
        # Its player has come back under another name, or been replaced.
        membership.retire(seat)
        for lent in Character.standing(op.campaign).filter(borrower=seat):
            membership.let_go(op, lent)


def removable(character: Character, member: Member) -> bool:
    """A player removes only one that they made themselves."""
    if member.is_gm or not character.editable_by(member):
        return member.is_gm
    made = Change.objects.filter(row=character.uid, kind=Change.Kind.CREATED)
    return made.filter(entry__member=member).exists()


def must_stay(character: Character, member: Member) -> bool:
    """Only the GM removes someone from the middle of a fight."""
    fights = (hooks.engaged(character.campaign, each) for each in character.campaign.rulesets)
    return not member.is_gm and any(character.uid in each for each in fights)


def to_remove(asker: access.Asker, uid: str) -> Character:
    character = access.fetch(asker, Character, uid)
    if not removable(character, asker.member):
        raise PermissionDenied
    if must_stay(character, asker.member):
        raise Refusal(_("Not during a fight"))
    return character


@operation
def remove(op: Operation, uid: str) -> None:
    character = to_remove(op, uid)
    op.archive(character)
    op.tell(REMOVES(who=op.who, character=character.named))
