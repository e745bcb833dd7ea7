"""Refuelling, rearming and repairs. The work gets done as the clock moves."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.core.clock import span
from rules.core.events import Note
from rules.core.text import Term, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.engine import edits, repairs
from rules.engine.actions import Action, Inputs, Offer
from rules.engine.fields import Number
from rules.engine.pages import Row, Section
from rules.games.starships_d20.downtime.systems import roller
from rules.games.starships_d20.mechanics import destruction, fuel
from rules.games.starships_d20.mechanics.armament import bombs_left
from rules.games.starships_d20.mechanics.blueprint import bombs
from rules.games.starships_d20.mechanics.damage import changes
from rules.games.starships_d20.mechanics.destruction import REPAIR, past_repair
from rules.games.starships_d20.state import EMPTY, Hull, Play, Scene, Ship, action
from rules.games.starships_d20.state.design import PILOT
from rules.games.starships_d20.state.options import Options

REFUELS = phrase("d20.yard.refuels", "{ship} takes on fuel for {cost} credits")
FUEL_NOW = phrase("d20.yard.fuel", "fuel is now {die}")
REARMS = counted(
    "d20.yard.rearms",
    "{ship} takes on {count} bomb for {cost} credits",
    "{ship} takes on {count} bombs for {cost} credits",
)
COUNTS_BOMBS = phrase("d20.yard.bombs_set", "The GM sets the bombs of {ship}")
RACK = phrase("d20.yard.rack", "{bomb}")
ENTERS = phrase("d20.yard.enters", "{ship} goes into the yard")
STILL_IN = phrase("d20.yard.still_in", "{ship} needs {time} more in the yard")
LEAVES = phrase("d20.yard.leaves", "{ship} comes out of the yard, repaired")
FOR_FUEL = phrase("d20.ledger.fuel", "Fuel for {ship}")
FOR_BOMBS = phrase("d20.ledger.bombs", "Bombs for {ship}")
FOR_REPAIRS = phrase("d20.ledger.repairs", "Repairs to {ship}")


def estimate(ship: Ship, options: Options) -> tuple[int, int]:
    """Credits and days. No days means that there is nothing to be done."""
    hull = ship.hull
    if hull.in_yard or past_repair(ship):
        return 0, 0
    if hull.wreck:
        return hull.wreck.cost, hull.wreck.days
    if fate := hull.offline if hull.structure else destruction.WRECK:
        # A prize, or the GM's doing, so no days were rolled: the dice's mean stands in.
        return destruction.repair_cost(ship, fate), -(-destruction.REPAIRS[fate][1] * 7 // 2)
    points = ship.blueprint.structure - hull.structure
    cost = -(-ship.blueprint.price * options.repair_price * points // 1000)
    return cost, -(-points // options.repair_pace)


def repaired(ship: Ship) -> Hull:
    return replace(
        ship.hull,
        structure=ship.blueprint.structure,
        shields=ship.blueprint.shields,
        wreck=None,
        scarred=False,
        offline="",
        in_yard=False,
        yard_hours=0,
    )


def work(play: Play, ship: Ship, hours: int) -> None:
    if (left := ship.hull.yard_hours - hours) > 0:
        play.hull(ship.id, yard_hours=left)
        play.tell(STILL_IN(ship=ship.named, time=span(left)))
    else:
        play.set_hull(ship.id, hull := repaired(ship))
        play.tell(LEAVES(ship=ship.named), *map(Note, changes(ship.hull, hull)))


@action("repair")
def repair(play: Play, uid: str, cost: int, days: int) -> None:
    ship = play.scene.ships[uid]
    play.hull(uid, in_yard=True, yard_hours=days * 24, life_support=0, cloaked=False)
    burnt = fuel.check(play, ship, roller(play.scene, ship, PILOT))
    play.tell(ENTERS(ship=ship.named), Note(REPAIR(count=days, cost=cost)), *burnt)
    play.credit(-cost, FOR_REPAIRS(ship=ship.named))


def fuel_steps(ship: Ship) -> tuple[str, ...]:
    """From the next step up to a full tank. Fuel “1” is one step, and less than any die."""
    now, full = ship.hull.fuel, ship.blueprint.fuel
    if full not in fuel.LADDER:
        return (full,) if now == EMPTY else ()
    level = fuel.LADDER.index(now) if now in fuel.LADDER else 0
    return fuel.LADDER[level + 1 : fuel.LADDER.index(full) + 1]


@action("refuel")
def refuel(play: Play, uid: str, cost: int, die: str) -> None:
    play.hull(uid, fuel=die)
    play.tell(REFUELS(ship=play.name(uid), cost=cost), Note(FUEL_NOW(die=die)))
    play.credit(-cost, FOR_FUEL(ship=play.name(uid)))


@action("rearm")
def rearm(play: Play, uid: str, cost: int, count: int) -> None:
    play.hull(uid, bombs_dropped={})
    play.tell(REARMS(ship=play.name(uid), count=count, cost=cost))
    play.credit(-cost, FOR_BOMBS(ship=play.name(uid)))


def rack_fields(ship: Ship) -> tuple[Number, ...]:
    racks = [(key, bomb) for key, bomb in bombs(ship.blueprint).items() if bomb.stock]
    return tuple(Number(key, RACK(bomb=Term(bomb.name)), most=bomb.stock) for key, bomb in racks)


def with_bombs(ship: Ship, counts: dict[str, int]) -> Hull:
    racks, left = bombs(ship.blueprint), bombs_left(ship)
    dropped = {key: racks[key].stock - count for key, count in (left | counts).items()}
    return replace(ship.hull, bombs_dropped={key: each for key, each in dropped.items() if each})


@action("set-bombs", _("Set the bombs"), minor=True)
def set_bombs(play: Play, uid: str, **counts: int) -> None:
    ship = play.scene.ships[uid]
    left = bombs_left(ship)
    play.set_hull(uid, with_bombs(ship, counts))
    notes = edits.notes(rack_fields(ship), left, left | counts)
    play.tell(COUNTS_BOMBS(ship=ship.named), *notes, audience=uid)


def bomb_count(ship: Ship) -> Offer:
    return set_bombs.button(ship.id, fields=rack_fields(ship), initial=bombs_left(ship))


def jobs(scene: Scene, ship: Ship, viewer: Viewer) -> Iterator[Row]:
    hull, options = ship.hull, scene.options

    def sale(job: Action, label: Text, inputs: Inputs, **terms: Any) -> Offer:
        poor = _("The treasury cannot pay it") if inputs["cost"] > scene.setting.credits else None
        priced = _("{job}: {cost} cr", job=label, cost=inputs["cost"])
        barred = repairs.out_of_reach(scene, ship, viewer) or poor
        return job.button(ship.id, priced, inputs=inputs, by=ship.id, barred=barred, **terms)

    cost, days = estimate(ship, options)
    if hull.in_yard:
        ready = _("Ready in {time}", time=span(hull.yard_hours))
        yield Row(_("Under repair"), ready, offers=(repairs.waiting(ship.id, hull.yard_hours),))
    elif days:
        terms = (
            Number("cost", _("Credits"), cost, most=10**12),
            Number("days", _("Days"), days, least=1, most=max(days, 999)),
        )
        risk = () if hull.fuel == EMPTY else (fuel.risk(hull.fuel),)
        takes = (_("{time} in the yard", time=span(days * 24)), *risk)
        offers = (
            sale(repair, _("Repair"), {"cost": cost, "days": days}, detail=takes),
            repair.button(
                ship.id, _("On other terms"), key="repair-terms", fields=terms, minor=True
            ),
        )
        yield Row(_("Repairs"), takes, offers=offers)
    if steps := fuel_steps(ship):
        price = options.fuel_price * ship.blueprint.size
        sales = tuple(
            sale(
                refuel,
                _("Refuel to {die}", die=die),
                {"cost": bill, "die": die},
                key=f"refuel-{die}",
            )
            for die, bill in {steps[-1]: price * len(steps), steps[0]: price}.items()
        )
        yield Row(_("Fuel"), _("{price} credits a step", price=price), offers=sales)
    if left := bombs_left(ship):
        missing = sum(bombs(ship.blueprint)[key].stock - count for key, count in left.items())
        if missing:
            offer = sale(
                rearm, _("Rearm"), {"cost": missing * options.bomb_price, "count": missing}
            )
            text = _("{price} credits each", price=options.bomb_price)
            yield Row(_("Bombs"), text, offers=(offer, bomb_count(ship)))
        else:
            yield Row(_("Bombs"), _("The racks are full"), offers=(bomb_count(ship),))


def section(scene: Scene, ship: Ship, viewer: Viewer) -> Section:
    if past_repair(ship):
        return Section(_("Yard"), empty=_("She is past repair."))
    return Section(
        _("Yard"),
        rows=tuple(jobs(scene, ship, viewer)),
        empty=_("She needs neither fuel nor repair."),
    )
