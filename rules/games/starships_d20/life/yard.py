"""Refuelling, rearming and repairs. The work gets done as the clock moves."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.core.clock import span
from rules.core.events import Event, Note
from rules.core.text import Term, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.engine import edits
from rules.engine.fields import Number
from rules.games.starships_d20 import fuel, space
from rules.games.starships_d20.armament import bombs_left
from rules.games.starships_d20.blueprint import bombs
from rules.games.starships_d20.damage import changes
from rules.games.starships_d20.destruction import REPAIR, REPAIRS, WRECK, past_repair, repair_cost
from rules.games.starships_d20.state import EMPTY, Hull, Options, Position, Ship, Table, with_hull
from rules.legacy.deeds import Deed, Done, Row, Section, Values
from rules.legacy.yard import waiting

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
    if hull.in_yard or past_repair(hull):
        return 0, 0
    if hull.wreck:
        return hull.wreck.cost, hull.wreck.days
    if fate := hull.offline if hull.structure else WRECK:
        # A prize, or the GM's doing, so no days were rolled: the dice's mean stands in.
        return repair_cost(ship, fate), -(-REPAIRS[fate][1] * 7 // 2)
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


def work(ship: Ship, hours: int) -> tuple[Hull, Event]:
    if (left := ship.hull.yard_hours - hours) > 0:
        return replace(ship.hull, yard_hours=left), Event(
            STILL_IN(ship=ship.named, time=span(left))
        )
    hull = repaired(ship)
    return hull, Event(LEAVES(ship=ship.named), tuple(map(Note, changes(ship.hull, hull))))


def paying(table: Table, event: Event, cost: int, label: Text) -> Done:
    return Done(table, [event], credits=((-cost, label),) if cost else ())


def repair(table: Table, ship: Ship, values: Values, dice: Dice) -> Done:
    cost, days = estimate(ship, table.options)
    cost, days = values.get("cost", cost), values.get("days", days)
    left, working = fuel.fuel_check(ship.hull.fuel, dice, "")
    table = with_hull(
        table, ship, fuel=left, in_yard=True, yard_hours=days * 24, life_support=0, cloaked=False
    )
    event = Event(ENTERS(ship=ship.named), (Note(REPAIR(count=days, cost=cost)), *working))
    return paying(table, event, cost, FOR_REPAIRS(ship=ship.named))


def fuel_steps(ship: Ship) -> tuple[str, ...]:
    """From the next step up to a full tank. Fuel “1” is one step, and less than any die."""
    now, full = ship.hull.fuel, ship.blueprint.fuel
    if full not in fuel.LADDER:
        return (full,) if now == EMPTY else ()
    level = fuel.LADDER.index(now) if now in fuel.LADDER else 0
    return fuel.LADDER[level + 1 : fuel.LADDER.index(full) + 1]


def refuel(table: Table, ship: Ship, die: str, cost: int, values: Values, dice: Dice) -> Done:
    event = Event(REFUELS(ship=ship.named, cost=cost), (Note(FUEL_NOW(die=die)),))
    return paying(with_hull(table, ship, fuel=die), event, cost, FOR_FUEL(ship=ship.named))


def rearm(table: Table, ship: Ship, count: int, values: Values, dice: Dice) -> Done:
    cost = count * table.options.bomb_price
    event = Event(REARMS(ship=ship.named, count=count, cost=cost))
    return paying(with_hull(table, ship, bombs_dropped={}), event, cost, FOR_BOMBS(ship=ship.named))


def bomb_count(table: Table, ship: Ship) -> Deed:
    racks, left = bombs(ship.blueprint), bombs_left(ship)
    fields = tuple(
        Number(key, RACK(bomb=Term(racks[key].name)), most=racks[key].stock) for key in left
    )

    def run(values: Values, dice: Dice) -> Done:
        dropped = {key: racks[key].stock - count for key, count in (left | values).items()}
        notes = edits.notes(fields, left, left | values)
        event = Event(COUNTS_BOMBS(ship=ship.named), tuple(notes), audience=ship.id)
        return Done(with_hull(table, ship, bombs_dropped=dropped), [event])

    return Deed("set-bombs", _("Set the bombs"), run, fields=fields, shown=left, quiet=True)


def out_of_reach(table: Table, ship: Ship, viewer: Viewer) -> Text | None:
    """A ship that is not on the chart is taken to be near a yard. The GM can always send help."""
    port = space.port(table, ship)
    if viewer.gm or (port and port.yard) or space.position(table, ship) == Position():
        return None
    return _("No yard is here, so only the GM can arrange it")


def jobs(table: Table, ship: Ship, viewer: Viewer) -> Iterator[Row]:
    hull, options = ship.hull, table.options

    def sale(key: str, label: Text, cost: int, run: partial[Done], *detail: Text) -> Deed:
        poor = _("The treasury cannot pay it") if cost > table.setting.credits else None
        priced = _("{job}: {cost} cr", job=label, cost=cost)
        barred = out_of_reach(table, ship, viewer) or poor
        return Deed(key, priced, run, ship.id, detail=detail, barred=barred)

    cost, days = estimate(ship, options)
    if hull.in_yard:
        wait = waiting(table, ship.id, hull.yard_hours)
        yield Row(
            _("Under repair"), _("Ready in {time}", time=span(hull.yard_hours)), deeds=(wait,)
        )
    elif days:
        run = partial(repair, table, ship)
        terms = (
            Number("cost", _("Credits"), cost, most=10**12),
            Number("days", _("Days"), days, least=1, most=max(days, 999)),
        )
        risk = () if hull.fuel == EMPTY else (fuel.risk(hull.fuel),)
        takes = (_("{time} in the yard", time=span(days * 24)), *risk)
        deeds = (
            sale("repair", _("Repair"), cost, run, *takes),
            Deed("repair-terms", _("On other terms"), run, fields=terms, quiet=True),
        )
        yield Row(_("Repairs"), takes, deeds=deeds)
    if steps := fuel_steps(ship):
        price = options.fuel_price * ship.blueprint.size
        sales = tuple(
            sale(
                f"refuel-{die}",
                _("Refuel to {die}", die=die),
                bill,
                partial(refuel, table, ship, die, bill),
            )
            for die, bill in {steps[-1]: price * len(steps), steps[0]: price}.items()
        )
        yield Row(_("Fuel"), _("{price} credits a step", price=price), deeds=sales)
    if left := bombs_left(ship):
        missing = sum(bombs(ship.blueprint)[key].stock - count for key, count in left.items())
        deed = sale(
            "rearm", _("Rearm"), missing * options.bomb_price, partial(rearm, table, ship, missing)
        )
        text = (
            _("{price} credits each", price=options.bomb_price)
            if missing
            else _("The racks are full")
        )
        yield Row(_("Bombs"), text, deeds=(*[deed] * bool(missing), bomb_count(table, ship)))


def section(table: Table, ship: Ship, viewer: Viewer) -> Section:
    if past_repair(ship.hull):
        return Section(_("Yard"), empty=_("She is past repair."))
    return Section(
        _("Yard"),
        rows=tuple(jobs(table, ship, viewer)),
        empty=_("She needs neither fuel nor repair."),
    )
