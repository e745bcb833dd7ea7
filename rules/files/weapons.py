"""Reads a design's weapons from one cell: `Laser 1d6 (pilot); Ion turret 1d6 x3 (gunner)`."""

import re

from rules.core.text import Refusal, _
from rules.engine.fields import DiceAmount, Flag, Value
from rules.files import limits
from rules.files.dialects import Dialect
from rules.files.folding import bare
from rules.files.glossary import NONE, text_of
from rules.files.lexicon import Cells, longer
from rules.files.problems import quoted

QUOTE = r'"(?>(?:[^"]|"")*)"'
END = r"(?=[\s,;(]|\.?\Z)"
TOKEN = re.compile(
    rf"[^\S\n]*+(?:(?P<stop>[,;\n][\s,;]*+|\.\Z)|(?P<quote>{QUOTE})"
    rf'|\((?P<details>(?>(?:{QUOTE}|[^()"])*))\)'
    rf"|(?P<dice>\+?\d{{0,4}}d\d{{0,4}}(?<!(?<!\d)d)(?: ?[-+−] ?\d{{1,4}}(?:d\d{{1,4}})?){{0,9}})"
    rf"(?:{END}|(?=[x×]\d))"
    rf"|(?:[x×] ?(?P<count>\d{{1,6}})|(?P<times>\d{{1,6}}) ?[x×](?! ?\d)){END}"
    r'|(?P<word>[^\s,;()"]++)|(?P<stray>.))',
    re.IGNORECASE,
)
DETAIL = re.compile(rf'(?>(?:{QUOTE}|[^,;"]|(?<=\d),(?=\d))+)')
LONGEST_LABEL = 6


def weapons_of(cell: object, dialect: Dialect) -> list[dict[str, Value]]:
    """From a cell's text or from a JSON list, with only the figures that were given."""
    if isinstance(cell, list):
        check_count(len(cell))
        found = [keyed(each, dialect) for each in cell]
    else:
        text = text_of(cell, limits.LONGEST_CELL)
        printed = dialect.lexicon.printed_weapons
        if len(text) < limits.LONGEST_DICE and bare(text) in NONE and '"' not in text:
            return []
        found = (printed and printed(text)) or scanned(text, dialect)
        check_count(len(found))
    return [checked(each, dialect) for each in found]


def check_count(count: int) -> None:
    if count > limits.MOST_WEAPONS:
        raise Refusal(_("A design takes at most {most} weapons.", most=limits.MOST_WEAPONS))


def keyed(weapon: object, dialect: Dialect) -> Cells:
    if not isinstance(weapon, dict):
        raise Refusal(_("Each weapon should be an object with a name and its figures."))
    cells: Cells = {}
    for header, cell in weapon.items():
        if (key := dialect.weapon.key(header)) is None:
            raise Refusal(_("A weapon has no figure called “{name}”.", name=quoted(header)))
        if cell is not None:
            state(cells, key, cell, dialect)
    return cells


def checked(cells: Cells, dialect: Dialect) -> dict[str, Value]:
    if "name" not in cells:
        raise Refusal(_("A weapon has no name."))
    values = {}
    for key, field in dialect.weapon.fields.items():
        try:
            if key in cells:
                values[key] = dialect.weapon.value(key, cells[key])
            elif key in dialect.lexicon.weapon_needs:
                raise Refusal(_("This is missing."))
        except Refusal as refusal:
            raise Refusal(
                _(
                    "Weapon “{weapon}”, {field}: {cause}",
                    weapon=quoted(cells["name"]),
                    field=field.label,
                    cause=refusal.reason,
                )
            ) from None
    return values


def state(cells: Cells, key: str, cell: object, dialect: Dialect) -> None:
    if keys := dialect.lexicon.series.get(key):
        if len(parts := str(cell).split("/")) != len(keys):
            raise Refusal(
                _(
                    "“{value}” should be {number} figures with slashes between.",
                    value=quoted(cell),
                    number=len(keys),
                )
            )
        for each, part in zip(keys, parts, strict=True):
            state(cells, each, part, dialect)
    elif key in cells or key not in dialect.weapon.fields:
        raise Refusal(_("“{value}” is one figure too many for this weapon.", value=quoted(cell)))
    else:
        cells[key] = cell


def scanned(text: str, dialect: Dialect) -> list[Cells]:
    found: list[Cells] = []
    cells: Cells = {}
    naming = False
    for token in TOKEN.finditer(text + ";" * (not text.endswith("."))):
        kind = token.lastgroup or ""
        piece = token[kind]
        if kind == "dice" and not dialect.dice:
            kind = "word"
        # Books leave out the comma after a weapon that is complete.
        follows = kind in ("word", "quote") and not naming and "name" in cells
        if kind == "stop" or (follows and dialect.dice and dialect.dice.key in cells):
            found += [cells] * bool(cells)
            check_count(len(found))
            cells = {}
        if kind == "word" and naming:
            cells["name"] = longer(cells["name"], piece)
        elif kind != "stop":
            take(cells, kind, piece, dialect)
        naming = kind == "word"
    return found + [cells] * bool(cells)


def take(cells: Cells, kind: str, piece: str, dialect: Dialect) -> None:
    if kind == "word" and piece.isdigit():
        raise Refusal(
            _(
                "“{number}” could be a count or part of a name. "
                "Write x{number} after the name, or put the name in quotes.",
                number=quoted(piece),
            )
        )
    if kind in ("word", "quote"):
        state(cells, "name", unquoted(piece), dialect)
    elif kind == "dice" and dialect.dice:
        state(cells, dialect.dice.key, tidy(piece, dialect), dialect)
    elif kind in ("count", "times"):
        state(cells, "count", piece, dialect)
    elif kind == "details":
        for part in DETAIL.findall(piece):
            if part.strip():
                state(cells, *detail(part.strip(), dialect), dialect)
    else:
        raise Refusal(_("A bracket or a quotation mark has no partner."))


def tidy(dice: str, dialect: Dialect) -> str:
    if not isinstance(dialect.dice, DiceAmount):
        return dice
    dice = dice.lower().replace(" ", "").replace("−", "-").lstrip("+")
    return "1" * dice.startswith("d") + dice


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTE, text) else text


def detail(text: str, dialect: Dialect) -> tuple[str, object]:
    """One of `pilot`, `automatic`, `x3`, `shots 2`, `shots: 2` and `2 shots`."""
    glossary, word = dialect.weapon, bare(text)
    meanings = [(key, each[word]) for key, each in glossary.choices.items() if word in each]
    if len(meanings) == 1 and '"' not in text:
        return meanings[0]
    if isinstance(glossary.fields.get(key := glossary.keys.get(word, "")), Flag):
        return key, True
    if count := re.fullmatch(r"[xX×] ?(\d+)", text):
        return "count", count[1]
    gaps = [*zip(range(LONGEST_LABEL), re.finditer(r"[\s:=]+", text), strict=False)]
    for _position, gap in reversed(gaps):
        before, after = text[: gap.start()], text[gap.end() :]
        if '"' not in before and (named := glossary.key(before)):
            return named, unquoted(after)
        if before.isdigit() and (named := glossary.key(after)):
            return named, before
    raise Refusal(
        _(
            "“{detail}” does not say which figure it is. Write the figure's name and its value, "
            "and put a weapon's name in quotes if it has brackets.",
            detail=quoted(text),
        )
    )
