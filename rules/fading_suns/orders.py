"""Sealed orders: a course for the ship, and the shots and evasions of each post."""

from rules.events import EVERYONE, Event, Note
from rules.fading_suns import goals, ranges
from rules.fading_suns.blueprint import PILOT, guns, posts
from rules.fading_suns.crews import Crew, spent
from rules.fading_suns.state import (
    CLOSE,
    MOST_ACTIONS,
    NO_ORDERS,
    OPEN,
    Battle,
    Orders,
    Result,
    Ship,
    bearing,
    orders_of,
    with_bearing,
)
from rules.moves import Command, Inputs
from rules.text import Text, counted, phrase, signed

DECLARE = "declare"
# The course holds for every rival.
ALL = "all"
OPPOSITE = {CLOSE: OPEN, OPEN: CLOSE}

SEALS = phrase("suns.seals", "Orders from {actor} are sealed")
SEALS_GUNS = phrase("suns.seals_guns", "Orders for the gunners of {actor} are sealed")
REVEALED = phrase("suns.revealed", "All orders are in, and are shown together")
COURSES = {
    CLOSE: phrase("suns.course.close", "{ship} steers to close"),
    OPEN: phrase("suns.course.open", "{ship} steers to open the range"),
    "": phrase("suns.course.none", "{ship} drifts"),
}
SPLIT_COURSES = {
    CLOSE: phrase("suns.course.close_only", "{ship} closes on {rival} and opens from the rest"),
    OPEN: phrase("suns.course.open_only", "{ship} opens from {rival} and closes on the rest"),
}
DECLARED = phrase("suns.declared", "{post} ({actions})")
SHOTS = counted("suns.declared.shots", "{count} shot", "{count} shots")
EVASIONS = counted("suns.declared.evasions", "{count} evasion", "{count} evasions")
EACH_AT = phrase("suns.declared.penalty", "each at {amount}")
NOTHING = phrase("suns.declared.nothing", "no shots or evasions")


def owed(battle: Battle, crew: Crew) -> list[str]:
    """The posts for which they have yet to give orders."""
    given = bearing(battle, crew.ship).orders
    return [
        post
        for post in crew.posts
        if post not in given
        and (
            post == PILOT
            or (spent(battle, crew) < MOST_ACTIONS and ranges.rivals(battle, crew.ship))
        )
    ]


def helm_inputs(shots: int, evasions: int, only: str = ALL) -> Inputs:
    return {"actions": f"{shots}-{evasions}", "only": only}


def with_given(battle: Battle, ship: Ship, given: dict[str, Orders]) -> Battle:
    return with_bearing(battle, ship, orders=bearing(battle, ship).orders | given)


def set_course(battle: Battle, crew: Crew, command: Command) -> Result:
    shots, evasions = map(int, command.inputs["actions"].split("-"))
    only = "" if command.inputs["only"] == ALL else command.inputs["only"]
    orders = Orders(spent(battle, crew) + shots + evasions, shots, evasions, command.move, only)
    return with_given(battle, crew.ship, {PILOT: orders}), [Event(SEALS(actor=crew.named))]


def declare(battle: Battle, crew: Crew, shots: int) -> Result:
    orders = Orders(spent(battle, crew) + shots, shots)
    given = {post: orders for post in crew.posts if post != PILOT}
    wording = SEALS if crew.is_person else SEALS_GUNS
    return with_given(battle, crew.ship, given), [Event(wording(actor=crew.named))]


def forgo(battle: Battle, crew: Crew) -> Battle:
    return with_given(battle, crew.ship, dict.fromkeys(owed(battle, crew), NO_ORDERS))


def course_towards(battle: Battle, ship: Ship, rival: Ship) -> str:
    orders = orders_of(battle, ship, PILOT)
    return orders.course if orders.only in ("", rival.id) else OPPOSITE[orders.course]


def summary(orders: Orders) -> tuple[Text, ...]:
    parts = []
    if orders.shots:
        parts.append(SHOTS(count=orders.shots))
    if orders.evasions:
        parts.append(EVASIONS(count=orders.evasions))
    if parts and (penalty := goals.ACTION_PENALTY[orders.actions]):
        parts.append(EACH_AT(amount=signed(penalty)))
    return tuple(parts) or (NOTHING(),)


def course_text(battle: Battle, ship: Ship) -> Text:
    orders = orders_of(battle, ship, PILOT)
    if rival := battle.ships.get(orders.only):
        return SPLIT_COURSES[orders.course](ship=ship.named, rival=rival.named)
    # If the one exception has been taken out, the rest are all that is left.
    return COURSES[OPPOSITE[orders.course] if orders.only else orders.course](ship=ship.named)


def reveal(battle: Battle) -> list[Event]:
    """Everyone learns how a ship flies. How many turrets it has is one of its figures."""
    events = [Event(REVEALED())]
    for ship in battle.ships.values():
        if not ranges.engaged(battle, ship):
            continue
        given, named = bearing(battle, ship).orders, posts(ship.blueprint)
        notes = [
            Note(
                DECLARED(post=named[post].label, actions=summary(given[post])),
                EVERYONE if post == PILOT else ship.id,
            )
            for post in guns(ship.blueprint)
            if post in given
        ]
        events.append(Event(course_text(battle, ship), tuple(notes), about=(ship.id,)))
    return events
