"""A character's section of the sheet: its card and its checks."""

from rules.core.display import Badge, Card, Figure
from rules.core.scene import ABOARD
from rules.core.text import _, phrase
from rules.dice.codes import DIE, code_of
from rules.games.mini_six import crew, pools
from rules.games.mini_six.blueprint import COMMANDER, PILOT, Blueprint
from rules.games.mini_six.state import LEVELS, Sheet
from rules.games.mini_six.vocabulary import ATTRIBUTES, SKILLS, WOUNDS
from rules.legacy.ruleset import SheetCheck

DICE = phrase("six.sheet.dice", "{code}")
NAMES = ATTRIBUTES | SKILLS


def checks(sheet: Sheet, modifier: int, edge: int) -> list[SheetCheck]:
    """Advantage is one die, and a modifier is added to the total."""
    found = []
    for key, label in NAMES.items():
        pool = (*crew.own_dice(sheet, key), (DIE * edge, "gm"))
        expression = code_of(max(0, pools.size(pool))) + (f"{modifier:+}" if modifier else "")
        why = (DICE(code=code_of(pool[0][0])), *pools.sources(pool)[1:])
        found.append(SheetCheck(key, label, expression, why))
    return found


def card(sheet: Sheet) -> Card:
    """A skill is shown with its attribute added, as it is rolled."""
    return Card(
        _("Mini Six"),
        figures=tuple(
            Figure(label, code_of(crew.own_dice(sheet, key)[0][0])) for key, label in NAMES.items()
        ),
        badges=(Badge(WOUNDS[sheet.wounds], "bad"),) if LEVELS[sheet.wounds] else (),
    )


def at_post(blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
    if post == ABOARD:
        return None
    pool = crew.own_dice(sheet, {PILOT: blueprint.skill, COMMANDER: "command"}.get(post, "gunnery"))
    if post == PILOT:
        pool = (*pool, (blueprint.manoeuvrability, "manoeuvrability"))
    return Figure(pools.sources(pool), code_of(max(0, pools.size(pool))))
