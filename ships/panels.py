from functools import lru_cache
from typing import Any

from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Character
from rules.core.text import Term
from ships import cards, shipyard
from ships.fleet import posts
from ships.models import Crew, Order, Ship

TEMPLATE = "ships/panels.html"
FLEET_PAGE, ON_THE_OVERVIEW = 12, 3


def some_ships(look: Look[Campaign], start: int, count: int) -> tuple[list[cards.ShipCard], bool]:
    """And whether more follow."""
    state = look.campaign.state
    fleet = state.records(Ship, archived=False, party=True)
    seen = [each for each in fleet if look.viewer.sees(each["uid"])][start:]
    ships = state.instances(Ship, seen[:count])
    crew = Crew.aboard(look.campaign, (each.pk for each in ships))
    return [cards.ship_card(ship, crew, look.viewer) for ship in ships], len(seen) > count


def flagships(look: Look[Campaign]) -> dict[str, Any]:
    ships, more = some_ships(look, 0, ON_THE_OVERVIEW)
    return {"ships": ships, "more": more}


@lru_cache(maxsize=64)
def fleet_panel(number: int) -> Panel[Campaign]:
    """One object for each page, so that its readers share one drawing."""

    def fleet(look: Look[Campaign]) -> dict[str, Any]:
        ships, more = some_ships(look, (number - 1) * FLEET_PAGE, FLEET_PAGE)
        return {
            "ships": ships,
            "previous": number > 1 and f"page={number - 1}",
            "next": more and f"page={number + 1}",
        }

    return Panel(TEMPLATE, fleet, shared=True, plain=True)


def orders(look: Look[Campaign]) -> dict[str, Any]:
    waiting = Order.waiting(look.campaign)
    return {
        "orders": [
            {
                "uid": order.uid,
                "member": order.member.name,
                "name": order.name,
                "design": Term(order.plans.name),
                "price": order.price,
                "short": max(0, order.price - look.campaign.credits),
                "barred": shipyard.barred(look.campaign, order),
                "own": order.member_id == look.member.pk,
            }
            for order in waiting
        ]
    }


def posts_held(look: Look[Character]) -> dict[str, Any]:
    rows = Crew.serving(look.campaign, character_id=look.subject.pk)
    seen = [row for row in rows if look.viewer.sees(row.ship.uid)]
    return {"posts": [(row.ship, posts(row.ship)[row.post].label) for row in seen]}


FLAGSHIPS = Panel(TEMPLATE, flagships, shared=True, plain=True)
ORDERS = Panel(TEMPLATE, orders)
POSTS_HELD = Panel(TEMPLATE, posts_held)

# The apps above add theirs.
SHIP_PANELS: list[Panel[Any]] = []
FLEET_PANELS: list[Panel[Any]] = []
