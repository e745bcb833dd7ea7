"""The GM's plan for a game session. Only what a press does reaches the players."""

from collections.abc import Iterable
from typing import Any

from campaigns import access, belongings
from campaigns.log.news import filled
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign, Item, Member
from campaigns.prose.linking import BY_UID
from combat import encounters, spoils
from combat.models import Combat
from game_sessions.models import GameSession, Parcel, PlanItem
from rules.core.events import EVERYONE, GM
from rules.core.text import Phrase, Refusal, _, counted, phrase
from rules.core.viewer import ALL_SEEING
from rules.engine.pages import TABLE
from ships.play import actions
from ships.play.scenes import party_of
from world import links, showing
from world.models import Article

MOST_ITEMS = 100

ADDS = counted(
    "plan.adds",
    "{who} adds {count} box to the plan of {session}",
    "{who} adds {count} boxes to the plan of {session}",
)
REWRITES = phrase("plan.rewrites", "{who} rewrites in the plan of {session}: {item}")
REMOVES = phrase("plan.removes", "{who} takes out of the plan of {session}: {item}")
MOVES_UP = phrase("plan.moves_up", "{who} moves up in the plan of {session}: {item}")
TICKS = phrase("plan.ticks", "{who} ticks off: {item}")
UNTICKS = phrase("plan.unticks", "{who} unticks: {item}")
LOOT = phrase("ledger.parcel", "Loot in {session}")
# Only older logs have this.
phrase("plan.changes", "{who} changes the plan of {session}")


def obstacles(campaign: Campaign) -> dict[str, tuple[str, str]]:
    """By name, those that are prepared: the ruleset, and the key of the button that reveals it."""

    def gather() -> dict[str, tuple[str, str]]:
        found: dict[str, tuple[str, str]] = {}
        for ruleset in campaign.rules:
            scene = party_of(campaign).cast(ruleset, ALL_SEEING).scene
            for section in ruleset.page(scene, TABLE, ALL_SEEING):
                for row in (each for each in section.rows if each.prepared):
                    found.setdefault(str(row.label), (ruleset.id, row.offers[0].key))
        return found

    return campaign.state.once(obstacles, gather)


def names_in(item: PlanItem) -> list[str]:
    if item.target:
        return [BY_UID + item.target]
    return [] if item.parcel or item.obstacle else [e.name for e in links.spans_in(item.text)]


def targets(gm: Member, items: Iterable[PlanItem]) -> dict[str, Any]:
    """By box, its encounter or entry. A line's is the first that its links lead to just now."""
    asked = [(each.uid, name) for each in items for name in names_in(each)]
    if not asked:
        return {}
    meaning = links.meanings(gm.campaign, frozenset(asked))
    found = ((box, meaning(gm, box, name)) for box, name in reversed(asked))
    return {box: row for box, row in found if isinstance(row, Combat | Article)}


def is_done(item: PlanItem, target: Any) -> bool:
    """A fight counts however it was begun."""
    begun = isinstance(target, Combat) and target.status != Combat.Status.DRAFT
    return item.done or begun


def left_in(op: Operation, session: GameSession) -> list[PlanItem]:
    found = targets(op.member, items := PlanItem.in_(session))
    return [each for each in items if not is_done(each, found.get(each.uid))]


def carry_over(op: Operation, left: list[PlanItem], following: GameSession) -> None:
    """They come first, as they would have."""
    for position, item in enumerate([*left, *PlanItem.in_(following)] if left else []):
        op.update(item, session=following, position=position)


def unfinished(op: Operation, uid: str) -> GameSession:
    if (session := access.fetch(op, GameSession, uid)).closed:
        raise Refusal(_("That game session is over."))
    return session


@gm_operation
def add(op: Operation, uid: str, boxes: list[dict[str, Any]]) -> None:
    """Each box is a PlanItem's text, target, obstacle or parcel."""
    present = PlanItem.in_(session := unfinished(op, uid))
    if not boxes:
        raise Refusal(_("Write a line, or tick something."))
    if len(present) + len(boxes) > MOST_ITEMS:
        raise Refusal(_("A plan has at most {most} boxes.", most=MOST_ITEMS))
    for position, box in enumerate(boxes, present[-1].position + 1 if present else 0):
        op.create(PlanItem, session=session, position=position, **box)
    op.tell(ADDS(who=op.who, count=len(boxes), session=session.named), audience=GM)


def tell(op: Operation, item: PlanItem, wording: Phrase) -> None:
    if op.touched:
        target = targets(op.member, [item]).get(item.uid)
        label = links.as_read(item.text) or item.obstacle or (target.named if target else "…")
        params = {"who": op.who, "session": item.session.named, "item": label}
        op.tell(filled(wording, params), audience=GM)


@gm_operation
def edit(op: Operation, uid: str, text: str, parcel: Parcel | None = None) -> None:
    item = access.fetch(op, PlanItem, uid)
    if not (text or item.target or item.obstacle):
        raise Refusal(_("Write a line, or remove the box."), "text")
    op.update(item, text=text, parcel=parcel or item.parcel)
    tell(op, item, REWRITES)


@gm_operation
def remove(op: Operation, uid: str) -> None:
    op.archive(item := access.fetch(op, PlanItem, uid))
    tell(op, item, REMOVES)


@gm_operation
def move_up(op: Operation, uid: str) -> None:
    item = access.fetch(op, PlanItem, uid)
    order = PlanItem.in_(item.session)
    at = order.index(item)
    order.insert(max(0, at - 1), order.pop(at))
    for position, each in enumerate(order):
        op.update(each, position=position)
    tell(op, item, MOVES_UP)


@gm_operation
def tick(op: Operation, uid: str, done: bool) -> None:
    op.update(item := access.fetch(op, PlanItem, uid), done=done)
    tell(op, item, TICKS if done else UNTICKS)


def award(op: Operation, item: PlanItem, parcel: Parcel) -> None:
    """Its name is the GM's note, so neither the log nor the ledger has it."""
    if parcel.credits:
        op.credit(parcel.credits, LOOT(session=item.session.heading))
        op.tell(spoils.EARNS(amount=parcel.credits))
    for name, quantity in parcel.items:
        if not (holder := belongings.takers(op).get(parcel.holder)):
            raise Refusal(_("Whoever was to get this is no longer in play. Change the parcel."))
        belongings.grant(op, holder, Item(name, quantity, ""))


@gm_operation
def press(op: Operation, uid: str) -> str:
    """Begins, shows, reveals or awards it. Returns the uid of a fight that it began."""
    item = access.fetch(op, PlanItem, uid)
    target = targets(op.member, [item]).get(uid)
    if isinstance(target, Combat):
        encounters.start(op, encounters.unfinished(op, target.uid))
    elif target and target.kind == Article.Kind.HANDOUT:
        showing.put_up(op, target.uid, EVERYONE)
    elif item.parcel and not item.pressed:
        award(op, item, item.parcel)
    elif not item.pressed and (found := obstacles(op.campaign).get(item.obstacle)):
        actions.carry_out(op, *actions.find(op, found[0], TABLE, found[1]), TABLE, {})
    else:
        raise Refusal(_("That can no longer be done. Look at the page again."))
    op.update(item, done=True, pressed=True)
    return target.uid if isinstance(target, Combat) else ""
