"""Every string can be translated, and every phrase that a log may hold can still be read."""

import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from rules.core.text import PHRASES
from tests.support import programs
from tests.support.site import ROOT

PACKAGES = ["templates", *(each.parent.name for each in ROOT.glob("*/__init__.py"))]
PACKAGES = [each for each in PACKAGES if each not in ("bench", "tests")]
TRANSLATED = r"{% blocktranslate.*?{% endblocktranslate %}|{#.*?#}|{%.*?%}|{{.*?}}|<code>.*?</code>"
PROPER_NAMES = {"Starhold", "Fading", "Suns", "Discord", "BBCode", "Ctrl", "Markdown"}


@pytest.fixture(autouse=True, scope="module")
def every_phrase():
    for name in PACKAGES:
        for path in (ROOT / name).rglob("*.py"):
            if re.search(r"\b(phrase|counted)\(", path.read_text()):
                module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
                import_module(module.removesuffix(".__init__"))


def catalogue_of(root, language):
    with (root / "locale" / language / "LC_MESSAGES/django.po").open("rb") as file:
        return read_po(file)


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def marks(words):
    return set(re.findall(r"{\w+}|%\(\w+\)[sd]|</?\w+>", " ".join(forms(words))))


def test_templates_hold_no_unmarked_words():
    unmarked = {}
    for path in (ROOT / "templates").rglob("*.html"):
        markup = re.sub(TRANSLATED, " ", path.read_text(), flags=re.DOTALL)
        # Like the manual, the API's reference is in English, and says so.
        if path.name == "reference.html" and 'lang="en"' in markup:
            continue
        labels = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', markup)
        text = " ".join([re.sub(r"<[^>]*>|&\w+;", " ", markup), *labels])
        if words := set(re.findall(r"[A-Za-z]{2,}", text)) - PROPER_NAMES:
            unmarked[path.name] = words
    assert not unmarked


def test_every_message_is_found_and_translated(tmp_path):
    programs.need(["xgettext"], "gettext")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "locale").mkdir()
    command = [
        sys.executable,
        "-m",
        "django",
        "makemessages",
        "-l",
        "it",
        "--settings=config.settings",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    catalogue = catalogue_of(tmp_path, "it")
    wanted = [each.wording for each in PHRASES.values()] + [
        "Open fire",
        "Light fighter",
        "Shipyard",
    ]
    assert [words for words in wanted if words not in catalogue] == []
    for language in ("es", "fr"):
        kept, faulty = catalogue_of(ROOT, language), []
        for message in filter(lambda each: each.id, catalogue):
            found = kept.get(message.id, message.context)
            complete = found and not found.fuzzy and all(forms(found.string))
            if not complete or marks(found.string) != marks(message.id):
                faulty.append(message.id)
        assert not faulty, language


def test_stored_phrases_keep_their_keys_and_need_no_new_parameter():
    """A new phrase gets a line in the list. No line is ever changed or removed."""
    files = Path(__file__).with_name("phrases").glob("*.txt")
    listed = [line for file in files for line in file.read_text().splitlines()]
    stored = {key: set(parameters) for key, *parameters in map(str.split, listed)}
    assert stored.keys() == PHRASES.keys()
    for key, phrase in PHRASES.items():
        assert set(re.findall(r"{(\w+)}", phrase.wording + phrase.plural)) <= stored[key], key


def test_a_process_that_served_no_page_words_any_stored_phrase(site):
    code = """
from campaigns.words import plain
from rules.core.text import Text
print(plain(Text("treasury.in", {"amount": 5})))
"""
    # Not `site.shell`, which has loaded the pages already.
    said = site.run("shell", "--no-imports", "-c", code)
    assert said.stdout == "The treasury gains 5 credits\n", said.stderr
