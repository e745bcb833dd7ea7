"""A character in one game as their page leads with it: what sets them apart, and their rolls."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from statistics import median_low

from msgspec import Struct
from msgspec.structs import replace

from campaigns import words
from campaigns.models import Character
from rules.core.display import Card, Figure
from rules.core.text import Param
from rules.dice import Odds, parse
from rules.dice.parser import BadExpression
from rules.engine.ruleset import AnyRuleset, SheetCheck

# This many rolls that are alike share one control.
ALIKE = 3
MOST_BEST = 3

Strength = tuple[float, int, int]


class Likeness(Struct, frozen=True):
    # Health and conditions.
    state: Card
    # Their best rolls, and whatever else differs from a blank sheet.
    marks: tuple[Figure, ...]
    figures: tuple[Figure, ...]


class Rolls(Struct, frozen=True):
    """Checks with the same dice for the same reasons, under their keys."""

    checks: tuple[tuple[str, SheetCheck], ...]
    odds: Odds | None
    why: str
    # The sheet's figure for a check that stands alone.
    figure: Param = ""


@lru_cache(maxsize=1024)
def weighed(expression: str) -> tuple[Odds | None, Strength]:
    """A roll with nothing to beat has no odds, and is ranked by its dice."""
    try:
        parsed = parse(expression)
    except BadExpression:
        return None, (0, 0, 0)
    odds = parsed.check.odds()
    return odds, (odds.chance, 0, 0) if odds else (0, parsed.dice, sum(parsed.modifiers))


def strength(check: SheetCheck) -> Strength:
    return weighed(check.expression)[1]


def likeness_of(character: Character, ruleset: AnyRuleset) -> Likeness:
    """All of it is on their card, which the whole party may read."""
    person = character.person(ruleset)
    card = ruleset.full_card(person)
    blank = ruleset.full_card(replace(person, sheet=ruleset.sheet_type()))
    ranked = sorted(ruleset.sheet_checks(person.sheet), key=strength, reverse=True)
    best = [
        replace(figure, tone="good")
        for check in ranked
        for figure in card.figures
        if figure.label == check.label and strength(check) > median_low(map(strength, ranked))
    ]
    rolled = [each.label for each in ranked]
    others = [e for e in card.figures if e.label not in rolled and e not in blank.figures]
    return Likeness(replace(card, figures=()), (*best[:MOST_BEST], *others), card.figures)


def arranged(checks: Mapping[str, SheetCheck], figures: Iterable[Figure]) -> list[Rolls]:
    """From the best to the worst, but the largest set of like ones, their usual, comes last."""
    groups: dict[tuple[str, str], list[tuple[str, SheetCheck]]] = {}
    for key, check in sorted(checks.items(), key=lambda each: strength(each[1]), reverse=True):
        groups.setdefault((check.expression, words.plain(check.why)), []).append((key, check))
    values = {words.plain(each.label): each.value for each in figures}
    found = []
    for (expression, why), group in groups.items():
        # A reason that only repeats the dice says nothing.
        odds, reasons = weighed(expression)[0], "" if why == expression else why
        if len(group) >= ALIKE:
            found.append(Rolls(tuple(group), odds, reasons))
            continue
        for key, check in group:
            figure = "" if reasons else values.get(words.plain(check.label), "")
            found.append(Rolls(((key, check),), odds, reasons, figure))
    usual = max(reversed(found), key=lambda each: len(each.checks), default=None)
    return sorted(found, key=lambda each: len(each.checks) > 1 and each is usual)
