"""Speed points, which buy extra actions before a pass and the first shot in a salvo."""

from msgspec.structs import replace

from rules.core.events import Event, Note
from rules.core.text import Text, _, counted, phrase
from rules.games.simulacres import people
from rules.games.simulacres.blueprint import posts
from rules.games.simulacres.fight import field, stations
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.people import BREATH, PSYCHE
from rules.games.simulacres.state import Battle, Result
from rules.games.simulacres.wording import COSTS
from rules.legacy.moves import Choice, Inputs, Move

HURRY, READY = "extra-actions", "ready"
# Stock crew have 4 PS for a fight, and like anyone keep the last.
STOCK_BREATH = 3

EXTRA_MANOEUVRES = counted(
    "simulacres.extra_manoeuvres",
    "{who} spends Speed on one more manoeuvre",
    "{who} spends Speed on {count} more manoeuvres",
)
EXTRA_ATTACKS = counted(
    "simulacres.extra_attacks",
    "{who} spends Speed on one more attack",
    "{who} spends Speed on {count} more attacks",
)
STANDS_READY = phrase("simulacres.ready", "{who} is ready for the pass")
PAYS = phrase("simulacres.pays", "pays {cost}")


def unspent(battle: Battle, station: Station) -> int:
    return max(station.speed - battle.fight.spent.get(station.person or station.key, 0), 0)


def affordable(battle: Battle, station: Station, pool: str) -> int:
    if station.person:
        reserve = people.spare(battle.people[station.person].sheet, pool)
    else:
        reserve = STOCK_BREATH - battle.fight.fatigue.get(station.key, 0) if pool == BREATH else 0
    return min(unspent(battle, station), reserve)


def pay(battle: Battle, station: Station, points: int, pool: str) -> tuple[Battle, Note]:
    fight, payer = battle.fight, station.person or station.key
    fight = replace(fight, spent=fight.spent | {payer: fight.spent.get(payer, 0) + points})
    if station.person:
        person = battle.people[station.person]
        battle = people.with_sheet(battle, person, people.drained(person.sheet, pool, points))
    else:
        fatigue = fight.fatigue | {payer: fight.fatigue.get(payer, 0) + points}
        fight = replace(fight, fatigue=fatigue)
    audience = field.audience(battle.actor(station.body))
    return battle.with_fight(fight), Note(PAYS(cost=COSTS[pool](points=points)), audience)


def for_sale(battle: Battle, station: Station, pool: str) -> int:
    return min(station.most - station.free, affordable(battle, station, pool))


def can_hurry(battle: Battle, station: Station) -> bool:
    if not station.speed or station.key in battle.fight.acted:
        return False
    return for_sale(battle, station, BREATH) > 0 or for_sale(battle, station, PSYCHE) > 0


def order(station: Station, points: int, pool: str) -> Inputs:
    return {"post": station.post, "points": str(points), "pay": pool}


def post_of(battle: Battle, station: Station) -> Text:
    return posts(battle.ships[station.body].blueprint)[station.post].label


def choice(battle: Battle, station: Station, points: int, pool: str) -> Choice:
    label = _("+{points} for {cost}", points=points, cost=COSTS[pool](points=points))
    if not station.person:
        label = _("{post}, {offer}", post=post_of(battle, station), offer=label)
    start = _("Starts at rank {rank}, not {usual}", rank=station.free + points, usual=station.free)
    return Choice(order(station, points, pool), label, detail=(start,))


def moves(battle: Battle, due: list[Station]) -> list[Move]:
    choices = tuple(
        choice(battle, station, points, pool)
        for station in due
        for pool in (BREATH, PSYCHE)
        for points in range(1, for_sale(battle, station, pool) + 1)
    )
    keep = Choice(detail=(_("Keeps the actions in the order of play"),))
    found = [
        Move(HURRY, _("Extra actions"), _("Spend"), choices),
        Move(READY, _("Spend no Speed"), _("Ready"), (keep,)),
    ]
    # The first move gets the bright button, and a hasty tap should not cost a week's EP.
    return found if choices[0].inputs["pay"] == BREATH else found[::-1]


def hurry(battle: Battle, due: list[Station], inputs: Inputs) -> Result:
    station = next(each for each in due if each.post == inputs["post"])
    points = int(inputs["points"])
    battle, paid = pay(battle, station, points, inputs["pay"])
    bought = battle.fight.bought | {station.key: points}
    battle = stations.readied(battle.with_fight(replace(battle.fight, bought=bought)), station)
    wording = EXTRA_ATTACKS if station.arm else EXTRA_MANOEUVRES
    return battle, [Event(wording(who=battle.actor(station.actor).named, count=points), (paid,))]


def stand_ready(battle: Battle, due: list[Station]) -> Result:
    event = Event(STANDS_READY(who=battle.actor(due[0].actor).named))
    return stations.readied(battle, *due), [event]
