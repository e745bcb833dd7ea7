"""The order of play: sealed orders, chases, fire, and then the damage lands."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.dice import Dice
from rules.display import Ending
from rules.events import Event
from rules.fading_suns import chase, crews, damage, fire, orders, ranges
from rules.fading_suns.state import CHASE, FIRE, ORDERS, Battle, Result, bearing, with_fight
from rules.scene import PARTY
from rules.text import Text, phrase

ROUND = phrase("suns.round", "Round {round} begins")
WON = phrase("suns.result.won", "The party holds the field")
ROUTED = phrase("suns.result.routed", "The enemy got away")
ESCAPED = phrase("suns.result.escaped", "The party got away")
PARTED = phrase("suns.result.parted", "The two sides went their own ways")
NOBODY = phrase("suns.result.nobody", "No ship is left in action")
GONE = phrase("suns.result.gone", "No party ship is left in it")
LOST = phrase("suns.result.lost", "The party is beaten")
ENDINGS: dict[str, Ending] = {
    WON.key: "won",
    ROUTED.key: "won",
    ESCAPED.key: "escaped",
    PARTED.key: "drawn",
    NOBODY.key: "drawn",
    GONE.key: "drawn",
    LOST.key: "lost",
}


def decided(battle: Battle) -> bool:
    for ship in battle.ships.values():  # noqa: SIM110 - forecasts ask this after every move
        if ranges.engaged(battle, ship):
            return False
    return True


def result(battle: Battle) -> Text | None:
    if not decided(battle):
        return None
    if all(ship.side != PARTY for ship in battle.ships.values()):
        return GONE()
    afloat = [ship for ship in battle.ships.values() if ship.hull.vitality]
    sides = {ship.side for ship in afloat}
    if len(sides) < 2:
        return WON() if PARTY in sides else LOST() if sides else NOBODY()
    standing = {ship.side for ship in afloat if not bearing(battle, ship).fled}
    if len(standing) != 1:
        return PARTED()
    return ROUTED() if PARTY in standing else ESCAPED()


def actors(battle: Battle) -> list[str]:
    return [crew.id for crew in crews.everyone(battle) if ranges.engaged(battle, crew.ship)]


OWED = {ORDERS: orders.owed, CHASE: chase.owed, FIRE: fire.owes}


def awaited(battle: Battle) -> Iterator[str]:
    owed = OWED[battle.fight.phase]
    for crew in crews.everyone(battle):
        if owed(battle, crew) and ranges.engaged(battle, crew.ship):
            yield crew.id


def next_turn(battle: Battle, dice: Dice) -> tuple[Battle, list[Event], str]:
    if battle.fight.bearings.keys() != battle.ships.keys():
        battle = take_stock(battle)
    events: list[Event] = []
    while not (actor := next(awaited(battle), "")) and not decided(battle):
        battle, following = next_phase(battle, dice)
        events += following
    return battle, events, actor


def take_stock(battle: Battle) -> Battle:
    """A newcomer is at the opening range, and so is a ship that was taken out and comes back."""
    enemies, bearings = [each for each in battle.ships.values() if each.side != PARTY], {}
    for ship in battle.ships.values():
        place = bearing(battle, ship)
        if ship.side == PARTY:
            place = replace(
                place,
                ranges={each.id: ranges.between(battle, ship, each) for each in enemies},
                chases=tuple(each for each in place.chases if each in battle.ships),
            )
        bearings[ship.id] = place
    return with_fight(battle, bearings=bearings)


def next_phase(battle: Battle, dice: Dice) -> Result:
    if battle.fight.phase == ORDERS:
        revealed = orders.reveal(battle)
        battle, events = chase.set_ranges(battle)
        return with_fight(battle, phase=CHASE), revealed + events
    if battle.fight.phase == CHASE:
        battle, events = chase.roll_the_rest(battle, dice)
        return with_fight(battle, phase=FIRE), events
    battle, events = damage.land(battle)
    if decided(battle):
        return battle, events
    fight = battle.fight
    fresh = {uid: replace(each, orders={}, chases=()) for uid, each in fight.bearings.items()}
    battle = with_fight(battle, round=fight.round + 1, phase=ORDERS, bearings=fresh, spent={})
    return battle, [*events, Event(ROUND(round=fight.round + 1))]
