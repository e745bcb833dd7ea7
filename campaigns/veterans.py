"""Entering a character as they now are, with whatever the library lacks for them."""

from typing import Any, NamedTuple

from campaigns import belongings, characters, games, limits, words, worlds
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign, Character, Item
from rules.core.events import GM
from rules.core.text import Refusal, _, phrase
from rules.engine.fields import Field, Values, checked, defaults
from rules.engine.packs import MOST_OWN, ContentPack
from rules.engine.ruleset import AnyRuleset
from rules.files.folding import bare

ENTERS = phrase("character.entered", "{who} brings in {character}, as they now are")
SHELVES = phrase("character.shelved", "{thing} joins the library")


class Addition(NamedTuple):
    """A new row for one of a ruleset's content packs."""

    ruleset: str
    pack: str
    values: Values


def fields_for(ruleset: AnyRuleset) -> tuple[Field, ...]:
    return ruleset.careers.veteran_fields() or ruleset.sheet_fields


def pack_of(campaign: Campaign, ruleset: AnyRuleset, key: str) -> ContentPack:
    packs = ruleset.library.packs(worlds.world_of(campaign, ruleset))
    return next(each for each in packs if each.key == key)


def stored_names(campaign: Campaign, ruleset: AnyRuleset) -> dict[str, dict[str, str]]:
    """For each pack, and each list that has none, what a typed name may stand for."""
    world = worlds.world_of(campaign, ruleset)
    found = {each.pack or each.key: each.known for each in ruleset.careers.veteran_lists(world)}
    found[ruleset.kit.pack] = tuple(each.name for each in ruleset.kit.pieces(world))
    return {key: words.by_any_name(names) for key, names in found.items()}


def shelve(op: Operation, ruleset: AnyRuleset, addition: Addition) -> None:
    """Someone may have made it meanwhile, and theirs then stands."""
    name, pack = addition.values["name"], pack_of(op.campaign, ruleset, addition.pack)
    if bare(name) in stored_names(op.campaign, ruleset)[pack.key]:
        return
    if len(pack.own) >= MOST_OWN:
        raise Refusal(_("The library holds at most {most} of each kind.", most=MOST_OWN))
    row = checked(pack.fields, addition.values)
    world = ruleset.library.stocked(
        worlds.world_of(op.campaign, ruleset), pack.key, [row], pack.house
    )
    worlds.store(op, ruleset.id, world)
    op.tell(SHELVES(thing=name), audience=GM)


def section_of(op: Operation, character: Character, ruleset: AnyRuleset, given: Values) -> Any:
    world, asked = worlds.world_of(op.campaign, ruleset), fields_for(ruleset)
    values: Values = defaults(asked) | checked(asked, given)
    known = stored_names(op.campaign, ruleset)
    for each in ruleset.careers.veteran_lists(world):
        names, values[each.key] = known[each.pack or each.key], []
        for typed, count in given.get(each.key, ()):
            if each.pack and bare(typed) not in names:
                raise Refusal(_("The library has no “{name}”.", name=typed), each.key)
            values[each.key] += [names.get(bare(typed), typed)] * min(count, MOST_OWN)
    sheet = ruleset.careers.veteran(character.section(ruleset), values, world)
    return sheet or ruleset.sheet_type(**values)


@gm_operation
def enter(
    op: Operation,
    /,
    sections: dict[str, Values],
    carried: list[tuple[str, int]],
    additions: list[Addition],
    **values: Any,
) -> str:
    characters.check_hand(op, values)
    limits.check_characters(op.member)
    character = op.create(Character, state={}, **values)
    op.tell(ENTERS(who=op.who, character=character.named))
    for ruleset in op.campaign.rules:
        for addition in (each for each in additions if each.ruleset == ruleset.id):
            shelve(op, ruleset, addition)
    for name, count in carried:
        belongings.receive(
            op, character, belongings.with_figures(op.campaign, Item(name, count, ""))
        )
    for ruleset in (each for each in op.campaign.rules if each.id in sections):
        try:
            section = section_of(op, character, ruleset, sections[ruleset.id])
        except Refusal as refusal:
            raise Refusal(refusal.reason, f"{ruleset.id}-{refusal.field}") from None
        op.update(character, state=character.state | {ruleset.id: games.chosen(ruleset, section)})
    return character.uid
