"""A ship's name, crew and figures."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from accounts.columns import as_json
from campaigns import access, sheets
from campaigns.log.news import of_figures
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Character
from rules.core.display import Post
from rules.core.events import GM, Note
from rules.core.scene import ABOARD
from rules.core.text import Refusal, Text, _, phrase
from rules.engine import edits
from rules.engine.fields import Value
from ships import cargo
from ships.models import Crew, Ship

# Each says why a ship is taken up, or None. The combat app adds its own.
BUSY: list[Callable[[Ship], Text | None]] = []
# Each says why someone cannot join a ship that is taken up, or None.
KEPT_OFF: list[Callable[[Ship, Character], Text | None]] = []
# Each says what else is at stake when a ship leaves the fleet, or None.
PARTING: list[Callable[[Ship], Text | None]] = []

EDITS = phrase("ship.edited", "{who} changes {ship}")
CAPTURED = phrase("ship.captured", "The party takes {ship}")
OVERRIDES = phrase("ship.overridden", "{who} overrides the figures of {ship}")
TAKES_POST = phrase("ship.post", "{character} takes a post on {ship}: {post}")
GIVES_WAY = phrase("ship.gives_way", "{character} gives up a post on {ship}")
LEAVES = phrase("ship.leaves", "{character} leaves {ship}")
REMOVES = phrase("ship.removed", "{who} removes {ship} from the fleet")


def busy(ship: Ship) -> Text | None:
    return next(filter(None, (reason(ship) for reason in BUSY)), None)


def kept_off(ship: Ship, character: Character) -> Text | None:
    return next(filter(None, (reason(ship, character) for reason in KEPT_OFF)), None)


def unavailable(ship: Ship) -> Text | None:
    return busy(ship) or ship.rules.laid_up(ship.vessel())


class Posts(dict[str, Post]):
    def __missing__(self, key: str) -> Post:
        """Someone whose post their game no longer has is simply aboard."""
        return self[ABOARD]


def posts(ship: Ship) -> dict[str, Post]:
    return Posts({post.key: post for post in ship.rules.posts(ship.rules.blueprint(ship.design))})


def holds_post(character: Character) -> bool:
    """Someone out of play keeps no one out, and refusing a player would give a secret away."""
    return character.active and not character.secret


@operation
def edit(op: Operation, /, uid: str, **changed: Any) -> None:
    ship = access.editable(op, Ship, uid)
    if changed.keys() - {"name"} and not op.member.is_gm:
        raise PermissionDenied
    sheets.edited(op, ship, changed).rest(EDITS(who=op.who, ship=ship.named))


def refigure(ship: Ship, hull: dict[str, Value], design: dict[str, Value]) -> list[Note]:
    """Sets her figures without saving them, and notes those that changed."""
    rules, before, stats = ship.rules, as_json(ship.vessel().hull), ship.design.stats
    ship.state, ship.design = before | hull, replace(ship.design, stats=stats | design)
    try:
        ship.state = as_json(rules.overridden(ship.vessel()))
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"hull-{refusal.field}") from None
    notes = edits.notes(rules.hull_fields, before, ship.state)
    return notes + edits.notes(rules.refit_fields, stats, stats | design)


@gm_operation
def override(op: Operation, uid: str, hull: dict[str, Value], design: dict[str, Value]) -> None:
    ship = access.fetch(op, Ship, uid)
    notes = refigure(ship, hull, design)
    op.update(ship, state=ship.state, design=ship.design)
    if op.touched:
        audience = ship.uid if ship.figures_shown else GM
        vague = OVERRIDES(who=op.who, ship=ship.named)
        op.events.append(of_figures(op, ship.named, vague, notes, audience))


def seat(op: Operation, ship: Ship, character: Character, post: str) -> None:
    """Puts them at the post, or off the ship if it is empty. Whoever was there stays aboard."""
    rows = Crew.standing(op.campaign).filter(ship=ship)
    for row in rows.filter(character=character):
        op.archive(row)
    if post and post != ABOARD and (holder := rows.filter(post=post).first()):
        op.archive(holder)
        op.create(Crew, ship=ship, character=holder.character, post=ABOARD)
        if not holder.character.archived:
            op.tell(GIVES_WAY(character=holder.character.named, ship=ship.named))
    if post:
        op.create(Crew, ship=ship, character=character, post=post)


def check_room(op: Operation, ship: Ship, character: Character) -> None:
    """Only those who could hold a post take up room, and one who is aboard can always move."""
    room = ship.rules.room(ship.vessel())
    aboard = [row.character for row in Crew.serving(op.campaign, ship_id=ship.pk)]
    if room is not None and character not in aboard and sum(map(holds_post, aboard)) >= room:
        raise Refusal(_("{ship} has no berth left.", ship=ship.named))


def sign_on(op: Operation, uid: str, character_uid: str, post: str) -> None:
    ship, character = access.fetch(op, Ship, uid), access.editable(op, Character, character_uid)
    if not ship.party or (post and post not in posts(ship)):
        raise Refusal(_("The ship has no such post."), "post")
    if post and not (character.active and character.party):
        raise Refusal(_("{character} is not in play.", character=character.named), "character")
    if post and holds_post(character):
        check_room(op, ship, character)
    holders = Crew.serving(op.campaign, ship_id=ship.pk, post=post)
    holder = holders[0] if holders and post != ABOARD else None
    if holder and holder.character == character:
        return
    taken = holder and holds_post(holder.character)
    if holder and taken and character.secret:
        raise Refusal(
            _("Moving {holder} would give the secret away.", holder=holder.character.named), "post"
        )
    if not op.member.is_gm:
        if reason := kept_off(ship, character):
            raise Refusal(reason)
        if holder and taken and (busy(ship) or not holder.character.editable_by(op.member)):
            raise Refusal(_("{holder} has that post.", holder=holder.character.named), "post")
    names = {"character": character.named, "ship": ship.named}
    op.tell(TAKES_POST(**names, post=posts(ship)[post].label) if post else LEAVES(**names))
    seat(op, ship, character, post)


assign = operation(sign_on)


def removable(asker: access.Asker, uid: str) -> Ship:
    ship = access.fetch(asker, Ship, uid)
    if reason := busy(ship):
        raise Refusal(reason)
    return ship


@gm_operation
def remove(op: Operation, uid: str, hold: str = "") -> None:
    ship = removable(op, uid)
    cargo.unload(op, ship, hold)
    op.archive(ship)
    op.tell(REMOVES(who=op.who, ship=ship.named))


def take(op: Operation, ship: Ship) -> None:
    if ship.party or ship.offstage:
        raise Refusal(_("{ship} is not there for the taking.", ship=ship.named))
    if reason := busy(ship):
        raise Refusal(reason)
    hull = as_json(ship.rules.captured(ship.vessel()))
    op.update(ship, party=True, secret=False, figures_shown=True, state=hull)
    op.tell(CAPTURED(ship=ship.named))


@gm_operation
def capture(op: Operation, uid: str) -> None:
    take(op, access.fetch(op, Ship, uid))
