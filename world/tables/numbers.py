"""A table's first column: the dice at its head, and the totals that each row stands for."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby

from rules.dice import parse_amount
from rules.dice.parser import LOOKALIKES
from rules.files.folding import fold

# The lowest and the highest, both included.
Range = tuple[int, int]
ENDLESS = 10**9
MOST_LISTED = 8

ONE = r"(?:\d{1,3} ?)?d(?:\d{1,4}|%)(?:k[hl]?\d{1,3})?"
# “2D” is how the D6 games write 2d6.
DICE = re.compile(rf"(?<![\w-])(?:{ONE}(?: ?[-+] ?(?:{ONE}|\d{{1,4}}))*|(\d{{1,2}})d$)(?![\w!])")
N = r"-?[0-9]{1,6}"
# In English, Spanish and French, folded.
FORMS = re.compile(
    rf"(?P<low>{N})(?: ?(?:-+|\.\.|~|to|a) ?(?P<high>{N}))?"
    rf"|(?P<least>{N}) ?(?:\+|(?:or|o|ou|et|and) (?:more|higher|up|mas|plus))"
    rf"|(?:>=|≥) ?(?P<at_least>{N})"
    rf"|(?P<most>{N}) ?(?:-|(?:or|o|ou|et|and) (?:less|lower|menos|moins))"
    rf"|(?:<=|≤) ?(?P<at_most>{N})"
)
DECORATION = re.compile(r"[*_`\[\]\u200b]")


def tidy(cell: str) -> str:
    return " ".join(DECORATION.sub("", fold(cell[:200]).translate(LOOKALIKES)).split())


def dice_in(heading: str) -> str:
    """As in “d6” or “Roll (2d6)”. Empty if it names none."""
    found = DICE.search(tidy(heading))
    return "" if not found else f"{found[1]}d6" if found[1] else found[0].replace(" ", "")


def range_of(words: str) -> Range | None:
    if not (found := FORMS.fullmatch(words.strip())):
        return None
    if least := found["least"] or found["at_least"]:
        return int(least), ENDLESS
    if most := found["most"] or found["at_most"]:
        return -ENDLESS, int(most)
    return int(found["low"]), int(found["high"] or found["low"])


def ranges_in(cell: str) -> list[Range]:
    """As in “4”, “1–3”, “11+” or “2, 12”. Empty if it is anything else."""
    found = [range_of(each) for each in tidy(cell).rstrip(".):").split(",")]
    return [each for each in found if each] if all(found) else []


def zero_of(dice: str) -> int:
    """The total that 0 stands for: a d10 shows its ten so, and percentile dice their hundred."""
    return parse_amount(dice).highest() if re.fullmatch("1?d(10{1,3}|%)", dice) else 0


def totals_in(ranges: Iterable[Range], possible: Collection[int], zero: int) -> set[int]:
    found = set[int]()
    for low, high in ranges:
        high = zero if low > high == 0 else high
        if high - low < len(possible):
            found |= {each for each in range(low, high + 1) if each in possible}
        else:
            found |= {each for each in possible if low <= each <= high}
        if zero and low == 0:
            found.add(zero)
    return found


def listed(totals: Iterable[int]) -> str:
    """As in “3, 7–9”."""
    runs = groupby(enumerate(sorted(totals)), lambda pair: pair[1] - pair[0])
    ends = [[total for _index, total in run] for _key, run in runs]
    said = [f"{each[0]}–{each[-1]}" if each[1:] else str(each[0]) for each in ends]
    return ", ".join(said[:MOST_LISTED] + ["…"] * (len(said) > MOST_LISTED))
