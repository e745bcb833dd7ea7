"""The planet-breaking laser."""

from rules.core.events import Event, Note, Roll
from rules.core.scene import ENEMY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20 import armament, fuel
from rules.games.starships_d20.blueprint import BEAM_DAMAGE, PLANET_BREAKER
from rules.games.starships_d20.damage import Salvo
from rules.games.starships_d20.fight import checks, sight
from rules.games.starships_d20.fight.actions import NO_TARGET, Action, Seat
from rules.games.starships_d20.fight.shots import land
from rules.games.starships_d20.state import (
    PILOTS,
    WHOLE_ROUND,
    Battle,
    Result,
    Ship,
    with_acted,
    with_bearing,
)
from rules.games.starships_d20.values import CrewCheck
from rules.legacy.moves import Choice, Inputs

STRIKES = phrase("d20.beam.strikes", "The beam strikes {target}")
EVADED = phrase("d20.beam.evaded", "{target} slips past the beam")
VERB = _("Unleash")


def barred(battle: Battle, ship: Ship) -> Text | None:
    return armament.beam_barred(ship) or (None if sight.targets(battle, ship) else NO_TARGET)


def aims(battle: Battle, ship: Ship) -> list[Choice]:
    detail = (
        _("{damage} damage", damage=BEAM_DAMAGE),
        _("it takes the whole crew's round"),
        fuel.risk(ship.hull.fuel),
    )
    if battle.options.beam == "all":
        return [Choice(label=_("Every ship in its sights"), detail=detail)]
    return [
        Choice({"target": each.id}, each.named, detail=detail)
        for each in sight.targets(battle, ship)
    ]


def unleash(battle: Battle, ship: Ship, inputs: Inputs, dice: Dice, by: str) -> Result:
    """It needs no check, but the party's pilots may evade it like any fire."""
    ahead = [battle.ships[inputs["target"]]] if inputs else sight.targets(battle, ship)
    hull, damage, fired = armament.discharge(ship, dice, by)
    battle, events = (
        with_bearing(battle.with_hull(ship.id, hull), ship, target=ahead[0].id),
        [fired],
    )
    for target in ahead:
        check = None if target.side == ENEMY else checks.evasion(battle, target, ship)
        working: tuple[Roll | Note, ...] = (Note(check),) if isinstance(check, Text) else ()
        if isinstance(check, CrewCheck):
            roll, _basis = working = check.roll(dice)
            if roll.success:
                events.append(Event(EVADED(target=target.named), working))
                continue
        salvo = Salvo(target, battle.options)
        salvo.hit(damage)
        battle, following = land(battle, salvo, dice)
        events += [Event(STRIKES(target=target.named), (*working, *salvo.notes())), *following]
    return battle, events


class PlanetBreaker(Action):
    key = PLANET_BREAKER
    phases = (PILOTS,)
    label = armament.BEAM_LABEL
    verb = VERB
    drastic = True

    def applies(self, seat: Seat) -> bool:
        return seat.ship.blueprint.ability == self.key

    def barred(self, seat: Seat) -> Text | None:
        if any(each.id in seat.battle.fight.acted for each in seat.battle.crew(seat.ship.id)):
            return _("It takes the whole crew's round, and someone has acted")
        return barred(seat.battle, seat.ship)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        return aims(seat.battle, seat.ship)

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        battle, events = unleash(seat.battle, seat.ship, inputs, dice, seat.person.id)
        # The ship's own entry keeps her navigation AI quiet.
        for actor in (seat.ship.id, *(each.id for each in battle.crew(seat.ship.id))):
            battle = with_acted(battle, actor, WHOLE_ROUND)
        return battle, events
