"""Designs written to files, as `designs` reads them."""

from collections.abc import Sequence
from typing import Any

from rules.engine.design import Design
from rules.engine.fields import Value
from rules.files import delimited, documents, formats, limits, workbooks
from rules.files.dialects import DIALECTS
from rules.files.weapons_cell import cell_of

LEADING = ("slug", "name", "ruleset", "status", "price")
TRAILING = ("weapons", "description", "source")
# Designs, each with its status.
Entries = Sequence[tuple[Design, str]]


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


def write(entries: Entries, format: str) -> bytes:
    """A workbook has a sheet for each ruleset, so it groups the designs."""
    formats.check_format(format)
    if format == "json":
        return documents.write(as_json(*entry) for entry in entries)
    if format == "csv":
        return delimited.write(table_of(entries))
    sheets: dict[str, list[tuple[Design, str]]] = {}
    for design, status in entries:
        sheets.setdefault(DIALECTS[design.ruleset].ruleset.name, []).append((design, status))
    tables = {title: table_of(each) for title, each in sheets.items()}
    return workbooks.write(tables or {"Starhold": table_of([])})


def table_of(entries: Entries) -> list[list[Value]]:
    rulesets = dict.fromkeys(DIALECTS[design.ruleset].ruleset for design, _status in entries)
    stats = dict.fromkeys(field.key for each in rulesets for field in each.design_fields)
    rows = [
        as_json(design, status)
        | design.stats
        | {"weapons": cell_of(design.weapons, DIALECTS[design.ruleset])}
        for design, status in entries
    ]
    columns = [*LEADING, *stats, *TRAILING]
    return [[*columns], *([shown(row.get(key, "")) for key in columns] for row in rows)]


def shown(value: Value) -> Value:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def importable(entries: Entries, data: bytes) -> bool:
    """A workbook is small only while it is packed, so its text is measured too."""
    if len(entries) > limits.MOST_ROWS or len(data) > limits.MOST_BYTES:
        return False
    return not data.startswith(formats.ZIP) or len(write(entries, "csv")) <= limits.MOST_BYTES


def parts(entries: Entries, format: str) -> list[bytes]:
    """One file if an import would take it, and otherwise several that it would."""
    if len(entries) <= limits.MOST_ROWS and importable(entries, data := write(entries, format)):
        return [data]
    half = len(entries) // 2
    return parts(entries[:half], format) + parts(entries[half:], format)
