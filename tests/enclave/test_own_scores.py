"""Scores that the GM adds to the enclave."""

import io
from functools import partial

import pytest

from campaigns import founding
from campaigns.log.write import WriteRequest
from campaigns.models import Member
from enclave import buildings, cards, harvests, library, outings, settlement
from enclave.models import Outing, settlement_of
from forecasts import questions
from rules.dice import SeededDice
from rules.enclave.library import MOST_SCORES
from rules.enclave.state import OwnScore, Settlement
from rules.enclave.unattended import Conditions, Unattended
from tests.support.archives import packed
from tests.support.enclave import QUIET_CARD, harvest, hurried, opening
from tests.support.forms import filled
from tests.support.table import refusal, text_of
from transfer import tables
from transfer.archive.importing import import_campaign

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
# The defences hold, nobody is born and tempers hold.
CALM = (*QUIET_CARD, 1, 1, 6)


def send(table, name, /, *args, **typed):
    form = filled(table.page("gm", name, *args))
    return text_of(table.post("gm", name, *args, **form | typed).text)


def add(table, name, **typed):
    send(table, "new_piece", "scores", name=name, **typed)
    return table.enclave.own[-1].id


def values(table):
    now = settlement_of(table.enclave)
    return {each.name: now.value(each) for each in now.own}


def report(table):
    return table.text("iria", "harvest_report", table.enclave.latest_harvest().uid)


@pytest.fixture
def table(table):
    settlement.override(hurried(table).by(), {"food": 50})
    table.water = add(table, "Water", start=5, maximum=10, change="-2", text="At 0 we thirst")
    return table


def test_everyone_sees_it_change_at_a_harvest_and_undo_puts_it_back(table):
    harvest(table, *CALM)
    for page in ("enclave", "enclave_display"):
        assert "−2 a harvest · at most 10 At 0 we thirst" in table.text("iria", page)
    assert "Water 3" in table.text("iria", "enclave")
    assert report(table).count("Water 5 → 3") == 2
    assert "−2 Water" in table.text("iria", "harvest_reports")
    table.rewind(opening(table))
    assert values(table) == {"Water": 5}


def test_the_gm_sets_it_within_its_bounds(table):
    field = f"scores-{table.water}"
    assert "10" in send(table, "edit_enclave", **{field: 11})
    send(table, "edit_enclave", **{field: "-4"})
    assert values(table) == {"Water": 1}
    harvest(table, *CALM)
    assert values(table) == {"Water": 0}
    send(table, "enter_enclave", **{field: 7})
    assert values(table) == {"Water": 7}


def test_a_card_changes_it_up_to_its_maximum_and_a_redraw_takes_back_just_that(table):
    send(table, "new_piece", "cards", name="Comet", **{table.water: 9})
    cards.draw(table.by(), cards.NOW, "own-1")
    assert values(table) == {"Water": 10}
    assert "+9 Water" in table.text("iria", "enclave")
    cards.draw(table.by("gm", *QUIET_CARD), cards.INSTEAD)
    assert values(table) == {"Water": 5}


def test_a_building_adds_to_it_while_it_works(table):
    send(table, "new_piece", "buildings", name="Well", **{table.water: 3})
    well = buildings.add(table.by(), "own-1")
    harvest(table, *CALM)
    assert values(table) == {"Water": 5 - 2 + 3}
    send(table, "change_building", well, condition="damaged", **{f"effects-{table.water}": 4})
    assert "+4 Water" in table.text("iria", "enclave")
    harvest(table, *CALM)
    assert values(table) == {"Water": 6 - 2}


def test_a_building_that_is_entered_as_it_stands_can_change_it(table):
    figures = dict.fromkeys(("food", "fuel", "dice", "madness", "defence", "storage"), 0)
    row = figures | {"name": "Still", "condition": "working", "cost": 2, table.water: 4}
    send(table, "enter_enclave", **{"own-TOTAL_FORMS": 1} | {f"own-0-{k}": row[k] for k in row})
    assert [each.effects for each in table.enclave.buildings()] == [{table.water: 4}]


def test_a_side_event_rewards_it(table):
    iria = table.character("iria", "Iria")
    send(table, "edit_piece", "side-events", "ice-run", **{table.water: 2})
    outings.choose(table.by("iria"), "ice-run", iria, outings.PLAY)
    send(table, "reward_outing", Outing.objects.get().uid)
    assert values(table) == {"Water": 7}


def test_a_rename_or_a_removal_loses_nothing(table):
    library.write(table.by(), "cards", "vermin", {table.water: -1})
    harvest(table, *CALM)
    send(table, "edit_piece", "scores", table.water, name="Ice")
    assert values(table) == {"Ice": 3}
    send(table, "edit_piece", "scores", table.water, hidden="on")
    assert "Ice 5 → 3" in report(table)
    assert "Water 5 → 3" in report(table)
    assert "Other changes" not in report(table)
    assert "Ice" not in text_of(table.panels("iria", "enclave")["standing"])
    cards.draw(table.by(), cards.NOW, "vermin")
    harvest(table, *CALM)
    library.write(table.by(), "scores", table.water, {"hidden": False})
    assert values(table) == {"Ice": 3}
    cards.draw(table.by(), cards.NOW, "vermin")
    assert values(table) == {"Ice": 2}


def test_one_added_during_a_harvest_is_in_its_report(table):
    harvests.open_by_hand(table.by(), table.enclave.turn, held=True)
    add(table, "Morale", start=4, change=1)
    harvests.next_step(table.by("gm", *QUIET_CARD), table.enclave.turn)
    harvests.next_step(table.by(), table.enclave.turn)
    assert report(table).count("Morale 4 → 5") == 2
    assert "Other changes" not in report(table)


def test_undoing_a_score_undoes_its_changes_and_the_next_inherits_nothing(table):
    silo, morale = buildings.add(table.by(), "silo"), add(table, "Morale", start=4)
    added = table.last
    buildings.change(table.by(), silo, {morale: 3})
    settlement.override(table.by(), {morale: 9})
    table.rewind(added)
    assert table.enclave.state.own == {table.water: 5}
    add(table, "Air", start=1)
    harvest(table, *CALM)
    assert values(table) == {"Water": 3, "Air": 1}


def test_a_mistake_is_named_and_saves_nothing(table):
    for name in ("wäter", "Food", "Comida", "Cost", "name"):
        assert "already uses the name" in send(table, "new_piece", "scores", name=name)
    assert "needs a letter" in send(table, "new_piece", "scores", name="💧")
    assert "above its maximum" in send(table, "new_piece", "scores", name="Air", start=3, maximum=2)
    rows = [{"name": f"Tank {number}"} for number in range(MOST_SCORES)]
    assert "at most 12" in refusal(tables.bring_in, table.by(), "enclave", "scores", rows)
    assert values(table) == {"Water": 5}


@pytest.mark.parametrize("format", ["csv", "json", "copy"])
def test_it_goes_to_another_campaign_with_the_cards_that_change_it(table, format):
    library.write(table.by(), "cards", "", {"name": "Comet", table.water: 4})
    source, other = (
        table.campaign,
        founding.found(table.users["gm"], name="B", rulesets=["tiny-d6"]),
    )
    gm, there = table.client("gm"), partial(WriteRequest, other.pk, Member.of(other).get().pk)
    source.refresh_from_db()
    library.write(there(), "scores", "", {"name": "Air"})
    if format == "copy":
        tables.copy_from(there(), source)
    for key in ("scores", "cards") if format != "copy" else ():
        table.campaign = source
        file = gm.get(table.url("export_table", "enclave", key, format)).getvalue()
        assert b"own-" not in file
        table.campaign = other
        address = table.url("import_table", "enclave", key)
        page = gm.post(address, {"file": io.BytesIO(file)}).text
        form = filled(page[: page.index("</form>", page.index("<main"))])
        gm.post(address, form | {"confirmed": ""})
    table.campaign = other
    water = table.enclave.own[1]
    assert water == OwnScore(water.id, "Water", "At 0 we thirst", 5, 10, -2)
    cards.draw(there(), cards.NOW, "own-1")
    assert values(table) == {"Air": 0, "Water": 9}


def test_an_archive_keeps_its_value(table):
    harvest(table, *CALM)
    table.campaign = import_campaign(io.BytesIO(packed(table.campaign)), table.users["gm"])
    assert values(table) == {"Water": 3}


def test_a_forecast_carries_it_and_it_changes_nothing_else(table):
    library.write(table.by(), "buildings", "greenhouse", {table.water: 1})
    question = questions.about_enclave(table.enclave, public=True) | {"players": 3}
    start, given = questions.enclave_of(question)

    def played(enclave, conditions):
        unattended = Unattended(conditions, SeededDice(3))
        for _harvest in range(5):
            enclave = unattended.run(enclave)[0]
        return enclave.values

    plain = played(Settlement(start.scores), Conditions(players=3))
    assert played(start, given) == plain | {table.water: 0}
