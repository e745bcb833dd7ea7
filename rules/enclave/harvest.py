"""The steps of a harvest that run by themselves."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice, Odds
from rules.dice.check import AT_MOST
from rules.dice.sums import Constant, Handful, Operation, Sum
from rules.enclave.cards import DECK
from rules.enclave.options import Options
from rules.enclave.state import NAMES, UNPAID, WORKING, Settlement
from rules.events import Event, Modifier, Note, Roll
from rules.text import Term, Text, _, phrase

MOST_THREAT = 6
Stepped: TypeAlias = tuple[Settlement, Event]

CARD = phrase("enclave.event", "Event: {title}")
STORY = phrase("enclave.event.story", "{story}")
COUNTED = phrase("enclave.count", "The harvest is counted")
INCOME = phrase("enclave.count.income", "+{dice} income")
BUILT_INCOME = phrase("enclave.count.buildings", "+{dice} from buildings")
HOLDS = phrase("enclave.resist.holds", "The defences hold")
RAIDED = phrase("enclave.resist.raided", "Raiders break in and loot the stores")
GROWS = phrase("enclave.population.grows", "The population grows")
STEADY = phrase("enclave.population.steady", "The population does not grow")
FED = phrase("enclave.food.fed", "Everyone is fed")
FAMINE = phrase("enclave.food.famine", "Famine: food falls short by {short}")
RATIONS = phrase("enclave.food.rations", "+{grown} grown, {eaten} eaten")
CALM = phrase("enclave.madness.calm", "Tempers hold")
OUTBREAK = phrase("enclave.madness.outbreak", "Madness breaks out")
ALL_PAID = phrase("enclave.upkeep.paid", "Upkeep is paid")
SOME_UNPAID = phrase("enclave.upkeep.short", "Upkeep falls short")
STOPS = phrase("enclave.upkeep.stops", "{building} is stopped")
STORED = phrase("enclave.store", "The stores keep {kept} of {had} resource dice")


def event(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    suit, rank = dice.roll(1, 4) + dice.roll(1, 12)
    number = (suit.face - 1) * 12 + rank.face
    card = DECK[number - 1]
    enclave, notes = enclave.changed(**card.effects)
    working = (
        Roll((suit,), suit.face),
        Roll((rank,), rank.face),
        Note(STORY(story=Term(card.story))),
    )
    return enclave, Event(CARD(title=Term(card.title), card=card.id), (*working, *notes))


def income(enclave: Settlement, options: Options) -> int:
    return enclave.scores.population if options.income == "population" else options.fixed_income


def count(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    base, built = income(enclave, options), enclave.from_buildings("dice")
    sources = [Note(INCOME(dice=base))] + [Note(BUILT_INCOME(dice=built))] * bool(built)
    enclave, notes = enclave.changed(dice=base + built, fuel=enclave.from_buildings("fuel"))
    return enclave, Event(COUNTED(), (*sources, *notes))


class Resistance(Struct, frozen=True):
    """d6 + threat ≤ defence."""

    defence: int
    dice: int = 1
    bonus: int = 0

    @property
    def raid(self) -> Sum:
        return Sum(Operation("+", Handful(self.dice, 6), Constant(self.bonus)), self.defence + 1)

    def roll(self, dice: Dice) -> Roll:
        raid = self.raid.roll(dice)
        modifiers = (Modifier(self.bonus, NAMES["threat"]),) if self.bonus else ()
        needed = AT_MOST(target=self.defence)
        return replace(raid, success=not raid.success, needed=needed, modifiers=modifiers)

    def odds(self) -> Odds:
        raid = self.raid.odds()
        assert raid
        return replace(raid, chance=1 - raid.chance)


def resistance(enclave: Settlement, options: Options) -> Resistance:
    threat = min(enclave.scores.threat, MOST_THREAT)
    if options.threat == "dice":
        return Resistance(enclave.defence, dice=1 + threat)
    return Resistance(enclave.defence, bonus=threat if options.threat == "bonus" else 0)


def resist(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    roll = resistance(enclave, options).roll(dice)
    if not roll.success:
        enclave, notes = enclave.changed(fuel=-1, food=-1, dice=-1)
        return enclave, Event(RAIDED(), (roll, *notes))
    held = (enclave.scores.held + 1) % 3
    rises = not held and options.threat != "none" and enclave.scores.threat < MOST_THREAT
    enclave = replace(enclave, scores=replace(enclave.scores, held=held))
    enclave, notes = enclave.changed(threat=int(rises), dice=-1)
    return enclave, Event(HOLDS(), (roll, *notes))


def growth(enclave: Settlement) -> Sum:
    return Sum(Handful(1, 6), enclave.scores.population)


def population(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    roll = growth(enclave).roll(dice)
    enclave, notes = enclave.changed(population=int(bool(roll.success)), dice=-1)
    return enclave, Event(GROWS() if roll.success else STEADY(), (roll, *notes))


def shortfall(enclave: Settlement) -> int:
    scores = enclave.scores
    return max(0, scores.population - scores.food - enclave.from_buildings("food"))


def food(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    grown, eaten, short = (
        enclave.from_buildings("food"),
        enclave.scores.population,
        shortfall(enclave),
    )
    costs = {
        "population": {"population": -1},
        "madness": {"madness": 1},
        "each": {"population": -short},
    }
    enclave, notes = enclave.changed(food=grown - eaten, **(costs[options.famine] if short else {}))
    working = (Note(RATIONS(grown=grown, eaten=eaten)), *notes)
    return enclave, Event(FAMINE(short=short) if short else FED(), working)


def calm(enclave: Settlement) -> Sum:
    return Sum(Handful(1, 6), enclave.scores.madness + 1)


def madness(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    roll = calm(enclave).roll(dice)
    harm = {} if roll.success else {"madness": 1, "population": -roll.total}
    enclave, notes = enclave.changed(**harm, dice=-1)
    return enclave, Event(CALM() if roll.success else OUTBREAK(), (roll, *notes))


def upkeep(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    left, buildings, stopped = enclave.scores.dice, [], []
    for building in enclave.buildings:
        if building.condition in (WORKING, UNPAID):
            building = replace(building, condition=WORKING if left else UNPAID)
            stopped += [] if left else [Note(STOPS(building=Term(building.name)))]
            left = max(0, left - 1)
        buildings.append(building)
    enclave = replace(enclave, buildings=tuple(buildings))
    enclave, notes = enclave.changed(dice=left - enclave.scores.dice)
    return enclave, Event(SOME_UNPAID() if stopped else ALL_PAID(), (*notes, *stopped))


def store(enclave: Settlement, options: Options, dice: Dice) -> Stepped:
    had = enclave.scores.dice
    kept = min(had, enclave.storage)
    return enclave.changed(dice=kept - had)[0], Event(STORED(kept=kept, had=had))


class Step(Struct, frozen=True):
    label: Text
    run: Callable[[Settlement, Options, Dice], Stepped]


STEPS = {
    "event": Step(_("Event"), event),
    "count": Step(_("Count"), count),
    "resist": Step(_("Resist"), resist),
    "population": Step(_("Population"), population),
    "food": Step(_("Food"), food),
    "madness": Step(_("Madness"), madness),
    "upkeep": Step(_("Upkeep"), upkeep),
    "store": Step(_("Store"), store),
}
FIRST_STEP = next(iter(STEPS))


def step_after(step: str) -> str:
    """Empty after the last."""
    order = [*STEPS, ""]
    return order[order.index(step) + 1]
