"""The steps of a harvest that run by themselves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.core.events import Event, Modifier, Note, Roll
from rules.core.text import _, phrase
from rules.dice import Dice, Odds
from rules.dice.check import AT_MOST
from rules.dice.sums import Constant, Handful, Operation, Sum
from rules.enclave import reserve
from rules.enclave.library import RANKS, SUITS
from rules.enclave.options import Options
from rules.enclave.pieces import Card
from rules.enclave.state import (
    DAMAGE,
    KEPT,
    MOST_THREAT,
    NAMES,
    UNPAID,
    WORKING,
    Settlement,
    Working,
)

Stepped: TypeAlias = tuple[Settlement, Event]
D6 = Handful(1, 6)

CARD = phrase("enclave.event", "Event: {title}")
STORY = phrase("enclave.event.story", "{story}")
COUNTED = phrase("enclave.count", "The harvest is counted")()
INCOME = phrase("enclave.count.income", "+{dice} income")
BUILT_INCOME = phrase("enclave.count.buildings", "+{dice} from buildings")
HOLDS = phrase("enclave.resist.holds", "The defences hold")()
RAIDED = phrase("enclave.resist.raided", "The defences fail: a raid")()
LOOTED = phrase("enclave.raid.looted", "The raiders loot the enclave")()
GROWS = phrase("enclave.population.grows", "The population grows")()
STEADY = phrase("enclave.population.steady", "The population does not grow")()
FED = phrase("enclave.food.fed", "Everyone is fed")()
FAMINE = phrase("enclave.food.famine", "Famine: food falls short by {short}")
RATIONS = phrase("enclave.food.rations", "+{grown} grown, {eaten} eaten")
CALM = phrase("enclave.madness.calm", "Tempers hold")()
OUTBREAK = phrase("enclave.madness.outbreak", "Madness breaks out")()
ALL_PAID = phrase("enclave.upkeep.paid", "Upkeep is paid")()
SOME_UNPAID = phrase("enclave.upkeep.short", "Upkeep falls short")()
STOPS = phrase("enclave.upkeep.stops", "{building} is stopped")
STORED = phrase("enclave.store", "The stores keep {kept} of {had} resource dice")


def draw(deck: Sequence[Card], dice: Dice) -> tuple[int, Working]:
    """A position in the deck."""
    suit, rank = dice.roll(1, SUITS) + dice.roll(1, RANKS)
    return (suit.face - 1) * RANKS + rank.face - 1, (
        Roll((suit,), suit.face),
        Roll((rank,), rank.face),
    )


def play_card(enclave: Settlement, card: Card, dice: Dice, drawn: Working = ()) -> Stepped:
    enclave, working = enclave.affected(card.effects, dice)
    story = (Note(STORY(story=card.story)),) if card.text else ()
    return enclave, Event(CARD(title=card.term), (*drawn, *story, *working))


def income(enclave: Settlement, options: Options) -> int:
    return enclave.scores.population if options.income == "population" else options.fixed_income


@lru_cache(maxsize=256)
def sources(base: int, built: int) -> tuple[Note, ...]:
    return (Note(INCOME(dice=base)),) + (Note(BUILT_INCOME(dice=built)),) * bool(built)


def count(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    base, built = income(enclave, options), enclave.from_buildings("dice")
    own = {each.id: enclave.per_harvest(each) for each in enclave.own}
    enclave, notes = enclave.changed(dice=base + built, fuel=enclave.from_buildings("fuel"), **own)
    return enclave, Event(COUNTED, sources(base, built) + notes)


class Resistance(Struct, frozen=True):
    """d6 + threat ≤ defence."""

    defence: int
    dice: int = 1
    bonus: int = 0

    def roll(self, dice: Dice) -> Roll:
        raid = raid_at(self).roll(dice)
        modifiers = (Modifier(self.bonus, NAMES["threat"]),) if self.bonus else ()
        return Roll(
            raid.dice, raid.total, modifiers, AT_MOST(target=self.defence), not raid.success
        )

    def odds(self) -> Odds:
        raid = raid_at(self).odds()
        assert raid
        return replace(raid, chance=1 - raid.chance)


@lru_cache(maxsize=256)
def raid_at(check: Resistance) -> Sum:
    threat = Handful(check.dice, 6)
    node = Operation("+", threat, Constant(check.bonus)) if check.bonus else threat
    return Sum(node, check.defence + 1)


def resistance(enclave: Settlement, options: Options) -> Resistance:
    threat = enclave.scores.threat
    if options.threat == "dice":
        return Resistance(enclave.defence, dice=1 + threat)
    return Resistance(enclave.defence, bonus=threat if options.threat == "bonus" else 0)


def resist(enclave: Settlement, options: Options, dice: Dice) -> tuple[Settlement, Event, bool]:
    """The last is whether there is a raid."""
    roll = resistance(enclave, options).roll(dice)
    if not roll.success:
        enclave, notes = enclave.moved("dice", -1)
        return enclave, Event(RAIDED, (roll, *notes)), True
    held = (enclave.scores.held + 1) % 3
    rises = not held and options.threat != "none" and enclave.scores.threat < MOST_THREAT
    enclave = replace(enclave, scores=replace(enclave.scores, held=held))
    enclave, notes = enclave.changed(threat=int(rises), dice=-1)
    return enclave, Event(HOLDS, (roll, *notes)), False


def raiders(enclave: Settlement) -> int:
    return 2 + enclave.scores.threat


class Losses(Struct, frozen=True):
    """What a raid costs when it is lost or unfought."""

    fuel: int = 1
    food: int = 1
    madness: int = 0
    # A building's id, "random", or empty for none.
    building: str = ""

    @property
    def effects(self) -> dict[str, int]:
        scores = {"fuel": -self.fuel, "food": -self.food, "madness": self.madness}
        return scores | {DAMAGE: 1} if self.building else scores


def loot(enclave: Settlement, losses: Losses, dice: Dice) -> Stepped:
    enclave, working = enclave.affected(losses.effects, dice, losses.building)
    return enclave, Event(LOOTED, working)


def growth(enclave: Settlement) -> Sum:
    return Sum(D6, enclave.scores.population)


def population(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    roll = growth(enclave).roll(dice)
    enclave, grown = reserve.grow(enclave) if roll.success else (enclave, ())
    enclave, spent = enclave.moved("dice", -1)
    return enclave, Event(GROWS if roll.success else STEADY, (roll, *grown, *spent))


def shortfall(enclave: Settlement) -> int:
    scores = enclave.scores
    return max(0, scores.population - scores.food - enclave.food_grown)


def famine(enclave: Settlement, options: Options, short: int) -> tuple[Settlement, Working]:
    """A GM who was to decide and did not leaves it at the usual cost."""
    if options.famine == "madness":
        return enclave.moved("madness", 1)
    return reserve.lose(enclave, short if options.famine == "each" else 1, options)


def food(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    grown, eaten = enclave.food_grown, enclave.scores.population
    short, rations = eaten - enclave.scores.food - grown, Note(RATIONS(grown=grown, eaten=eaten))
    enclave, notes = enclave.moved("food", grown - eaten)
    if short <= 0:
        return enclave, Event(FED, (rations, *notes))
    enclave, toll = famine(enclave, options, short)
    return enclave, Event(FAMINE(short=short), (rations, *notes, *toll))


def soothed(enclave: Settlement) -> tuple[Settlement, Working]:
    return enclave.moved("madness", enclave.from_buildings("madness"))


def calm_at(madness: int) -> Sum:
    return Sum(D6, madness + 1)


def calm(enclave: Settlement) -> Sum:
    return calm_at(soothed(enclave)[0].scores.madness)


def madness(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    enclave, soothing = soothed(enclave)
    roll = calm_at(enclave.scores.madness).roll(dice)
    working = (*soothing, roll)
    if not roll.success:
        enclave, worse = enclave.moved("madness", 1)
        enclave, toll = reserve.lose(enclave, roll.total, options)
        working += worse + toll
    enclave, spent = enclave.moved("dice", -1)
    return enclave, Event(CALM if roll.success else OUTBREAK, working + spent)


def upkeep(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    left, buildings, stopped = enclave.scores.dice, [], []
    for building in enclave.buildings:
        if building.condition in KEPT:
            condition = WORKING if left else UNPAID
            if building.condition != condition:
                building = replace(building, condition=condition)
            if left:
                left -= 1
            else:
                stopped.append(Note(STOPS(building=building.term)))
        buildings.append(building)
    enclave = replace(enclave, buildings=tuple(buildings))
    enclave, notes = enclave.moved("dice", left - enclave.scores.dice)
    return enclave, Event(SOME_UNPAID if stopped else ALL_PAID, (*notes, *stopped))


def store(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    had = enclave.scores.dice
    kept = min(had, enclave.storage)
    enclave, notes = enclave.moved("dice", kept - had)
    return enclave, Event(STORED(kept=kept, had=had), notes)


STEPS = {
    "event": _("Event"),
    "count": _("Count"),
    "build": _("Build"),
    "renovate": _("Renovate"),
    "resist": _("Resist"),
    "population": _("Population"),
    "food": _("Food"),
    "madness": _("Madness"),
    "rebuild": _("Rebuild"),
    "upkeep": _("Upkeep"),
    "store": _("Store"),
}
ORDER = [*STEPS, ""]
# The steps that need only the enclave, the house rules and dice.
AUTOMATIC = {each.__name__: each for each in (count, population, food, madness, upkeep, store)}


def step_after(step: str) -> str:
    """Empty after the last."""
    return ORDER[ORDER.index(step) + 1]


def rolls_to_come(step: str) -> int:
    """How many steps from this one on take a resource die whether or not there is one."""
    return sum(each in ("resist", "population", "madness") for each in ORDER[ORDER.index(step) :])
