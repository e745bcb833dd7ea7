"""The glossaries agree with the manual, and with the words that the rules put on screen."""

import re
from functools import cache

import pytest

from rules import glossary
from rules.core.text import PASSING, Text, phrase_of
from rules.core.viewer import ALL_SEEING
from rules.dice import SeededDice
from rules.enclave.harvest import STEPS, Resistance
from rules.registry import RULESETS
from tests.support.contract import random_play, rolls_in
from tests.support.site import ROOT

every_glossary = pytest.mark.parametrize("name", [*RULESETS, glossary.ENCLAVE])
every_ruleset = pytest.mark.parametrize("name", RULESETS)


def entries(name):
    return glossary.glossaries()[name]


def explained(name):
    return {term.key for entry in entries(name) for term in entry.terms}


def card_labels(card):
    yield from (each.label for each in (*card.gauges, *card.figures, *card.lines))
    yield from (each.text for each in card.badges)


def scene_labels(rules, scene):
    yield from rules.progress(scene).phases
    for uid in (*scene.ships, *(each for each in scene.people if rules.on_foot(scene, each))):
        yield from card_labels(rules.card(scene, uid, ALL_SEEING))
    for actor in rules.awaited(scene)[:1]:
        yield from (move.label for move in rules.offers(scene, actor, ALL_SEEING))


@cache
def seen(name):
    """The keys of modifiers' origins, and of labels, in some seeded fights."""
    ruleset, origins, labels = RULESETS[name], set(), []
    for design in ruleset.catalogue:
        labels += card_labels(ruleset.design_card(ruleset.blueprint(design)))
    for seed in range(8):
        for step, (scene, events) in enumerate(random_play(ruleset, seed, 25)):
            origins |= {each.origin.key for roll in rolls_in(events) for each in roll.modifiers}
            if step % 8 == 0:
                labels += scene_labels(ruleset.combat, scene)
    return origins, {each.key for each in labels if isinstance(each, Text)}


@every_glossary
def test_each_heading_is_in_the_manual(name):
    page = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
    headings = set(re.findall(r"^#+ (.+)$", page, re.MULTILINE))
    assert {entry.heading for entry in entries(name)} - headings == set()


@every_glossary
def test_entries_have_a_plain_name_and_a_short_meaning(name):
    for entry in entries(name):
        title, meaning = phrase_of(entry.terms[0]).wording, phrase_of(entry.meaning).wording
        assert "{" not in title + meaning
        assert len(meaning) < 170, title


@every_ruleset
def test_repeated_labels_keep_the_rules_wording(name):
    """A label that is reworded would stop explaining itself. An entry's name may be its own."""
    folder = ROOT / RULESETS[name].package.replace(".", "/")
    files = [each for each in folder.rglob("*.py") if each.name != "glossary.py"]
    source = "".join(each.read_text("utf-8") for each in files)
    keys = [term.key for entry in entries(name) for term in entry.terms[1:]]
    wordings = [key.removeprefix(PASSING) for key in keys if key.startswith(PASSING)]
    assert [each for each in wordings if f'"{each}"' not in source] == []


@every_ruleset
def test_every_modifier_in_random_play_is_explained(name):
    origins, _labels = seen(name)
    assert origins - explained(name) == set()


@every_ruleset
def test_a_label_that_can_be_tapped_has_a_meaning_under_its_own_rules(name):
    """Rulesets share some labels, and one glossary makes a label tappable in them all."""
    _origins, labels = seen(name)
    assert labels & explained(name)
    assert (labels & glossary.explained()) - explained(name) == set()


def test_the_enclave_explains_its_steps_and_its_modifier():
    (threat,) = Resistance(defence=1, bonus=2).roll(SeededDice(0)).modifiers
    keys = {each.key for each in (*STEPS.values(), threat.origin)}
    assert keys - explained(glossary.ENCLAVE) == set()
