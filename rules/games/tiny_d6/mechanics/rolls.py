"""The test: one to three d6, and a success on any 5 or 6."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import Sway, Sways
from rules.core.events import EVERYONE, Note, Roll
from rules.core.text import Param, Phrase, Text, counted, phrase
from rules.dice import Odds
from rules.dice.pools import Pool
from rules.engine.actions import Choice
from rules.engine.fields import Values
from rules.games.tiny_d6.state import Character, Play, Sheet
from rules.games.tiny_d6.state.things import ARMOURS, GROUPS, Item, Thing
from rules.games.tiny_d6.state.vocabulary import EDGES

ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
# The first that applies decides, however many others there are.
PRECEDENCE = (("disadvantage+", 1), ("advantage+", 3), (DISADVANTAGE, 1), (ADVANTAGE, 3))

BECAUSE = phrase("tiny.because", "{edge}: {origin}")
FOCUSED = phrase("tiny.focused", "focus: a 4 counts")
DICE = counted("tiny.dice", "{count} die", "{count} dice")
BY_THE_GM = phrase("tiny.by_the_gm", "from the GM")
MASTERED = phrase("tiny.mastered", "a mastered weapon")
MASTERED_TOOL = phrase("tiny.mastered_tool", "a mastered tool")
UNSKILLED = phrase("tiny.unskilled", "no proficiency")
UNTRAINED_ARMOUR = phrase("tiny.untrained_armour", "armour worn without training")


def dice_for(edges: Collection[str]) -> int:
    for kind, dice in PRECEDENCE:
        if kind in edges:
            return dice
    return 2


class Edge(Struct, frozen=True):
    kind: str
    origin: Param
    # Anyone can see why, as with range or cover. Otherwise it is one of the roller's figures.
    plain: bool = False
    sway: Sway | None = None

    @property
    def reason(self) -> Text:
        return BECAUSE(edge=EDGES[self.kind], origin=self.origin)


class Test(Struct, frozen=True):
    __test__ = False

    edges: tuple[Edge, ...] = ()
    focus: bool = False
    by: str = ""

    def plus(self, kind: str, origin: Param, plain: bool = False) -> "Test":
        if not kind:
            return self
        return Test((*self.edges, Edge(kind, origin, plain)), self.focus, self.by)

    def swayed(self, sways: Sways) -> "Test":
        """The game has no modifiers, so only an advantage or a disadvantage counts."""
        if not sways:
            return self
        kinds = {1: ADVANTAGE, -1: DISADVANTAGE}
        edges = (Edge(kinds[each.edge], each.origin, True, each) for each in sways if each.edge)
        return Test((*self.edges, *edges), self.focus, self.by)

    @property
    def sways(self) -> Sways:
        return tuple([each.sway for each in self.edges if each.sway])

    @property
    def pool(self) -> Pool:
        return Pool(dice_for([edge.kind for edge in self.edges]), 6, 4 if self.focus else 5)

    @property
    def why(self) -> tuple[Text, ...]:
        reasons = tuple(each.reason for each in self.edges)
        return (*reasons, FOCUSED()) if self.focus else reasons

    @property
    def explained(self) -> tuple[Text, ...]:
        return (DICE(count=self.pool.count), *self.why)

    def odds(self) -> Odds:
        return self.pool.odds()

    def choice(self, label: Param = "", *detail: Text, **inputs: str) -> Choice:
        return Choice(inputs, label, self.odds(), (*self.explained, *detail))

    @property
    def terms(self) -> Values:
        """For a button that rolls it."""
        return {"odds": self.odds(), "detail": self.explained}

    def roll(self, play: Play) -> "Rolled":
        """It spends their focus, and keeps an enemy's traits and systems to those who know them."""
        roll, audience = self.pool.roll(play.dice, self.by), play.audience(self.by)
        notes = [Note(each.reason, EVERYONE if each.plain else audience) for each in self.edges]
        play.use_up(self.sways)
        if self.focus:
            (play.stance if play.scene.fight else play.sheet)(self.by, focus="")
            notes.append(Note(FOCUSED()))
        return Rolled(bool(roll.success), roll.fumble, (roll, *notes))

    def attempt(self, play: Play, good: Phrase, bad: Phrase, **params: Param) -> bool:
        """Rolls it, and tells how it went."""
        rolled = self.roll(play)
        play.tell((good if rolled.success else bad)(**params), *rolled.working)
        return rolled.success


class Rolled(Struct, frozen=True):
    success: bool
    fumble: bool
    working: tuple[Roll | Note, ...]

    def labelled(self, label: Text) -> tuple[Roll | Note, ...]:
        return tuple(
            replace(each, label=label) if isinstance(each, Roll) else each for each in self.working
        )


def qualities(sheet: Sheet) -> list[Thing]:
    """Everything that bears on a character. Weapons count only in an attack, and armour if worn."""
    found: list[Thing] = [*sheet.traits.values(), *sheet.mutations.values(), *sheet.wounds.values()]
    for key, gear in sheet.gear.items():
        if gear.usable and (gear.item.kind == "gear" or is_worn(sheet, key)):
            found.append(gear.item)
    return found


def effects(sheet: Sheet) -> list[str]:
    return [effect for each in qualities(sheet) for effect in each.effects]


def having(sheet: Sheet, effect: str) -> int:
    return effects(sheet).count(effect)


def edges_from(things: Iterable[Thing], *occasions: str) -> tuple[Edge, ...]:
    occasions += ("any",)
    return tuple(
        [Edge(edge, one.term) for one in things for edge, on in one.edges if on in occasions]
    )


def is_worn(sheet: Sheet, key: str) -> bool:
    """Undo can bring one armour back after another was put on. Only the first then counts."""
    gear = sheet.gear
    return gear[key].worn and key == min((each for each in gear if gear[each].worn), key=int)


def worn_armour(sheet: Sheet) -> str | None:
    """Its key in the gear."""
    for key, gear in sheet.gear.items():
        if gear.usable and is_worn(sheet, key):
            return key
    return None


def trained_for(sheet: Sheet, armour: str) -> bool:
    return all(having(sheet, each) for each in ARMOURS[: ARMOURS.index(armour) + 1])


def saving(person: Character, *occasions: str) -> Test:
    sheet = person.sheet
    test = Test(edges_from(qualities(sheet), *occasions), by=person.id).swayed(person.sways)
    return test.plus(sheet.edge, BY_THE_GM()) if sheet.edge else test


def handling(sheet: Sheet, item: Item) -> tuple[str, Text]:
    """The edge of their skill with a weapon or a tool, and why. A proper tool needs no learning."""
    weapon = item.kind in GROUPS
    if item.id in sheet.mastered:
        return ADVANTAGE, MASTERED() if weapon else MASTERED_TOOL()
    known = (
        item.id in sheet.proficient if item.improvised else not weapon or item.kind in sheet.groups
    )
    return "" if known else DISADVANTAGE, UNSKILLED()


def trying(person: Character, *occasions: str) -> Test:
    """An action, unlike a save, can have focus and a tool, and suffers from untrained armour."""
    test, sheet = saving(person, *occasions), person.sheet
    if "save" in occasions:
        return test
    if sheet.focus in occasions:
        test = replace(test, focus=True)
    if sheet.mastered and any(
        each.item.id in sheet.mastered and each.item.tool_for in occasions and each.usable
        for each in sheet.gear.values()
    ):
        test = test.plus(ADVANTAGE, MASTERED_TOOL())
    armour = worn_armour(sheet)
    if armour and not trained_for(sheet, sheet.gear[armour].item.kind):
        return test.plus(DISADVANTAGE, UNTRAINED_ARMOUR())
    return test
