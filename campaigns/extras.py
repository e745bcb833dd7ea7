"""The fields and rolls that a GM adds to every sheet, whatever its game."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils import translation

from campaigns import access, games, hooks, talk, words
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Campaign, Character, Counter, Sheet
from campaigns.sheets import HIGHEST
from rules.core.display import Card
from rules.core.text import Param, Refusal, Text, _, phrase
from rules.dice import BadExpression, Expression, formulas, parse
from rules.files.folding import bare

Kind = Counter.Kind
MOST_EXTRAS = 30

COUNTED = phrase("sheet.counted", "{sheet}: {counter} {before} → {after}")
ADDED = phrase("counter.added", "{who} adds {counter} to the sheets")
CHANGED = phrase("counter.changed", "{who} changes {counter} on the sheets")
REMOVED = phrase("counter.removed", "{who} takes {counter} off the sheets")


@dataclass(frozen=True)
class Extra:
    """One as it stands on a sheet. A roll's value is its dice."""

    row: Counter
    value: int | str = ""
    fault: Text | None = None


def figures_in(cards: Iterable[Card]) -> dict[str, str]:
    """By their labels in every language, since the GM types them in their own."""
    found: dict[str, str] = {}
    pairs: list[tuple[Param, Param]] = []
    for card in cards:
        pairs += [(each.label, each.value) for each in card.gauges]
        pairs += [(each.label, each.value) for each in card.figures]
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            for label, value in pairs:
                text = str(value) if isinstance(value, int) else words.plain(value)
                found.setdefault(words.plain(label), text)
    return found


def no_figure(name: str) -> Refusal:
    return Refusal(_("No figure on this sheet is called “{name}”.", name=name))


def unknown(name: formulas.Name) -> int:
    raise no_figure(name.words)


def worked_out(row: Counter, known: dict[str, str]) -> int | str:
    if row.kind == Kind.ROLL:
        # The dice box takes one sign before a number.
        text = formulas.with_plain_signs(formulas.filled_in(row.formula, known).replace("−", "-"))
        try:
            return parse(text).source
        except BadExpression as bad:
            rest = "" if bad.position is None else text[bad.position :]
            if word := re.match(r"\s*([^\W\d]{3,})", rest):
                raise no_figure(word[1]) from None
            raise
    values = {bare(name): text for name, text in known.items()}

    def meaning(name: formulas.Name) -> formulas.Amount:
        text = values.get(bare(name.words))
        return (
            unknown(name)
            if text is None
            else formulas.value_of(formulas.read(text or "0"), unknown)
        )

    amount = formulas.value_of(formulas.read(row.formula, formulas.pattern_for((*known,))), meaning)
    return amount if isinstance(amount, int) else formulas.written(amount)


def reckoned(rows: list[Counter], sheet: Sheet, cards: Iterable[Card]) -> Iterator[Extra]:
    """A formula can name the figures, the counters, the texts and the formulas above it."""
    known = figures_in(cards) if any(each.formula for each in rows) else {}
    plain = {e.uid: e.value_on(sheet) for e in rows if e.kind == Kind.COUNT}
    held: dict[str, int | str] = plain | {
        e.uid: e.text_on(sheet) for e in rows if e.kind == Kind.TEXT
    }
    known |= {each.name: str(held[each.uid]) or "0" for each in rows if each.uid in held}
    for row in rows:
        try:
            value = held[row.uid] if row.uid in held else worked_out(row, known)
        except Refusal as refusal:
            yield Extra(row, fault=refusal.reason)
        else:
            known |= {row.name: str(value)} if row.kind == Kind.FORMULA else {}
            yield Extra(row, value)


def rows_for(campaign: Campaign, kind: str) -> list[Counter]:
    """With the rolls last."""
    return sorted(Counter.all_in(campaign, sheets=kind), key=lambda each: each.kind == Kind.ROLL)


def cards_of(sheet: Sheet) -> Iterable[Card]:
    """Two games may have a figure of one name, so those that they play come first."""
    if not isinstance(sheet, Character):
        return sheet.cards()
    pairs = zip(sheet.campaign.rules, sheet.cards(), strict=True)
    return [card for _rules, card in sorted(pairs, key=lambda e: not games.has_sheet(sheet, e[0]))]


def on(sheet: Sheet) -> list[Extra]:
    rows = rows_for(sheet.campaign, sheet.kind)
    return list(reckoned(rows, sheet, cards_of(sheet) if any(e.formula for e in rows) else ()))


def find(asker: access.Asker, uid: str, extra: str, kind: str) -> tuple[Sheet, Counter]:
    sheet, row = access.editable_sheet(asker, uid), access.fetch(asker, Counter, extra)
    if (row.sheets, row.kind) != (sheet.kind, kind):
        raise Refusal(_("That counter is not on this sheet."))
    return sheet, row


def store(op: Operation, sheet: Sheet, row: Counter, before: int | str, after: int | str) -> None:
    if after != before:
        op.update(sheet, counters={**sheet.counters, row.uid: after})
        before, after = (each if each != "" else "—" for each in (before, after))
        text = COUNTED(sheet=sheet.named, counter=row.name, before=before, after=after)
        op.tell(text, audience=sheet.uid)


@operation
def count(op: Operation, uid: str, extra: str, amount: int) -> None:
    sheet, row = find(op, uid, extra, Kind.COUNT)
    before, most = row.value_on(sheet), row.most or HIGHEST
    # One that is above a maximum set since can still come down.
    if not 0 <= before + amount <= max(most, before):
        reason = _("{counter} stays between 0 and {most}.", counter=row.name, most=most)
        raise Refusal(reason, "amount")
    store(op, sheet, row, before, before + amount)


@operation
def write(op: Operation, uid: str, extra: str, text: str) -> None:
    sheet, row = find(op, uid, extra, Kind.TEXT)
    store(op, sheet, row, row.text_on(sheet), text)


@operation
def roll(op: Operation, uid: str, extra: str) -> None:
    sheet, row = find(op, uid, extra, Kind.ROLL)
    saved = next(each for each in on(sheet) if each.row == row)
    if saved.fault:
        raise Refusal(saved.fault)
    expression: Expression = parse(str(saved.value))
    # An enemy's dice are among their figures.
    seen = talk.Visibility.PUBLIC if sheet.party else talk.Visibility.GM
    talk.roll_for(op, sheet.named, talk.AS_TYPED(words=row.name), expression, seen)


def check(op: Operation, row: Counter) -> None:
    """A formula must work on some sheet: a new one, or one of the party's."""
    rows = rows_for(op.campaign, row.sheets)
    if sum(bare(each.name) == bare(row.name) for each in rows) > 1:
        raise Refusal(_("Another has that name."), "name")
    if row.most is not None and row.start > row.most:
        raise Refusal(_("It cannot start above its maximum."), "start")
    if row.kind in (Kind.FORMULA, Kind.ROLL):
        model = next(each for each in hooks.SHEETS if each.kind == row.sheets)
        tries = [(model(), model.blank_cards(op.campaign))]
        tries += [(each, cards_of(each)) for each in model.of_the_party(op.campaign)[:20]]
        faults = (next(e.fault for e in reckoned(rows, *each) if e.row == row) for each in tries)
        if (first := next(faults)) and all(faults):
            raise Refusal(first, "formula")


@gm_operation
def add(op: Operation, /, **values: Any) -> None:
    if Counter.standing(op.campaign).count() >= MOST_EXTRAS:
        raise Refusal(_("A campaign has at most {most} extra fields.", most=MOST_EXTRAS))
    check(op, row := op.create(Counter, **values))
    op.tell(ADDED(who=op.who, counter=row.name))


def follow(op: Operation, row: Counter, formerly: str) -> None:
    """Every other name stays whole, so that Bad Luck is left alone when Luck is renamed."""
    others = [each for each in rows_for(op.campaign, row.sheets) if each != row]
    model = next(each for each in hooks.SHEETS if each.kind == row.sheets)
    names = [*figures_in(model.blank_cards(op.campaign)), *(each.name for each in others)]
    longer = {each: each for each in names if bare(formerly) in bare(each) != bare(formerly)}
    for other in others:
        formula = formulas.filled_in(other.formula, longer | {formerly: row.name})
        if len(formula) > formulas.LONGEST:
            raise Refusal(
                _("That name makes the formula of {name} too long.", name=other.name), "name"
            )
        op.update(other, formula=formula)


@gm_operation
def change(op: Operation, /, uid: str, **changed: Any) -> None:
    """The formulas that name it follow a change of name."""
    row = access.fetch(op, Counter, uid)
    name = row.name
    op.update(row, **changed)
    if name != row.name and row.kind != Kind.ROLL:
        follow(op, row, name)
    if op.touched:
        check(op, row)
        op.tell(CHANGED(who=op.who, counter=row.name))


@gm_operation
def remove(op: Operation, uid: str) -> None:
    op.archive(row := access.fetch(op, Counter, uid))
    op.tell(REMOVED(who=op.who, counter=row.name))
