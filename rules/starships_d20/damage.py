"""Hits and the destruction table."""

from msgspec.structs import replace

from rules.dice import Dice, parse_amount
from rules.events import Event, Note, Roll
from rules.starships_d20.blueprint import Weapon
from rules.starships_d20.state import Hull, Options, Ship, Wreck
from rules.text import counted, phrase

DAMAGE = phrase("d20.damage", "damage")
ARMOUR_TAKES = phrase("d20.damage.armour", "−{armour} armour")
SHIELDS_CHANGE = phrase("d20.damage.shields", "shields {before} → {after}")
STRUCTURE_FALLS = phrase("d20.damage.structure", "structure {before} → {after}")
NO_HARM = phrase("d20.damage.none", "no damage")

FATES = {
    "catastrophe": phrase("d20.fate.catastrophe", "{ship} blows apart, with no survivors"),
    "escape": phrase("d20.fate.escape", "{ship} is lost, but the crew reach the pods"),
    "wreck": phrase("d20.fate.wreck", "{ship} is left a wreck"),
    "systems": phrase("d20.fate.systems", "{ship} loses her computers: no Matrix or Gunnery"),
    "weapons": phrase("d20.fate.weapons", "{ship}'s weapons go offline"),
}
# The highest face, the fate, the repair's share of the price in percent, and its d6s of days.
DESTRUCTION_TABLE = (
    (2, "catastrophe", 0, 0),
    (6, "escape", 0, 0),
    (14, "wreck", 50, 3),
    (18, "systems", 25, 2),
    (20, "weapons", 12, 1),
)
REPAIR = counted(
    "d20.fate.repair",
    "repairs take {count} day and {cost} credits",
    "repairs take {count} days and {cost} credits",
)
LIFE_SUPPORT = phrase("d20.fate.life_support", "life support fails in {intervals} Intervals")


def damage_roll(gun: Weapon, dice: Dice, by: str) -> Roll:
    return replace(parse_amount(gun.damage).roll(dice, by), label=DAMAGE())


def take_hit(ship: Ship, hull: Hull, damage: int, options: Options) -> tuple[Hull, list[Note]]:
    """Armour, then raised shields, then structure. The notes are for those who know the ship."""
    armour = ship.blueprint.armour
    outer, inner = (armour, 0) if options.armour == "everything" else (0, armour)
    past_armour = max(0, damage - outer)
    absorbed = min(past_armour, hull.shields) if hull.shields_up else 0
    lost = min(max(0, past_armour - absorbed - inner), hull.structure)
    after = replace(
        hull,
        shields=hull.shields - absorbed,
        structure=hull.structure - lost,
        scarred=hull.scarred or lost > 0,
        shields_spent=hull.shields_up and hull.shields == absorbed,
    )
    texts = []
    if outer or (inner and past_armour > absorbed):
        texts.append(ARMOUR_TAKES(armour=armour))
    if absorbed:
        texts.append(SHIELDS_CHANGE(before=hull.shields, after=after.shields))
    if lost:
        texts.append(STRUCTURE_FALLS(before=hull.structure, after=after.structure))
    if not absorbed and not lost:
        texts.append(NO_HARM())
    return after, [Note(text, audience=ship.id) for text in texts]


def destruction(ship: Ship, dice: Dice, by: str) -> tuple[Wreck, Event]:
    roll = parse_amount("1d20").roll(dice, by)
    _face, fate, percent, day_dice = next(row for row in DESTRUCTION_TABLE if roll.total <= row[0])
    working: list[Roll | Note] = [roll]
    wreck = Wreck(fate)
    if day_dice:
        days = parse_amount(f"{day_dice}d6").roll(dice, by)
        wreck = Wreck(fate, cost=-(-ship.blueprint.price * percent // 100), days=days.total)
        working += [days, Note(REPAIR(count=wreck.days, cost=wreck.cost))]
    if fate == "wreck":
        intervals = parse_amount("2d4").roll(dice, by)
        working += [intervals, Note(LIFE_SUPPORT(intervals=intervals.total))]
    return wreck, Event(FATES[fate](ship=ship.named), tuple(working))
