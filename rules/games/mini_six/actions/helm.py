"""A pilot's own moves: dodging, setting a course, and the chase roll."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.core.text import Phrase, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Action, Choice, Offer
from rules.games.mini_six.mechanics import chase, crews, plans, pools, ranges, rolls
from rules.games.mini_six.mechanics.crews import NOBODY, Crew, Seat
from rules.games.mini_six.mechanics.initiative import in_turn
from rules.games.mini_six.state.blueprint import PILOT
from rules.games.mini_six.state.fight import CHASE, CLOSE, DODGING, FLEE, FULL_DODGE, KEEP, TURNS
from rules.games.mini_six.state.parts import STEERING
from rules.games.mini_six.state.scene import Play, Scene, action, place_of

NO_STEERING = _("The steering is out")
ATTACKED = _("Not after an attack")
UNOPPOSED = Choice(detail=(_("No action, and nobody contests it"),))
HOLDS = phrase("six.dodges", "{actor} holds the helm, ready to dodge")
WEAVES = phrase("six.full_dodge", "{actor} goes into a full dodge")


def piloted(
    offer: Callable[[Scene, Seat, Viewer], Offer], scene: Scene, crew: Crew, viewer: Viewer
) -> Iterator[Offer]:
    """A move that takes the pilot's action."""
    if crew.has_the_helm and (seat := crew.seats[0]).worker != NOBODY:
        yield in_turn(scene, seat, offer(scene, seat, viewer))


def holding(scene: Scene, seat: Seat, viewer: Viewer) -> Offer:
    if PILOT in seat.place.again:
        return dodge.offer(barred=ATTACKED)
    pool = pools.described("dodge", rolls.piloting(seat), seat.sways)
    return dodge.offer([Choice(detail=(pool,))], label=_("Hold the helm"))


@action(DODGING, _("Dodge"), verb=_("Dodge"), phases=(TURNS,), offers=partial(piloted, holding))
def dodge(play: Play, crew: Crew) -> None:
    plans.dodge(play, crew.seats[0], DODGING)
    play.tell(HOLDS(actor=crew.seats[0].named))


def weaving(scene: Scene, seat: Seat, viewer: Viewer) -> Offer:
    if seat.lost(STEERING) and PILOT not in seat.place.again:
        return full_dodge.offer(barred=NO_STEERING)
    if seat.place.done or seat.place.again:
        return full_dodge.offer(barred=ATTACKED)
    pool = pools.described("dodge", rolls.piloting(seat), seat.sways)
    price = _("+10 to the dodge, but no chase roll, and +10 against your own gunners this round")
    return full_dodge.offer([Choice(detail=(pool, price))], verb=_("Weave"))


@action(FULL_DODGE, _("Full dodge"), phases=(TURNS,), offers=partial(piloted, weaving))
def full_dodge(play: Play, crew: Crew) -> None:
    plans.dodge(play, crew.seats[0], FULL_DODGE)
    play.tell(WEAVES(actor=crew.seats[0].named))


def contest(scene: Scene, seat: Seat, course: str, viewer: Viewer) -> Choice | None:
    """The chase roll against the nearest rival who wants another range."""
    ship, own = seat.ship, rolls.chase(scene, seat)
    sways = seat.sways if rolls.can_race(seat) else ()
    for rival in () if ranges.lurking(ship) else ranges.nearest_first(scene, ship, viewer):
        band = ranges.between(scene, ship, rival)
        if len(set(chase.wishes(band, course, chase.heading(scene, rival)))) == 1:
            continue
        rolled, known = place_of(scene, rival).chase, viewer.is_in(rival.id)
        if rolled is not None or rolls.weaving(place_of(scene, rival)):
            odds = Odds(pools.prospect(own, sways, (rolled or 0) + 1))
        else:
            helm = crews.helm(scene, rival)
            theirs = rolls.chase(scene, helm) if known else rolls.guessed(rival)
            swaying = rolls.seen_sways(helm, known) if rolls.can_race(helm) or not known else ()
            odds = Odds(pools.prospect(own, sways, 1, theirs, swaying), partial=not known)
        against = _("to beat {rival}", rival=rival.named)
        if odds.partial:
            against = _(
                "to beat {rival}, not counting its speed or manoeuvrability", rival=rival.named
            )
        return Choice(odds=odds, detail=(pools.described("chase", own, sways), against))
    return None


def steering(course: str, label: Text, told: Phrase) -> Action:
    """It is free, and open all through the round."""

    def choices(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Choice]:
        able = crew.has_the_helm and rolls.under_way(crew.seats[0])
        if able and course != chase.course(scene, crew.ship):
            yield contest(scene, crew.seats[0], course, viewer) or UNOPPOSED

    @action(course, label, phases=(TURNS,), minor=True, choices=choices)
    def steer(play: Play, crew: Crew) -> None:
        play.place(crew.ship, course=course)
        play.tell(told(ship=crew.ship.named))

    return steer


COURSES = (
    steering(CLOSE, _("Close in"), phrase("six.course.close", "{ship} turns to close in")),
    steering(KEEP, _("Keep the range"), phrase("six.course.keep", "{ship} keeps its distance")),
    steering(FLEE, _("Run"), phrase("six.course.flee", "{ship} turns to run")),
)


def not_racing(scene: Scene, crew: Crew) -> Text | None:
    awaited = ranges.undecided(scene) and crew.id in chase.waiting(scene)
    return None if awaited else _("The pilots are rolling")


def races(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Choice]:
    yield contest(scene, crew.seats[0], chase.heading(scene, crew.ship), viewer) or Choice()


@action(CHASE, _("Chase roll"), verb=_("Roll"), phases=(CHASE,), barred=not_racing, choices=races)
def roll_chase(play: Play, crew: Crew) -> None:
    chase.race(play, crew.seats[0])
