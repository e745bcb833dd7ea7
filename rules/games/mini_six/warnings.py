"""Where a design departs from the rules. None of these refuses it."""

from collections.abc import Iterator

from rules.core.text import Term, Text, _
from rules.dice.codes import DIE
from rules.games.mini_six.blueprint import MELEE, PILOT, PRICES, Blueprint, Weapon

FEW_DICE = 4 * DIE


def about_weapon(weapon: Weapon) -> Iterator[Text]:
    name, ranged = Term(weapon.name), weapon.short or weapon.medium or weapon.long
    if weapon.mount == MELEE and ranged:
        yield _(
            "{weapon}: a melee weapon reaches only point blank, whatever its range.", weapon=name
        )
    if weapon.mount != MELEE and not ranged:
        yield _("{weapon}: no range is given, so it fires at every range.", weapon=name)
    if 0 < weapon.ammunition < weapon.count:
        yield _("{weapon}: there is not a shot for each gun.", weapon=name)


def warnings(blueprint: Blueprint) -> Iterator[Text]:
    usual = PRICES.get(blueprint.price_class, blueprint.price)
    if usual != blueprint.price:
        yield _(
            "Class {mark} usually costs {price} credits.", mark=blueprint.price_class, price=usual
        )
    if blueprint.skills and not blueprint.wits:
        yield _("Its own skill does nothing while it has no intelligence.")
    if blueprint.wits + blueprint.skills > FEW_DICE:
        yield _("A smart vehicle has few dice: more than 4D outdoes a standard crew.")
    if sum(each.post != PILOT for each in blueprint.weapons) >= blueprint.crew:
        yield _("The crew is too small to work the helm and every gun at once.")
    for weapon in blueprint.weapons:
        yield from about_weapon(weapon)
