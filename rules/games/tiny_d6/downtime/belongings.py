"""Gear and money on the sheet: using, wearing, sharing and paying."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.core.display import Badge, Card, Figure, Gauge
from rules.core.events import Note
from rules.core.text import Param, Refusal, _, phrase
from rules.engine.actions import Offer
from rules.engine.fields import Number, Pick, Values, Words
from rules.engine.pages import Section
from rules.games.tiny_d6.cards import flagged
from rules.games.tiny_d6.downtime import crafts, overrides
from rules.games.tiny_d6.downtime.buttons import party, pick_person, row_of
from rules.games.tiny_d6.mechanics import gear, health
from rules.games.tiny_d6.mechanics.rolls import DISADVANTAGE, handling, is_worn, trained_for
from rules.games.tiny_d6.state import (
    MOST_MONEY,
    Character,
    Gear,
    Play,
    Scene,
    Sheet,
    action,
    in_order,
)
from rules.games.tiny_d6.state.things import ARMOURS, GUNS

PUTS_ON = phrase("tiny.puts_on", "{who} puts on {item}")
TAKES_OFF = phrase("tiny.takes_off", "{who} takes off {item}")
# Only older logs have these two.
PASSES = phrase("tiny.passes_item", "{who} gives {item} to {other}")
DROPS = phrase("tiny.drops", "{who} leaves {item} behind")
SHARES = phrase("tiny.shares", "{who} shares ammunition with {other}")
SHARING = phrase("tiny.shares.cost", "both roll for ammunition at disadvantage until they restock")
PAYS = phrase("tiny.pays", "{who} pays {amount}")
PAYS_TO = phrase("tiny.pays_to", "{who} gives {amount} to {other}")
PAYS_IN = phrase("tiny.pays_in", "{who} pays {amount} into the treasury")
PAID_IN = phrase("tiny.ledger.paid_in", "From the pocket of {who}")
MONEY = phrase("tiny.money_change", "money {before} → {after}")
REASON = phrase("tiny.reason", "{reason}")
TREASURY = "treasury"
WHY = Words("reason", _("What for"))


@action("wear", own=True)
def wear(play: Play, uid: str, key: str) -> None:
    held, worn = play.sheet(uid).gear[key], is_worn(play.sheet(uid), key)
    for other in play.sheet(uid).gear:
        play.gear(uid, other, worn=other == key and not worn)
    play.tell((TAKES_OFF if worn else PUTS_ON)(who=play.name(uid), item=held.item.term))


use = action("use-item", _("Use"), stem="use", own=True)(gear.use)


def empty_guns(sheet: Sheet) -> list[str]:
    return [key for key, each in in_order(sheet.gear) if each.ammunition == "out"]


@action("share", _("Share ammunition"), own=True, detail=SHARING())
def share(play: Play, uid: str, key: str, other: str) -> None:
    play.gear(uid, key, ammunition="scarce")
    play.gear(other, empty_guns(play.sheet(other))[0], ammunition="scarce")
    play.tell(SHARES(who=play.name(uid), other=play.name(other)), Note(SHARING()))


def credit(play: Play, uid: str, amount: int) -> Note:
    before = play.sheet(uid).money
    if not 0 <= before + amount <= MOST_MONEY:
        figures: Values = {"who": play.name(uid), "money": before, "most": MOST_MONEY}
        reason = _("{who} has {money}, and cannot go below 0 or above {most}.", **figures)
        raise Refusal(reason, "amount")
    return Note(MONEY(before=before, after=play.sheet(uid, money=before + amount).money), uid)


def because(reason: str) -> list[Note]:
    return [Note(REASON(reason=reason))] if reason else []


@action("pay", _("Pay"), own=True)
def pay(play: Play, uid: str, amount: int, other: str, reason: str) -> None:
    notes = [*because(reason), credit(play, uid, -amount)]
    if other == TREASURY:
        play.credit(amount, PAID_IN(who=play.name(uid)))
        play.tell(PAYS_IN(who=play.name(uid), amount=amount), *notes)
    elif other:
        notes.append(credit(play, other, amount))
        play.tell(PAYS_TO(who=play.name(uid), amount=amount, other=play.name(other)), *notes)
    else:
        play.tell(PAYS(who=play.name(uid), amount=amount), *notes)


def badges(sheet: Sheet, key: str) -> tuple[Badge, ...]:
    item = (held := sheet.gear[key]).item
    untrained = item.kind in ARMOURS and not trained_for(sheet, item.kind)
    in_hand = flagged(
        (is_worn(sheet, key), _("Worn"), "accent"),
        (untrained, _("Untrained: disadvantage on actions"), "warn"),
        (item.id in sheet.mastered, _("Mastered"), "good"),
        (item.improvised and handling(sheet, item)[0] == DISADVANTAGE, _("Not learned"), "warn"),
    )
    return (*gear.condition(held), *in_hand)


def remedy(person: Character, key: str, others: list[Character]) -> Offer:
    """One tap if it can help only its owner, and never wasted on someone who needs none."""
    item, button = person.sheet.gear[key].item, partial(use.button, person.id, ids={"key": key})
    needy = [each for each in (person, *others) if gear.would_help(item, each)]
    if not needy:
        return button(barred=_("Nobody needs it"))
    if needy == [person]:
        return button(inputs={"patient": person.id})
    return button(fields=(pick_person("patient", _("On"), needy),))


def on_item(person: Character, key: str, others: list[Character]) -> Iterator[Offer]:
    uid, held, ids = person.id, person.sheet.gear[key], {"key": key}
    item = held.item
    if held.usable and item.kind in ARMOURS:
        worn = is_worn(person.sheet, key)
        yield wear.button(uid, _("Take off") if worn else _("Put on"), ids=ids)
    elif held.usable and item.effect in gear.REMEDIES:
        yield remedy(person, key, others)
    elif held.usable and (item.wear or item.uses or item.effect == "irradiates"):
        label = _("Spend a use") if item.uses else _("Roll for wear") if item.wear else _("Use")
        yield use.button(uid, label, ids=ids, inputs={"patient": uid}, minor=True)
    needy = [each for each in others if empty_guns(each.sheet)]
    if needy and item.kind in GUNS and not item.uses and held.ammunition != "out":
        yield share.button(uid, ids=ids, fields=(pick_person("other", _("With"), needy),))
    yield from crafts.on_item(person, key)
    yield overrides.on_item(person, key)


def section(scene: Scene, person: Character) -> Section:
    uid, sheet = person.id, person.sheet
    others = [each for each in party(scene) if each.id != uid]
    alike: dict[Gear, list[str]] = {}
    for key, held in in_order(sheet.gear):
        alike.setdefault(held, []).append(key)
    rows = [
        row_of(
            scene.setting.world,
            held.item,
            *on_item(person, keys[0], others),
            badges=badges(sheet, keys[0]),
            keys=(*keys,),
        )
        for held, keys in alike.items()
    ]
    over = gear.load(sheet) > gear.room(sheet)
    card = Card(
        _("Belongings"),
        gauges=(Gauge(_("Load"), gear.load(sheet), gear.room(sheet), "bad" if over else "accent"),),
        lines=(Figure(_("Money"), sheet.money),),
        badges=(Badge(_("Overloaded: they can take nothing more"), "bad"),) if over else (),
    )
    payees: tuple[tuple[str, Param], ...] = (("", _("Someone else")), (TREASURY, _("The treasury")))
    payees += (*pick_person("other", _("To"), others).choices,)
    asked = (Number("amount", _("Amount"), 1, 1, MOST_MONEY), Pick("other", _("To"), payees), WHY)
    paying = [pay.button(uid, fields=asked)] if sheet.money else []
    offers = (crafts.crafting(scene, person), *paying)
    return Section(_("Belongings"), card, tuple(rows), offers, wide=True, belongings=True)


def bequeath(leaver: Sheet, heir: Sheet) -> tuple[Sheet, Sheet]:
    """The heir takes it all, even beyond their room, and sorts it out afterwards."""
    first = max(map(int, heir.gear), default=0) + 1
    taken = {
        str(number): replace(held, worn=False)
        for number, (_key, held) in enumerate(in_order(leaver.gear), first)
    }
    money = min(MOST_MONEY, heir.money + leaver.money)
    return (
        health.within_maximum(replace(leaver, gear={}, money=0)),
        health.within_maximum(replace(heir, gear=heir.gear | taken, money=money)),
    )
