"""Asking for, buying and granting ships."""

from collections.abc import Iterator
from typing import Any

from django.urls import reverse

from accounts.columns import as_json
from campaigns import access
from campaigns.decisions import PURCHASE as TO_APPROVE
from campaigns.decisions import PendingDecision
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Campaign
from rules.core.events import Note
from rules.core.text import Refusal, Term, Text, _, phrase
from rules.engine.design import Design as Plans
from ships.market import NOT_LISTED, Market, Ware
from ships.models import Order, Ship

MOST_ORDERS = 10

ASKS = phrase("shipyard.asks", "{who} asks to buy {name} ({design}) for {price} credits")
BUYS = phrase("shipyard.buys", "The party buys {ship} ({design}) for {price} credits")
GRANTED = phrase("shipyard.granted", "{ship} ({design}) joins the fleet")
DECLINES = phrase("shipyard.declines", "{who} turns down {member}'s request for {name}")
WITHDRAWS = phrase("shipyard.withdraws", "{who} no longer asks for {name}")
REASON = phrase("shipyard.reason", "{reason}")
PURCHASE = phrase("ledger.purchase", "Bought {ship}")


def on_sale(op: Operation, slug: str) -> Ware:
    """The GM can reach what is not available."""
    ware = Market(op.campaign, gm=not op.asker or op.asker.is_gm).find(slug)
    if not ware:
        raise Refusal(NOT_LISTED)
    return ware


def launch(op: Operation, plans: Plans, name: str, state: Any = None, **values: Any) -> Ship:
    ruleset = op.campaign.ruleset(plans.ruleset)
    state = state or as_json(ruleset.commission(ruleset.blueprint(plans)))
    return op.create(Ship, name=name, ruleset=ruleset.id, design=plans, state=state, **values)


def purchase(op: Operation, plans: Plans, price: int, name: str, secret: bool = False) -> str:
    ship = launch(op, plans, name, secret=secret, paid=price)
    op.credit(-price, PURCHASE(ship=ship.named))
    op.tell(BUYS(ship=ship.named, design=Term(plans.name), price=price))
    return ship.uid


@operation
def ask_to_buy(op: Operation, slug: str, name: str) -> None:
    ware = on_sale(op, slug)
    if Order.standing(op.campaign).filter(member=op.member).count() >= MOST_ORDERS:
        raise Refusal(_("You have {most} requests waiting already.", most=MOST_ORDERS))
    op.create(Order, member=op.member, name=name, design=ware.plans, local_price=ware.local_price)
    op.tell(ASKS(who=op.who, name=name, design=Term(ware.plans.name), price=ware.price))


@gm_operation
def buy(op: Operation, slug: str, name: str, free: bool = False, secret: bool = False) -> str:
    ware = on_sale(op, slug)
    if not free:
        return purchase(op, ware.plans, ware.price, name, secret)
    ship = launch(op, ware.plans, name, secret=secret)
    op.tell(GRANTED(ship=ship.named, design=Term(ware.plans.name)))
    return ship.uid


def settle(op: Operation, uid: str) -> Order:
    if Order.of(op.campaign).filter(uid=uid, archived=True).exists():
        raise Refusal(_("That request has been settled already."))
    order = access.editable(op, Order, uid)
    op.archive(order)
    return order


def barred(campaign: Campaign, order: Order) -> Text | None:
    ruleset = campaign.ruleset(order.design.ruleset)
    return None if ruleset in campaign.rules else _("{rules} is turned off.", rules=ruleset.name)


@gm_operation
def approve(op: Operation, uid: str) -> str:
    order = settle(op, uid)
    if reason := barred(op.campaign, order):
        raise Refusal(reason)
    return purchase(op, order.design, order.price, order.name)


@operation
def decline(op: Operation, uid: str, reason: str = "") -> None:
    order = settle(op, uid)
    wording = WITHDRAWS if order.member == op.member else DECLINES
    why = [Note(REASON(reason=reason))] if reason else []
    op.tell(wording(who=op.who, member=order.member.named, name=order.name), *why)


def pending(campaign: Campaign, live_too: bool) -> Iterator[PendingDecision]:
    for order in Order.waiting(campaign):
        text = _("{who} asks to buy {name}", who=order.member.name, name=order.name)
        yield PendingDecision(
            None, TO_APPROVE, order.uid, text, reverse("shipyard", args=[campaign.slug])
        )
