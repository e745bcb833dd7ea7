"""The planet-breaking laser."""

from rules.core.events import Shot
from rules.core.scene import ENEMY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice
from rules.games.starships_d20.actions.parts import fitted
from rules.games.starships_d20.mechanics import armament, checks, fuel, sight
from rules.games.starships_d20.mechanics.blueprint import BEAM_DAMAGE
from rules.games.starships_d20.mechanics.damage import Salvo
from rules.games.starships_d20.mechanics.seats import Seat
from rules.games.starships_d20.mechanics.shots import land
from rules.games.starships_d20.state import Play, Scene, action
from rules.games.starships_d20.state.design import PLANET_BREAKER
from rules.games.starships_d20.state.fight import PILOTS, WHOLE_ROUND

STRIKES = phrase("d20.beam.strikes", "The beam strikes {target}")
EVADED = phrase("d20.beam.evaded", "{target} slips past the beam")


def cannot_unleash(scene: Scene, seat: Seat) -> Text | None:
    acted = any(each.id in scene.fight.acted for each in scene.crew(seat.ship.id))
    if acted and not seat.whole_ship:
        return _("It takes the whole crew's round, and someone has acted")
    return armament.beam_barred(seat.ship) or sight.no_target(scene, seat.ship)


def aims(scene: Scene, seat: Seat, viewer: Viewer) -> list[Choice]:
    detail = (
        _("{damage} damage", damage=BEAM_DAMAGE),
        _("it takes the whole crew's round"),
        fuel.risk(seat.ship.hull.fuel),
    )
    if scene.options.beam == "all":
        return [Choice(label=_("Every ship in its sights"), detail=detail)]
    seen = sight.targets(scene, seat.ship)
    return [Choice({"target": each.id}, each.named, detail=detail) for each in seen]


@action(
    PLANET_BREAKER,
    armament.BEAM_LABEL,
    verb=_("Unleash"),
    phases=(PILOTS,),
    applies=fitted(PLANET_BREAKER),
    barred=cannot_unleash,
    choices=aims,
)
def planet_breaker(play: Play, seat: Seat, target: str = "") -> None:
    """It needs no check, but the party's pilots may evade it like any fire."""
    ship = seat.ship
    ahead = [play.scene.ships[target]] if target else sight.targets(play.scene, ship)
    damage = armament.discharge(play, ship, seat.person.id)
    play.aim(ship, ahead[0])
    for each in ahead:
        # An edge of hers is gone after the first evasion.
        ship = play.scene.ships[ship.id]
        evaded, working = (False, ()) if each.side == ENEMY else checks.evade(play, each, ship)
        if evaded:
            play.tell(EVADED(target=each.named), *working, shot=Shot(ship.id, each.id, False))
            continue
        salvo = Salvo(each, play.scene.options)
        salvo.hit(damage)
        land(play, salvo, STRIKES(target=each.named), *working, *salvo.notes(), by=ship.id)
    if not seat.whole_ship:
        # The ship's own entry keeps her navigation AI quiet.
        for actor in (ship.id, *(each.id for each in play.scene.crew(ship.id))):
            play.acted(actor, WHOLE_ROUND)
