"""Tells a file's format by its content."""

import json
import re
from collections.abc import Iterable, Mapping

from rules.core.text import Refusal, _
from rules.files import documents, limits, tables, workbooks
from rules.files.problems import Report
from rules.files.records import Record

FORMATS = ("xlsx", "csv", "json")
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
JSON = re.compile(r'\s*(?:\[\s*(?:[\[\]{"]|\Z)|\{\s*(?:["}]|\Z))')
UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]")


def decoded(data: bytes) -> str:
    # It tells UTF-8, UTF-16 and UTF-32 apart, with or without a mark, in any text.
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding == "utf-8" and not UTF8_ACCENT.search(data):
            text = data.decode("cp1252", errors="replace")
            if "\ufffd" not in text:
                return text
    raise Refusal(
        _("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as “CSV UTF-8” or XLSX.")
    )


def records_of(
    data: bytes, keys: Mapping[str, str], least: int, report: Report
) -> list[Record] | str:
    """The text itself if it is neither JSON nor a table.

    A header row is one with a name and `least` of the words in `keys`.
    """
    limits.check_size(data)
    if data.startswith(OLD_OFFICE):
        raise Refusal(
            _("This is an old XLS workbook, or one with a password. Save it as XLSX or CSV.")
        )
    if data.startswith(ZIP):
        sheets = workbooks.sheets_of(data)
        return counted(tables.sheet_records(sheets, keys, least, report), report)
    text = unfenced(decoded(data).lstrip("\ufeff").rstrip("\x1a"))
    if JSON.match(text):
        return counted(documents.records_of(text), report)
    records = tables.text_records(text, keys, least)
    return text if records is None else counted(records, report)


def unfenced(text: str) -> str:
    """Text copied from a chat may come between code fences. Its lines keep their numbers."""
    if text.startswith("```") and (body := text.rstrip()).endswith("\n```"):
        return body[body.index("\n") : -3]
    return text


def counted(records: Iterable[Record], report: Report) -> list[Record]:
    found = []
    for count, record in enumerate(records, 1):
        limits.check_rows(count)
        if record.is_total():
            report.warn(record.place, _("This is a row of totals, so it is left out."))
        else:
            found.append(record)
    return found


def check_format(format: str) -> None:
    if format not in FORMATS:
        raise Refusal(_("The format should be one of: {formats}.", formats=", ".join(FORMATS)))
