"""The moves of a station whose turn it is."""

from rules.core.events import Event
from rules.core.text import _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.simulacres.fight import chase, gunners, manoeuvres, speed, stations
from rules.games.simulacres.fight.manoeuvres import AIM, EVADE
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.fight.tactics import HOLD
from rules.games.simulacres.state import Battle, Result
from rules.legacy.moves import Choice, Inputs, Move

HOLDS_COURSE = phrase("simulacres.holds_course", "{who} holds course")
HOLDS_FIRE = phrase("simulacres.holds_fire", "{who} holds fire")


def moves(battle: Battle, due: list[Station], viewer: Viewer) -> list[Move]:
    match battle.fight.step:
        case "chase":
            return chase.opening_moves(battle, due[0], viewer)
        case "speed":
            return speed.moves(battle, due)
        case "manoeuvres":
            found = [manoeuvres.move(battle, due[0], kind) for kind in (EVADE, AIM)]
            found.append(chase.move(battle, due[0], viewer))
            hold = _("Hold course")
        case "salvo":
            found = [gunners.move(battle, due, first, viewer) for first in (False, True)]
            hold = _("Hold fire")
    return [*found, Move(HOLD, hold, hold, (Choice(),), minor=True)]


def moves_to_come(battle: Battle, station: Station) -> list[Move]:
    rank = stations.next_rank(battle.fight, station)
    if not rank:
        barred = _("No action left in this pass")
    elif rank < battle.fight.rank or not battle.fight.rank:
        barred = _("Not until rank {rank}", rank=rank)
    elif station.arm:
        barred = _("Manoeuvres come before shots")
    else:
        barred = _("Less talented pilots go first")
    labels = {gunners.FIRE: gunners.label(station, False)} if station.arm else manoeuvres.LABELS
    return [Move(key, label, label, barred=barred) for key, label in labels.items()]


def resolve(battle: Battle, due: list[Station], move: str, inputs: Inputs, dice: Dice) -> Result:
    station = due[0]
    match move:
        case manoeuvres.EVADE | manoeuvres.AIM:
            return manoeuvres.resolve(battle, station, move, inputs, dice)
        case gunners.FIRE | gunners.FIRE_FIRST:
            return gunners.resolve(battle, due, inputs, dice)
        case speed.HURRY:
            return speed.hurry(battle, due, inputs)
        case speed.READY:
            return speed.stand_ready(battle, due)
        case chase.FLEE:
            return chase.flee(battle, station, dice)
        case chase.STAND:
            return chase.stand(battle, station)
    wording = HOLDS_FIRE if station.arm else HOLDS_COURSE
    event = Event(wording(who=battle.actor(station.person or station.body).named))
    return stations.used(battle, *due), [event]
