"""Repairs: each point of vitality costs 1% of the price and an hour in the yard."""

from functools import partial

from msgspec.structs import replace

from rules.clock import span
from rules.deeds import Deed, Done, Row, Section, Values
from rules.dice import Dice
from rules.events import GM, Event
from rules.fading_suns.state import Port, Ship
from rules.fields import Number
from rules.text import Refusal, Text, _, counted, phrase
from rules.yard import waiting

BOOKED = counted(
    "suns.yard.booked",
    "{ship} goes into the yard to mend {count} point, for {cost} credits",
    "{ship} goes into the yard to mend {count} points, for {cost} credits",
)
MENDED = phrase("suns.yard.mended", "The yard mends {ship} to vitality {vitality}")
READY = phrase("suns.yard.ready", "{ship} leaves the yard with vitality {vitality}")
WITHDRAWN = phrase(
    "suns.yard.withdrawn", "{ship} leaves the yard early, with {refund} credits back"
)
PAID = phrase("suns.ledger.repair", "Repairs to {ship}")
REFUNDED = phrase("suns.ledger.refund", "Repairs to {ship} left undone")


def rate(ship: Ship) -> int:
    """The cost of one point, rounded up to a whole credit."""
    return -(-ship.blueprint.price // 100)


def unbooked(ship: Ship) -> int:
    return ship.blueprint.vitality - ship.hull.vitality - ship.hull.mending


def customer(port: Port, ship: Ship) -> str:
    return GM if port.options.repairs == "gm" else ship.id


def unaffordable(port: Port, cost: int) -> Text | None:
    if cost <= port.setting.credits:
        return None
    return _(
        "That takes {amount} credits, and the treasury holds {credits}.",
        amount=cost,
        credits=port.setting.credits,
    )


def book(port: Port, ship: Ship, values: Values, _dice: Dice) -> Done:
    points = values["points"]
    cost = points * rate(ship)
    if reason := unaffordable(port, cost):
        raise Refusal(reason, "points")
    return Done(
        port.with_hull(ship.id, replace(ship.hull, mending=ship.hull.mending + points)),
        [Event(BOOKED(ship=ship.named, count=points, cost=cost))],
        credits=((-cost, PAID(ship=ship.named)),) if cost else (),
    )


def withdraw(port: Port, ship: Ship, _values: Values, _dice: Dice) -> Done:
    refund = ship.hull.mending * rate(ship)
    return Done(
        port.with_hull(ship.id, replace(ship.hull, mending=0)),
        [Event(WITHDRAWN(ship=ship.named, refund=refund))],
        credits=((refund, REFUNDED(ship=ship.named)),) if refund else (),
    )


def pass_time(port: Port, hours: int) -> tuple[Port, list[Event]]:
    events = []
    for ship in port.ships.values():
        if points := min(hours, ship.hull.mending):
            left = ship.hull.mending - points
            hull = replace(ship.hull, vitality=ship.hull.vitality + points, mending=left)
            port = port.with_hull(ship.id, hull)
            text = (MENDED if left else READY)(ship=ship.named, vitality=hull.vitality)
            events.append(Event(text))
    return port, events


def under_way(port: Port, ship: Ship) -> Row:
    hours = ship.hull.mending
    wait = waiting(port, ship.id, hours)
    leave = Deed(
        "leave-yard",
        _("Leave early"),
        partial(withdraw, port, ship),
        by=customer(port, ship),
        detail=(
            _("The work left undone is paid back: {refund} credits.", refund=hours * rate(ship)),
        ),
    )
    return Row(_("In the yard"), _("Ready in {span}", span=span(hours)), deeds=(wait, leave))


def section(port: Port, ship: Ship) -> Section:
    terms = _("Each point takes {cost} credits and an hour.", cost=rate(ship))
    rows = [under_way(port, ship)] if ship.hull.mending else []
    if missing := unbooked(ship):
        repair = Deed(
            "repair",
            _("Repair"),
            partial(book, port, ship),
            by=customer(port, ship),
            fields=(Number("points", _("Vitality to mend"), missing, 1, missing),),
            detail=(terms,),
            barred=unaffordable(port, rate(ship)),
            urgent=not rows,
        )
        bill = _("{cost} credits and {span} in all", cost=missing * rate(ship), span=span(missing))
        rows.append(Row(_("Vitality lost: {points}", points=missing), bill, terms, deeds=(repair,)))
    return Section(_("Repairs"), rows=tuple(rows), empty=_("Nothing needs mending."))
