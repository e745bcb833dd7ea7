"""A pool of dice with where each came from: its roll, its working and its exact chances."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import TypeAlias

from msgspec.structs import replace

from rules.core.conditions import Sways, edge_of, modifier_of
from rules.core.events import Modifier, Roll
from rules.core.text import Text, counted, phrase
from rules.dice import Dice
from rules.dice.codes import DIE, code_of
from rules.dice.pools import DiceCode
from rules.dice.spread import Counter
from rules.games.mini_six.state.blueprint import SPEED
from rules.games.mini_six.state.parts import PARTS
from rules.games.mini_six.state.scene import Play
from rules.games.mini_six.state.sheet import ATTRIBUTES, SKILLS

# Pips and their origin. The first is the base, which is shown even at 0D.
Pool: TypeAlias = tuple[tuple[int, str], ...]

PLAIN = phrase("six.pool.plain", "{purpose} {code}")
SUMMED = phrase("six.pool.summed", "{purpose} {code} ({sources})")
SOURCE = phrase("six.pool.source", "{origin} {code}")
PIPS = counted("six.pool.pips", "pip", "pips")
NO_DICE = phrase("six.pool.no_dice", "below 1D, so nothing is rolled")()
PURPOSES = {
    "attack": phrase("six.roll.attack", "Attack")(),
    "dodge": phrase("six.roll.dodge", "Dodge")(),
    "damage": phrase("six.roll.damage", "Damage")(),
    "resistance": phrase("six.roll.resistance", "Resistance")(),
    "salvo": phrase("six.roll.salvo", "Salvo order")(),
    "ram": phrase("six.roll.ram", "Ramming")(),
    "chase": phrase("six.roll.chase", "Chase")(),
    "initiative": phrase("six.roll.initiative", "Initiative")(),
    "repair": phrase("six.roll.repair", "Repair roll")(),
}
# Where the dice of a pool come from.
ORIGINS = {
    **ATTRIBUTES,
    **SKILLS,
    **PARTS,
    "speed": SPEED,
    "crew": phrase("six.origin.crew", "Crew")(),
    "weapon": phrase("six.origin.weapon", "Weapon")(),
    "salvo": phrase("six.origin.salvo", "Salvo")(),
    "class": phrase("six.origin.class", "Class")(),
    "smaller": phrase("six.origin.smaller", "Smaller scale")(),
    "larger": phrase("six.origin.larger", "Larger scale")(),
    "actions": phrase("six.origin.actions", "Extra actions")(),
    "damage": phrase("six.origin.damage", "Damage taken")(),
    "wounds": phrase("six.origin.wounds", "Wounds")(),
    "short-handed": phrase("six.origin.short_handed", "Short-handed")(),
    "floor": phrase("six.origin.floor", "Never below 1D")(),
    "house-rule": phrase("six.origin.house_rule", "House rule")(),
    "gm": phrase("six.origin.gm", "From the GM")(),
}


def bonus(pips: int) -> str:
    return code_of(pips) if pips < 0 else f"+{code_of(pips)}"


def size(pool: Pool) -> int:
    total = 0
    for pips, _origin in pool:
        total += pips
    return total


def swayed(pool: Pool, sways: Sways) -> int:
    """Its size, where advantage is one die."""
    return size(pool) + DIE * edge_of(sways)


def sources(pool: Pool) -> tuple[Text, ...]:
    (base, origin), *rest = pool
    return (
        SOURCE(origin=ORIGINS[origin], code=code_of(base)),
        *(SOURCE(origin=ORIGINS[origin], code=bonus(pips)) for pips, origin in rest if pips),
    )


def described(purpose: str, pool: Pool, sways: Sways = ()) -> Text:
    listed, code = (*sources(pool), *(each.why for each in sways)), code_of(swayed(pool, sways))
    if len(listed) == 1:
        return PLAIN(purpose=PURPOSES[purpose], code=code)
    return SUMMED(purpose=PURPOSES[purpose], code=code, sources=listed)


@lru_cache(maxsize=4096)
def prepared(purpose: str, pool: Pool) -> tuple[DiceCode, Text, tuple[Modifier, ...]]:
    """Kept, because a forecast rolls the same few pools thousands of times."""
    count, pips = divmod(max(0, size(pool)), DIE)
    shown = (Modifier(pips, PIPS(count=pips)),) if pips and count else ()
    return DiceCode(count, pips), described(purpose, pool), shown


def roll(purpose: str, pool: Pool, dice: Dice, audience: str, by: str = "") -> Roll:
    code, label, pips = prepared(purpose, pool)
    made = code.roll(dice, by)
    needed = None if made.dice else NO_DICE
    return Roll(made.dice, made.total, pips, needed, label=label, audience=audience)


def check(play: Play, purpose: str, pool: Pool, sways: Sways, audience: str, by: str) -> Roll:
    """A roll of skill, which conditions bear on. A modifier takes no total below 0."""
    if not sways:
        return roll(purpose, pool, play.dice, audience, by)
    made = roll(purpose, ((swayed(pool, sways), pool[0][1]),), play.dice, audience, by)
    added = [Modifier(each.modifier, each.origin) for each in sways if each.modifier and made.dice]
    play.use_up(sways)
    return replace(
        made,
        total=max(0, made.total + sum(each.value for each in added)),
        modifiers=(*made.modifiers, *added),
        label=described(purpose, pool, sways),
    )


def judged(made: Roll, target: int, needed: Text | None) -> Roll:
    """A pool below 1D fails, however low the target."""
    success = bool(made.dice) and made.total >= target
    return replace(made, needed=made.needed or needed, success=success)


@lru_cache(maxsize=512)
def totals(pips: int) -> dict[int, float]:
    return DiceCode(*divmod(pips, DIE)).as_sum().node.spread(Counter()) if pips >= DIE else {0: 1.0}


@lru_cache(maxsize=512)
def tails(pips: int) -> list[float]:
    """The chance of reaching each total, from 0 up."""
    spread = totals(pips)
    return list(accumulate(spread.get(total, 0.0) for total in range(max(spread), -1, -1)))[::-1]


def reaching(pips: int, against: int, needed: Callable[[int], int]) -> float:
    """The chance that a pool reaches what is needed against another's roll."""
    if pips < DIE:
        return 0.0
    reach = tails(pips)
    targets = ((max(0, needed(total)), share) for total, share in totals(against).items())
    found = sum(share * reach[target] for target, share in targets if target < len(reach))
    return 1.0 if found > 1 - 1e-12 else found


@lru_cache(maxsize=8192)
def chance(pips: int, against: int = 0, plus: int = 0) -> float:
    """That a pool reaches another's roll, plus a fixed number."""
    return reaching(pips, against, lambda total: total + plus)


def prospect(
    pool: Pool, sways: Sways, plus: int, against: Pool = (), their_sways: Sways = ()
) -> float:
    """That a `check` reaches another's, plus a fixed number."""
    if not (sways or their_sways):
        return chance(size(pool), size(against), plus)

    def needed(total: int) -> int:
        target = plus + (total and max(0, total + modifier_of(their_sways)))
        return target - modifier_of(sways) if target > 0 else 0

    return reaching(swayed(pool, sways), swayed(against, their_sways), needed)
