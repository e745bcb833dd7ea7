from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from campaigns.hooks import Berth
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign
from rules.core.display import Post
from rules.core.text import Term
from ships import cards, likenesses, shipyard
from ships.fleet import posts
from ships.models import Crew, Order, Ship

TEMPLATE = "ships/panels.html"
FLEET_PAGE = 12


def some_ships(
    panel: PanelContext[Campaign], start: int, count: int
) -> tuple[list[tuple[cards.ShipCard, str]], bool]:
    """Each with her picture, and whether more follow."""
    state = panel.campaign.state
    fleet = state.records(Ship, archived=False, party=True)
    seen = [each for each in fleet if panel.viewer.sees(each["uid"])][start:]
    ships = state.instances(Ship, seen[:count])
    crew = Crew.aboard(panel.campaign, (each.pk for each in ships))
    shown = [
        (cards.ship_card(ship, crew, panel.viewer), likenesses.of_ship(ship)) for ship in ships
    ]
    return shown, len(seen) > count


@lru_cache(maxsize=64)
def fleet_panel(number: int) -> Panel[Campaign]:
    """One object for each page, so that its readers share one drawing."""

    def fleet(panel: PanelContext[Campaign]) -> dict[str, Any]:
        ships, more = some_ships(panel, (number - 1) * FLEET_PAGE, FLEET_PAGE)
        return {
            "ships": ships,
            "previous": number > 1 and f"page={number - 1}",
            "next": more and f"page={number + 1}",
        }

    return Panel(
        TEMPLATE, fleet, shared=True, plain=True, lasting=True, besides=likenesses.illustrated
    )


def orders(panel: PanelContext[Campaign]) -> dict[str, Any]:
    waiting = Order.waiting(panel.campaign)
    return {
        "orders": [
            {
                "uid": order.uid,
                "member": order.member.name,
                "name": order.name,
                "design": Term(order.design.name),
                "price": order.price,
                "short": max(0, order.price - panel.campaign.credits),
                "barred": shipyard.barred(panel.campaign, order),
                "own": order.member_id == panel.member.pk,
            }
            for order in waiting
        ]
    }


def berths(campaign: Campaign) -> Iterator[Berth]:
    known: dict[str, dict[str, Post]] = {}
    for row in Crew.serving(campaign):
        if (ship := row.ship).uid not in known:
            known[ship.uid] = posts(ship)
        label = known[ship.uid][row.post].label
        yield Berth(row.character.uid, ship.uid, ship.ruleset, ship.named, label)


ORDERS = Panel(TEMPLATE, orders)
