"""A definition's check, as dice for one person at one moment."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import Sways, edge_of, modifier_of
from rules.core.events import Modifier, Roll
from rules.core.text import Refusal, Term, Text, _, phrase
from rules.defined import definition as d
from rules.defined.definition import Check, Stat
from rules.defined.figures import Figures, Reader
from rules.defined.game import Game
from rules.defined.state import label
from rules.dice import Dice, formulas, parse
from rules.dice.formulas import Amount, as_node, combined, whole, written
from rules.dice.graded import Graded
from rules.dice.parser import MODIFIER, is_plain
from rules.dice.sums import Best, Handful, Node, Operation, Successes, added
from rules.engine.ruleset import SheetCheck

COUNTS = phrase("own.counts", "{name} {value}")
BOTH = phrase("own.check_of", "{check}: {name}")
RESISTS = phrase("own.resists", "the opposing roll")()
PARTS = ("dice", "face", "against", "hit", "partial", "critical")
# What these name is known only in a fight.
IN_A_FIGHT = frozenset({"target", "item", "ship"})


class Test(Struct, frozen=True):
    dice: Node
    # In an opposed check the marks are leads over this.
    against: Node | None = None
    hit: int | None = None
    partial: int | None = None
    critical: int | None = None
    low: bool = False

    @property
    def node(self) -> Node:
        return Operation("-", self.dice, self.against) if self.against else self.dice

    @property
    def graded(self) -> Graded:
        return Graded(self.node, self.hit or 0, self.partial, self.critical, self.low)

    @property
    def expression(self) -> str:
        if self.hit is None:
            return written(self.node)
        marks = {"<=" if self.low else "vs": self.hit}
        marks |= {k: v for k in ("partial", "critical") if (v := getattr(self, k)) is not None}
        return " ".join([written(self.node), *(f"{word} {n}" for word, n in marks.items())])

    def roll(self, dice: Dice, by: str, opponent: str) -> tuple[Graded, Roll, Roll | None]:
        """Each side rolls its own dice, so the opponent's total becomes the mark to reach."""
        theirs, graded = None, self.graded
        if self.against:
            total, rolled = self.against.evaluate(dice, opponent)
            theirs = with_modifiers(Roll(rolled, total, label=RESISTS), self.against)
            partial, critical = (
                e if e is None else e + total for e in (self.partial, self.critical)
            )
            graded = Graded(self.dice, graded.hit + total, partial, critical)
        return graded, with_modifiers(graded.roll(dice, by), self.dice), theirs


def with_modifiers(roll: Roll, node: Node) -> Roll:
    flat = sum(added(node)) if roll.dice else 0
    return replace(roll, modifiers=(Modifier(flat, MODIFIER()),)) if flat else roll


def formulas_of(check: Check) -> list[str]:
    """Those that its kind reads."""
    unread = {"face": check.kind != d.COUNT, "against": check.kind != d.OPPOSED}
    return ["" if unread.get(each) else getattr(check, each) for each in PARTS]


def with_edge(node: Node, better: bool, low: bool, keep: bool) -> Node | None:
    """On its first dice. None if it has none that can take one."""
    if isinstance(node, Operation):
        if left := with_edge(node.left, better, low, keep):
            return replace(node, left=left)
        right = with_edge(node.right, better, low, keep) if node.sign == "+" else None
        return right and replace(node, right=right)
    if not isinstance(node, Handful) or not node.count:
        return None
    higher = better != low
    if node.keep:
        more = 1 if higher == node.highest else -1
        if node.count + more >= node.keep:
            return replace(node, count=node.count + more)
    elif node.explodes or not keep:
        if count := node.count + (1 if higher else -1):
            return replace(node, count=count)
        # A lone die cannot go, so it is the worse of two, unless it explodes.
        if node.explodes:
            return None
    return replace(node, count=node.count + 1, keep=node.count, highest=higher)


def pool(check: Check, reader: Reader, dice: Amount, more: int) -> Node:
    if not is_plain(dice):
        raise Refusal(_("Give plain dice here, such as 3d6 or (Skill + 1)d6."), "dice")
    count, sides = dice.count + more, dice.sides
    if check.kind == d.HIGHEST:
        # With no dice, the worse of two.
        return Best(count, sides, sides) if count > 0 else Handful(2, sides, keep=1, highest=False)
    face = whole(part(check, reader, "face", True)) if check.face else sides
    return Successes(count, sides, max(1, face)) if count > 0 and face <= sides else as_node(0)


def part(check: Check, reader: Reader, key: str, plain: bool = False) -> Amount:
    try:
        amount = reader.value(getattr(check, key))
        return whole(amount) if plain else amount
    except Refusal as refusal:
        raise Refusal(refusal.reason, key) from None


def readied(check: Check, reader: Reader, sways: Sways = ()) -> Test:
    """A refusal names the check's attribute that is at fault."""
    edge, modifier, low = edge_of(sways), modifier_of(sways), check.kind == d.UNDER
    dice = part(check, reader, "dice")
    hit, partial, critical = (
        whole(part(check, reader, key, True)) if getattr(check, key) else None
        for key in ("hit", "partial", "critical")
    )
    if check.kind in (d.COUNT, d.HIGHEST):
        node = pool(check, reader, dice, edge + modifier)
        hit = 1 if hit is None and check.kind == d.COUNT else hit
    else:
        keep = check.advantage == "keep"
        if (
            edge
            and check.advantage != "two"
            and (e := with_edge(as_node(dice), edge > 0, low, keep))
        ):
            dice = e
        else:
            modifier += 2 * edge
        if low:
            hit, partial = (each if each is None else each + modifier for each in (hit, partial))
            critical = critical if critical is None or check.natural else critical + modifier
        # With no mark to move, a roll under takes it off the total.
        node = as_node(combined("+", dice, -modifier * (hit is None) if low else modifier))
        if check.natural and critical is not None and check.kind != d.OPPOSED:
            critical += sum(added(node))
    against = as_node(part(check, reader, "against")) if check.kind == d.OPPOSED else None
    test = Test(node, against, 1 if against and hit is None else hit, partial, critical, low)
    try:
        formulas.spread_of(test.node)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "dice") from None
    return test


def reasons(game: Game, check: Check, reader: Reader, sways: Sways) -> Iterator[Text]:
    """The roller's own figures that count in it, and what sways it."""
    named = (each for each in game.names(*formulas_of(check)) if each.scope != "target")
    for name in {(each.scope, each.words): each for each in named}.values():
        try:
            stat, amount = reader.stat(name), reader.meaning(name)
        except Refusal:
            continue
        if stat:
            yield COUNTS(name=Term(stat.name), value=written(amount).replace("-", "−"))
    yield from (each.why for each in sways)


def name_of(game: Game, check: Check, stat: Stat | None) -> Text:
    if not stat:
        return label(check.name)
    shared = sum(each.each == check.each for each in game.definition.checks) > 1
    return BOTH(check=Term(check.name), name=Term(stat.name)) if shared else label(stat.name)


def on_a_sheet(game: Game, figures: Figures, sways: Sways) -> Iterator[SheetCheck]:
    """An opposed check is against a blank sheet. One that cannot be worked out is left off."""
    for key, (check, stat) in game.checks.items():
        named = game.reaches(*(each for each in formulas_of(check) if each != check.against))
        if named & IN_A_FIGHT:
            continue
        reader = Reader(figures, game.blanks[d.PEOPLE], each=stat)
        try:
            parse(expression := readied(check, reader, sways).expression)
        except Refusal:
            continue
        # The button names that field already, and like checks can then share one.
        why = tuple(reasons(game, check, replace(reader, each=None), sways))
        yield SheetCheck(
            key, name_of(game, check, stat), expression, why, sways, check.kind == d.UNDER
        )
