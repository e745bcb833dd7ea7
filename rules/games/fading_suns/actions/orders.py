"""The moves of the orders phase, with the sensible declaration listed first."""

from collections.abc import Iterator
from functools import partial

from rules.core.conditions import Sways
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Action, Choice, Control, Offer
from rules.games.fading_suns import tactics
from rules.games.fading_suns.mechanics import chase, goals, orders, ranges
from rules.games.fading_suns.mechanics.blueprint import guns
from rules.games.fading_suns.mechanics.crews import Crew, spent, sways
from rules.games.fading_suns.mechanics.orders import ALL
from rules.games.fading_suns.state import (
    CLOSE,
    MOST_ACTIONS,
    OPEN,
    ORDERS,
    PILOT,
    Orders,
    Play,
    Scene,
    Ship,
    action,
    orders_of,
)

SEALS = phrase("suns.seals", "Orders from {actor} are sealed")
SEALS_GUNS = phrase("suns.seals_guns", "Orders for the gunners of {actor} are sealed")
EACH_SHOTS = _("the chance is each shot's, before any evasion")
FIRST_SHOTS = _("the chance is the first shot's, before any evasion")
# The words for every rival, and for what a course towards only one means for the others.
SCOPES = {
    CLOSE: (_("on all"), _("opens from the rest")),
    OPEN: (_("from all"), _("closes on the rest")),
}


def percent(goal: goals.Goal) -> Text:
    return _("{figure}%", figure=round(goal.odds().chance * 100))


def attack(crew: Crew, post: str, actions: int) -> goals.Goal:
    weapon = guns(crew.ship.blueprint)[post][tactics.best_gun(crew, post, actions)]
    return goals.attack(crew, weapon, actions)


def lasting(scene: Scene, crew: Crew) -> Sways:
    """Those that no earlier roll of the round can use up."""
    return tuple(each for each in sways(scene, crew) if not each.condition.once)


def helm_options(scene: Scene, crew: Crew) -> list[Orders]:
    used, usual = spent(scene, crew), tactics.helm_actions(scene, crew)
    left = MOST_ACTIONS - used
    most_shots = left if guns(crew.ship.blueprint)[PILOT] else 0
    options = [
        Orders(used + shots + evasions, shots, evasions)
        for shots in range(most_shots, -1, -1)
        for evasions in range(left - shots, -1, -1)
    ]
    return sorted(options, key=lambda each: (each.shots, each.evasions) != usual)


def helm_detail(scene: Scene, crew: Crew, option: Orders, contested: bool) -> tuple[Text, ...]:
    held = lasting(scene, crew)
    parts = [_("Chance to win a chase"), *(e.why for e in sways(scene, crew))] if contested else []
    if option.shots:
        goal = attack(crew, PILOT, option.actions).swayed(held)
        parts.append(_("each shot {chance}", chance=percent(goal)))
    if option.evasions:
        goal = goals.evasion(crew, option.actions).swayed(held)
        parts.append(_("each evasion {chance}", chance=percent(goal)))
    return tuple(parts)


def hardest(chances: list[Odds]) -> Odds | None:
    if not chances:
        return None
    return Odds(min(each.chance for each in chances), partial=any(each.partial for each in chances))


def scope(course: str, rival: Ship) -> Text:
    if course == CLOSE:
        return _("only on {rival}", rival=rival.named)
    return _("only from {rival}", rival=rival.named)


def courses(course: str, scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Offer]:
    rivals, options = ranges.rivals(scene, crew.ship), helm_options(scene, crew)
    chances = {each.id: chase.odds(scene, crew, each, viewer) for each in rivals}
    worded = [
        (each, orders.summary(each), helm_detail(scene, crew, each, bool(rivals)))
        for each in options
    ]
    everyone, others = SCOPES[course]
    scopes = {ALL: everyone} | {each.id: scope(course, each) for each in rivals if len(rivals) > 1}
    choices = [
        Choice(
            orders.helm_inputs(option.shots, option.evasions, only),
            summary,
            chances.get(only) or hardest(list(chances.values())),
            detail if only == ALL else (*detail, others),
        )
        for only in scopes
        for option, summary, detail in worded
    ]
    actions = tuple((each.inputs["actions"], each.label) for each in choices[: len(options)])
    controls = (
        Control("only", _("Rivals"), tuple(scopes.items())),
        Control("actions", _("Shots and evasions"), actions),
    )
    yield action[course].offer(choices, controls=controls if len(scopes) > 1 else (), aim="only")


def set_course(course: str, play: Play, crew: Crew, actions: str, only: str) -> None:
    shots, evasions = map(int, actions.split("-"))
    used = spent(play.scene, crew) + shots + evasions
    play.give(
        crew.ship, {PILOT: Orders(used, shots, evasions, course, "" if only == ALL else only)}
    )
    play.tell(SEALS(actor=crew.named))


def steering(course: str, label: Text, verb: Text) -> Action:
    return action(
        course,
        label,
        verb=verb,
        phases=(ORDERS,),
        applies=lambda scene, crew: PILOT in orders.owed(scene, crew),
        offers=partial(courses, course),
    )(partial(set_course, course))


close_range = steering(CLOSE, _("Close the range"), _("Close in"))
open_range = steering(OPEN, _("Open the range"), _("Pull away"))


def volleys(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Offer]:
    if not (post := next((each for each in orders.owed(scene, crew) if each != PILOT), "")):
        return
    used, usual = spent(scene, crew), tactics.shots(scene, crew, post)
    # A gunner rolls nothing before their first shot, so their own edge is sure to reach it.
    own = scene.people[crew.id].sways if crew.is_person else ()
    edges = tuple(each for each in own if each.condition.once)
    caveat = FIRST_SHOTS if edges else EACH_SHOTS
    choices = []
    for shots in sorted(range(1, MOST_ACTIONS - used + 1), key=lambda each: each != usual):
        goal, label = attack(crew, post, used + shots), orders.summary(Orders(used + shots, shots))
        goal = goal.swayed(lasting(scene, crew) + edges)
        choices.append(Choice({"shots": str(shots)}, label, goal.odds(), (goal.working, caveat)))
    yield declare.offer(choices, label=_("Shots") if crew.is_person else _("Each gunner"))


@action("declare", _("Orders"), verb=_("Declare"), phases=(ORDERS,), offers=volleys)
def declare(play: Play, crew: Crew, shots: int) -> None:
    given = Orders(spent(play.scene, crew) + shots, shots)
    play.give(crew.ship, {post: given for post in crew.posts if post != PILOT})
    play.tell((SEALS if crew.is_person else SEALS_GUNS)(actor=crew.named))


def sealed(scene: Scene, crew: Crew, viewer: Viewer) -> Text:
    """A player is reminded of their own orders. The GM, who steers the enemy, is not told."""
    if viewer.gm or not crew.is_person:
        return _("Sealed until all are in")
    post = crew.posts[0]
    given = orders.summary(orders_of(scene, crew.ship, post))
    course = (orders.course_text(scene, crew.ship),) if post == PILOT else ()
    return _("Sealed until all are in: {orders}", orders=(*course, *given))
