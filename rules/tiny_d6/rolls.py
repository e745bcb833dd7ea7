"""The test: one to three d6, and a success on any 5 or 6."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice, Odds
from rules.dice.pools import Pool
from rules.events import Note, Roll
from rules.text import Param, Text, counted, phrase
from rules.tiny_d6.state import Sheet
from rules.tiny_d6.things import ARMOURS, Thing
from rules.tiny_d6.vocabulary import EDGES

ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
# The first that applies decides, however many others there are.
PRECEDENCE = (("disadvantage+", 1), ("advantage+", 3), (DISADVANTAGE, 1), (ADVANTAGE, 3))

BECAUSE = phrase("tiny.because", "{edge}: {origin}")
FOCUSED = phrase("tiny.focused", "focus: a 4 counts")
DICE = counted("tiny.dice", "{count} die", "{count} dice")
BY_THE_GM = phrase("tiny.by_the_gm", "from the GM")
UNTRAINED_ARMOUR = phrase("tiny.untrained_armour", "armour worn without training")


class Edge(Struct, frozen=True):
    kind: str
    origin: Param


class Test(Struct, frozen=True):
    __test__ = False

    edges: tuple[Edge, ...] = ()
    focus: bool = False
    by: str = ""

    def plus(self, kind: str, origin: Param) -> "Test":
        return replace(self, edges=(*self.edges, Edge(kind, origin))) if kind else self

    @property
    def pool(self) -> Pool:
        kinds = {edge.kind for edge in self.edges}
        count = next((dice for kind, dice in PRECEDENCE if kind in kinds), 2)
        return Pool(count, target=4 if self.focus else 5)

    @property
    def why(self) -> tuple[Text, ...]:
        reasons = tuple(BECAUSE(edge=EDGES[each.kind], origin=each.origin) for each in self.edges)
        return (*reasons, FOCUSED()) if self.focus else reasons

    @property
    def explained(self) -> tuple[Text, ...]:
        return (DICE(count=self.pool.count), *self.why)

    def odds(self) -> Odds:
        return self.pool.odds()

    def roll(self, dice: Dice) -> "Rolled":
        roll = self.pool.roll(dice, self.by)
        return Rolled(bool(roll.success), roll.fumble, (roll, *map(Note, self.why)))


class Rolled(Struct, frozen=True):
    success: bool
    fumble: bool
    working: tuple[Roll | Note, ...]


def qualities(sheet: Sheet) -> list[Thing]:
    """Everything that bears on a character. Weapons count only in an attack, and armour if worn."""
    carried = [
        gear.item
        for gear in sheet.gear.values()
        if gear.usable and (gear.item.kind == "gear" or gear.worn)
    ]
    return [*sheet.traits.values(), *sheet.mutations.values(), *sheet.wounds.values(), *carried]


def having(sheet: Sheet, effect: str) -> int:
    return sum(each.effect == effect for each in qualities(sheet))


def edges_from(things: Iterable[Thing], *occasions: str) -> tuple[Edge, ...]:
    return tuple(
        Edge(each.edge, each.term)
        for each in things
        if each.edge and each.on in (*occasions, "any")
    )


def worn_armour(sheet: Sheet) -> str | None:
    """Its key in the gear."""
    return next((key for key, gear in sheet.gear.items() if gear.worn and gear.usable), None)


def trained_for(sheet: Sheet, armour: str) -> bool:
    return all(having(sheet, each) for each in ARMOURS[: ARMOURS.index(armour) + 1])


def saving(sheet: Sheet, by: str, *occasions: str) -> Test:
    return Test(edges_from(qualities(sheet), *occasions), by=by).plus(sheet.edge, BY_THE_GM())


def trying(sheet: Sheet, by: str, *occasions: str) -> Test:
    """An action, unlike a save, is hampered by armour that they were not trained for."""
    test, armour = saving(sheet, by, *occasions), worn_armour(sheet)
    if armour and "save" not in occasions and not trained_for(sheet, sheet.gear[armour].item.kind):
        return test.plus(DISADVANTAGE, UNTRAINED_ARMOUR())
    return test
