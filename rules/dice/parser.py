"""Reads the dice box's expressions."""

import re
from functools import lru_cache
from typing import TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Modifier, Roll
from rules.core.text import Refusal, Text, _, phrase, signed
from rules.dice.check import Check
from rules.dice.graded import Graded
from rules.dice.pools import DiceCode, Pool
from rules.dice.sums import (
    Best,
    Constant,
    Handful,
    Node,
    Operation,
    Successes,
    Sum,
    TensAndUnits,
    added,
)
from rules.dice.under import GoalRoll, UnderTest
from rules.dice.value import ValueCheck

MOST_CHARACTERS = 200
MOST_DICE = 1000
MOST_SIDES = 1000
MOST_BRACKETS = 20
BAND_WORDS = ("partial", "critical")

MODIFIER = phrase("dice.modifier", "modifier")
SHIFTED = phrase("dice.shifted", "{needed} ({figures})")
# One character each, so that positions in messages stay true.
LOOKALIKES = str.maketrans("−–—‐‑×", "-----*")
# As in 1d20+2[agility]. It is for the reader, and changes nothing.
REMARK = re.compile(r"\[[^\[\]]*\]")
STARTS_LIKE_DICE = re.compile(
    # Any arithmetic may come before the first die. Only “d20s” and “d20's” are words.
    r"(?:[-+*/\s\d()]|(?<=[\d)\s])x)*(?:\dd(?:[\d%]|f\b)|d(?:%|\d++(?!['’]?s\b)))"
    # A code, unlike a 3D printer, has nothing after it but more of the roll.
    r"|\d+d\s*(?:[-+*/#<>=≥\[]|x?\d+\b|vs(?![a-z])|$)"
    r"|(?:tiny|va|goal|under)\s*[-+]?\d",
    re.IGNORECASE,
)


class BadExpression(Refusal):
    def __init__(self, problem: Text, source: str = "", position: int | None = None) -> None:
        if position is not None:
            problem = _(
                "{problem} See character {position}: {before}▸{after}",
                problem=problem,
                position=position + 1,
                before=source[:position],
                after=source[position:],
            )
        super().__init__(problem)
        self.position = position


class Expression(Struct, frozen=True):
    check: Check
    source: str
    label: str = ""
    # How many it names, before any explode.
    dice: int = 0
    # What is added to the dice. A check that rolls low has the figures of its target instead.
    modifiers: tuple[int, ...] = ()
    target_figures: tuple[int, ...] = ()

    def worked(self, roll: Roll) -> Roll:
        """A roll of its check, with the typed numbers that the check has merged."""
        if len(self.target_figures) > 1 and roll.needed:
            value, *shifts = self.target_figures
            figures = " ".join([str(value), *map(signed, shifts)])
            return replace(roll, needed=SHIFTED(needed=roll.needed, figures=figures))
        modifiers = tuple(Modifier(each, MODIFIER()) for each in self.modifiers if each)
        return replace(roll, modifiers=modifiers) if modifiers and roll.dice else roll


def starts_like_dice(text: str) -> bool:
    """Then it is meant as a roll, and a mistake in it deserves an error."""
    return bool(STARTS_LIKE_DICE.match(text.translate(LOOKALIKES)))


def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise BadExpression(_("A roll takes at most {most} characters.", most=MOST_CHARACTERS))
    source, _hash, label = text.partition("#")
    reader = Reader(source.strip())
    check = reader.check()
    reader.end()
    return Expression(
        check, reader.source, label.strip(), reader.dice, reader.modifiers, reader.target_figures
    )


@lru_cache(maxsize=512)
def parse_amount(text: str) -> Sum:
    """A plain sum such as a weapon's damage: no target and no label."""
    expression = parse(text)
    if not isinstance(expression.check, Sum) or expression.check.target is not None or "#" in text:
        raise BadExpression(_("Give plain dice, such as 2d8 or 1d6+1."))
    return expression.check


def is_plain(node: object) -> TypeGuard[Handful]:
    return isinstance(node, Handful) and node == Handful(node.count, node.sides)


class Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.text = REMARK.sub(lambda found: " " * len(found[0]), source.translate(LOOKALIKES))
        self.position = 0
        self.start = 0
        self.dice = 0
        self.modifiers: tuple[int, ...] = ()
        self.target_figures: tuple[int, ...] = ()

    def take(self, pattern: str) -> re.Match[str] | None:
        while self.text[self.position : self.position + 1].isspace():
            self.position += 1
        found = re.compile(pattern, re.IGNORECASE).match(self.text, self.position)
        if found:
            self.start, self.position = found.span()
        return found

    def expected(self, problem: Text) -> BadExpression:
        return BadExpression(problem, self.source, self.position)

    def wrong(self, problem: Text) -> BadExpression:
        """About the piece that was just taken."""
        return BadExpression(problem, self.source, self.start)

    def end(self) -> None:
        if not self.take(r"\Z"):
            raise self.expected(_("This part is not understood. A label goes after #."))

    def number(self) -> int:
        sign = self.take("[+-]")
        digits = self.take("[0-9]+")
        if not digits:
            raise self.expected(_("A number is needed here."))
        return -int(digits[0]) if sign and sign[0] == "-" else int(digits[0])

    def adjustments(self) -> list[int]:
        found = []
        while self.take("(?=[+-])"):
            found.append(self.number())
        return found

    def adjusted(self) -> int:
        self.target_figures = (self.number(), *self.adjustments())
        return sum(self.target_figures)

    def target(self) -> int | None:
        return self.number() if self.take("vs") else None

    def counted(self, count: int) -> int:
        self.dice += count
        if self.dice > MOST_DICE:
            raise self.wrong(_("A roll takes at most {most} dice.", most=MOST_DICE))
        return count

    def check(self) -> Check:
        if self.take("tiny"):
            return self.tiny()
        if self.take("va"):
            return self.value_check()
        if self.take("goal"):
            return GoalRoll(self.adjusted())
        if self.take("under"):
            return self.under()
        if code := self.take("([0-9]+)d(?![0-9%])"):
            return self.code(self.counted(int(code[1])))
        if self.take("best"):
            if not is_plain(dice := self.sum(0)):
                raise self.wrong(_("“best” takes plain dice, as in best 3d6."))
            return self.graded(Best(dice.count, dice.sides, dice.sides))
        node = self.sum(0)
        if not self.take(">=|≥"):
            self.modifiers = added(node)
            return self.graded(node)
        if not is_plain(node):
            raise self.wrong(
                _("“>=” counts plain dice, as in 3d6>=5. To compare a sum, write 2d6+1 vs 8.")
            )
        if (target := self.number()) > node.sides:
            problem = _(
                "“>=” counts dice, and no d{sides} can reach {target}. "
                "To compare their sum, write {count}d{sides} vs {target}.",
                count=str(node.count),
                sides=str(node.sides),
                target=str(target),
            )
            raise BadExpression(problem)
        if self.take("(?=vs)"):
            return self.graded(Successes(node.count, node.sides, target))
        return Pool(node.count, node.sides, target)

    def graded(self, node: Node) -> Check:
        low = bool(self.take("<=|≤"))
        if (hit := self.number() if low else self.target()) is None:
            return Sum(node)
        partial, critical = (self.number() if self.take(e) else None for e in BAND_WORDS)
        if low or (partial, critical) != (None, None):
            return Graded(node, hit, partial, critical, low)
        return Sum(node, hit)

    def code(self, count: int) -> DiceCode:
        while self.take("(?=[+-])"):
            amount = self.number()
            if self.take("d(?![0-9%])"):
                count += self.counted(amount) if amount > 0 else amount
            else:
                self.modifiers += (amount,)
        return DiceCode(count, sum(self.modifiers), self.target())

    def tiny(self) -> Pool:
        count = self.number()
        if not 1 <= count <= 3:
            raise self.wrong(_("A Tiny D6 test rolls 1, 2 or 3 dice."))
        return Pool(count, target=4 if self.take("focus") else 5)

    def value_check(self) -> ValueCheck:
        value = self.number()
        modifiers = tuple(Modifier(amount, MODIFIER()) for amount in self.adjustments())
        edges = set()
        while edge := self.take("(adv)(?:antage)?|(dis)(?:advantage)?"):
            edges.add((edge[1] or edge[2]).lower())
        return ValueCheck(value, modifiers, "adv" in edges, "dis" in edges)

    def under(self) -> UnderTest:
        value = self.adjusted()
        talent = self.number() if self.take("talent") else 0
        if talent > 3:
            raise self.wrong(_("A talent is +3 at most."))
        return UnderTest(value, talent)

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while sign := self.take("[+-]"):
            node = Operation(sign[0], node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.signed(depth)
        while self.take("[*x]"):
            node = Operation("*", node, self.signed(depth))
        return node

    def signed(self, depth: int) -> Node:
        if sign := self.take("[+-]"):
            return Operation(sign[0], Constant(0), self.term(depth))
        return self.term(depth)

    def term(self, depth: int) -> Node:
        if self.take(r"\("):
            if depth == MOST_BRACKETS:
                raise self.wrong(_("Brackets nest at most {most} deep.", most=MOST_BRACKETS))
            node = self.sum(depth + 1)
            if not self.take(r"\)"):
                raise self.expected(_("A closing bracket is needed here."))
            return node
        if dice := self.take("([0-9]*)d([0-9]+|%)"):
            return self.handful(int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2]))
        if number := self.take("[0-9]+"):
            return Constant(int(number[0]))
        raise self.expected(_("Dice or a number are needed here, such as 2d6 or 3."))

    def handful(self, count: int, sides: int) -> Node:
        if not 1 <= sides <= MOST_SIDES:
            raise self.wrong(_("A die has from 1 to {most} sides.", most=MOST_SIDES))
        if self.counted(count) < 1:
            raise self.wrong(_("Roll at least one die."))
        if sides == 66:
            return TensAndUnits(self.counted(count))
        if self.take("!"):
            if sides == 1:
                raise self.wrong(_("A die with one side would explode for ever."))
            return Handful(count, sides, explodes=True)
        return self.kept(Handful(count, sides, again=self.again(sides)))

    def again(self, sides: int) -> int | None:
        if not (found := self.take("ro?([0-9]+)")):
            return None
        if not 1 <= (face := int(found[1])) <= sides:
            raise self.wrong(_("A d{sides} cannot show {face}.", sides=str(sides), face=face))
        return face

    def kept(self, dice: Handful) -> Handful:
        if keeping := self.take("k([hl]?)([0-9]*)"):
            keep = int(keeping[2] or 1)
            if not 1 <= keep <= dice.count:
                raise self.wrong(_("Keep from 1 to {most} of these dice.", most=dice.count))
            return replace(dice, keep=keep, highest=keeping[1].lower() != "l")
        if dropping := self.take("d(?=[hl0-9])([hl]?)([0-9]*)"):
            keep = dice.count - int(dropping[2] or 1)
            if not 1 <= keep < dice.count:
                raise self.wrong(_("Drop at least one of these dice, and leave at least one."))
            return replace(dice, keep=keep, highest=dropping[1].lower() != "h")
        return dice
