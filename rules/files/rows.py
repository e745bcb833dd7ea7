"""Makes a complete and valid design of one row's cells, or says what is wrong with them."""

import re
from collections.abc import Callable

from msgspec import Struct

from rules.core.text import Refusal, Text, _
from rules.engine.design import Design
from rules.engine.fields import Value
from rules.files import limits
from rules.files.dialects import Dialect
from rules.files.documents import version_fault
from rules.files.glossary import is_blank, line_of, text_of
from rules.files.lexicon import Cells, Draft
from rules.files.problems import MOST_PER_ROW, Problem, Report, quoted
from rules.files.weapons import weapons_of

SLUG = re.compile(r"[A-Za-z0-9_-]*")
# These say which design a row is and what becomes of it, and are not part of it.
UNLISTED = frozenset(("slug", "status"))


class Row(Struct, frozen=True):
    place: Text
    design: Design
    # What the file stated: name, price, description, source, weapons and the keys of stats.
    given: frozenset[str]
    status: str


def row_of(
    place: Text,
    cells: Cells,
    at: Callable[[str], Text],
    dialect: Dialect,
    report: Report,
    unnamed: str = "",
) -> Row | None:
    """`at` gives the place of a cell, and `unnamed` stands in for a name that is not given."""
    draft = Draft({}, [], frozenset(key for key, cell in cells.items() if not is_blank(cell)))
    given, faults = set[str](), list[Problem]()
    # A compound cell comes last, so that it fills in for an empty one.
    for key in sorted(cells, key=dialect.lexicon.compounds.__contains__):
        try:
            given.update(take(draft, key, cells[key], dialect))
        except Refusal as refusal:
            faults.append(Problem(at(key), refusal.reason))
    values = draft.values
    if "name" not in cells and not values.setdefault("name", unnamed or values.get("slug", "")):
        faults.append(Problem(place, _("This has no name.")))
    if faults:
        report.problems += faults[:MOST_PER_ROW]
        return None
    if dialect.lexicon.complete:
        dialect.lexicon.complete(draft)
    report.warnings += [Problem(place, cause) for cause in draft.warnings[:MOST_PER_ROW]]
    status = str(values.get("status", ""))
    return Row(place, design_of(draft, dialect), frozenset(given - UNLISTED), status)


def take(draft: Draft, key: str, cell: object, dialect: Dialect) -> list[str]:
    """Returns the keys that the cell states. A blank states only what can be empty."""
    glossary, values = dialect.design, draft.values
    if key == "version" and (fault := version_fault(cell)):
        raise Refusal(fault)
    if key in ("version", "ruleset"):
        return []
    if key == "weapons":
        draft.weapons = weapons_of(cell, dialect)
    elif key == "source":
        values[key] = line_of(cell, limits.LONGEST_SOURCE)
    elif key == "slug":
        values[key] = slug_of(cell)
    elif is_blank(cell) and key != "name" and key not in glossary.emptiable:
        return []
    elif key in dialect.lexicon.compounds and (isinstance(cell, str) or key not in glossary.fields):
        parts = dialect.lexicon.compounds[key](text_of(cell, limits.LONGEST_PROSE))
        parts = {
            each: part for each, part in parts.items() if each == key or each not in draft.cells
        }
        values |= {each: glossary.value(each, part) for each, part in parts.items()}
        return list(parts)
    else:
        values[key] = glossary.value(key, cell)
    return [key]


def slug_of(cell: object) -> str:
    if not SLUG.fullmatch(slug := text_of(cell, limits.LONGEST_LINE)):
        raise Refusal(
            _(
                "“{value}” is not a slug. Use letters without accents, digits, - and _.",
                value=quoted(slug),
            )
        )
    return slug


def design_of(draft: Draft, dialect: Dialect) -> Design:
    ruleset, values = dialect.ruleset, draft.values
    stats: dict[str, Value] = {
        field.key: values.get(field.key, field.default) for field in ruleset.design_fields
    }
    return Design(
        str(values.get("slug", "")),
        str(values["name"]),
        ruleset.id,
        int(values.get("price", 0)),
        stats,
        tuple(dialect.plain_weapon | each for each in draft.weapons),
        str(values.get("description", "")),
        str(values.get("source", "")),
    )
