"""A table may use the words that the site shows, in any of its languages."""

import pytest
from django.utils import translation

from campaigns import words
from rules.engine.fields import Pick
from rules.files import pieces
from rules.files.dialects import DIALECTS
from tests.rules.files.test_properties import SHELVES


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_every_label_and_choice_is_read_as_it_is_shown(language):
    glossaries = [*map(pieces.glossary_of, SHELVES), *(each.design for each in DIALECTS.values())]
    with translation.override(language):
        for glossary in glossaries:
            for key, field in glossary.fields.items():
                assert glossary.key(words.plain(field.label)) == key
                for value, label in field.choices if isinstance(field, Pick) else ():
                    assert glossary.value(key, words.plain(label)) == value


def test_a_choice_needs_no_article():
    typed = {"Motorcycle": "bike", "moto": "bike", "hover bike": "speeder", "char": "tank"}
    assert {each: DIALECTS["tiny-d6"].design.value("shape", each) for each in typed} == typed
