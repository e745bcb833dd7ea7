"""Gear and money on the sheet: using, wearing, passing and dropping."""

from functools import partial

from msgspec.structs import replace

from rules.core.clock import span
from rules.core.display import Badge, Card, Figure, Gauge
from rules.core.events import Note
from rules.core.text import Param, Refusal, _, phrase
from rules.engine.fields import Number, Pick, Words
from rules.games.tiny_d6 import fields, gear, health
from rules.games.tiny_d6.life import crafts, overrides
from rules.games.tiny_d6.life.buttons import deed, party, pick_person, row_of
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.rolls import trained_for
from rules.games.tiny_d6.state import Character, Gear, Sheet, Table, in_order
from rules.games.tiny_d6.things import ARMOURS, GUNS
from rules.legacy.deeds import Deed, Row, Section

PUTS_ON = phrase("tiny.puts_on", "{who} puts on {item}")
TAKES_OFF = phrase("tiny.takes_off", "{who} takes off {item}")
PASSES = phrase("tiny.passes_item", "{who} gives {item} to {other}")
DROPS = phrase("tiny.drops", "{who} leaves {item} behind")
SHARES = phrase("tiny.shares", "{who} shares ammunition with {other}")
SHARING = phrase("tiny.shares.cost", "both roll for ammunition at disadvantage until they restock")
PAYS = phrase("tiny.pays", "{who} pays {amount}")
PAYS_TO = phrase("tiny.pays_to", "{who} gives {amount} to {other}")
MONEY = phrase("tiny.money_change", "money {before} → {after}")
REASON = phrase("tiny.reason", "{reason}")


def wear(play: Play, uid: str, key: str) -> None:
    held = play.sheet(uid).gear[key]
    for other in play.sheet(uid).gear:
        play.gear(uid, other, worn=other == key and not held.worn)
    play.tell((TAKES_OFF if held.worn else PUTS_ON)(who=play.name(uid), item=held.item.term))


def part_with(play: Play, uid: str, key: str, other: str = "") -> None:
    held = play.sheet(uid).gear[key]
    play.lose_gear(uid, key)
    if other:
        gear.receive(play, other, replace(held, worn=False))
        play.tell(PASSES(who=play.name(uid), item=held.item.term, other=play.name(other)))
    else:
        play.tell(DROPS(who=play.name(uid), item=held.item.term))


def empty_guns(sheet: Sheet) -> list[str]:
    return [key for key, each in in_order(sheet.gear) if each.ammunition == "out"]


def share(play: Play, uid: str, key: str, other: str) -> None:
    play.gear(uid, key, ammunition="scarce")
    play.gear(other, empty_guns(play.sheet(other))[0], ammunition="scarce")
    play.tell(SHARES(who=play.name(uid), other=play.name(other)), Note(SHARING()))


def credit(play: Play, uid: str, amount: int) -> Note:
    before = play.sheet(uid).money
    if not 0 <= before + amount <= fields.MOST_MONEY:
        raise Refusal(
            _(
                "{who} has {money}, and cannot go below 0 or above {most}.",
                who=play.name(uid),
                money=before,
                most=fields.MOST_MONEY,
            ),
            "amount",
        )
    return Note(MONEY(before=before, after=play.sheet(uid, money=before + amount).money), uid)


def pay(play: Play, uid: str, amount: int, other: str, reason: str) -> None:
    notes = [Note(REASON(reason=reason))] if reason else []
    notes.append(credit(play, uid, -amount))
    if other:
        play.tell(
            PAYS_TO(who=play.name(uid), amount=amount, other=play.name(other)),
            *notes,
            credit(play, other, amount),
        )
    else:
        play.tell(PAYS(who=play.name(uid), amount=amount), *notes)


def badges(sheet: Sheet, held: Gear) -> tuple[Badge, ...]:
    item = held.item
    untrained = item.kind in ARMOURS and not trained_for(sheet, item.kind)
    every = (
        (
            item.wear,
            Badge(
                _("Wear {now}/{full}", now=held.wear, full=item.wear),
                "warn" if held.wear == 1 else "plain",
            ),
        ),
        (item.uses, Badge(_("Uses {now}/{full}", now=held.uses, full=item.uses))),
        (held.worn, Badge(_("Worn"), "accent")),
        (untrained, Badge(_("Untrained: disadvantage on actions"), "warn")),
        (item.id in sheet.mastered, Badge(_("Mastered"), "good")),
        (held.ammunition == "scarce", Badge(_("Short of ammunition"), "warn")),
        (held.ammunition == "out", Badge(_("No ammunition"), "bad")),
        (held.incomplete, Badge(_("Incomplete"), "bad")),
        (held.mending, Badge(_("Ready in {time}", time=span(held.mending)), "warn")),
    )
    return tuple(badge for shown, badge in every if shown)


def remedy(table: Table, person: Character, key: str, others: list[Character]) -> Deed:
    """One tap if it can help only its owner, and never wasted on someone who needs none."""
    item = person.sheet.gear[key].item
    needy = [each for each in (person, *others) if gear.would_help(item, each)]
    using = partial(gear.use, uid=person.id, key=key)
    button = partial(deed, table, f"use-{key}", _("Use"), by=person.id)
    if not needy:
        return button(using, barred=_("Nobody needs it"))
    if needy == [person]:
        return button(partial(using, patient=person.id))
    return button(using, fields=(pick_person("patient", _("On"), needy),))


def on_item(table: Table, person: Character, key: str) -> list[Deed]:
    uid, held, found = person.id, person.sheet.gear[key], []
    item, button = held.item, partial(deed, table, by=person.id)
    others = [each for each in party(table) if each.id != uid]
    if held.usable and item.kind in ARMOURS:
        found.append(
            button(
                f"wear-{key}",
                _("Take off") if held.worn else _("Put on"),
                partial(wear, uid=uid, key=key),
            )
        )
    elif held.usable and item.effect in gear.REMEDIES:
        found.append(remedy(table, person, key, others))
    elif held.usable and (item.wear or item.uses or item.effect == "irradiates"):
        label = _("Spend a use") if item.uses else _("Roll for wear") if item.wear else _("Use")
        found.append(
            button(
                f"use-{key}", label, partial(gear.use, uid=uid, key=key, patient=uid), quiet=True
            )
        )
    needy = [each for each in others if empty_guns(each.sheet)]
    if needy and item.kind in GUNS and not item.uses and held.ammunition != "out":
        whom = pick_person("other", _("With"), needy)
        found.append(
            button(
                f"share-{key}",
                _("Share ammunition"),
                partial(share, uid=uid, key=key),
                fields=(whom,),
                detail=(SHARING(),),
            )
        )
    found += crafts.on_item(table, person, key)
    if others:
        whom = pick_person("other", _("To"), others)
        found.append(
            button(
                f"pass-{key}",
                _("Pass"),
                partial(part_with, uid=uid, key=key),
                fields=(whom,),
                quiet=True,
            )
        )
    found.append(button(f"drop-{key}", _("Drop"), partial(part_with, uid=uid, key=key), quiet=True))
    return [*found, overrides.change_item(table, person, key)]


def section(table: Table, person: Character) -> Section:
    uid, sheet = person.id, person.sheet
    rows: list[Row] = [
        row_of(held.item, *on_item(table, person, key), badges=badges(sheet, held))
        for key, held in in_order(sheet.gear)
    ]
    over = gear.load(sheet) > gear.room(sheet)
    card = Card(
        _("Gear"),
        gauges=(Gauge(_("Load"), gear.load(sheet), gear.room(sheet), "bad" if over else "accent"),),
        lines=(Figure(_("Money"), sheet.money),),
        badges=(Badge(_("Overloaded: they can take nothing more"), "bad"),) if over else (),
    )
    payees: tuple[tuple[str, Param], ...] = (
        ("", _("Someone else")),
        *((each.id, each.named) for each in party(table) if each.id != uid),
    )
    asked = (
        Number("amount", _("Amount"), 1, 1, fields.MOST_MONEY),
        Pick("other", _("To"), payees),
        Words("reason", _("What for")),
    )
    paying = (
        [deed(table, "pay", _("Pay"), partial(pay, uid=uid), by=uid, fields=asked)]
        if sheet.money
        else []
    )
    deeds = (crafts.crafting(table, person), *paying, overrides.give_item(table, uid))
    return Section(_("Gear"), card, tuple(rows), deeds, _("They carry nothing."), wide=True)


def bequeath(leaver: Sheet, heir: Sheet) -> tuple[Sheet, Sheet]:
    """The heir takes it all, even beyond their room, and sorts it out afterwards."""
    first = max(map(int, heir.gear), default=0) + 1
    taken = {
        str(number): replace(held, worn=False)
        for number, (_key, held) in enumerate(in_order(leaver.gear), first)
    }
    money = min(fields.MOST_MONEY, heir.money + leaver.money)
    return (
        health.within_maximum(replace(leaver, gear={}, money=0)),
        health.within_maximum(replace(heir, gear=heir.gear | taken, money=money)),
    )
