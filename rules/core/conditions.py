"""What a ruling leaves on a person or a ship, under any ruleset. An edge lasts one roll."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from rules.core.text import Param, Term, Text, phrase, signed

# The keys of the two edges. A condition with a name is kept under `key_of` that.
GIVEN, CLAIMED = "given", "claimed"
MOST_MODIFIER = 20
# An archive that holds anything else is refused.
Edge = Annotated[int, Meta(ge=-1, le=1)]
Shift = Annotated[int, Meta(ge=-MOST_MODIFIER, le=MOST_MODIFIER)]
Count = Annotated[int, Meta(ge=0, le=10**6)]

EDGES = {
    1: phrase("condition.advantage", "advantage")(),
    -1: phrase("condition.disadvantage", "disadvantage")(),
}
ORIGINS = {
    GIVEN: phrase("condition.given", "from the GM")(),
    CLAIMED: phrase("condition.claimed", "claimed")(),
}
NAMED = phrase("condition.named", "{name}")
BOTH = phrase("condition.both", "{edge} and {modifier}")
BECAUSE = phrase("condition.because", "{effect}: {origin}")


class Condition(Struct, frozen=True, omit_defaults=True):
    # An edge has none.
    name: str = ""
    # On their rolls: 1 for advantage, and −1 for disadvantage.
    edge: Edge = 0
    modifier: Shift = 0
    # The next roll that it bears on uses it up.
    once: bool = False
    # The fight whose end it does not outlast, and the round and phase that it gives way to.
    fight: str = ""
    until: tuple[Count, int] | None = None
    # Which of a defined game's conditions it is, whatever that comes to be called.
    source: str = ""

    @property
    def effect(self) -> Param:
        if self.edge and self.modifier:
            return BOTH(edge=EDGES[self.edge], modifier=signed(self.modifier))
        return signed(self.modifier) if self.modifier else EDGES.get(self.edge, "")

    def rounds_left(self, moment: tuple[int, int]) -> int:
        """Part of a round counts as one."""
        return self.until[0] - moment[0] + (self.until[1] > moment[1]) if self.until else 0


Conditions = dict[str, Condition]


def key_of(name: str) -> str:
    """The same name again takes the place of the first."""
    return f"is {name.casefold()}"


class Sway(Struct, frozen=True):
    """A condition as it bears on a roll. Whoever rolls with it then calls `Play.use_up`."""

    owner: str
    key: str
    condition: Condition

    @property
    def edge(self) -> int:
        return self.condition.edge

    @property
    def modifier(self) -> int:
        return self.condition.modifier

    @property
    def origin(self) -> Text:
        return ORIGINS.get(self.key) or NAMED(name=Term(self.condition.name))

    @property
    def why(self) -> Text:
        return BECAUSE(effect=self.condition.effect, origin=self.origin)


Sways = tuple[Sway, ...]


def sways_of(owner: str, conditions: Conditions) -> Sways:
    if not conditions:
        return ()
    held = sorted(conditions.items())
    return tuple(Sway(owner, key, each) for key, each in held if each.edge or each.modifier)


def from_the_gm(edge: int = 0, modifier: int = 0) -> Sways:
    """For one check that the GM asks for. Nobody holds it."""
    # A request keeps these in plain columns, which an archive can fill with anything.
    edge, modifier = max(-1, min(1, edge)), max(-MOST_MODIFIER, min(MOST_MODIFIER, modifier))
    return sways_of("", {GIVEN: Condition(edge=edge, modifier=modifier)})


def edge_of(sways: Iterable[Sway]) -> int:
    """Advantage does not pile up, and any disadvantage cancels it."""
    return sum({each.edge for each in sways})


def modifier_of(sways: Iterable[Sway]) -> int:
    return sum(each.modifier for each in sways)
