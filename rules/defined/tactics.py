"""The default move: the one whose expected effect is worth most for each action that it takes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.core.text import Refusal, _
from rules.defined import definition as d
from rules.defined import moves, ranges, seats
from rules.defined.definition import Stat, Status
from rules.defined.game import EDGES, Game
from rules.defined.moves import Way
from rules.defined.seats import Seat
from rules.defined.state import Scene
from rules.dice.formulas import Amount, combined, spread_of
from rules.dice.graded import HIT, outlook
from rules.engine.actions import Command

TACTICS = _(
    "Each makes the move whose expected effect is greatest, and closes in if nobody is in reach. "
    "They tend an ally who is below half their health, and nobody runs."
)
PASS = "pass"
# Worth is counted in whole gauges of health. These are for a foe felled or an ally raised, for
# any other gauge, and for a condition.
FELLED, OTHER_GAUGE, CONDITION = 0.5, 0.2, 0.02
# After this round only harm counts, or healers could keep a fight going for ever.
PATIENCE = 12


class Worth(NamedTuple):
    # What it does to rivals' gauges, and all the rest.
    harm: float
    rest: float


@lru_cache(maxsize=8192)
def taken(amount: Amount, room: int) -> tuple[float, float]:
    """How much of it a gauge takes on average, and the chance that it takes all that it can."""
    try:
        spread = spread_of(amount).items()
    except Refusal:
        return room, 1
    mean = sum(max(0, min(room, total)) * chance for total, chance in spread)
    return mean, sum(chance for total, chance in spread if total >= room > 0)


def helps(status: Status) -> int:
    own = EDGES.get(status.edge, 0) + status.modifier
    against = EDGES.get(status.edge_against, 0) + status.modifier_against
    return -1 if status.stops or status.harm else max(-1, min(1, own - against))


def of_band(way: Way, band: int, margin: int) -> Worth:
    game, scene, harm, rest = way.seat.game, way.seat.scene, 0.0, 0.0
    totals = defaultdict[tuple[str, Stat, str, str], Amount](int)
    for each in way.changes(way.effects(band), way.reader(margin=margin)):
        key = each.effect.does, each.gauge, each.uid, each.item
        totals[key] = combined("+", totals[key], each.amount)
    for (does, gauge, uid, item), amount in totals.items():
        figures, rival = way.figures_of(uid, item), way.hostile and uid == way.target
        vital = gauge is game.health(figures.sheet)
        most = max(1, figures.most(gauge))
        room = (game.left(figures) or 0) if vital else figures.room(gauge)
        if does == d.HARM:
            mean, fells = taken(combined("-", amount, way.armour(uid, gauge)), room)
            worth = mean / most + FELLED * fells if vital else OTHER_GAUGE * mean / most
            harm, rest = (harm + worth, rest) if rival else (harm, rest - worth)
        elif rival or 2 * room <= most:
            mean = taken(amount, most - room)[0]
            worth = mean / most + FELLED * (mean and not room) if vital else CONDITION * mean / most
            rest += -worth if rival else worth
    for effect in way.effects(band):
        if effect.does not in moves.DOES and (status := game.conditions.get(effect.condition)):
            uid = way.target if way.target and effect.to == d.TARGET else way.seat.body
            held = bool(game.keys_of(scene, uid, status))
            if held == (effect.does == d.LIFT):
                rival = way.hostile and uid == way.target
                rest += CONDITION * helps(status) * (1 if held == rival else -1)
    return Worth(harm, rest)


def worth_of(way: Way) -> Worth:
    test, harm, rest = way.test(), 0.0, 0.0
    bands = enumerate(outlook(test.graded)[1]) if test else [(HIT, (1.0, 0))]
    for band, (chance, margin) in bands:
        if chance > 0:
            worth = of_band(way, band, margin)
            harm, rest = harm + chance * worth.harm, rest + chance * worth.rest
    if cost := way.cost:
        figures = way.figures_of(*cost[1])
        vital = cost[0] is way.seat.game.health(figures.sheet)
        rest -= (1 if vital else CONDITION) * cost[2] / max(1, figures.most(cost[0]))
    count = min(way.move.actions, way.seat.actions)
    return Worth(harm / count, rest / count)


def threats(seat: Seat) -> Iterator[Way]:
    """The ways in which they could do harm, at any range."""
    for move in moves.open_to(seat) if not seat.stopped(for_good=True) else ():
        found = moves.ways(seat, move)[0] if move.aim == d.ENEMY else ()
        yield from (each for each in found if worth_of(each).harm > 0)


def deadlocked(game: Game, scene: Scene) -> bool:
    """Not while anyone who stands has a condition that may end or do harm."""
    able = [body for body in seats.bodies(scene) if seats.standing(game, scene, body)]
    actors = [each for body in able for each in seats.hands(game, scene, body)]
    for uid in (*able, *actors):
        held = scene.actor(uid).conditions.values()
        passing = any(each.once or game.runs_out(scene, each) for each in held)
        if passing or any(status.harm for _key, _held, status in game.held(scene, uid)):
            return False
    return not any(next(threats(Seat.of(game, scene, each)), None) for each in actors)


def should_close(seat: Seat) -> bool:
    if not any(each.key == ranges.CLOSE.key and not each.barred for each in ranges.offers(seat)):
        return False
    mates = (
        Seat.of(seat.game, seat.scene, e) for e in seats.hands(seat.game, seat.scene, seat.body)
    )
    return any(not way.in_reach for mate in mates for way in threats(mate))


def default_move(seat: Seat) -> Command:
    if seat.stopped(for_good=True):
        return Command(seat.id, PASS)
    patient = seat.scene.fight.round <= PATIENCE
    weighed = [(worth_of(e), e) for move in moves.open_to(seat) for e in moves.ready(seat, move)[0]]
    # Something that harms is better than doing nothing, whatever it costs.
    worthwhile = [(w, way) for w, way in weighed if w.harm > 0 or (patient and w.rest > 0)]
    worth, way = max(worthwhile, key=lambda each: sum(each[0]), default=(Worth(0, 0), None))
    if way and worth.harm > 0:
        return way.command
    if worth.rest <= CONDITION and should_close(seat):
        return Command(seat.id, ranges.CLOSE.key)
    if way and not deadlocked(seat.game, seat.scene):
        return way.command
    return Command(seat.id, PASS)
