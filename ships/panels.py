from typing import Any

from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Character
from rules.text import Term
from ships import cards
from ships.fleet import posts
from ships.models import Crew, Order, Ship

TEMPLATE = "ships/panels.html"


def fleet(look: Look[Campaign]) -> dict[str, Any]:
    crew = list(Crew.serving(look.campaign))
    ships = Ship.standing(look.campaign).filter(party=True)
    seen = [ship for ship in ships if look.viewer.sees(ship.uid)]
    return {"ships": [cards.ship_card(ship, crew, look.viewer) for ship in seen]}


def orders(look: Look[Campaign]) -> dict[str, Any]:
    waiting = Order.standing(look.campaign).filter(member__removed=None).select_related("member")
    return {
        "orders": [
            {
                "uid": order.uid,
                "member": order.member.name,
                "name": order.name,
                "design": Term(order.plans.name),
                "price": order.plans.price,
                "short": max(0, order.plans.price - look.campaign.credits),
                "own": order.member_id == look.member.pk,
            }
            for order in waiting
        ]
    }


def posts_held(look: Look[Character]) -> dict[str, Any]:
    rows = Crew.serving(look.campaign).filter(character=look.subject).select_related("ship")
    seen = [row for row in rows if look.viewer.sees(row.ship.uid)]
    return {"posts": [(row.ship, posts(row.ship)[row.post].label) for row in seen]}


FLEET = Panel(TEMPLATE, fleet, shared=True)
ORDERS = Panel(TEMPLATE, orders)
POSTS_HELD = Panel(TEMPLATE, posts_held)

# The apps above add theirs.
SHIP_PANELS: list[Panel[Any]] = []
FLEET_PANELS: list[Panel[Any]] = [FLEET]
