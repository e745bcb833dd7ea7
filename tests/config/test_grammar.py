"""Small words bend to the names that follow them, and the names stay as they were typed."""

import re

import pytest
from django.utils import translation

from campaigns import words
from rules.core.grammar import fill
from rules.core.text import Name, Term, _
from tests.config.test_wording import catalogue_of, forms
from tests.support.site import ROOT


@pytest.mark.parametrize(
    ("language", "wording", "name", "said"),
    [
        ("fr", "Vente de {x}", "Aurore", "Vente d’Aurore"),
        ("fr", "Vente de {x}", "<b>Éole</b>", "Vente d’<b>Éole</b>"),
        ("fr", "plus vite que {x}", "Œil", "plus vite qu’Œil"),
        ("fr", "De {x} à {x}", "Io", "D’Io à Io"),
        ("fr", "Vente de {x}", "Héron", "Vente de Héron"),
        ("fr", "Vente de {x}", "Yole", "Vente de Yole"),
        ("fr", "Vente de {x}", "le Faucon de Io", "Vente de le Faucon de Io"),
        ("fr", "Vente de {x}", "A{x}", "Vente d’A{x}"),
        ("fr", "Vente de {x}", "", "Vente de "),
        ("fr", "Il attaque {x}", "Aurore", "Il attaque Aurore"),
        ("es", "Petrel y {x}", "Iria", "Petrel e Iria"),
        ("es", "Petrel y {x}", "Hércules", "Petrel y Hércules"),
        ("es", "Petrel y {x}", "Hidra", "Petrel e Hidra"),
        ("es", "Petrel y {x}", "Hielo", "Petrel y Hielo"),
        ("es", "Petrel o {x}", "Orión", "Petrel u Orión"),
        ("es", "Venta de {x}", "Aurora", "Venta de Aurora"),
        ("es", "Venta de {x}", "El Cano", "Venta de El Cano"),
        ("en", "a {x}", "el paso", "a el paso"),
    ],
)
def test_a_small_word_bends_and_the_name_does_not(language, wording, name, said):
    assert fill(wording, {"x": name}, language, lambda _key: False) == said


@pytest.mark.parametrize(
    ("language", "part", "said"),
    [
        ("fr", Name("Aurore <i>"), "Vente d’<b>Aurore &lt;i&gt;</b>"),
        ("fr", _("the GM"), "Vente du MJ"),
        ("es", _("the GM"), "Venta del DJ"),
        ("es", "el DJ", "Venta de el DJ"),
        ("es", Term("el Cano"), "Venta de el Cano"),
        ("es", _("{reason}", reason="el DJ"), "Venta de el DJ"),
    ],
)
def test_only_our_own_articles_merge(language, part, said):
    with translation.override(language):
        assert words.html(_("Sold {ship}", ship=part)) == said


def test_no_french_template_needs_an_elision():
    """Django fills those in itself, so they are worded around it."""
    strings = [each for message in catalogue_of(ROOT, "fr") for each in forms(message.string)]
    assert [s for s in strings if re.search(r"\b(de|que) (<b>)?%\((names?|whom?)\)s", s)] == []
