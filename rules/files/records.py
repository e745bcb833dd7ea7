"""A row of a table or an object of a JSON list, and the cells that its headers name."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.core.text import Text, _
from rules.files.folding import bare
from rules.files.glossary import Glossary, is_blank
from rules.files.lexicon import Cells
from rules.files.problems import Report, quoted

TOTALS = ("total", "totals", "totales", "totaux", "grandtotal", "totalgeneral")


class Record(Struct, frozen=True):
    place: Text
    headers: Sequence[str]
    cells: Sequence[object]
    # The place of the header row. JSON has none.
    heading: Text | None = None
    sheet: str = ""
    # Why it cannot be read at all.
    fault: Text | None = None

    def at(self, header: str, place: Text | None = None) -> Text:
        if self.heading:
            return _("{row}, column {column}", row=place or self.place, column=quoted(header))
        return _("{entry}, field {field}", entry=self.place, field=quoted(header))

    def filled(self) -> list[str]:
        pairs = zip(self.headers, self.cells, strict=True)
        return [header for header, cell in pairs if not is_blank(cell)]

    def is_total(self) -> bool:
        """“Total” with nothing but sums beside it."""
        first, *rest = [cell for cell in self.cells if not is_blank(cell)] or [""]
        worded = (isinstance(cell, str) and cell.lstrip()[0].isalpha() for cell in rest)
        return bool(self.heading) and bare(str(first)) in TOTALS and not any(worded)

    def keyed(
        self, glossary: Glossary, report: Report
    ) -> tuple[Cells, Callable[[str], Text]] | None:
        """Its cells by key and the place of each, or None if two of them disagree."""
        cells: Cells = {}
        headers: dict[str, str] = {}
        for header, cell in zip(self.headers, self.cells, strict=True):
            if (key := glossary.key(header)) is None:
                if not is_blank(cell):
                    self.leave_out(header, report)
            elif is_blank(cells.get(key)):
                cells[key], headers[key] = cell, header
            elif not is_blank(cell) and cell != cells[key]:
                cause = _("“{other}” gives this another value.", other=quoted(headers[key]))
                report.refuse(self.at(header), cause)
                return None
        return cells, lambda key: self.at(headers[key]) if key in headers else self.place

    def leave_out(self, header: str, report: Report) -> None:
        topic = (self.sheet, header)
        if topic not in report.remarked:
            cause = _("No figure has this name here, so it is left out.")
            report.warn_once(topic, self.at(header, self.heading), cause)
