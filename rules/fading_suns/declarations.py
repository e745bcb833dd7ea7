"""The moves of the orders phase, with the sensible declaration listed first."""

from rules.dice import Odds
from rules.fading_suns import chase, goals, orders, ranges, tactics
from rules.fading_suns.blueprint import PILOT, guns
from rules.fading_suns.crews import Crew, spent
from rules.fading_suns.orders import ALL
from rules.fading_suns.state import CLOSE, MOST_ACTIONS, OPEN, Battle, Orders, Ship, orders_of
from rules.moves import Choice, Control, Move
from rules.text import Text, _
from rules.viewer import Viewer


def percent(goal: goals.Goal) -> Text:
    return _("{figure}%", figure=round(goal.odds().chance * 100))


def attack(crew: Crew, post: str, actions: int) -> goals.Goal:
    weapon = guns(crew.ship.blueprint)[post][tactics.best_gun(crew, post, actions)]
    return goals.attack(crew.ship, weapon, crew.skills, actions)


def helm_options(battle: Battle, crew: Crew) -> list[Orders]:
    used, usual = spent(battle, crew), tactics.helm_actions(battle, crew)
    left = MOST_ACTIONS - used
    most_shots = left if guns(crew.ship.blueprint)[PILOT] else 0
    options = [
        Orders(used + shots + evasions, shots, evasions)
        for shots in range(most_shots, -1, -1)
        for evasions in range(left - shots, -1, -1)
    ]
    return sorted(options, key=lambda each: (each.shots, each.evasions) != usual)


def helm_detail(crew: Crew, option: Orders, contested: bool) -> tuple[Text, ...]:
    parts = [_("Chance to win a chase")] if contested else []
    if option.shots:
        parts.append(_("each shot {chance}", chance=percent(attack(crew, PILOT, option.actions))))
    if option.evasions:
        goal = goals.evasion(crew.ship, crew.skills, option.actions)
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


def helm_moves(battle: Battle, crew: Crew, viewer: Viewer) -> list[Move]:
    rivals, options = ranges.rivals(battle, crew.ship), helm_options(battle, crew)
    chances = {each.id: chase.odds(battle, crew, each, viewer) for each in rivals}
    worded = [
        (each, orders.summary(each), helm_detail(crew, each, bool(rivals))) for each in options
    ]
    found = []
    for course, label, verb, everyone, others in (
        (CLOSE, _("Close the range"), _("Close"), _("on all"), _("opens from the rest")),
        (OPEN, _("Open the range"), _("Open"), _("from all"), _("closes on the rest")),
    ):
        scopes = {ALL: everyone}
        if len(rivals) > 1:
            scopes |= {each.id: scope(course, each) for each in rivals}
        choices = tuple(
            Choice(
                orders.helm_inputs(option.shots, option.evasions, only),
                summary,
                chances.get(only) or hardest(list(chances.values())),
                detail if only == ALL else (*detail, others),
            )
            for only in scopes
            for option, summary, detail in worded
        )
        actions = tuple((each.inputs["actions"], each.label) for each in choices[: len(options)])
        controls = (
            Control("only", _("Rivals"), tuple(scopes.items())),
            Control("actions", _("Shots and evasions"), actions),
        )
        found.append(Move(course, label, verb, choices, controls=controls[: 2 * (len(scopes) > 1)]))
    return found if tactics.course(battle, crew) == CLOSE else found[::-1]


def gunner_move(battle: Battle, crew: Crew, post: str) -> Move:
    used, usual = spent(battle, crew), tactics.shots(battle, crew, post)
    choices = []
    for shots in sorted(range(1, MOST_ACTIONS - used + 1), key=lambda each: each != usual):
        goal, label = attack(crew, post, used + shots), orders.summary(Orders(used + shots, shots))
        detail = (goal.working, _("the chance is each shot's, before any evasion"))
        choices.append(Choice({"shots": str(shots)}, label, goal.odds(), detail))
    title = _("Shots") if crew.is_person else _("Each gunner")
    return Move(orders.DECLARE, title, _("Declare"), tuple(choices))


def moves(battle: Battle, crew: Crew, viewer: Viewer) -> list[Move]:
    owed = orders.owed(battle, crew)
    found = helm_moves(battle, crew, viewer) if PILOT in owed else []
    if turrets := [post for post in owed if post != PILOT]:
        found.append(gunner_move(battle, crew, turrets[0]))
    return found


def sealed(battle: Battle, crew: Crew, viewer: Viewer) -> Text:
    """A player is reminded of their own orders. The GM, who steers the enemy, is not told."""
    if viewer.gm or not crew.is_person:
        return _("Sealed until all are in")
    post = crew.posts[0]
    given = orders.summary(orders_of(battle, crew.ship, post))
    course = (orders.course_text(battle, crew.ship),) if post == PILOT else ()
    return _("Sealed until all are in: {orders}", orders=(*course, *given))
