"""Selling a ship, and giving it to a character or back to the party."""

from django.core.exceptions import PermissionDenied

from campaigns import access
from campaigns.founding import house_rules
from campaigns.log.write import Operation, operation
from campaigns.models import Character, Member
from rules.core.text import Refusal, _, phrase
from rules.engine import yard
from ships import cargo, fleet
from ships.models import Ship

SELLS = phrase("ship.sold", "The party sells {ship} for {price} credits")
SALE = phrase("ledger.sale", "Sold {ship}")
GIVEN = phrase("ship.given", "{ship} now belongs to {owner}")
SHARED = phrase("ship.shared", "{ship} now belongs to the party")


def may_dispose(member: Member, ship: Ship) -> bool:
    return ship.party and (member.is_gm or bool(ship.owner and ship.owner.player_id == member.pk))


def offer(ship: Ship) -> yard.Quote:
    rules, campaign = ship.rules, ship.campaign
    bill = rules.repair_bill(ship.vessel(), house_rules(campaign, rules.id, rules.options_type))
    rate = house_rules(campaign, yard.KEY, yard.Options).resale
    return yard.Quote(ship.design.price, rate, bill, ship.paid)


def disposable(asker: access.Asker, uid: str) -> Ship:
    ship = access.fetch(asker, Ship, uid)
    if not may_dispose(asker.member, ship):
        raise PermissionDenied
    return ship


def saleable(asker: access.Asker, uid: str) -> Ship:
    ship = disposable(asker, uid)
    if reason := fleet.unavailable(ship):
        raise Refusal(reason)
    return ship


@operation
def sell(op: Operation, uid: str, price: int | None = None, hold: str = "") -> None:
    """Only the GM names another price than the yard's."""
    ship = saleable(op, uid)
    cargo.unload(op, ship, hold)
    price = price if price is not None and op.member.is_gm else offer(ship).price
    op.archive(ship)
    if price:
        op.credit(price, SALE(ship=ship.named))
    op.tell(SELLS(ship=ship.named, price=price))


def transfer(op: Operation, ship: Ship, owner: Character | None) -> None:
    op.update(ship, owner=owner)
    op.tell(GIVEN(ship=ship.named, owner=owner.named) if owner else SHARED(ship=ship.named))


def taker_called(op: Operation, uid: str) -> Character:
    taker = access.fetch(op, Character, uid)
    if not (taker.active and taker.party):
        raise Refusal(_("{character} is not in play.", character=taker.named), "owner")
    return taker


@operation
def give(op: Operation, uid: str, owner: str) -> None:
    """With no owner it is the party's."""
    ship, taker = disposable(op, uid), taker_called(op, owner) if owner else None
    if taker != ship.owner:
        transfer(op, ship, taker)
