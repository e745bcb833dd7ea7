"""A move together with what each of its choices does."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.core.text import Param, Text
from rules.dice import Odds
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import Test
from rules.legacy.moves import Choice, Move


class Way(Struct, frozen=True):
    choice: Choice
    run: Callable[[Play], None]

    def with_odds(self, odds: Odds) -> "Way":
        return replace(self, choice=replace(self.choice, odds=odds))

    def twice(self) -> "Way":
        """A failure is rolled again."""
        assert self.choice.odds
        return self.with_odds(Odds(1 - (1 - self.choice.odds.chance) ** 2))


class Offer(Struct, frozen=True):
    move: Move
    ways: tuple[Way, ...]
    # In actions. ALL ends the actor's turn.
    cost: int = 1


ALL = 99


def way(
    run: Callable[[Play], None],
    *detail: Text,
    test: Test | None = None,
    label: Param = "",
    **inputs: str,
) -> Way:
    explained = (*test.explained, *detail) if test else detail
    return Way(Choice(inputs, label, test.odds() if test else None, explained), run)


def offer(
    key: str,
    label: Text,
    ways: Iterable[Way],
    barred: Text | None = None,
    *,
    otherwise: Text | None = None,
    minor: bool = False,
    cost: int = 1,
) -> list[Offer]:
    """With no way to make it, it is barred `otherwise`, or is not worth showing at all."""
    found = () if barred else tuple(ways)
    barred = barred or (None if found else otherwise)
    if not found and not barred:
        return []
    choices = tuple(each.choice for each in found)
    return [Offer(Move(key, label, label, choices, barred, minor), found, cost)]
