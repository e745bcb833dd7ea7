"""The destruction table, and what it leaves of a ship."""

from msgspec.structs import replace

from rules.core.events import Note, Roll
from rules.core.text import counted, phrase
from rules.dice import Dice, parse_amount
from rules.games.starships_d20.mechanics import checks
from rules.games.starships_d20.state import SYSTEMS, WEAPONS, Hull, Play, Ship, Wreck
from rules.games.starships_d20.state.design import PILOT

CATASTROPHE, PODS, WRECK = "catastrophe", "escape", "wreck"
FATES = {
    CATASTROPHE: phrase("d20.fate.catastrophe", "{ship} blows apart, with no survivors"),
    PODS: phrase("d20.fate.escape", "{ship} is lost, but the crew reach the pods"),
    WRECK: phrase("d20.fate.wreck", "{ship} is left a wreck"),
    SYSTEMS: phrase("d20.fate.systems", "{ship} loses her computers: no Matrix or Gunnery"),
    WEAPONS: phrase("d20.fate.weapons", "{ship}'s weapons go offline"),
}
FATE_NAMES = {
    CATASTROPHE: phrase("d20.fate.name.catastrophe", "Blown apart")(),
    PODS: phrase("d20.fate.name.escape", "Abandoned")(),
    WRECK: phrase("d20.fate.name.wreck", "Wreck")(),
    SYSTEMS: phrase("d20.fate.name.systems", "Computers dead")(),
    WEAPONS: phrase("d20.fate.name.weapons", "Disarmed")(),
}
# Each row's highest face. The deviation table has the same.
ROWS = (2, 6, 14, 18, 20)
# The repair's share of the price in percent, and its d6s of days.
REPAIRS = {WRECK: (50, 3), SYSTEMS: (25, 2), WEAPONS: (12, 1)}
REPAIR = counted(
    "d20.fate.repair",
    "repairs take {count} day and {cost} credits",
    "repairs take {count} days and {cost} credits",
)
LIFE_SUPPORT = counted(
    "d20.fate.life_support",
    "life support fails in {count} Interval",
    "life support fails in {count} Intervals",
)
PICKED = phrase("d20.table.picked", "the GM picks the row")


def table_row(rows: list[str], picked: str, dice: Dice, by: str) -> tuple[str, Roll | Note]:
    if picked:
        return picked, Note(PICKED())
    roll = parse_amount("1d20").roll(dice, by)
    return next(row for row, most in zip(rows, ROWS, strict=True) if roll.total <= most), roll


def repair_cost(ship: Ship, fate: str) -> int:
    return -(-ship.blueprint.price * REPAIRS[fate][0] // 100)


def destruction(play: Play, ship: Ship) -> None:
    pilot = checks.holder(play.scene, ship, PILOT)
    dice, by = play.dice, pilot.id if pilot else ""
    fate, step = table_row(list(FATES), play.scene.fight.fate, dice, by)
    working, wreck = [step], Wreck(fate)
    if fate in REPAIRS:
        days = parse_amount(f"{REPAIRS[fate][1]}d6").roll(dice, by)
        wreck = Wreck(fate, repair_cost(ship, fate), days.total)
        working += [days, Note(REPAIR(count=wreck.days, cost=wreck.cost))]
    if fate == WRECK:
        intervals = parse_amount("2d4").roll(dice, by)
        play.hull(ship.id, life_support=intervals.total)
        working += [intervals, Note(LIFE_SUPPORT(count=intervals.total))]
    if fate in (SYSTEMS, WEAPONS) and ship.hull.offline != SYSTEMS:
        play.hull(ship.id, offline=fate)
    for person in play.scene.crew(ship.id) if fate == CATASTROPHE else ():
        play.person(person.id, dead=True)
    play.hull(ship.id, wreck=wreck, shields_up=False, cloaked=False)
    play.tell(FATES[fate](ship=ship.named), *working)


def past_repair(ship: Ship) -> bool:
    return bool(ship.hull.wreck and ship.hull.wreck.fate not in REPAIRS)


def patched(hull: Hull) -> Hull:
    """The table's bill stands for as long as the systems that it took are out."""
    if hull.structure and not (hull.wreck and hull.wreck.fate == hull.offline):
        return replace(hull, wreck=None, life_support=0)
    return hull


def has_engines(hull: Hull) -> bool:
    return bool(hull.structure or (hull.wreck and hull.wreck.fate in (SYSTEMS, WEAPONS)))
