"""Fields by the words that name them, and their values checked as a form would check them."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, time, timedelta

from rules.dice import parse_amount
from rules.dice.codes import tidy_code
from rules.fields import DiceAmount, DiceCode, Field, Flag, Number, Pick, Value, Words
from rules.files import limits
from rules.files.folding import bare
from rules.files.numbers import whole_number
from rules.files.problems import quoted
from rules.text import Param, Refusal, Term, Text, _, phrase_of

NOTHING = "none, nothing, no, ninguno, ninguna, nada, aucun, aucune, rien, néant, -"
YES = "yes, y, true, 1, x, sí, s, verdadero, oui, vrai"
NO = "no, n, false, 0, falso, non, faux"
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def index(listed: Mapping[str, str]) -> dict[str, str]:
    """From each word to the key that lists it."""
    return {bare(word): key for key, words in listed.items() for word in words.split(",") if words}


FLAGS = index({"yes": YES, "no": NO})
NONE = index({"": NOTHING})


def english(label: Param) -> str:
    if isinstance(label, Text):
        return phrase_of(label).wording
    return label.words if isinstance(label, Term) else str(label)


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def may_be_empty(field: Field) -> bool:
    if isinstance(field, Pick):
        return any(not value for value, _label in field.choices)
    return not field.required if isinstance(field, Words) else field.default == ""


def text_of(cell: object, longest: int) -> str:
    if isinstance(cell, bool) or not isinstance(cell, str | int | float):
        raise Refusal(_("This should be text."))
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = str(cell).replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refusal(
            _("This has {length} characters, and {most} fit.", length=len(text), most=longest)
        )
    if UNSTORABLE.search(text):
        raise Refusal(_("This holds a null or broken character, which cannot be stored."))
    return text


class Glossary:
    def __init__(
        self,
        fields: Iterable[Field],
        headers: Mapping[str, str],
        choices: Mapping[str, str],
        units: Mapping[str, Mapping[str, int]],
    ) -> None:
        self.fields = {field.key: field for field in fields}
        self.units = units
        labels = {bare(english(field.label)): key for key, field in self.fields.items()}
        self.keys = index(headers) | labels | {bare(key): key for key in (*headers, *self.fields)}
        self.choices = {
            key: choice_words(field, choices)
            for key, field in self.fields.items()
            if isinstance(field, Pick)
        }
        self.emptiable = {key for key, field in self.fields.items() if may_be_empty(field)}

    def key(self, header: str) -> str | None:
        return self.keys.get(bare(header))

    def value(self, key: str, cell: object) -> Value:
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
                text = text_of(cell, limits.LONGEST_PROSE if field.long else limits.LONGEST_LINE)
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
        (NONE if "" in offered else {})
        | index({value: listed[value] for value in offered if value in listed})
        | {bare(english(label)): value for value, label in offered.items()}
        | {bare(value): value for value in offered}
    )


def flag(cell: object) -> bool:
    text = str(cell) if isinstance(cell, bool) else text_of(cell, limits.LONGEST_LINE)
    if text.startswith(("-", "−")) or (answer := FLAGS.get(bare(text))) is None:
        raise Refusal(_("“{value}” is neither yes nor no.", value=quoted(text)))
    return answer == "yes"
