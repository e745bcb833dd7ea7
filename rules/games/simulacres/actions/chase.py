"""The simple chase: two piloting tests, and the greater margin has its way."""

from rules.core.scene import PARTY, Vessel
from rules.core.text import _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Choice, Offer
from rules.games.simulacres.mechanics import checks, field, stations, sways, working
from rules.games.simulacres.mechanics.passes import Seat, can_break_away, turn
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.working import Attempt
from rules.games.simulacres.state import CHASE, GM_MODIFIER, MANOEUVRES, Play, Scene, Ship

NIMBLER = phrase("simulacres.chase.handling", "for the difference in handling")()
ESCAPES = phrase("simulacres.chase.escapes", "{ship} shakes off {pursuer} and gets away")
CAUGHT = phrase("simulacres.chase.caught", "{ship} cannot shake off {pursuer}")
UNOPPOSED = phrase("simulacres.chase.unopposed", "{ship} gets away")
STANDS = phrase("simulacres.chase.stands", "{ship} turns to fight")


def pursuer(scene: Scene, ship: Ship) -> Ship | None:
    """The nimblest foe, and among equals the nearest."""
    return min(
        (foe for foe in field.foes(scene, ship) if isinstance(foe, Vessel)),
        key=lambda foe: (-foe.blueprint.handling, field.distance(scene, ship, foe)),
        default=None,
    )


def contest(scene: Scene, pilot: Station, hunter: Ship) -> tuple[Attempt, Attempt]:
    """Only the one who runs has modifiers for the chase."""
    ship, estimate = scene.ships[pilot.body], scene.fight.chase_modifier
    running = working.attempt(
        ship,
        pilot,
        sways.on(scene, pilot),
        (ship.blueprint.handling - hunter.blueprint.handling, NIMBLER),
        (estimate if ship.side == PARTY else -estimate, GM_MODIFIER),
    )
    rival = stations.aboard(scene, hunter)[0]
    return running, working.attempt(hunter, rival, sways.on(scene, rival))


def choice(scene: Scene, pilot: Station, viewer: Viewer) -> Choice:
    if not (hunter := pursuer(scene, scene.ships[pilot.body])):
        return Choice(detail=(_("No craft in sight can follow"),))
    running, hunting = contest(scene, pilot, hunter)
    if viewer.is_in(hunter.id):
        odds = Odds(checks.outdoes(running.check, hunting.check))
    else:
        odds = Odds(running.check.odds().chance, partial=True)
    goal = _("Needs a greater margin than {pursuer}", pursuer=hunter.named)
    return Choice(odds=odds, detail=(goal, *running.terms()))


def escapes(scene: Scene, seat: Seat, viewer: Viewer) -> list[Offer]:
    if not can_break_away(scene):
        return [flee.offer(barred=_("Only at rank 1"), minor=True)]
    return [flee.offer([choice(scene, seat.due[0], viewer)], minor=scene.fight.phase != CHASE)]


@turn("flee", _("Break away"), CHASE, MANOEUVRES, offers=escapes)
def flee(play: Play, seat: Seat) -> None:
    ship, away = play.scene.ships[seat.due[0].body], True
    if hunter := pursuer(play.scene, ship):
        running, hunting = contest(play.scene, seat.due[0], hunter)
        own, theirs = running.roll(play.dice), hunting.roll(play.dice)
        play.use_up(running.sways + hunting.sways)
        away = bool(own.success) and (not theirs.success or own.total > theirs.total)
        text = (ESCAPES if away else CAUGHT)(ship=ship.named, pursuer=hunter.named)
        play.tell(text, running.note(), own, hunting.note(), theirs)
    else:
        play.tell(UNOPPOSED(ship=ship.named))
    if away:
        play.fight(fled=(*play.scene.fight.fled, ship.id))
    stations.finish(play, *seat.due)


@turn("stand", _("Turn and fight"), CHASE, verb=_("Fight"))
def stand(play: Play, seat: Seat) -> None:
    stations.finish(play, *seat.due)
    play.tell(STANDS(ship=play.name(seat.due[0].body)))
