"""The order of play: each vehicle's turn by initiative, and then the chase."""

from msgspec.structs import replace

from rules.core.display import Outcome
from rules.core.events import Event
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Text, phrase
from rules.dice import Dice
from rules.games.mini_six import chase, crew, gunnery, pools, rolls
from rules.games.mini_six.blueprint import PILOT
from rules.games.mini_six.crew import NOBODY, Seat
from rules.games.mini_six.state import (
    CHASE,
    DODGING,
    ESCAPED,
    TURNS,
    Battle,
    Place,
    Result,
    Ship,
    fighting,
    place_of,
    rivals,
    with_fight,
    with_place,
)

END_TURN = "end-turn"
ROUND = phrase("six.round", "Round {round} begins")
INITIATIVE = phrase("six.initiative", "{ship} has initiative {total}")
WON = phrase("six.result.won", "The party has the field")()
FLED = phrase("six.result.fled", "The party got away")()
LOST = phrase("six.result.lost", "The party is beaten")()
OUTRUN = phrase("six.result.outrun", "The enemy got away")()
HALF_CAUGHT = phrase("six.result.half_caught", "Some of the enemy got away")()
DRAWN = phrase("six.result.drawn", "Neither side has the field")()


def result(battle: Battle) -> tuple[Text | None, Outcome]:
    sides = {ship.side for ship in battle.ships.values() if fighting(battle, ship)}
    if len(sides) == 2:
        return None, ""
    if PARTY in sides:
        enemies = [ship for ship in battle.ships.values() if ship.side == ENEMY]
        away = [place_of(battle, ship).left == ESCAPED for ship in enemies]
        if battle.fight.quarry == ENEMY and any(away):
            return OUTRUN if all(away) else HALF_CAUGHT, "drawn"
        return WON, "won"
    party = [ship for ship in battle.ships.values() if ship.side == PARTY]
    if not sides or not party:
        return DRAWN, "drawn"
    if any(place_of(battle, ship).left == ESCAPED for ship in party):
        return FLED, "escaped"
    return LOST, "lost"


def up(battle: Battle) -> Ship | None:
    """The vehicle whose turn it is."""
    for uid in battle.fight.order:
        ship = battle.ships.get(uid)
        if ship and uid not in battle.fight.gone and fighting(battle, ship):
            return ship
    return None


def can_fire(battle: Battle, seat: Seat) -> bool:
    return any(
        gunnery.bearing(battle, seat.ship, weapon, target)
        for weapon in seat.ship.blueprint.weapons
        if weapon.post == seat.post
        for target in rivals(battle, seat.ship)
    )


def open_seats(battle: Battle, ship: Ship) -> list[Seat]:
    """Nobody waits for a gunner who has nothing to fire."""
    done, acted = place_of(battle, ship).done, battle.fight.acted
    return [
        seat
        for seat in crew.seats(battle, ship)
        if seat.post not in done
        and seat.actor not in acted
        and (seat.post == PILOT or can_fire(battle, seat))
    ]


def awaited_racers(battle: Battle, changing: list[chase.Gap]) -> list[str]:
    """Characters make their own chase rolls. Other pilots' are made for them."""
    return [
        seat.actor
        for seat in (chase.racers(battle, changing) if battle.people else ())
        if seat.person and rolls.can_race(battle, seat) and seat.actor not in battle.fight.acted
    ]


def awaited(battle: Battle) -> list[str]:
    if result(battle)[0]:
        return []
    if battle.fight.phase == CHASE:
        return awaited_racers(battle, chase.gaps(battle))
    ship = up(battle)
    return list({seat.actor: None for seat in open_seats(battle, ship)}) if ship else []


def has_acted(battle: Battle, actor: str) -> bool:
    if actor in battle.fight.acted:
        return True
    ship = crew.vehicle_of(battle, actor)
    place = place_of(battle, ship)
    posts = {seat.post for seat in crew.seats(battle, ship) if seat.actor == actor}
    if battle.fight.phase == CHASE:
        return PILOT in posts and place.chase is not None
    return not posts.isdisjoint(place.done + place.again)


def end_turn(battle: Battle, actor: str) -> Battle:
    """A pilot who made no attack is left with one action, which is to dodge."""
    ship = crew.vehicle_of(battle, actor)
    place = place_of(battle, ship)
    idle = battle.fight.phase == TURNS and PILOT not in place.done + place.again
    if idle and crew.helm(battle, ship).actor == actor:
        battle = with_place(battle, ship, stance=DODGING, actions=1, done=(*place.done, PILOT))
    return with_fight(battle, acted=(*battle.fight.acted, actor))


def settle(battle: Battle, dice: Dice) -> Result:
    battle, events = take_stock(battle, dice)
    if result(battle)[0]:
        return battle, events
    while True:
        if battle.fight.phase == TURNS:
            while ship := up(battle):
                if open_seats(battle, ship):
                    return battle, events
                battle = with_fight(battle, gone=(*battle.fight.gone, ship.id))
            battle = with_fight(battle, phase=CHASE, acted=())
        changing = chase.gaps(battle)
        if changing and awaited_racers(battle, changing):
            return battle, events
        battle, moved = chase.run(battle, changing, dice)
        events += moved
        if moved and result(battle)[0]:
            return battle, events
        battle = next_round(battle)
        events.append(Event(ROUND(round=battle.fight.round)))


def take_stock(battle: Battle, dice: Dice) -> Result:
    events: list[Event] = []
    fight = battle.fight
    if not fight.places.keys() <= battle.ships.keys():
        # A vehicle that the GM took out comes back, if at all, as a newcomer.
        battle = with_fight(
            battle,
            places={uid: each for uid, each in fight.places.items() if uid in battle.ships},
            order=tuple(uid for uid in fight.order if uid in battle.ships),
            ranges={k: v for k, v in fight.ranges.items() if {*k.split("/")} <= {*battle.ships}},
        )
    for ship in battle.ships.values():
        if (
            battle.people
            and len(aboard := battle.crew(ship.id)) > place_of(battle, ship).characters
        ):
            battle = with_place(battle, ship, characters=len(aboard))
        if ship.id not in fight.order:
            battle, event = roll_initiative(battle, ship, dice)
            events.append(event)
    return battle, events


def roll_initiative(battle: Battle, ship: Ship, dice: Dice) -> tuple[Battle, Event]:
    seat, order = crew.helm(battle, ship), battle.fight.order
    pool = crew.dice_of(seat, place_of(battle, ship), "agility")
    pool = rolls.NO_POOL if seat.worker == NOBODY else pool
    made = pools.roll("initiative", pool, dice, ship.id, seat.actor)
    others = [battle.fight.places[uid].initiative for uid in order]
    rank = sum(each > made.total for each in others)
    if tied := others.count(made.total):
        # By lot, so that neither side gains from being listed first.
        rank += dice.roll(1, tied + 1)[0].face - 1
    battle = with_place(battle, ship, initiative=made.total)
    battle = with_fight(battle, order=(*order[:rank], ship.id, *order[rank:]))
    return battle, Event(INITIATIVE(ship=ship.named, total=made.total), (made,))


def next_round(battle: Battle) -> Battle:
    number = battle.fight.round + 1

    def rested(place: Place) -> Place:
        knocks = place.knocks and tuple([each for each in place.knocks if each.until >= number])
        shots = place.shots and tuple([each for each in place.shots if each.ready > number])
        return replace(place, knocks=knocks, shots=shots, done=(), again=(), chase=None)

    places = {uid: rested(place) for uid, place in battle.fight.places.items()}
    return with_fight(battle, round=number, phase=TURNS, gone=(), acted=(), places=places)
