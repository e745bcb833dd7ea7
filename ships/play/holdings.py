"""The part of a sheet's belongings that no ruleset lists, as plain data for its page."""

from dataclasses import dataclass

from campaigns import belongings, words, worlds
from campaigns.models import Item, Sheet
from rules.core.text import Name, Term, Text


@dataclass(frozen=True)
class Line:
    key: str
    label: Name | Term
    item: Item
    figures: tuple[Text, ...]
    movable: bool
    can_ready: bool


@dataclass(frozen=True)
class Holding:
    lines: list[Line]
    # The rulesets whose gear the reader may move just now.
    free: list[str]
    load: int
    capacity: int | None


def holding_of(sheet: Sheet, gm: bool) -> Holding:
    free = [e.id for e in sheet.campaign.rules if gm or not belongings.hands_tied(sheet, e)]

    def line(key: str, item: Item) -> Line:
        ruleset = belongings.rules_for(sheet.campaign, item)
        world = ruleset and worlds.world_in(sheet.campaign, ruleset)
        figures = ruleset.kit.described(item.figures, world) if ruleset and item.figures else ()
        movable = not ruleset or ruleset.id in free
        ready = movable and belongings.can_ready(sheet, item, gm)
        return Line(key, belongings.label(item), item, figures, movable, ready)

    lines = [line(*each) for each in sheet.inventory.items()]
    lines.sort(key=lambda each: words.in_order(words.plain(each.label)))
    return Holding(lines, free, sheet.load, sheet.capacity)
