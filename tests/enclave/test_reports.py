"""A report's totals are the sum of its lines, as its reader sees them."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from enclave import buildings, cards, harvests, residents, settlement, windows
from rules.core.text import Refusal
from rules.dice import SeededDice
from rules.enclave.works import Work
from tests.support.enclave import QUIET_CARD, harvest, hurried, opening
from tests.support.table import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
SCORES = "Population|Food|Madness|Defence|Fuel|Storage|Resource dice|Threat|People in reserve"
MOVED = re.compile(rf"({SCORES})(?: with buildings)? (\d+) → (\d+)")
MEANWHILE = "Other changes while it ran"
PLANS = ("turrets", "barricades", "silo", "warehouse", "command", "greenhouse", "canteen")


def moved(markup):
    found = Counter()
    for score, before, after in MOVED.findall(
        text_of(markup.replace('<span class="die', '🎲<span class="'))
    ):
        found[score] += int(after) - int(before)
    return {score: amount for score, amount in found.items() if amount}


def report(table):
    page = table.page("iria", "harvest_report", table.enclave.harvests()[0].uid)
    totals, lines = page.split("</dl>")
    standing = [each for each in lines.split("<li ") if "entry undone" not in each]
    return moved(totals), "".join(standing)


def roll_something(table, luck, window):
    built = [each.uid for each in table.enclave.buildings()]
    ways = [
        Work("build", plan=luck.choice(PLANS)),
        Work("build", building=luck.choice(built)),
        Work("pay", building=luck.choice(built)),
        Work("renovate", building=luck.choice(built), score=luck.choice(["defence", "storage"])),
    ]
    if window == "rebuild":
        ways = [Work("rebuild", score=luck.choice(["defence", "storage", "madness"]), dice=2)]
    with suppress(Refusal):
        windows.roll(table.by("iria"), window, luck.choice(ways), more=True)


@pytest.mark.parametrize("seed", range(8))
def test_the_lines_sum_to_the_totals(table, seed):
    luck, table.dice = random.Random(seed), SeededDice(seed)
    settlement.override(table.by(), {"population": 25, "food": 60, "madness": 0})
    for plan in luck.sample(PLANS, 4):
        buildings.add(table.by(), plan)
    for _harvest in range(2):
        harvests.open_by_hand(table.by(), table.enclave.turn, held=True)
        while under_way := table.enclave.unfinished():
            for _roll in range(5 if under_way.step in ("build", "rebuild") else 0):
                roll_something(table, luck, under_way.step)
            if luck.random() < 0.2:
                cards.draw(table.by(), cards.NOW, luck.choice(["saboteur", ""]))
                if luck.random() < 0.5:
                    cards.draw(table.by(), cards.INSTEAD)
            harvests.next_step(table.by(), table.enclave.turn)
            if luck.random() < 0.1:
                table.undo()
        totals, lines = report(table)
        assert moved(lines) == totals
        assert MEANWHILE not in lines


def test_what_changed_outside_the_harvest_has_a_line_of_its_own(table):
    harvest(table, *QUIET_CARD)
    settlement.override(table.by(), {"fuel": 14})
    buildings.add(table.by(), "turrets")
    totals, lines = report(table)
    assert totals == {"Fuel": 4, "Defence": 3, "Resource dice": 3}
    assert f"{MEANWHILE} +3 Defence · +4 Fuel" in text_of(lines)


def test_the_report_of_an_undone_harvest_says_so_and_is_no_error(table):
    harvest(hurried(table), *QUIET_CARD, 1, 1, 6)
    uid = table.enclave.harvests()[0].uid
    table.rewind(opening(table))
    for who in ("gm", "iria"):
        shown = text_of(table.panels(who, "harvest_report", uid)["account"])
        assert "The GM has undone this harvest" in shown
        assert "Undo the whole harvest" not in shown


def test_the_report_says_what_the_reserve_gave_and_lost(table):
    settlement.override(hurried(table).by(), {"reserve": 25})
    harvest(table, *QUIET_CARD, 1, 3, 4)
    totals, lines = report(table)
    assert (totals["Population"], totals["People in reserve"]) == (1, -20)
    assert moved(lines) == totals
    assert "10 newcomers come from the reserve" in text_of(lines)
    assert "the loss falls on 10 people in reserve" in text_of(lines)


def test_someone_named_may_be_among_those_whom_the_reserve_loses(table):
    settlement.override(hurried(table).by(), {"reserve": 10})
    residents.add(table.by(), name="Old Maro")
    harvest(table, *QUIET_CARD, 1, 1, 4)
    assert table.enclave.state.population == 3
    assert "Did Old Maro die?" in table.text("gm", "enclave")
