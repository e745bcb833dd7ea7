"""One list of what a character or a ship carries.

What a ruleset knows, and a person has to hand, lies in their section of the sheet, where the rules
read it. All else lies in the inventory. `stacks`, `take` and `receive` hide which is which.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from accounts.columns import as_json
from campaigns import access, hooks, words, worlds
from campaigns.log.write import Operation, operation
from campaigns.models import Campaign, Character, Item, Sheet
from campaigns.models.base import new_uid
from campaigns.models.sheets import weight_of
from campaigns.sheets import HIGHEST
from rules.core.events import EVERYONE, Note
from rules.core.text import Name, Refusal, Term, Text, _, phrase
from rules.engine.ruleset import AnyRuleset
from rules.files.folding import bare
from rules.registry import RULESETS

MOST_ITEMS = 200
# In place of the uid of whoever receives something.
LEFT_BEHIND = "nobody"

ITEM_ADDED = phrase("sheet.item_added", "{sheet} gains {quantity} × {item}")
ITEM_CHANGED = phrase("sheet.item_changed", "{sheet} now has {quantity} × {item}")
ITEM_REMOVED = phrase("sheet.item_removed", "{sheet} no longer has {item}")
MOVED = phrase("sheet.item_moved", "{quantity} × {item}: from {sheet} to {other}")
SPLIT = phrase("sheet.item_split", "{sheet} sets {quantity} × {item} apart")
LEFT = phrase("sheet.item_left", "{sheet} leaves {quantity} × {item} behind")
READIED = phrase("sheet.item_readied", "{sheet} has {quantity} × {item} to hand")
NOTED = phrase("sheet.item_note", "{note}")
GONE = _("That item is no longer on the sheet.")


class Stack(NamedTuple):
    item: Item
    # Where it is to hand: the ruleset, and its key for each of them.
    ruleset: AnyRuleset | None = None
    keys: tuple[str, ...] = ()


def key_of(ruleset: str, key: str) -> str:
    return f"{ruleset}_{key}"


def label(item: Item) -> Name | Term:
    return Term(item.name) if item.figures else Name(item.name)


def rules_for(campaign: Campaign, item: Item) -> AnyRuleset | None:
    return next((each for each in campaign.rules if each.id == item.ruleset), None)


def catalogue(campaign: Campaign) -> dict[str, Item]:
    """What the rules know, by its name in each language. The GM's own comes before the house's."""

    def gather() -> dict[str, Item]:
        items = {
            each.name: Item(each.name, 1, "", ruleset=ruleset.id, figures=as_json(each.figures))
            for ruleset in campaign.rules
            for each in ruleset.kit.pieces(worlds.world_of(campaign, ruleset))
        }
        return {key: items[name] for key, name in words.by_any_name(items).items()}

    return campaign.state.once(catalogue, gather)


def with_figures(campaign: Campaign, item: Item) -> Item:
    if item.figures or not (known := catalogue(campaign).get(bare(item.name))):
        return item
    return replace(item, name=known.name, ruleset=known.ruleset, figures=known.figures)


def stacks(sheet: Sheet) -> dict[str, Stack]:
    """Like things to hand are one stack, under the key of the first."""
    found = {key: Stack(item) for key, item in sheet.inventory.items()}
    for ruleset in sheet.campaign.rules if isinstance(sheet, Character) else ():
        assert isinstance(sheet, Character)
        carried = ruleset.kit.carried(sheet.section(ruleset))
        for key, piece in carried.items():
            keys = tuple(each for each, other in carried.items() if other == piece)
            if key == keys[0]:
                figures = as_json(ruleset.kit.stored(piece.figures))
                item = Item(piece.name, len(keys), "", ruleset=ruleset.id, figures=figures)
                found[key_of(ruleset.id, key)] = Stack(item, ruleset, keys)
    return found


def no_room(sheet: Sheet, inventory: dict[str, Item]) -> Text | None:
    """Why the sheet cannot have this inventory. An overloaded one can always be lightened."""
    if len(inventory) > max(MOST_ITEMS, len(sheet.inventory)):
        return _("An inventory holds at most {most} kinds of item.", most=MOST_ITEMS)
    weight, most = weight_of(inventory), sheet.capacity
    if most is None or weight <= max(most, sheet.load):
        return None
    return _(
        "{ship} carries at most {most} kg, and that would make {weight} kg.",
        ship=sheet.named,
        most=most,
        weight=weight,
    )


def pack(op: Operation, sheet: Sheet, inventory: dict[str, Item]) -> None:
    if reason := no_room(sheet, inventory):
        raise Refusal(reason)
    op.update(sheet, inventory=inventory)


def renewed(item: Item) -> Item:
    """One that an earlier release packed lacks the figures that have been added since."""
    if not (item.figures and (ruleset := RULESETS.get(item.ruleset))):
        return item
    return replace(item, figures=as_json(ruleset.kit.stored(item.figures)))


def stacked(inventory: dict[str, Item], *items: Item) -> dict[str, Item]:
    """With each item on the stack of its like, if there is one."""
    inventory = dict(inventory)
    for item in items:
        for key, held in inventory.items():
            total = held.quantity + item.quantity
            alike = held.name.casefold() == item.name.casefold() and total <= HIGHEST
            if alike and renewed(replace(item, name=held.name, quantity=held.quantity)) == renewed(
                held
            ):
                inventory[key] = replace(held, quantity=total)
                break
        else:
            inventory[new_uid()] = item
    return inventory


def store_section(op: Operation, character: Character, ruleset: AnyRuleset, section: Any) -> None:
    op.update(character, state=character.state | {ruleset.id: as_json(section)})


def take(op: Operation, sheet: Sheet, key: str, quantity: int) -> Item:
    if not (stack := stacks(sheet).get(key)):
        raise Refusal(GONE)
    if not 0 < quantity <= stack.item.quantity:
        raise Refusal(_("There are only {count}.", count=stack.item.quantity), "quantity")
    if stack.ruleset and isinstance(sheet, Character):
        left = stack.ruleset.kit.giving_up(sheet.section(stack.ruleset), [*stack.keys[-quantity:]])
        store_section(op, sheet, stack.ruleset, left)
    else:
        inventory = dict(sheet.inventory)
        rest = replace(inventory.pop(key), quantity=stack.item.quantity - quantity)
        op.update(sheet, inventory=inventory | ({key: rest} if rest.quantity else {}))
    return replace(stack.item, quantity=quantity)


def bring_to_hand(op: Operation, sheet: Sheet, item: Item, must_fit: bool) -> bool:
    ruleset = rules_for(op.campaign, item)
    if not (ruleset and item.figures and isinstance(sheet, Character)):
        return False
    section = ruleset.kit.taking(sheet.section(ruleset), item.figures, item.quantity, must_fit)
    if section is not None:
        store_section(op, sheet, ruleset, section)
    elif must_fit:
        raise Refusal(_("{who} has no room for {item}.", who=sheet.named, item=label(item)))
    return section is not None


def receive(op: Operation, sheet: Sheet, item: Item, must_fit: bool = False) -> None:
    """One with a note stays packed, since a thing to hand has nowhere to keep it."""
    if item.note or not bring_to_hand(op, sheet, item, must_fit):
        pack(op, sheet, stacked(sheet.inventory, item))


def grant(op: Operation, sheet: Sheet, item: Item, audience: str = EVERYONE) -> None:
    """From the GM or the rules: by its name, it gets its figures."""
    receive(op, sheet, item := with_figures(op.campaign, item))
    text = ITEM_ADDED(sheet=sheet.named, item=label(item), quantity=item.quantity)
    op.tell(text, audience=audience)


@operation
def add_item(
    op: Operation, uid: str, name: str, quantity: int, note: str = "", weight: int = 0
) -> None:
    """A player's is a plain line, or anyone could write themselves a Titan lance."""
    sheet, item = access.editable_sheet(op, uid), Item(name, quantity, note, weight)
    if op.member.is_gm:
        grant(op, sheet, item, sheet.uid)
    else:
        receive(op, sheet, item)
        op.tell(ITEM_ADDED(sheet=sheet.named, item=Name(name), quantity=quantity), audience=uid)


@operation
def change_item(op: Operation, /, uid: str, key: str, **changed: Any) -> None:
    """A quantity of 0 takes it off the sheet."""
    sheet = access.editable_sheet(op, uid)
    if key not in sheet.inventory:
        raise Refusal(GONE)
    inventory = dict(sheet.inventory)
    item = replace(before := inventory.pop(key), **changed)
    if before.figures and item.quantity > before.quantity and not op.member.is_gm:
        raise Refusal(_("Only the GM can add more of something that has figures."), "quantity")
    pack(op, sheet, inventory | ({key: item} if item.quantity else {}))
    if op.touched:
        wording = ITEM_CHANGED if item.quantity else ITEM_REMOVED
        text = wording(sheet=sheet.named, item=label(item), quantity=item.quantity)
        op.tell(text, audience=sheet.uid)


def hands_tied(sheet: Sheet, ruleset: AnyRuleset) -> Text | None:
    """Why a player cannot move what the rules know off this sheet, or bring it to hand."""
    if sheet.uid in hooks.engaged(sheet.campaign, ruleset.id):
        return _("Not during a fight")
    if not isinstance(sheet, Character):
        return None
    if not sheet.active:
        return _("{character} is not in play.", character=sheet.named)
    return _("They are down") if ruleset.on_foot.harm(sheet.section(ruleset)) >= 1 else None


def check_hands(op: Operation, sheet: Sheet, item: Item, other: Sheet | None = None) -> None:
    if op.member.is_gm or not (ruleset := rules_for(op.campaign, item)):
        return
    if reason := hands_tied(sheet, ruleset):
        raise Refusal(reason)
    if other and other.uid in hooks.engaged(op.campaign, ruleset.id):
        raise Refusal(_("Not during a fight"))


def takers(asker: access.Asker) -> dict[str, Sheet]:
    """The party's characters, and then its ships."""
    found = (e for model in reversed(hooks.SHEETS) for e in model.of_the_party(asker.campaign))
    return {each.uid: each for each in found if each.in_play and each.visible_to(asker.member)}


@operation
def move(op: Operation, uid: str, key: str, to: str, quantity: int = 1) -> None:
    """Gives, stows or leaves some of a stack. Moved to its own sheet, it is split."""
    sheet, other = access.editable_sheet(op, uid), takers(op).get(to)
    if not other and to not in (uid, LEFT_BEHIND):
        raise Refusal(_("That choice is no longer open. Pick another."), "to")
    if not (stack := stacks(sheet).get(key)):
        raise Refusal(GONE)
    check_hands(op, sheet, stack.item, other)
    if to == uid and (stack.ruleset or quantity == stack.item.quantity):
        raise Refusal(_("Set apart fewer than there are."), "quantity")
    item = take(op, sheet, key, quantity)
    named: dict[str, Any] = {"sheet": sheet.named, "item": label(item), "quantity": quantity}
    if to == uid:
        pack(op, sheet, sheet.inventory | {new_uid(): item})
        op.tell(SPLIT(**named), audience=uid)
    elif other:
        receive(op, other, item, must_fit=True)
        op.tell(MOVED(**named, other=other.named), audience=f"{uid} {to}")
    else:
        op.tell(LEFT(**named), audience=uid)


def can_ready(sheet: Sheet, item: Item, gm: bool) -> bool:
    """It is packed, or it is a plain line that the GM can give its figures."""
    known = with_figures(sheet.campaign, item) if gm else item
    return bool(rules_for(sheet.campaign, known)) and (
        isinstance(sheet, Character) or not item.figures
    )


@operation
def ready(op: Operation, uid: str, key: str) -> None:
    """A plain line gets its figures whole. Of a packed stack, one comes to hand."""
    sheet = access.editable_sheet(op, uid)
    if not (held := sheet.inventory.get(key)) or not can_ready(sheet, held, op.member.is_gm):
        raise Refusal(GONE)
    check_hands(op, sheet, held)
    item = with_figures(op.campaign, take(op, sheet, key, 1 if held.figures else held.quantity))
    if held.figures:
        bring_to_hand(op, sheet, item, must_fit=True)
    else:
        receive(op, sheet, item)
    notes = [Note(NOTED(note=item.note))] if item.note and held.figures else []
    text = READIED(sheet=sheet.named, item=label(item), quantity=item.quantity)
    op.tell(text, *notes, audience=uid)
