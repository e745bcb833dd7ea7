"""Speed points, which buy extra actions before a pass and the first shot in a salvo."""

from rules.core.events import Note
from rules.core.text import phrase
from rules.games.simulacres.mechanics import field, people
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.wording import COSTS
from rules.games.simulacres.state import BREATH, PSYCHE, Play, Scene

# Stock crew have 4 PS for a fight, and like anyone keep the last.
STOCK_BREATH = 3

PAYS = phrase("simulacres.pays", "pays {cost}")


def unspent(scene: Scene, station: Station) -> int:
    return max(station.speed - scene.fight.spent.get(station.person or station.key, 0), 0)


def affordable(scene: Scene, station: Station, pool: str) -> int:
    if station.person:
        reserve = people.spare(scene.people[station.person].sheet, pool)
    else:
        reserve = STOCK_BREATH - scene.fight.fatigue.get(station.key, 0) if pool == BREATH else 0
    return min(unspent(scene, station), reserve)


def pay(play: Play, station: Station, points: int, pool: str) -> Note:
    fight, payer = play.scene.fight, station.person or station.key
    play.record("spent", {payer: fight.spent.get(payer, 0) + points})
    if station.person:
        people.drain(play, payer, pool, points)
    else:
        play.record("fatigue", {payer: fight.fatigue.get(payer, 0) + points})
    return Note(
        PAYS(cost=COSTS[pool](points=points)), field.audience(play.scene.actor(station.body))
    )


def for_sale(scene: Scene, station: Station, pool: str) -> int:
    return min(station.most - station.free, affordable(scene, station, pool))


def can_hurry(scene: Scene, station: Station) -> bool:
    if not station.speed or station.key in scene.fight.acted:
        return False
    return for_sale(scene, station, BREATH) > 0 or for_sale(scene, station, PSYCHE) > 0
