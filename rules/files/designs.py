"""Designs in and out of files: JSON, CSV, XLSX and pasted stat blocks."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from rules.design import Design
from rules.fields import Value
from rules.files import delimited, dialects, documents, formats, pasted, workbooks
from rules.files.dialects import COMMON, DIALECTS, Dialect
from rules.files.folding import bare
from rules.files.glossary import is_blank
from rules.files.lexicon import Cells, line_at
from rules.files.problems import MOST_PER_ROW, Problem, Report, quoted
from rules.files.records import Record
from rules.files.rows import Row, row_of
from rules.files.weapons_cell import cell_of
from rules.text import Refusal, Text, _

__all__ = ["Reading", "Row", "as_json", "read", "write"]

LEADING = ("slug", "name", "ruleset", "status", "price")
TOTALS = ("total", "totals", "totales", "totaux")
TRAILING = ("weapons", "description", "source")


class Reading(Struct, frozen=True):
    rows: list[Row]
    problems: list[Problem]
    warnings: list[Problem]


def read(data: bytes, ruleset: str = "") -> Reading:
    """`ruleset` is for designs that tell theirs neither by a column nor by their figures."""
    chosen = dialects.named(ruleset)
    if ruleset and not chosen:
        raise Refusal(unknown(ruleset))
    report = Report()
    records = formats.records_of(data, dialects.every_header(), 2, report)
    if isinstance(records, str):
        found = from_blocks(records, report)
    else:
        found = (from_record(each, chosen, report) for each in records)
    rows = distinct(filter(None, found), report)
    if not rows and not report.problems:
        raise Refusal(
            _(
                "No design was found. Give a JSON list, stat blocks, or a table with rows below "
                "a header that has a name column and at least one figure."
            )
        )
    if chosen and (other := next((e for e in rows if e.design.ruleset != chosen.ruleset.id), None)):
        cause = _(
            "This is a design for {found}, not {chosen}, and is read as one.",
            found=DIALECTS[other.design.ruleset].ruleset.name,
            chosen=chosen.ruleset.name,
        )
        report.warn(other.place, cause)
    return Reading(rows, report.problems, report.warnings)


def unknown(ruleset: object) -> Text:
    return _(
        "“{value}” is not one of: {choices}.", value=quoted(ruleset), choices=", ".join(DIALECTS)
    )


def from_blocks(text: str, report: Report) -> Iterator[Row | None]:
    taken = Counter[str]()
    for block, dialect in pasted.blocks_of(text):
        if block.problems:
            report.problems += block.problems[:MOST_PER_ROW]
            continue
        unnamed = "" if "name" in block.cells else pasted.placeholder(block, taken)
        report.warnings += block.warnings
        yield row_of(line_at(block.line), block.cells, block.at, dialect, report, unnamed)


def from_record(record: Record, chosen: Dialect | None, report: Report) -> Row | None:
    if record.fault:
        report.refuse(record.place, record.fault)
        return None
    if not (dialect := dialect_of(record, chosen, report)):
        return None
    if not (keyed := record.keyed(dialect.design, report)):
        return None
    cells, at = keyed
    fields, emptiable = dialect.design.fields, dialect.design.emptiable
    figures = [key for key in cells if key in fields and key not in emptiable and key != "name"]
    blank = [key for key in figures if is_blank(cells[key])]
    if is_total(cells):
        report.warn(record.place, _("This is a row of totals, so it is left out."))
        return None
    if blank and set(figures) - set(blank) <= {"price"} and blank != ["price"]:
        cause = _("This has no figures. Fill them in, or remove it if it is a title.")
        report.refuse(record.place, cause)
        return None
    row = row_of(record.place, cells, at, dialect, report)
    if row and (left := tuple(fields[key].label for key in blank if key not in row.given)):
        cause = _("Left empty, so a new design takes the default: {fields}.", fields=left)
        report.warn(record.place, cause)
    return row


def is_total(cells: Cells) -> bool:
    identified = not (is_blank(cells.get("slug")) and is_blank(cells.get("ruleset")))
    return not identified and bare(str(cells.get("name"))) in TOTALS


def dialect_of(record: Record, chosen: Dialect | None, report: Report) -> Dialect | None:
    for header, cell in zip(record.headers, record.cells, strict=True):
        if COMMON.key(header) == "ruleset" and not is_blank(cell):
            if not (dialect := dialects.named(str(cell))):
                report.refuse(record.at(header), unknown(cell))
            return dialect
    likely = dialects.likeliest(tuple(record.filled()), tuple(record.headers))
    if chosen in likely:
        return chosen
    if len(likely) == 1:
        return likely[0]
    cause = _(
        "These figures could be for any of: {rulesets}. Choose one, or add a ruleset column.",
        rulesets=", ".join([each.ruleset.name for each in likely]),
    )
    report.refuse(record.place, cause)
    return None


def distinct(rows: Iterable[Row], report: Report) -> list[Row]:
    found: dict[object, Row] = {}
    for row in rows:
        design = row.design
        name = unicodedata.normalize("NFC", design.name).casefold()
        first = found.setdefault(design.slug or (design.ruleset, name), row)
        if first is row:
            continue
        if design.slug:
            cause = _(
                "The slug “{slug}” is also here: {place}.", slug=design.slug, place=first.place
            )
        else:
            cause = _(
                "The name “{name}” is also here: {place}.", name=design.name, place=first.place
            )
        report.refuse(row.place, cause)
    return list(found.values())


def as_json(design: Design, status: str) -> dict[str, Any]:
    return {
        "slug": design.slug,
        "name": design.name,
        "ruleset": design.ruleset,
        "status": status,
        "price": design.price,
        "stats": dict(design.stats),
        "weapons": [dict(each) for each in design.weapons],
        "description": design.description,
        "source": design.source,
        "version": design.version,
    }


def write(entries: Iterable[tuple[Design, str]], format: str) -> bytes:
    """A workbook has a sheet for each ruleset, so it groups the designs."""
    formats.check_format(format)
    if format == "json":
        return documents.write(as_json(*entry) for entry in entries)
    if format == "csv":
        return delimited.write(table_of(list(entries)))
    sheets: dict[str, list[tuple[Design, str]]] = {}
    for design, status in entries:
        sheets.setdefault(DIALECTS[design.ruleset].ruleset.name, []).append((design, status))
    tables = {title: table_of(each) for title, each in sheets.items()}
    return workbooks.write(tables or {"Starhold": table_of([])})


def table_of(entries: Sequence[tuple[Design, str]]) -> list[list[Value]]:
    rulesets = dict.fromkeys(DIALECTS[design.ruleset].ruleset for design, _status in entries)
    stats = dict.fromkeys(field.key for each in rulesets for field in each.design_fields)
    rows = [
        as_json(design, status)
        | design.stats
        | {"weapons": cell_of(design.weapons, DIALECTS[design.ruleset])}
        for design, status in entries
    ]
    return formats.table_of([*LEADING, *stats, *TRAILING], rows)
