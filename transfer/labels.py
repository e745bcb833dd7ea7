"""Fields as a table's columns: the words that head them, and what each takes."""

from collections.abc import Iterator

from django.conf import settings
from django.utils import translation

from campaigns import words
from rules.core.text import Param, _
from rules.engine.edits import NO, YES
from rules.engine.fields import DiceAmount, DiceCode, Field, Flag, Number, Pick


def translations(label: Param) -> Iterator[str]:
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            worded = words.plain(label)
        yield worded


def takes(field: Field) -> Param:
    match field:
        case Number():
            return _("From {least} to {most}", least=field.least, most=field.most)
        case Pick():
            return " · ".join([words.plain(label) for _value, label in field.choices])
        case Flag():
            return (YES, NO)
        case DiceAmount() | DiceCode():
            return _("Dice")
    return _("Text")
