"""A character who has been played elsewhere, as they now are."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.text import Refusal, _
from rules.engine.capabilities import NameList
from rules.engine.fields import Field, Flag, Number, Values
from rules.games.tiny_d6.downtime import creation, overrides
from rules.games.tiny_d6.downtime.growth import PROFICIENCY
from rules.games.tiny_d6.mechanics import health, library
from rules.games.tiny_d6.state import Sheet, World
from rules.games.tiny_d6.state.things import GROUPS, Thing, Trait
from rules.games.tiny_d6.state.vocabulary import GROUP_NAMES

HELD = ("traits", "mutations", "wounds")


def fields() -> tuple[Field, ...]:
    usual = {each.key: replace(each, help=None) for each in overrides.FIGURES}
    return (
        Number("base_hp", _("Full hit points, before traits"), 6, least=1, most=99),
        Number("lost", _("Hit points lost"), most=99),
        *(usual[key] for key in ("xp", "money", "radiation", "doom")),
        *(Flag(key, PROFICIENCY(group=name)) for key, name in GROUP_NAMES.items()),
    )


def names(things: Iterable[Thing]) -> tuple[str, ...]:
    return tuple(each.name for each in things)


def lists(world: World) -> tuple[NameList, ...]:
    learned = (
        each for each in library.items(world).values() if each.kind in GROUPS or each.tool_for
    )
    return (
        NameList("traits", _("Traits"), names(library.traits(world).values()), "traits"),
        NameList("mastered", _("Mastered"), names(learned), "items"),
        NameList(
            "mutations", _("Mutations"), names(library.mutations(world).values()), "mutations"
        ),
        NameList("wounds", _("Wounds and conditions"), (health.GRAVE_WOUND.name,)),
    )


def sheet_of(sheet: Sheet, values: Values, world: World) -> Sheet:
    held = {}
    shelves = (library.traits(world).values(), library.mutations(world).values())
    for key, things in zip(HELD, (*shelves, [health.GRAVE_WOUND]), strict=True):
        if len(values[key]) > overrides.MOST_TRAITS:
            raise Refusal(
                _("A sheet holds at most {most} of those.", most=overrides.MOST_TRAITS), key
            )
        known = {each.name: each for each in things}
        found = (known.get(name) or Trait(name=name) for name in values[key])
        held[key] = {str(number): each for number, each in enumerate(found, 1)}
    items = {each.name: each for each in library.items(world).values()}
    mastered = [items[name] for name in dict.fromkeys(values["mastered"])]
    for item in mastered:
        if not (item.kind in GROUPS or item.tool_for):
            reason = _("{item} is neither a weapon nor a tool.", item=item.term)
            raise Refusal(reason, "mastered")
    sheet = replace(
        sheet,
        made=True,
        groups=tuple(e for e in GROUPS if values[e] or any(one.kind == e for one in mastered)),
        mastered=tuple(each.id for each in mastered),
        # Whatever their radiation has earned, they have these mutations and no others.
        spared=values["radiation"] // 2 - len(held["mutations"]),
        **held,
        **{key: values[key] for key in ("base_hp", "xp", "money", "radiation", "doom")},
    )
    sheet = creation.dressed(sheet)
    full = health.max_hp(sheet)
    if values["lost"] > full:
        raise Refusal(_("That is more than the full figure, {full}.", full=full), "lost")
    if sheet.radiation >= full and not sheet.doom:
        raise Refusal(_("So much radiation kills in 1 to 6 days. Say how long is left."), "doom")
    if sheet.doom and not sheet.radiation:
        raise Refusal(_("Without radiation, no countdown runs."), "doom")
    return replace(sheet, hp=full - values["lost"])
