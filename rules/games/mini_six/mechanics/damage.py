"""What a hit does: the structure roll, the three severities and where it lands."""

from functools import lru_cache

from msgspec.structs import replace

from rules.core.events import Note, Roll
from rules.core.text import Text, phrase
from rules.dice import Dice
from rules.games.mini_six.mechanics import crews, pools, ranges
from rules.games.mini_six.mechanics.pools import Pool
from rules.games.mini_six.state.fight import Knock
from rules.games.mini_six.state.hull import Hull
from rules.games.mini_six.state.levels import (
    CONDITIONS,
    DESTROYED,
    INCAPACITATED,
    LEVEL_NAMES,
    SOUND,
    STOPPED,
    WOUNDED,
)
from rules.games.mini_six.state.parts import MANOEUVRABILITY, PROPULSION, STRUCTURE, SYSTEM
from rules.games.mini_six.state.scene import Play, Scene, Ship, place_of

HARMLESS, TEMPORARY, LASTING, RUINOUS = range(4)
LOCATIONS = (MANOEUVRABILITY, SYSTEM, SYSTEM, STRUCTURE, STRUCTURE, STRUCTURE)
MARGINS = ((16, DESTROYED), (13, STOPPED), (9, INCAPACITATED), (4, WOUNDED))
WOUNDS = MARGINS[-1][0]
# What a destroyed system counts as having lost, at least.
RUINED = 3

COMPARED = (
    phrase("six.severity.harmless", "{damage} against {resistance}: no effect"),
    phrase("six.severity.temporary", "{damage} against {resistance}: a passing effect"),
    phrase("six.severity.lasting", "{damage} against {resistance}: twice over, so it lasts"),
    phrase("six.severity.ruinous", "{damage} against {resistance}: three times over"),
)
HOLDS = phrase("six.hit.harmless", "{ship} takes no harm")
KNOCKED = phrase("six.hit.temporary", "{ship} is shaken for one turn: {part}")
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
NO_CHANGE = phrase("six.ruling.no_change", "{ruling}, to no effect")
BY_MARGIN = phrase("six.hit.margin", "a margin of {margin}")


def severity(damage: int, resistance: int) -> int:
    return min(RUINOUS, damage // resistance)


def level_by_margin(margin: int, level: int) -> int:
    """A result no worse than the present level adds one."""
    result = next((result for least, result in MARGINS if margin >= least), SOUND)
    return max(result, level + 1) if result else level


@lru_cache(maxsize=4096)
def lasting(pips: int, resistance: int, rule: str) -> float:
    """The chance that a hit does harm that needs a repair, under this house rule for damage."""
    if rule == "table":
        return pools.reaching(pips, resistance, lambda total: LASTING * total)
    return pools.reaching(pips, resistance, lambda total: min(LASTING * total, total + WOUNDS))


def passes(scene: Scene, ship: Ship, part: str) -> int:
    """The round of the vehicle's next turn. Speed tells in the chase, which is this round's."""
    current = ranges.up(scene) or ship
    had_its_turn = ship.id in (*scene.fight.gone, current.id)
    return scene.fight.round + (had_its_turn and part != PROPULSION)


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
    standing = [each for each in ship.blueprint.systems if each not in ship.hull.destroyed]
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


def mended(hull: Hull, part: str) -> Hull:
    if part == STRUCTURE:
        level = hull.level if hull.level == DESTROYED else max(0, hull.level - 1)
        return replace(hull, condition=CONDITIONS[level])
    return replace(
        hull,
        lost={key: lost for key, lost in hull.lost.items() if key != part},
        destroyed=tuple(key for key in hull.destroyed if key != part),
    )


def damaged(hull: Hull, part: str, lost: int, destroyed: bool) -> Hull:
    """With a part as the GM says that it is."""
    hull = mended(hull, part)
    if destroyed:
        return worn(replace(hull, lost={**hull.lost, part: max(0, lost - 1)}), part, ruined=True)
    return replace(hull, lost={**hull.lost, part: lost}) if lost else hull


def strike(play: Play, ship: Ship, damage: Roll, resistance: Pool) -> None:
    by = crews.helm(play.scene, ship).actor
    resisted = pools.roll("resistance", resistance, play.dice, ship.id, by)
    degree = severity(damage.total, resisted.total)
    compared = Note(COMPARED[degree](damage=damage.total, resistance=resisted.total))
    if degree == HARMLESS:
        play.tell(HOLDS(ship=ship.named), damage, resisted, compared)
        return

    part, located = locate(ship, play.dice)
    working: tuple[Roll | Note, ...] = (damage, resisted, compared, *located)
    if ship.hull.next_hit:
        play.hull(ship.id, next_hit="")
    level = ship.hull.level
    if degree == TEMPORARY:
        knock = Knock(part, passes(play.scene, ship, part))
        play.place(ship, knocks=(*place_of(play.scene, ship).knocks, knock))
    elif part != STRUCTURE:
        play.set_hull(ship.id, worn(play.hull(ship.id), part, degree > LASTING))
    else:
        level += 1
    if level == ship.hull.level:
        wording = (KNOCKED, DAMAGED, RUINS)[degree - TEMPORARY]
        play.tell(wording(ship=ship.named, part=ship.blueprint.part_name(part)), *working)
        working = ()

    margin = damage.total - resisted.total
    if play.scene.options.damage == "margin" and level_by_margin(margin, ship.hull.level) > level:
        level = level_by_margin(margin, ship.hull.level)
        working += (Note(BY_MARGIN(margin=margin)),)
    if level != ship.hull.level:
        play.hull(ship.id, condition=CONDITIONS[level])
        play.tell(worsened(ship, level), *working)


def worsened(ship: Ship, level: int) -> Text:
    if level in OUT:
        return OUT[level](ship=ship.named)
    return WORSENS(ship=ship.named, level=LEVEL_NAMES[level])


def levels_left(scene: Scene, body: str) -> int:
    return DESTROYED - scene.ships[body].hull.level


def hurt(play: Play, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]) -> None:
    ship = play.scene.ships[body]
    if ship.hull.level == DESTROYED:
        play.tell(NO_CHANGE(ruling=text), *working)
        return
    level = min(DESTROYED, ship.hull.level + amount)
    play.hull(body, condition=CONDITIONS[level])
    play.tell(text, *working)
    play.tell(worsened(ship, level))


def mend(play: Play, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]) -> None:
    if (before := play.hull(body).level) in (SOUND, DESTROYED):
        play.tell(NO_CHANGE(ruling=text), *working)
        return
    level = max(SOUND, before - amount)
    play.hull(body, condition=CONDITIONS[level])
    play.tell(text, *working, Note(LEVEL_NAMES[level]))
