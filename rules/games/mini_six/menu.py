"""An actor's moves, and carrying them out."""

from msgspec.structs import replace

from rules.core.events import Event
from rules.core.scene import ABOARD
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.games.mini_six import aiming, chase, crew, gunnery, pools, ramming, rolls, turns
from rules.games.mini_six.aiming import NO_STEERING
from rules.games.mini_six.blueprint import PILOT, STEERING
from rules.games.mini_six.crew import NOBODY, Seat
from rules.games.mini_six.pools import size
from rules.games.mini_six.ramming import RAM
from rules.games.mini_six.state import (
    CHASE,
    CLOSE,
    COURSES,
    DODGING,
    FLEE,
    FULL_DODGE,
    KEEP,
    Battle,
    Crew,
    Result,
    Ship,
    dice_lost,
    lurking,
    place_of,
    range_between,
    with_place,
)
from rules.games.mini_six.turns import END_TURN
from rules.legacy.moves import Choice, Command, Move

TAKE_POST = "take-post"
COURSE_VERBS = {CLOSE: _("Close in"), KEEP: _("Keep the range"), FLEE: _("Run")}
ATTACKED = _("Not after an attack")
DODGES = {
    DODGING: phrase("six.dodges", "{actor} holds the helm, ready to dodge"),
    FULL_DODGE: phrase("six.full_dodge", "{actor} goes into a full dodge"),
}
WAITS = phrase("six.ends_turn", "{actor} does nothing more this round")
TAKES = phrase("six.takes_post", "{actor} changes post: {post}")


def contest(battle: Battle, seat: Seat, course: str, viewer: Viewer) -> Choice | None:
    """The chase roll against the nearest rival who wants another range."""
    ship, own = seat.ship, rolls.chase(battle, seat)
    for rival in () if lurking(ship) else aiming.nearest_first(battle, ship, viewer):
        band = range_between(battle, ship, rival)
        if len(set(chase.wishes(band, course, chase.heading(battle, rival)))) == 1:
            continue
        rolled, known = place_of(battle, rival).chase, viewer.is_in(rival.id)
        if rolled is not None or rolls.weaving(place_of(battle, rival)):
            odds = Odds(pools.chance(size(own), plus=(rolled or 0) + 1))
        else:
            theirs = (
                rolls.chase(battle, crew.helm(battle, rival)) if known else rolls.guessed(rival)
            )
            odds = Odds(pools.chance(size(own), size(theirs), 1), partial=not known)
        against = _("to beat {rival}", rival=rival.named)
        if odds.partial:
            against = _(
                "to beat {rival}, not counting its speed or manoeuvrability", rival=rival.named
            )
        return Choice(odds=odds, detail=(pools.described("chase", own), against))
    return None


def course_moves(battle: Battle, seat: Seat, viewer: Viewer) -> list[Move]:
    """Free, and open all through the round."""
    unopposed = Choice(detail=(_("No action, and nobody contests it"),))
    return [
        Move(key, verb, verb, (contest(battle, seat, key, viewer) or unopposed,), minor=True)
        for key, verb in COURSE_VERBS.items()
        if key != chase.course(battle, seat.ship) and rolls.under_way(seat)
    ]


def dodges(battle: Battle, seat: Seat) -> list[Move]:
    place, plain, full = place_of(battle, seat.ship), _("Dodge"), _("Full dodge")
    if PILOT in place.again:
        return [
            Move(key, label, label, barred=ATTACKED)
            for key, label in ((DODGING, plain), (FULL_DODGE, full))
        ]
    pool = pools.described("dodge", rolls.piloting(seat, place))
    found = [Move(DODGING, _("Hold the helm"), plain, (Choice(detail=(pool,)),))]
    if dice_lost(seat.ship, place, STEERING):
        return [*found, Move(FULL_DODGE, full, full, barred=NO_STEERING)]
    if place.done or place.again:
        return [*found, Move(FULL_DODGE, full, full, barred=ATTACKED)]
    price = _("+10 to the dodge, but no chase roll, and +10 against your own gunners this round")
    return [*found, Move(FULL_DODGE, full, _("Weave"), (Choice(detail=(pool, price)),))]


def seat_moves(battle: Battle, seat: Seat, viewer: Viewer) -> list[Move]:
    if seat.worker == NOBODY:
        return []
    found = [
        aiming.fire_move(battle, seat, weapon, viewer)
        for weapon in seat.ship.blueprint.weapons
        if weapon.post == seat.post
    ]
    if seat.post == PILOT:
        found += [*dodges(battle, seat), aiming.ram_move(battle, seat, viewer)]
    return found


def post_move(battle: Battle, ship: Ship, person: Crew) -> list[Move]:
    held = {each.post for each in battle.crew(ship.id) if crew.able(each)} - {ABOARD}
    choices = tuple(
        Choice({"post": post.key}, post.label, detail=(_("It takes the round"),))
        for post in crew.posts(ship.blueprint)
        if post.key not in held and post.key != person.post
    )
    if not choices or turns.has_acted(battle, person.id):
        return []
    return [Move(TAKE_POST, _("Change post"), _("Change post"), choices, minor=True)]


def barred(moves: list[Move], reason: Text) -> list[Move]:
    return [Move(each.key, each.label, each.verb, barred=each.barred or reason) for each in moves]


def moves(battle: Battle, actor: str, viewer: Viewer) -> list[Move]:
    ship, awaited = crew.vehicle_of(battle, actor), actor in turns.awaited(battle)
    own = [seat for seat in crew.seats(battle, ship) if seat.actor == actor]
    if battle.fight.phase == CHASE:
        label, verb = _("Chase roll"), _("Roll")
        if not awaited:
            return [Move(CHASE, label, verb, barred=_("The pilots are rolling"))]
        choice = contest(battle, own[0], chase.heading(battle, ship), viewer) or Choice()
        return [Move(CHASE, label, verb, (choice,))]

    found: list[Move] = []
    for seat in own:
        offered = seat_moves(battle, seat, viewer)
        if seat.post in place_of(battle, ship).done or actor in battle.fight.acted:
            offered = barred(offered, _("Already acted this round"))
        elif not awaited:
            offered = barred(offered, _("On this vehicle's turn"))
        found += offered
    # A pilot who also gives the gunners their orders is offered the guns first.
    found.sort(key=lambda move: move.key in (*DODGES, RAM))
    if own and own[0].post == PILOT:
        found += course_moves(battle, own[0], viewer)
    if awaited:
        rest = Choice(detail=(_("A pilot who has not attacked still dodges"),))
        found.append(Move(END_TURN, _("End the turn"), _("End the turn"), (rest,), minor=True))
    person = battle.people.get(actor)
    return found + (post_move(battle, ship, person) if person else [])


def take_post(battle: Battle, ship: Ship, person: Crew, key: str) -> Result:
    for other in battle.crew(ship.id):
        if other.post == key:
            battle = battle.with_person(replace(other, post=ABOARD))
    battle = turns.end_turn(battle.with_person(replace(person, post=key)), person.id)
    label = next(post.label for post in crew.posts(ship.blueprint) if post.key == key)
    return battle, [Event(TAKES(actor=person.named, post=label))]


def resolve(battle: Battle, command: Command, dice: Dice) -> Result:
    actor, move, inputs = command.actor, command.move, command.inputs
    ship = crew.vehicle_of(battle, actor)
    if move in COURSES:
        return with_place(battle, ship, course=move), [Event(chase.STEERS[move](ship=ship.named))]
    if move == END_TURN:
        return turns.end_turn(battle, actor), [Event(WAITS(actor=battle.actor(actor).named))]
    if move == TAKE_POST:
        return take_post(battle, ship, battle.people[actor], inputs["post"])
    seats = crew.seats(battle, ship)
    if move == CHASE:
        return chase.race(battle, seats[0], dice)
    if move in DODGES:
        done = (*place_of(battle, ship).done, PILOT)
        battle = with_place(battle, ship, stance=move, actions=1, done=done)
        return battle, [Event(DODGES[move](actor=seats[0].named))]
    target = battle.ships[inputs["target"]]
    if move == RAM:
        return ramming.ram(battle, seats[0], target, inputs["plan"], dice)
    weapon = next(each for each in ship.blueprint.weapons if each.move == move)
    seat = next(each for each in seats if each.post == weapon.post)
    return gunnery.fire(battle, seat, weapon, target, int(inputs["guns"]), inputs["plan"], dice)
