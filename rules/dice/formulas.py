"""Formulas: arithmetic on numbers, dice and names, such as “(Agility + 1)d6 + target.Size”.

A formula comes to a number or to a sum of dice. Whoever works it out says what its names mean.
"""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.text import Refusal, _
from rules.dice.parser import LOOKALIKES, BadExpression, parse_amount
from rules.dice.spread import Counter, Spread, TooLarge
from rules.dice.sums import OPERATIONS, Best, Constant, Handful, Node, Operation, Successes
from rules.files.folding import bare

LONGEST, DEEPEST = 200, 12
LARGEST = 1_000_000
# In dice and signs, and in the steps that counting its odds may take.
HEAVIEST, MOST_STEPS = 60, 400_000

Amount: TypeAlias = int | Node
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
# With the fewest and the most values that each takes.
FUNCTIONS = {"min": (2, 9), "max": (2, 9), "abs": (1, 1), "if": (3, 3), "full": (1, 1)}
SCOPES = ("target", "items", "item", "ship")
DICE = r"d(?:(?:[0-9]+|%)(?:!|ro?[0-9]+)?(?:k[hl]?[0-9]*|d[hl0-9]+)?)?(?![^\W\d])"
WORDS = r"[^\W\d](?:[\w'’ ]*\w)?"
HUGE = _("That roll is too large for its odds to be exact. Use fewer or smaller dice.")


class Name(Struct, frozen=True):
    # One of SCOPES, or empty.
    scope: str
    words: str
    # Where its words stand in the formula.
    span: tuple[int, int] = (0, 0)
    # A gauge's maximum is meant.
    full: bool = False


class Call(Struct, frozen=True):
    """A sign, a function, or dice such as “d6kh2” with their number."""

    what: str
    values: "tuple[Tree, ...]"


Tree: TypeAlias = int | Name | Call
Meaning: TypeAlias = Callable[[Name], Amount]


@lru_cache(maxsize=256)
def pattern_for(names: Iterable[str]) -> str:
    """Names with signs in them, such as Zero-G, are known by sight."""
    odd = sorted((each for each in names if not re.fullmatch(WORDS, each)), key=len, reverse=True)
    return "|".join([*(rf"{re.escape(each.translate(LOOKALIKES))}(?!\w)" for each in odd), WORDS])


class Reader:
    def __init__(self, source: str, names: str) -> None:
        self.source, self.text, self.names = source, source.translate(LOOKALIKES), names
        self.position = 0

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(rf"\s*({pattern})", re.IGNORECASE).match(self.text, self.position)
        self.position = found.end() if found else self.position
        return found

    def need(self, pattern: str) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        problem = {
            r"\)": _("A closing bracket is needed here."),
            r"\Z": _("This part is not understood. Is a sign missing?"),
        }.get(pattern, _("A number, dice or a field's name is needed here."))
        raise BadExpression(problem, self.source, self.position)

    def comparison(self, depth: int) -> Tree:
        if depth > DEEPEST:
            raise Refusal(_("Brackets nest at most {most} deep.", most=DEEPEST))
        tree = self.sum(depth)
        if sign := self.take("|".join([*COMPARISONS, "≤", "≥"])):
            return Call({"≤": "<=", "≥": ">="}.get(sign[1], sign[1]), (tree, self.sum(depth)))
        return tree

    def sum(self, depth: int) -> Tree:
        tree = self.product(depth)
        while sign := self.take("[+-]"):
            tree = Call(sign[1], (tree, self.product(depth)))
        return tree

    def product(self, depth: int) -> Tree:
        tree = self.term(depth)
        while sign := self.take("[*/÷]"):
            tree = Call(sign[1].replace("÷", "/"), (tree, self.term(depth)))
        return tree

    def term(self, depth: int) -> Tree:
        if sign := self.take("[+-]"):
            return Call(sign[1], (0, self.term(depth)))
        if function := self.take(rf"({'|'.join(FUNCTIONS)})\s*\("):
            count = self.call(function[2].lower(), depth + 1)
        elif self.take(r"\("):
            count = self.comparison(depth + 1)
            self.need(r"\)")
        elif number := self.take("[0-9]+"):
            count = int(number[1])
        elif self.take(rf"(?=d[0-9%])(?={DICE})"):
            count = 1
        else:
            scope = self.take(rf"({'|'.join(SCOPES)})\s*\.")
            found = self.need(self.names)
            return Name(scope[2].lower() if scope else "", found[1], found.span(1))
        if not (dice := self.take(DICE)):
            return count
        # A code such as 3D is of six-sided dice.
        return Call("d6" if len(dice[1]) == 1 else dice[1].lower(), (count,))

    def call(self, name: str, depth: int) -> Tree:
        values = [self.comparison(depth)]
        while self.take("[,;]"):
            values.append(self.comparison(depth))
        self.need(r"\)")
        if name == "full" and len(values) == 1 and isinstance(values[0], Name):
            return replace(values[0], full=True)
        if name == "full" or not FUNCTIONS[name][0] <= len(values) <= FUNCTIONS[name][1]:
            usual = "min(A, B), max(A, B), abs(A), if(A > B, C, D), full(A)"
            raise Refusal(_("A function is written as one of these: {usual}.", usual=usual))
        return Call(name, tuple(values))


@lru_cache(maxsize=8192)
def read(formula: str, names: str = WORDS) -> Tree:
    """`names` comes from `pattern_for`."""
    if len(formula) > LONGEST:
        raise Refusal(_("A formula takes at most {most} characters.", most=LONGEST))
    tree = (reader := Reader(formula, names)).comparison(0)
    reader.need(r"\Z")
    return tree


def names_in(tree: Tree) -> Iterator[Name]:
    if isinstance(tree, Name):
        yield tree
    elif isinstance(tree, Call):
        for each in tree.values:
            yield from names_in(each)


def respelled(formula: str, names: str, spelling: Callable[[Name], str | None]) -> str:
    """With other words for some of its names. One that cannot be read stays as it is."""
    try:
        found = list(names_in(read(formula, names)))
    except Refusal:
        return formula
    for name in reversed(found):
        formula = formula[: name.span[0]] + (spelling(name) or name.words) + formula[name.span[1] :]
    return formula


def filled_in(text: str, values: Mapping[str, str]) -> str:
    """Any text, such as a dice box expression, with each of these names replaced by its value."""
    if not values:
        return text
    known = {bare(name): value for name, value in values.items()}
    pattern = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    found = re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)
    return found.sub(lambda name: known.get(bare(name[0]), name[0]), text)


def with_plain_signs(text: str) -> str:
    """“+ -1” is “-1”."""
    return re.sub(r"([+-])\s*([+-])", lambda signs: "+" if signs[1] == signs[2] else "-", text)


def as_node(amount: Amount) -> Node:
    return Constant(amount) if isinstance(amount, int) else amount


def whole(amount: Amount) -> int:
    if not isinstance(amount, int):
        raise Refusal(_("A plain number is needed here, without dice."))
    return amount


def combined(sign: str, left: Amount, right: Amount) -> Amount:
    if sign == "/" and not whole(right):
        raise Refusal(_("This divides by zero."))
    if isinstance(left, int) and isinstance(right, int):
        return OPERATIONS[sign](left, right)
    if sign in "+-" and right == 0:
        return left
    if sign == "+" and left == 0:
        return right
    return Operation(sign, as_node(left), as_node(right))


def worked(tree: Tree, meaning: Meaning) -> Amount:
    if isinstance(tree, int):
        return tree
    if isinstance(tree, Name):
        return meaning(tree)
    first = worked(tree.values[0], meaning)
    if tree.what == "if":
        return worked(tree.values[1 if first != 0 else 2], meaning)
    if tree.what == "abs":
        return abs(whole(first))
    if tree.what in COMPARISONS:
        return int(COMPARISONS[tree.what](whole(first), whole(worked(tree.values[1], meaning))))
    if tree.what in OPERATIONS:
        for each in tree.values[1:]:
            first = combined(tree.what, first, worked(each, meaning))
        return first
    if whole(first) > HEAVIEST:
        raise Refusal(HUGE)
    if whole(first) < 1:
        # A pool that has come to nothing still says what its dice would be.
        one = parse_amount(re.sub("(?<=[0-9%])[!a-z].*", "", tree.what)).node
        return replace(one, count=0) if isinstance(one, Handful) else 0
    return parse_amount(f"{first}{tree.what}").node


def weight(node: Node) -> int:
    if isinstance(node, Operation):
        return 1 + weight(node.left) + weight(node.right)
    return 0 if isinstance(node, Constant) else node.count


@lru_cache(maxsize=2048)
def counted(node: Node) -> Spread | None:
    if weight(node) > HEAVIEST:
        return None
    match node:
        # A group's checks differ only in what they add, so their dice are counted once.
        case Operation(sign="+" | "-" as sign, left=dice, right=Constant(value=value)):
            plain, shift = counted(dice), OPERATIONS[sign](0, value)
            return plain and {total + shift: chance for total, chance in plain.items()}
    try:
        spread = node.spread(Counter(MOST_STEPS))
    except TooLarge:
        return None
    return spread if spread and len(spread) <= 2000 else None


def spread_of(amount: Amount) -> Spread:
    """Exact, or refused."""
    if not (spread := {amount: 1.0} if isinstance(amount, int) else counted(amount)):
        raise Refusal(HUGE)
    return spread


def value_of(tree: Tree, meaning: Meaning) -> Amount:
    amount = worked(tree, meaning)
    ends = (amount,) if isinstance(amount, int) else spread_of(amount)
    if max(map(abs, ends)) > LARGEST:
        raise Refusal(_("This comes to more than {most}.", most=LARGEST))
    return amount


def mean(amount: Amount) -> float:
    return sum(total * chance for total, chance in spread_of(amount).items())


def written(amount: Amount, inner: bool = False) -> str:
    """As the dice box reads it, unless it divides dice or takes their min or max."""
    match node := as_node(amount):
        case Constant():
            return f"({node.value})" if inner and node.value < 0 else str(node.value)
        case Operation(sign="+" | "-", right=Constant(value=value)):
            text = f"{written(node.left)}{value if node.sign == '+' else -value:+}"
        case Operation(sign="+" | "-"):
            text = f"{written(node.left)}{node.sign}{written(node.right, True)}"
        case Operation(sign="*" | "/"):
            text = f"{written(node.left, True)}{node.sign}{written(node.right, True)}"
        case Operation():
            return f"{node.sign}({written(node.left)}, {written(node.right)})"
        case _ if not node.count:
            return "0"
        case Best():
            return f"best {node.count}d{node.sides}"
        case Successes():
            return f"{node.count}d{node.sides}>={node.face}"
        case Handful():
            again = "!" if node.explodes else f"r{node.again}" if node.again else ""
            keep = f"k{'h' if node.highest else 'l'}{node.keep}" if node.keep else ""
            return f"{node.count}d{node.sides}{again}{keep}"
        case _:
            return f"{node.count}d66"
    return f"({text})" if inner else text
