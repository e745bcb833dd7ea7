"""Fields by the words that name them, and their values checked as a form would check them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import date, time, timedelta
from functools import cached_property

from rules.core.text import Param, Refusal, Term, Text, _, phrase_of
from rules.dice import parse_amount
from rules.dice.codes import tidy_code
from rules.engine.fields import DiceAmount, DiceCode, Field, Flag, Number, Pick, Value, Words
from rules.files import limits
from rules.files.folding import bare
from rules.files.numbers import whole_number
from rules.files.problems import quoted

NOTHING = "none, nothing, no, ninguno, ninguna, nada, aucun, aucune, rien, néant, -"
YES = "yes, y, true, 1, x, sí, s, verdadero, oui, vrai"
NO = "no, n, false, 0, falso, non, faux"
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
ARTICLE = re.compile(r"\A(an?|un[ae]?) ", re.IGNORECASE)
LINE_BREAK = re.compile(r"[\r\n\t]\s*")
# What a copy from a terminal, or from a chat's coloured code block, brings along.
COLOURS = re.compile(r"\x1b\[[0-9;]{0,20}m")
# Each gives a label in the site's languages, so that a table may use the words that people see.
TRANSLATORS: list[Callable[[Param], Iterable[str]]] = []


class Failure(str):
    """What a workbook holds for a formula that failed, such as #REF!."""


def check_result(cell: object) -> None:
    if isinstance(cell, Failure):
        raise Refusal(_("This cell's formula gives the error {error}", error=quoted(cell)))


def index(listed: Mapping[str, str]) -> dict[str, str]:
    """From each word to the key that lists it."""
    return {bare(word): key for key, words in listed.items() for word in words.split(",") if words}


FLAGS = index({"yes": YES, "no": NO})
NONE = index({"": NOTHING})


def english(label: Param) -> str:
    if isinstance(label, Text):
        return phrase_of(label).wording
    return label.words if isinstance(label, Term) else str(label)


def translated(labels: Mapping[str, Param]) -> dict[str, str]:
    """From each translation to its key, unless two keys share it."""
    return unshared((word, key) for key, label in labels.items() for word in translations(label))


def translations(label: Param) -> list[str]:
    return [word for translator in TRANSLATORS for word in translator(label)]


def without_articles(labels: Mapping[str, Param]) -> dict[str, str]:
    """Someone who is shown “A motorcycle” types “motorcycle”."""
    shown = (
        (e, key) for key, label in labels.items() for e in (english(label), *translations(label))
    )
    return unshared((ARTICLE.sub("", word), key) for word, key in shown)


def unshared(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    found: dict[str, set[str]] = {}
    for text, key in pairs:
        if word := bare(text):
            found.setdefault(word, set()).add(key)
    return {word: keys.pop() for word, keys in found.items() if len(keys) == 1}


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def may_be_empty(field: Field) -> bool:
    if isinstance(field, Pick):
        return any(not value for value, _label in field.choices)
    return not field.required if isinstance(field, Words) else field.default == ""


def text_of(cell: object, longest: int) -> str:
    check_result(cell)
    if isinstance(cell, bool) or not isinstance(cell, str | int | float):
        raise Refusal(_("This should be text."))
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = unicodedata.normalize("NFC", COLOURS.sub("", str(cell))).replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refusal(
            _("This has {length} characters, and {most} fit.", length=len(text), most=longest)
        )
    if UNSTORABLE.search(text):
        raise Refusal(_("This holds a null or broken character, which cannot be stored."))
    return text


def line_of(cell: object, longest: int) -> str:
    """People break a long name over two lines to fit its cell."""
    return " ".join([each.rstrip() for each in LINE_BREAK.split(text_of(cell, longest))])


class Glossary:
    def __init__(
        self,
        fields: Iterable[Field],
        headers: Mapping[str, str],
        choices: Mapping[str, str],
        units: Mapping[str, Mapping[str, float]],
        # What else a column can be, beside a field.
        labels: Mapping[str, Text] | None = None,
    ) -> None:
        self.fields = {field.key: field for field in fields}
        self.labels = {key: field.label for key, field in self.fields.items()} | dict(labels or {})
        self.headers, self.listed_choices, self.units = headers, choices, units
        self.emptiable = {key for key, field in self.fields.items() if may_be_empty(field)}

    @cached_property
    def keys(self) -> dict[str, str]:
        return (
            translated(self.labels)
            | index(self.headers)
            | {bare(english(label)): key for key, label in self.labels.items()}
            | {bare(key): key for key in (*self.headers, *self.fields)}
        )

    @cached_property
    def choices(self) -> dict[str, dict[str, str]]:
        return {
            key: choice_words(field, self.listed_choices)
            for key, field in self.fields.items()
            if isinstance(field, Pick)
        }

    def key(self, header: str) -> str | None:
        return self.keys.get(bare(header))

    def value(self, key: str, cell: object) -> Value:
        check_result(cell)
        if isinstance(cell, date | time | timedelta):
            raise Refusal(
                _("The spreadsheet made a date of this. Format the cell as text and retype it.")
            )
        match field := self.fields[key]:
            case Number():
                number = whole_number(cell, self.units.get(key, {}))
                if not field.least <= number <= field.most:
                    raise Refusal(
                        _(
                            "“{value}” is out of range. Give a number from {least} to {most}.",
                            value=quoted(cell),
                            least=field.least,
                            most=field.most,
                        )
                    )
                return number
            case Pick():
                return self.choice(field, text_of(cell, limits.LONGEST_PROSE))
            case Flag():
                return flag(cell)
            case Words():
                if field.long:
                    text = text_of(cell, limits.LONGEST_PROSE)
                else:
                    text = line_of(cell, limits.LONGEST_LINE)
                if field.required and not text:
                    raise Refusal(_("This cannot be empty."))
                return text
            case DiceAmount():
                parse_amount(text := text_of(cell, limits.LONGEST_DICE))
                return text
            case DiceCode():
                text = text_of(cell, limits.LONGEST_DICE)
                return tidy_code(text, field.least) if text or field.default else ""

    def choice(self, field: Pick, text: str) -> str:
        if (chosen := self.choices[field.key].get(bare(text))) is None:
            listed = ", ".join([value for value, _label in field.choices if value])
            raise Refusal(
                _("“{value}” is not one of: {choices}.", value=quoted(text), choices=listed)
            )
        return chosen


def choice_words(field: Pick, listed: Mapping[str, str]) -> dict[str, str]:
    offered = dict(field.choices)
    return (
        without_articles(offered)
        | (NONE if "" in offered else {})
        | translated(offered)
        | index({value: listed[value] for value in offered if value in listed})
        | {bare(english(label)): value for value, label in offered.items()}
        | {bare(value): value for value in offered}
    )


def flag(cell: object) -> bool:
    text = str(cell) if isinstance(cell, bool) else text_of(cell, limits.LONGEST_LINE)
    if text.startswith(("-", "−")) or (answer := FLAGS.get(bare(text))) is None:
        raise Refusal(_("“{value}” is neither yes nor no.", value=quoted(text)))
    return answer == "yes"
