"""What a hit does: the structure roll, the three severities and where it lands."""

from msgspec.structs import replace

from rules.core.events import Event, Note, Roll
from rules.core.text import phrase
from rules.dice import Dice
from rules.games.mini_six import pools
from rules.games.mini_six.blueprint import MANOEUVRABILITY, STRUCTURE, SYSTEM, systems
from rules.games.mini_six.pools import Pool
from rules.games.mini_six.state import (
    CONDITIONS,
    DESTROYED,
    INCAPACITATED,
    SOUND,
    STOPPED,
    WOUNDED,
    Battle,
    Hull,
    Knock,
    Result,
    Ship,
    place_of,
    with_hull,
    with_place,
)
from rules.games.mini_six.vocabulary import LEVEL_NAMES, part_name

HARMLESS, TEMPORARY, LASTING, RUINOUS = range(4)
LOCATIONS = (MANOEUVRABILITY, SYSTEM, SYSTEM, STRUCTURE, STRUCTURE, STRUCTURE)
MARGINS = ((16, DESTROYED), (13, STOPPED), (9, INCAPACITATED), (4, WOUNDED))
# What a destroyed system counts as having lost, at least.
RUINED = 3

COMPARED = (
    phrase("six.severity.harmless", "{damage} against {resistance}: no effect"),
    phrase("six.severity.temporary", "{damage} against {resistance}: a passing effect"),
    phrase("six.severity.lasting", "{damage} against {resistance}: twice over, so it lasts"),
    phrase("six.severity.ruinous", "{damage} against {resistance}: three times over"),
)
HOLDS = phrase("six.hit.harmless", "{ship} takes no harm")
KNOCKED = phrase("six.hit.temporary", "{ship} is shaken until the next round ends: {part}")
DAMAGED = phrase("six.hit.lasting", "{ship} needs a repair: {part}")
RUINS = phrase("six.hit.ruinous", "{ship} has a part destroyed: {part}")
WORSENS = phrase("six.hit.level", "{ship} takes structural damage: {level}")
OUT = {
    STOPPED: phrase("six.hit.stopped", "{ship} stops working"),
    DESTROYED: phrase("six.hit.destroyed", "{ship} is destroyed"),
}
LOCATION = phrase("six.roll.location", "Location")()
WHICH_SYSTEM = phrase("six.roll.system", "System")()
CHOSEN = phrase("six.hit.chosen", "the GM chose where it lands")()
BY_MARGIN = phrase("six.hit.margin", "a margin of {margin}")


def severity(damage: int, resistance: int) -> int:
    return min(RUINOUS, damage // resistance)


def level_by_margin(margin: int, level: int) -> int:
    """A result no worse than the present level adds one."""
    result = next((result for least, result in MARGINS if margin >= least), SOUND)
    return max(result, level + 1) if result else level


def locate(ship: Ship, dice: Dice) -> tuple[str, list[Roll | Note]]:
    working: list[Roll | Note] = []
    if part := ship.hull.next_hit:
        working.append(Note(CHOSEN))
    else:
        rolled = dice.roll(1, 6)
        part = LOCATIONS[rolled[0].face - 1]
        working.append(Roll(rolled, rolled[0].face, label=LOCATION))
    if part != SYSTEM:
        return part, working
    standing = [each for each in systems(ship.blueprint) if each not in ship.hull.destroyed]
    if not standing:
        return STRUCTURE, working
    rolled = dice.roll(1, len(standing))
    working.append(Roll(rolled, rolled[0].face, label=WHICH_SYSTEM, audience=ship.id))
    return standing[rolled[0].face - 1], working


def worn(hull: Hull, part: str, ruined: bool) -> Hull:
    """Manoeuvrability loses one die a hit, however hard."""
    lost = max(hull.lost.get(part, 0) + 1, RUINED if ruined and part != MANOEUVRABILITY else 0)
    gone = (part,) if ruined and part not in hull.destroyed else ()
    return replace(hull, lost={**hull.lost, part: lost}, destroyed=hull.destroyed + gone)


def strike(battle: Battle, ship: Ship, damage: Roll, resistance: Pool, dice: Dice) -> Result:
    resisted = pools.roll("resistance", resistance, dice, ship.id)
    degree = severity(damage.total, resisted.total)
    compared = Note(COMPARED[degree](damage=damage.total, resistance=resisted.total))
    if degree == HARMLESS:
        return battle, [Event(HOLDS(ship=ship.named), (damage, resisted, compared))]

    part, located = locate(ship, dice)
    working: tuple[Roll | Note, ...] = (damage, resisted, compared, *located)
    if ship.hull.next_hit:
        battle = with_hull(battle, ship, next_hit="")
    level, events = ship.hull.level, []
    if degree == TEMPORARY:
        knocks = (*place_of(battle, ship).knocks, Knock(part, battle.fight.round + 1))
        battle = with_place(battle, ship, knocks=knocks)
    elif part != STRUCTURE:
        battle = battle.with_hull(ship.id, worn(battle.ships[ship.id].hull, part, degree > LASTING))
    else:
        level = level + 1 if degree == LASTING else DESTROYED
    if level == ship.hull.level:
        wording = (KNOCKED, DAMAGED, RUINS)[degree - TEMPORARY]
        events.append(
            Event(wording(ship=ship.named, part=part_name(ship.blueprint, part)), working)
        )
        working = ()

    margin = damage.total - resisted.total
    if battle.options.damage == "margin" and level_by_margin(margin, ship.hull.level) > level:
        level = level_by_margin(margin, ship.hull.level)
        working += (Note(BY_MARGIN(margin=margin)),)
    if level != ship.hull.level:
        battle = with_hull(battle, ship, condition=CONDITIONS[level])
        if level in OUT:
            events.append(Event(OUT[level](ship=ship.named), working))
        else:
            events.append(Event(WORSENS(ship=ship.named, level=LEVEL_NAMES[level]), working))
    return battle, events
