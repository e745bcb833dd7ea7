"""The simple chase: two piloting tests, and the greater margin has its way."""

from msgspec.structs import replace

from rules.core.events import Event
from rules.core.scene import PARTY, Vessel
from rules.core.text import _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.games.simulacres import checks
from rules.games.simulacres.fields import GM_MODIFIER
from rules.games.simulacres.fight import field, stations, working
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.fight.working import Attempt
from rules.games.simulacres.state import Battle, Result, Ship
from rules.legacy.moves import Choice, Move

FLEE, STAND = "flee", "stand"
LABEL = _("Break away")

NIMBLER = phrase("simulacres.chase.handling", "for the difference in handling")()
ESCAPES = phrase("simulacres.chase.escapes", "{ship} shakes off {pursuer} and gets away")
CAUGHT = phrase("simulacres.chase.caught", "{ship} cannot shake off {pursuer}")
UNOPPOSED = phrase("simulacres.chase.unopposed", "{ship} gets away")
STANDS = phrase("simulacres.chase.stands", "{ship} turns to fight")


def pursuer(battle: Battle, ship: Ship) -> Ship | None:
    """The nimblest foe, and among equals the nearest."""
    return min(
        (foe for foe in field.foes(battle, ship) if isinstance(foe, Vessel)),
        key=lambda foe: (-foe.blueprint.handling, field.distance(battle, ship, foe)),
        default=None,
    )


def contest(battle: Battle, pilot: Station, hunter: Ship) -> tuple[Attempt, Attempt]:
    """Only the one who runs has modifiers for the chase."""
    ship, estimate = battle.ships[pilot.body], battle.fight.chase_modifier
    running = working.attempt(
        ship,
        pilot,
        (ship.blueprint.handling - hunter.blueprint.handling, NIMBLER),
        (estimate if ship.side == PARTY else -estimate, GM_MODIFIER),
    )
    return running, working.attempt(hunter, stations.aboard(battle, hunter)[0])


def choice(battle: Battle, pilot: Station, viewer: Viewer) -> Choice:
    if not (hunter := pursuer(battle, battle.ships[pilot.body])):
        return Choice(detail=(_("No craft in sight can follow"),))
    running, hunting = contest(battle, pilot, hunter)
    if viewer.is_in(hunter.id):
        odds = Odds(checks.outdoes(running.check, hunting.check))
    else:
        odds = Odds(running.check.odds().chance, partial=True)
    goal = _("Needs a greater margin than {pursuer}", pursuer=hunter.named)
    return Choice(odds=odds, detail=(goal, *running.terms()))


def move(battle: Battle, pilot: Station, viewer: Viewer) -> Move:
    opening = battle.fight.step == "chase"
    if not opening and battle.fight.rank > 1:
        return Move(FLEE, LABEL, LABEL, barred=_("Only at rank 1"), minor=True)
    return Move(FLEE, LABEL, LABEL, (choice(battle, pilot, viewer),), minor=not opening)


def opening_moves(battle: Battle, pilot: Station, viewer: Viewer) -> list[Move]:
    return [move(battle, pilot, viewer), Move(STAND, _("Turn and fight"), _("Fight"), (Choice(),))]


def stand(battle: Battle, pilot: Station) -> Result:
    return stations.readied(battle, pilot), [Event(STANDS(ship=battle.ships[pilot.body].named))]


def flee(battle: Battle, pilot: Station, dice: Dice) -> Result:
    ship = battle.ships[pilot.body]
    away, event = True, Event(UNOPPOSED(ship=ship.named))
    if hunter := pursuer(battle, ship):
        running, hunting = contest(battle, pilot, hunter)
        own, theirs = running.roll(dice), hunting.roll(dice)
        away = bool(own.success) and (not theirs.success or own.total > theirs.total)
        text = (ESCAPES if away else CAUGHT)(ship=ship.named, pursuer=hunter.named)
        event = Event(text, (running.note(), own, hunting.note(), theirs))
    if away:
        battle = battle.with_fight(replace(battle.fight, fled=(*battle.fight.fled, ship.id)))
    done = stations.readied if battle.fight.step == "chase" else stations.used
    return done(battle, pilot), [event]
