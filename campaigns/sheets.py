"""What every sheet has: notes and the GM's counters."""

from typing import Any

from campaigns import access
from campaigns.log.news import HIDES, RENAMES, REVEALS, News
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Counter, Sheet
from campaigns.prose import linking
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, _, phrase

MOST_COUNTERS = 30
HIGHEST = 999_999_999

SHOWS_FIGURES = phrase("sheet.shows_figures", "{who} shows the figures of {subject}")
HIDES_FIGURES = phrase("sheet.hides_figures", "{who} hides the figures of {subject}")
NOTES = phrase("sheet.notes", "{who} writes in the notes of {sheet}")
COUNTED = phrase("sheet.counted", "{sheet}: {counter} {before} → {after}")
COUNTER_ADDED = phrase("counter.added", "{who} adds the counter {counter}")
COUNTER_REMOVED = phrase("counter.removed", "{who} removes the counter {counter}")
# Only older logs have these.
phrase("sheet.renamed", "formerly {name}")
phrase("sheet.hidden", "now secret")
phrase("sheet.revealed", "no longer secret")
phrase("sheet.figures_shown", "its figures are now shown")
phrase("sheet.figures_hidden", "its figures are now hidden")


def edited(op: Operation, sheet: Sheet, changed: dict[str, Any]) -> News:
    """Saves it, and tells what became of its name and its secrets. Nobody hears of a hiding."""
    # A name that was secret until now stays so.
    knew_the_name = sheet.confidant if sheet.secret or sheet.offstage else EVERYONE
    news = News(op, sheet, changed)
    news.say("secret", {False: REVEALS})
    news.say("secret", HIDES, GM)
    news.say("name", RENAMES, knew_the_name)
    news.say("figures_shown", {True: SHOWS_FIGURES})
    news.say("figures_shown", HIDES_FIGURES, GM)
    return news


@operation
def write_notes(op: Operation, uid: str, notes: str, replacing: str) -> None:
    sheet = access.editable_sheet(op, uid)
    present = linking.masked(sheet, op.member, sheet.notes)
    if notes in (replacing, present):
        return
    if present != replacing:
        raise NotesMoved(sheet.notes)
    op.update(sheet, notes=linking.unmasked(sheet, op.member, sheet.notes, notes))
    op.tell(NOTES(who=op.who, sheet=sheet.named), audience=sheet.uid)


class NotesMoved(Refusal):
    def __init__(self, latest: str) -> None:
        super().__init__(
            _("Someone changed these notes meanwhile. Compare the two, then save again."),
            "notes",
        )
        self.latest = latest


@operation
def count(op: Operation, uid: str, counter_uid: str, amount: int) -> None:
    sheet, counter = access.editable_sheet(op, uid), access.fetch(op, Counter, counter_uid)
    if counter.sheets != sheet.kind:
        raise Refusal(_("That counter is not on this sheet."))
    before, most = counter.value_on(sheet), counter.most or HIGHEST
    if not 0 <= before + amount <= most:
        raise Refusal(
            _("{counter} stays between 0 and {most}.", counter=counter.name, most=most), "amount"
        )
    if amount:
        op.update(sheet, counters={**sheet.counters, counter.uid: before + amount})
        text = COUNTED(
            sheet=sheet.named, counter=counter.name, before=before, after=before + amount
        )
        op.tell(text, audience=sheet.uid)


@gm_operation
def add_counter(op: Operation, name: str, sheets: str, start: int, most: int | None) -> None:
    if Counter.standing(op.campaign).count() >= MOST_COUNTERS:
        raise Refusal(_("A campaign has at most {most} counters.", most=MOST_COUNTERS))
    if most is not None and start > most:
        raise Refusal(_("It cannot start above its maximum."), "start")
    op.create(Counter, name=name, sheets=sheets, start=start, most=most)
    op.tell(COUNTER_ADDED(who=op.who, counter=name))


@gm_operation
def remove_counter(op: Operation, uid: str) -> None:
    counter = access.fetch(op, Counter, uid)
    op.archive(counter)
    op.tell(COUNTER_REMOVED(who=op.who, counter=counter.name))
