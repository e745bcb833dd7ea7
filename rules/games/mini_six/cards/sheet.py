"""A character's section of the sheet: its card and its checks."""

from rules.core.conditions import Sways, edge_of, modifier_of
from rules.core.display import Badge, Card, Figure
from rules.core.scene import ABOARD
from rules.core.text import _, phrase
from rules.dice.codes import DIE, code_of
from rules.engine.ruleset import SheetCheck
from rules.games.mini_six.mechanics import crews, pools
from rules.games.mini_six.state.blueprint import COMMANDER, PILOT, Blueprint
from rules.games.mini_six.state.levels import LEVELS, WOUNDS
from rules.games.mini_six.state.scene import Character
from rules.games.mini_six.state.sheet import ATTRIBUTES, SKILLS, Sheet

DICE = phrase("six.sheet.dice", "{code}")
NAMES = ATTRIBUTES | SKILLS


def sheet_checks(sheet: Sheet, sways: Sways = ()) -> list[SheetCheck]:
    """Advantage is one die, and a modifier is added to the total."""
    modifier, edge = modifier_of(sways), edge_of(sways)
    found = []
    for key, label in NAMES.items():
        pool = (*crews.own_dice(sheet, key), (DIE * edge, "gm"))
        expression = code_of(max(0, pools.size(pool))) + (f"{modifier:+}" if modifier else "")
        why = (DICE(code=code_of(pool[0][0])), *(each.why for each in sways))
        found.append(SheetCheck(key, label, expression, why, sways))
    return found


def sheet_card(person: Character) -> Card:
    """A skill is shown with its attribute added, as it is rolled."""
    sheet = person.sheet
    figures = (Figure(NAMES[key], code_of(crews.own_dice(sheet, key)[0][0])) for key in NAMES)
    badges = (Badge(WOUNDS[sheet.wounds], "bad" if LEVELS[sheet.wounds] else "good"),)
    return Card(_("Mini Six"), figures=tuple(figures), badges=badges)


def at_post(blueprint: Blueprint, post: str, sheet: Sheet) -> Figure | None:
    if post == ABOARD:
        return None
    pool = crews.own_dice(
        sheet, {PILOT: blueprint.skill, COMMANDER: "command"}.get(post, "gunnery")
    )
    if post == PILOT:
        pool = (*pool, (blueprint.manoeuvrability, "manoeuvrability"))
    return Figure(pools.sources(pool), code_of(max(0, pools.size(pool))))
