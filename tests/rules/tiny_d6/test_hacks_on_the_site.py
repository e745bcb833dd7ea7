"""A GM's changes to Tiny D6, through pages, tables and files."""

import pytest
from msgspec.structs import replace

from campaigns import belongings, founding, talk, worlds
from campaigns.models import Character, CheckRequest
from rules.registry import RULESETS
from tests.support.table import TINY, text_of
from tests.support.tiny import TinyTable
from tests.transfer.test_characters import VETERAN, cast, send
from tests.transfer.test_tables import bring_in
from transfer import tables

RULES, COOKING = "house-rules", "“Cooking”"
CHEF = "name,edge,on,Second edge,on 2,effect 2\nChef,advantage,cooking,desventaja,Stealth,brute"


@pytest.fixture
def table(db):
    table = TinyTable()
    table.press("gm", RULES, "new-test", name="Cooking")
    return table


def world(table):
    table.campaign.refresh_from_db()
    return worlds.world_of(table.campaign, RULESETS[TINY])


def test_players_read_the_list_and_only_the_gm_changes_it(table):
    assert "New test" in table.text("gm", "rules")
    page = table.text("iria", "rules")
    assert ("Cooking" in page, "Rename" in page) == (True, False)
    assert table.press("iria", RULES, "new-test", name="Cheating").status_code == 403
    assert "Cooking" in table.dialog("gm", table.url("ask"))


def test_a_trait_outlives_the_undoing_of_its_test(table):
    added = table.last
    bring_in(table, TINY, "traits", text=CHEF)
    table.do("gm", table.ada, "give-trait", trait="own-1")
    page = table.text("iria", "character", table.ada)
    assert "Cooking: advantage · Stealth: disadvantage · +1 melee damage" in page
    assert "70% Cooking" in page
    table.undo(added)
    page = table.text("iria", "character", table.ada)
    assert ("Cooking (off the list): advantage" in page, "70% Cooking" in page) == (True, False)
    assert "Cooking Off the list Put on the list" in table.text("gm", "rules")


def test_a_waiting_request_follows_a_new_name_and_outlives_a_removal(table):
    for _twice in range(2):
        talk.ask(table.by(), [table.ada], talk.Ask(f"{TINY}.agility", edge=1))
    first, second = CheckRequest.objects.all()
    table.do("iria", table.ada, "focus", activity="agility")
    table.press("gm", RULES, "rename-test-agility", name="Reflexes")
    assert "Reflexes" in text_of(table.panels("iria", "overview")["prompts"])
    talk.answer(table.by("iria", 4, 1, 1), first.uid)
    assert table.last.events[0].working[0].success
    table.do("gm", RULES, "unlist-test-agility")
    talk.answer(table.by("iria", 1, 1, 5), second.uid)
    assert table.last.events[0].working[0].success


@pytest.mark.parametrize("format", ["csv", "json"])
def test_an_exported_table_is_read_after_its_test_is_renamed(table, format):
    bring_in(table, TINY, "traits", text=CHEF)
    written = world(table).traits["1"]
    file = table.client("gm").get(table.url("export_table", TINY, "traits", format)).getvalue()
    table.undo()
    slug = table.page("gm", "rules").split("/rename-test-")[-1].split("/")[0]
    table.do("gm", RULES, f"rename-test-{slug}", name="Cuisine")
    bring_in(table, TINY, "traits", text=file.decode("utf-8-sig"))
    assert (list(world(table).traits.values()), written.on) == ([written], COOKING)
    assert "Cuisine: advantage" in table.text("gm", "library")


def test_a_carried_weapon_stays_as_it_was_when_its_row_changes(table):
    bring_in(table, TINY, "items", text="nombre;tipo;daño;lejos\nArco;light gun;3;sí")
    archer = table.character("iria", "Cy", {"weapon": "own-1"})
    bring_in(table, TINY, "items", text="name,damage,far\nArco,1,no")
    assert "3 damage · far: in reach" in table.text("iria", "character", archer)
    assert "1 damage · far: out of reach" in table.text("gm", "library")


def test_copied_content_finds_its_test_by_name(table):
    bring_in(table, TINY, "traits", text=CHEF)
    source = table.campaign
    source.refresh_from_db()
    table.campaign = founding.found(table.users["gm"], name="Other", rulesets=[TINY])
    table.members["gm"] = table.campaign.members.get()
    table.do("gm", RULES, "new-test", name="COOKING")
    tables.copy_from(table.by(), source)
    assert "COOKING: advantage" in table.text("gm", "library")


def test_a_character_file_keeps_its_edges_and_leaves_the_list_alone(table):
    trait = {"id": "own-2", "name": "Galley hand", "edge": "advantage", "on": "“cooking”"}
    trait |= {"edge2": "advantage", "on2": "“Singing”"}
    sheet = {"made": True, "traits": {"1": trait}, "focus": "“Singing”"}
    said = text_of(send(table, VETERAN | {"sheets": {TINY: sheet}}).text)
    assert "an edge on Singing, which is not among the tests" in said
    assert list(world(table).tests) == [COOKING]
    table.do("gm", RULES, "new-test", name="Singing")
    (arrived,) = (each for each in cast(table) if each.name == VETERAN["name"])
    page = table.text("gm", "character", arrived.uid)
    assert ("70% Cooking" in page, "88% Singing" in page) == (True, True)


def test_gear_packed_by_an_earlier_release_stacks_with_its_like(table):
    held = belongings.stacks(table.get(Character, table.ada))[f"{TINY}_1"].item
    older = {k: v for k, v in held.figures["item"].items() if k not in ("damage", "far")}
    packed = replace(held, figures=held.figures | {"item": older})
    assert belongings.stacked({"a": packed}, held)["a"].quantity == 2
