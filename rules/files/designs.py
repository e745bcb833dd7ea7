"""Designs read from files: JSON, CSV, XLSX and pasted stat blocks."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from rules.core.text import Refusal, Text, _
from rules.files import dialects, formats, pasted
from rules.files.dialects import COMMON, DIALECTS, Dialect
from rules.files.glossary import is_blank
from rules.files.lexicon import Block, line_at
from rules.files.problems import MOST_PER_ROW, Problem, Report, quoted
from rules.files.records import Record
from rules.files.rows import Row, row_of


class Reading(Struct, frozen=True):
    rows: list[Row]
    problems: list[Problem]
    warnings: list[Problem]
    # How many rows the problems are in.
    refused: int


def read(
    data: bytes, ruleset: str = "", progress: Callable[[float], None] = lambda share: None
) -> Reading:
    """`ruleset` is for designs that tell theirs neither by a column nor by their figures."""
    chosen = dialects.named(ruleset)
    if ruleset and not chosen:
        raise Refusal(unknown(ruleset))
    report = Report()
    records = formats.records_of(data, dialects.every_header(), 2, report)
    if isinstance(records, str):
        blocks = pasted.blocks_of(records)
        count, found = len(blocks), from_blocks(blocks, report)
    else:
        count, found = len(records), (from_record(each, chosen, report) for each in records)
    rows = distinct(filter(None, watched(found, count, progress)), report)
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
    return Reading(rows, report.problems, report.warnings, count - len(rows))


def watched(
    rows: Iterable[Row | None], count: int, progress: Callable[[float], None]
) -> Iterator[Row | None]:
    for done, row in enumerate(rows, 1):
        progress(done / count)
        yield row


def unknown(ruleset: object) -> Text:
    return _(
        "“{value}” is not one of: {choices}.", value=quoted(ruleset), choices=", ".join(DIALECTS)
    )


def from_blocks(blocks: Iterable[tuple[Block, Dialect]], report: Report) -> Iterator[Row | None]:
    taken = Counter[str]()
    for block, dialect in blocks:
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
    if blank and set(figures) - set(blank) <= {"price"} and blank != ["price"]:
        cause = _("This has no figures. Fill them in, or remove it if it is a title.")
        report.refuse(record.place, cause)
        return None
    row = row_of(record.place, cells, at, dialect, report)
    if row and (left := tuple(fields[key].label for key in blank if key not in row.given)):
        cause = _("Left empty, so a new design takes the default: {fields}.", fields=left)
        report.warn(record.place, cause)
    return row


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
