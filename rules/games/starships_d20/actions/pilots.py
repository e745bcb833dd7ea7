"""The three manoeuvres."""

from typing import Any

from rules.core.text import Phrase, Text, _, phrase
from rules.engine.actions import Action
from rules.games.starships_d20.actions.parts import Declare, one_check
from rules.games.starships_d20.mechanics import fuel
from rules.games.starships_d20.mechanics.seats import Seat
from rules.games.starships_d20.state import Play, Scene, action
from rules.games.starships_d20.state.design import PILOT
from rules.games.starships_d20.state.fight import DEFENSIVE, FLEEING, OFFENSIVE, PILOTS

MANOEUVRED = _("The ship has manoeuvred this round")


def flying(key: str, label: Text, **terms: Any) -> Declare:
    """In a chase, the pilot flies that instead."""
    return action(
        key, label, phases=(PILOTS,), applies=lambda scene, seat: not scene.fight.chase, **terms
    )


def cannot_fly(scene: Scene, seat: Seat) -> Text | None:
    """A ship is flown one way a round, however many pilots she has."""
    return fuel.adrift(seat.ship) or (MANOEUVRED if seat.bearing.manoeuvred else None)


def manoeuvre(
    stance: str, label: Text, verb: Text, effect: Text, succeeds: Phrase, fails: Phrase
) -> Action:
    @flying(stance, label, verb=verb, barred=cannot_fly, choices=one_check(PILOT, effect))
    def fly(play: Play, seat: Seat) -> None:
        actor, check = seat.person.named, seat.check(play.scene, PILOT)
        made = check.attempt(play, succeeds(actor=actor), fails(actor=actor), effect)
        flight = seat.bearing.flight + 1 if made and stance == FLEEING else 0
        play.bearing(seat.ship, manoeuvred=True, stance=stance if made else "", flight=flight)

    return fly


offensive = manoeuvre(
    OFFENSIVE,
    _("Offensive manoeuvre"),
    _("Attack"),
    phrase("d20.offensive.effect", "+2 to gunnery, −2 to evade")(),
    phrase("d20.offensive.succeeds", "{actor} takes an offensive line"),
    phrase("d20.offensive.fails", "{actor} cannot find an offensive line"),
)
defensive = manoeuvre(
    DEFENSIVE,
    _("Defensive manoeuvre"),
    _("Defend"),
    phrase("d20.defensive.effect", "cannot be targeted, −2 to gunnery")(),
    phrase("d20.defensive.succeeds", "{actor} slips out of the enemy's sights"),
    phrase("d20.defensive.fails", "{actor} cannot shake the enemy off"),
)
flee = manoeuvre(
    FLEEING,
    _("Flee"),
    _("Flee"),
    phrase("d20.fleeing.effect", "advantage to evade, no gunnery; away after two rounds running")(),
    phrase("d20.fleeing.succeeds", "{actor} runs for open space"),
    phrase("d20.fleeing.fails", "{actor} tries to flee, and cannot break away"),
)
