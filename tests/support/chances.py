"""The true chance of a step, found by resolving it on every way that the dice can fall.

A trial takes dice, and gives the rolls that decided the step and whether it succeeded. Those must
be the first dice that it rolled. It gives None if this step cannot be judged. A game's own
`trial(step)` makes one, or gives None, where the first roll with a verdict is not the whole story.
`BY_TOTAL` says that only the total of a handful matters, which leaves far fewer falls.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from rules.core.events import Die
from rules.dice import SeededDice
from tests.support.contract import particular, rolls_in

# Dice that explode have no last fall, so the search stops with this much chance unaccounted for.
SLACK = 1e-3
MOST_FALLS = 500


def first_verdict(events):
    rolls = rolls_in(events)
    for place, roll in enumerate(rolls):
        if roll.success is not None:
            return rolls[: place + 1], roll.success
    return None


def judging(step, verdict=first_verdict):
    """The trial that resolves a step and reads its events."""
    return lambda dice: verdict(step.resolve(dice).events)


class Scripted:
    """Listed handfuls, and then any dice. It notes the size of those that were not listed."""

    def __init__(self, handfuls):
        self.left, self.others, self.wanted = list(handfuls), SeededDice(0), []

    def roll(self, count, sides, by=""):
        if count and self.left:
            return tuple(Die(sides, face) for face in self.left.pop(0))
        if count:
            self.wanted.append((count, sides))
        return self.others.roll(count, sides, by)


@cache
def falls(count, sides, by_total):
    """Each way that a handful can fall, with its chance."""
    found = {}
    for faces in combinations_with_replacement(range(1, sides + 1), count):
        orders = factorial(count) / prod(map(factorial, Counter(faces).values()))
        key = sum(faces) if by_total else faces
        example, chance = found.get(key, (faces, 0))
        found[key] = example, chance + orders / sides**count
    return list(found.values())


def dice_in(rolls):
    return sum(len(roll.dice) for roll in rolls)


def too_many(trial, by_total):
    """Judged from one fall, so that the search is not begun in vain."""
    if not (verdict := trial(dice := Scripted(()))):
        return True
    left, ways = dice_in(verdict[0]), 1
    for count, sides in dice.wanted:
        if left > 0:
            ways *= count * (sides - 1) + 1 if by_total else comb(count + sides - 1, count)
        left -= count
    return ways > MOST_FALLS


def exact_chance(step, budget):
    """The least and the most that it can be, or None, and how many resolutions that took."""
    by_total = particular(step.ruleset, "BY_TOTAL", False)
    trial = particular(step.ruleset, "trial", judging)(step)
    if not trial or too_many(trial, by_total):
        return None, 1
    succeeds, runs, waiting = 0.0, 0, [((), 1.0)]
    while waiting:
        unsettled = sum(weight for _handfuls, weight in waiting)
        if unsettled < SLACK and len(waiting[0][0]) > 3:
            return (succeeds, succeeds + unsettled), runs
        if runs + len(waiting) > budget:
            return None, runs
        longer = []
        for handfuls, weight in waiting:
            runs += 1
            if not (verdict := trial(dice := Scripted(handfuls))):
                return None, runs
            if dice_in(verdict[0]) <= sum(map(len, handfuls)) or not dice.wanted:
                succeeds += weight * verdict[1]
            else:
                ways = falls(*dice.wanted[0], by_total)
                longer += [((*handfuls, faces), weight * share) for faces, share in ways]
        waiting = longer
    return (succeeds, succeeds), runs
