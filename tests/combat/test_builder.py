import re

import pytest

from combat import opponents, roster
from combat.models import Combat
from rules.engine.capabilities import Foe
from rules.forecasts import battle, matching
from rules.registry import RULESETS
from ships import fleet, shipyard
from tests.support.forms import filled
from tests.support.table import D20, TINY, Table, text_of
from tests.support.tiny import TinyTable

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(opponents, "TRIAL_SECONDS", 60)


def boxes(markup):
    return re.findall(r'type="checkbox" name="(?:ships|characters)" value="(\w+)"', markup)


def enemies(table, combat):
    """The one that is selected, how many, and the whole menu."""
    page = table.page("gm", "add_enemies", combat)
    form = filled(page)
    return form["design"], int(form["count"]), re.findall(r'<option value="([^"]+)"', page)


def test_a_new_encounter_lists_only_those_of_the_rules_that_are_chosen():
    table = Table([D20, TINY])
    helix, skiff = (shipyard.buy(table.by(), e, e, free=True) for e in ("helix", "tiny-skiff"))
    ada = TinyTable.character(table, "iria", "Ada")
    client, address = table.client("gm"), table.url("prepare")
    assert boxes(client.get(address).text) == [helix]
    assert boxes(client.get(address, {"ruleset": TINY}).text) == [skiff, ada]
    assert boxes(client.get(address, {"ruleset": "chess"}).text) == [helix]

    again = table.post("gm", "prepare", name="Toll", ruleset=TINY, ships=[helix]).text
    assert "cannot join this fight" in again
    assert (boxes(again), filled(again)["name"], Combat.objects.count()) == (
        [skiff, ada],
        "Toll",
        0,
    )


def test_a_wreck_is_listed_with_the_reason_in_a_draft_and_not_in_a_running_fight(table):
    running, wreck = table.fight(), shipyard.buy(table.by(), "helix", "Hulk", free=True)
    fleet.override(table.by(), wreck, {"structure": 0}, {})
    draft = table.page("gm", "add_party", roster.prepare(table.by(), "Later", D20))
    assert (wreck in boxes(draft), "Hulk has no structure left" in text_of(draft)) == (True, True)
    assert boxes(table.page("gm", "add_party", running)) == []


def test_a_party_on_foot_is_offered_a_foe_each_and_then_more_of_what_was_added():
    table = TinyTable()
    combat = roster.prepare(table.by(), "Scrap", TINY, characters=[table.ada, table.bo])
    first, count, menu = enemies(table, combat)
    assert (first.startswith("foe:"), count, menu[0], menu[-1]) == (True, 2, first, "tiny-bike")
    assert first not in ("foe:hull-rat", "foe:void-leviathan")
    roster.add_enemies(table.by(), combat, "foe:scavenger", count=2)
    assert enemies(table, combat)[:2] == ("foe:scavenger", 1)


def test_a_mecha_is_offered_a_titan_that_walks_and_no_other_games_design():
    table = TinyTable()
    first, count, menu = enemies(
        table, roster.prepare(table.by(), "Docks", TINY, [table.piloted("line-frame")])
    )
    assert (first.endswith("-frame"), count) == (True, 1)
    assert all(each.startswith(("tiny-", "foe:")) for each in menu)
    assert len(menu) == len(set(menu))


@pytest.mark.parametrize(
    ("ruleset", "slug"),
    [
        (TINY, "tiny-crawler"),
        (D20, "helix"),
        ("fading-suns", "suns-patrol-cutter"),
        ("mini-six", "six-star-fighter"),
        ("simulacres", "simulacres-pirate-ship"),
    ],
)
def test_the_match_is_of_the_ships_scale_and_can_be_beaten_at_a_cost(ruleset, slug):
    rules = RULESETS[ruleset]
    designs = {each.slug: each for each in rules.catalogue}
    party = battle.standard(rules, [designs[slug]], [])
    found = designs[matching.best(rules, party, designs | {"foe": Foe("", "", (), None)}).key]
    assert rules.scale(rules.blueprint(found)) == rules.scale(rules.blueprint(designs[slug]))
    tally = battle.forecast(rules, battle.reinforced(rules, party, [found]), 30, seed=2)
    assert tally.share("won") >= 0.3
    assert tally.risks["party1"].harm / tally.runs >= 0.1


def test_with_no_time_for_trials_the_nearest_in_price_is_offered():
    rules = RULESETS[D20]
    designs = {each.slug: each for each in rules.catalogue}
    party = battle.standard(rules, [designs["corvette"]], [])
    assert matching.best(rules, party, designs, hurried=lambda: True) == ("corvette", 1)
