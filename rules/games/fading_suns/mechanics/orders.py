"""Sealed orders: a course for the ship, and the shots and evasions of each post."""

from rules.core.events import Note
from rules.core.text import Text, counted, phrase, signed
from rules.engine.actions import Inputs
from rules.games.fading_suns.mechanics import goals, ranges
from rules.games.fading_suns.mechanics.blueprint import guns, posts
from rules.games.fading_suns.mechanics.crews import Crew, spent
from rules.games.fading_suns.state import (
    CLOSE,
    MOST_ACTIONS,
    OPEN,
    PILOT,
    Orders,
    Play,
    Scene,
    Ship,
    bearing,
    orders_of,
)

# The course holds for every rival.
ALL = "all"
OPPOSITE = {CLOSE: OPEN, OPEN: CLOSE}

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
FLIES = phrase("suns.course.with_actions", "{course}, with {actions}")
DECLARED = phrase("suns.declared", "{post} ({actions})")
SHOTS = counted("suns.declared.shots", "{count} shot", "{count} shots")
EVASIONS = counted("suns.declared.evasions", "{count} evasion", "{count} evasions")
EACH_AT = phrase("suns.declared.penalty", "each at {amount}")
NOTHING = phrase("suns.declared.nothing", "no shots or evasions")


def owed(scene: Scene, crew: Crew) -> list[str]:
    """The posts for which they have yet to give orders."""
    given = bearing(scene, crew.ship).orders
    return [
        post
        for post in crew.posts
        if post not in given
        and (
            post == PILOT
            or (spent(scene, crew) < MOST_ACTIONS and ranges.has_rival(scene, crew.ship))
        )
    ]


def helm_inputs(shots: int, evasions: int, only: str = ALL) -> Inputs:
    return {"actions": f"{shots}-{evasions}", "only": only}


def course_towards(scene: Scene, ship: Ship, rival: Ship) -> str:
    orders = orders_of(scene, ship, PILOT)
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


def course_text(scene: Scene, ship: Ship) -> Text:
    orders = orders_of(scene, ship, PILOT)
    if rival := scene.ships.get(orders.only):
        return SPLIT_COURSES[orders.course](ship=ship.named, rival=rival.named)
    # If the one exception has been taken out, the rest are all that is left.
    return COURSES[OPPOSITE[orders.course] if orders.only else orders.course](ship=ship.named)


def reveal(play: Play) -> None:
    """Everyone learns how a ship flies. How many turrets it has is one of its figures."""
    scene = play.scene
    play.tell(REVEALED())
    for ship in scene.ships.values():
        if not ranges.engaged(scene, ship):
            continue
        given, named = bearing(scene, ship).orders, posts(ship.blueprint)
        notes = [
            Note(DECLARED(post=named[post].label, actions=summary(given[post])), ship.id)
            for post in guns(ship.blueprint)
            if post in given and post != PILOT
        ]
        text, helm = course_text(scene, ship), orders_of(scene, ship, PILOT)
        if helm.shots or helm.evasions:
            text = FLIES(course=text, actions=summary(helm))
        play.tell(text, *notes, about=ship.id)
