"""A pass: Speed is spent, then each rank from the highest has its manoeuvres and its salvo."""

from msgspec.structs import replace

from rules.core.display import Outcome
from rules.core.events import Event
from rules.core.scene import PARTY
from rules.core.text import phrase
from rules.dice import Dice
from rules.games.simulacres.fight import field, salvo, speed, stations, tactics, turns
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.state import Battle, Fight, Result

OPENS = phrase("simulacres.pass", "Pass {number}")
RESULTS = {
    "won": phrase("simulacres.result.won", "No enemy is left in the fight"),
    "lost": phrase("simulacres.result.lost", "The party is beaten"),
    "escaped": phrase("simulacres.result.escaped", "The party got away"),
    "drawn": phrase("simulacres.result.drawn", "Both sides fell together"),
}


def ending(battle: Battle) -> Outcome:
    sides = {body.side for body in field.bodies(battle)}
    if len(sides) > 1 or not battle.fight.round:
        return ""
    if PARTY in sides:
        return "won"
    if any(ship.side == PARTY and ship.id in battle.fight.fled for ship in battle.ships.values()):
        return "escaped"
    return "lost" if sides else "drawn"


def due(battle: Battle, crew: list[Station]) -> list[Station]:
    """Those who have a choice to make now."""
    fight = battle.fight
    if fight.step == "speed":
        undecided = [each for each in crew if each.actor and each.key not in fight.ready]
        return [each for each in undecided if speed.can_hurry(battle, each)]
    if fight.step == "chase":
        pilots = [each for each in crew if not each.arm and each.key not in fight.ready]
        return [each for each in pilots if battle.ships[each.body].side == fight.quarry]
    if fight.step == "salvo":
        guns = [each for each in crew if each.arm and each.actor]
        return [each for each in guns if stations.next_rank(fight, each) == fight.rank]
    pilots = [e for e in crew if not e.arm and stations.next_rank(fight, e) == fight.rank]
    if len(pilots) < 2:
        return pilots
    places = [stations.precedence(fight, each) for each in pilots]
    first = min(places)
    return [each for each, place in zip(pilots, places, strict=True) if place == first]


def waiting(battle: Battle) -> list[Station]:
    if not battle.fight.round or ending(battle):
        return []
    return due(battle, stations.every(battle))


def turn_of(battle: Battle, actor: str) -> list[Station]:
    return [each for each in waiting(battle) if each.actor == actor]


def awaited_at(battle: Battle, actor: str) -> list[Station]:
    """The same for someone known to be awaited, which spares a look at every other craft."""
    person = battle.people.get(actor)
    own = stations.every(battle, (person and person.ship) or actor)
    return due(battle, [each for each in own if each.actor == actor])


def opened(battle: Battle, number: int) -> Result:
    fresh = Fight()
    lapsed = ("step", "rank", "ready", "bought", "acted", "spent", "evasions", "aims", "shots")
    fight = replace(battle.fight, round=number, **{key: getattr(fresh, key) for key in lapsed})
    return battle.with_fight(fight), [Event(OPENS(number=number))]


def advance(battle: Battle, crew: list[Station], dice: Dice) -> Result:
    fight = battle.fight
    if fight.step == "chase":
        return opened(battle, 1)
    if fight.step == "speed":
        rank = max([stations.actions(fight, each) for each in crew])
        return battle.with_fight(replace(fight, step="manoeuvres", rank=rank)), []
    if fight.step == "manoeuvres":
        return battle.with_fight(replace(fight, step="salvo")), []
    battle, events = salvo.run(battle, crew, dice)
    if ending(battle):
        return battle.with_fight(replace(fight, shots=())), events
    if fight.rank > 1:
        following = replace(fight, step="manoeuvres", rank=fight.rank - 1, shots=())
        return battle.with_fight(following), events
    battle, opening = opened(battle, fight.round + 1)
    return battle, events + opening


def next_turn(battle: Battle, dice: Dice) -> tuple[Battle, list[Event], str]:
    """It always stops, because every craft and everyone on foot has a choice in every pass."""
    events: list[Event] = []
    if not battle.fight.round:
        if battle.fight.quarry:
            battle = battle.with_fight(replace(battle.fight, round=1, step="chase"))
        else:
            battle, events = opened(battle, 1)
    while not ending(battle):
        crew = stations.every(battle)
        choosing = due(battle, crew)
        if hired := [each for each in choosing if not each.actor][:1]:
            battle, told = turns.resolve(battle, hired, *tactics.choose(battle, hired), dice)
        elif choosing:
            return battle, events, choosing[0].actor
        else:
            battle, told = advance(battle, crew, dice)
        events += told
    return battle, events, ""
