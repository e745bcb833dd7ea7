from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Character
from campaigns.prepared import prepared
from rules.core.text import Term
from ships import cards, shipyard
from ships.fleet import posts
from ships.models import Crew, Order, Ship

TEMPLATE = "ships/panels.html"
FLEET_PAGE, ON_THE_OVERVIEW = 12, 3


@prepared
def roll_of(campaign: Campaign) -> QuerySet[Ship, tuple[int, str]]:
    return Ship.standing(campaign).filter(party=True).values_list("pk", "uid")


@prepared
def with_keys(keys: list[int]) -> QuerySet[Ship]:
    return Ship.objects.filter(pk__in=keys)


def some_ships(look: Look[Campaign], start: int, count: int) -> tuple[list[cards.ShipCard], bool]:
    """And whether more follow."""
    seen = [pk for pk, uid in roll_of(look.campaign) if look.viewer.sees(uid)][start:]
    crew, ships = Crew.aboard(look.campaign, seen[:count]), with_keys(seen[:count])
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
    waiting = look.snapshot.once(orders, lambda: Order.waiting(look.campaign))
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


@prepared
def held_by(character: Character) -> QuerySet[Crew]:
    rows = Crew.objects.filter(character=character, archived=False, ship__archived=False)
    return rows.select_related("ship")


def posts_held(look: Look[Character]) -> dict[str, Any]:
    rows = held_by(look.subject)
    seen = [row for row in rows if look.viewer.sees(row.ship.uid)]
    return {"posts": [(row.ship, posts(row.ship)[row.post].label) for row in seen]}


FLAGSHIPS = Panel(TEMPLATE, flagships, shared=True, plain=True)
ORDERS = Panel(TEMPLATE, orders)
POSTS_HELD = Panel(TEMPLATE, posts_held)

# The apps above add theirs.
SHIP_PANELS: list[Panel[Any]] = []
FLEET_PANELS: list[Panel[Any]] = []
