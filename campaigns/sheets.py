"""What every sheet has: a name, secrets and notes."""

from typing import Any

from campaigns import access
from campaigns.log.news import HIDES, RENAMES, REVEALS, News
from campaigns.log.write import Operation, operation
from campaigns.models import Sheet
from campaigns.prose import linking
from rules.core.events import EVERYONE, GM
from rules.core.text import Refusal, _, phrase

HIGHEST = 999_999_999

SHOWS_FIGURES = phrase("sheet.shows_figures", "{who} shows the figures of {subject}")
HIDES_FIGURES = phrase("sheet.hides_figures", "{who} hides the figures of {subject}")
NOTES = phrase("sheet.notes", "{who} writes in the notes of {sheet}")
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
