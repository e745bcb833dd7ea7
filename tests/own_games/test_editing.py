"""A campaign's own game through the real pages and write path."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from msgspec.structs import replace

from accounts.models import User
from campaigns import belongings, characters, founding
from campaigns.models import Campaign
from campaigns.web import rationing
from combat import encounters, roster
from forecasts import questions
from own_games import changes
from rules.defined import files
from rules.forecasts import battle
from ships import fleet, shipyard
from ships.models import Ship
from tests.support.forms import filled
from tests.support.table import D20, Table, text_of
from transfer import tables

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]
HAUL = "long-haul"


@pytest.fixture
def haul():
    table = Table([HAUL])
    values = {HAUL: {"physique": 9, "firearms": 2, "career": "Miner"}}
    table.ada = characters.create(table.by("iria"), values, name="Ada")
    return table


def game_of(table, id=HAUL):
    return Campaign.objects.get(pk=table.campaign.pk).own_games[id].definition


def send(table, *place, preview=False, **changed):
    """The editor's form as a browser would send it, with these changes."""
    # No GM edits this fast.
    rationing.RATIONS.clear()
    address = table.url("edit_piece" if place[1:] else "edit_part", HAUL, *place)
    data = filled(table.client("gm").get(address).text) | changed
    return table.client("gm").post(address + "?preview" * preview, data)


def save(table, *place, **changed):
    """After a look at the preview, which is what agrees to the change."""
    shown = re.search(
        r'name="shown" value="(\w*)"', send(table, *place, preview=True, **changed).text
    )
    reply = send(table, *place, **changed, shown=shown[1])
    assert reply.status_code == 302, text_of(reply.text)


def sheet(table):
    return table.text("iria", "character", table.ada)


def test_a_change_shows_what_it_does_waits_for_that_to_be_seen_and_can_be_undone(haul):
    reply = send(haul, "fields", "health", formula="Physique")
    assert reply.status_code == 422
    assert "Ada Health: 16/16 → 9/9" in text_of(reply.text)
    assert "16/16" in sheet(haul)
    save(haul, "fields", "health", formula="Physique")
    assert "9/9" in sheet(haul)
    haul.undo()
    assert "16/16" in sheet(haul)


def test_a_mistake_is_named_beside_its_field_and_nothing_is_saved(haul):
    before = game_of(haul)
    for place, name, typed in (
        (("fields", "health"), "formula", "Physique + Helth"),
        (("moves", "shoot"), "outcomes-0-amount", "1 / 0"),
    ):
        page = send(haul, *place, **{name: typed}).text
        assert f'value="{typed}"' in page
        assert re.search(rf'id_{name}_faults"[^>]*><ul[^>]*><li>(No field|This divides)', page)
    assert game_of(haul) == before


def test_a_field_that_is_renamed_changed_or_removed_loses_no_value(haul):
    haul.post("iria", "roll_check", haul.ada, check=f"{HAUL}.skill-firearms")
    save(haul, "fields", "physique", name="Brawn")
    assert game_of(haul).fields[2].formula == "Brawn + Reflexes"
    save(haul, "fields", "firearms", name="Guns", most="1")
    assert "Guns 1" in sheet(haul)
    assert "Ada rolls Firearms" in sheet(haul)
    save(haul, "fields", "career", kind="number")
    assert haul.post("gm", "remove_piece", HAUL, "fields", "career").status_code == 200
    haul.post("iria", "action", HAUL, haul.ada, "less-health-")
    assert "15/16" in sheet(haul)
    assert "Miner" not in sheet(haul)
    save(haul, "fields", name="Career", kind="text")
    save(haul, "fields", "firearms", most="5")
    assert "Miner" in sheet(haul)
    assert "Guns 2" in sheet(haul)


def test_a_piece_that_others_need_stays_and_they_are_named(haul):
    reply = haul.post("gm", "remove_piece", HAUL, "fields", "reflexes")
    assert "Fields · Health · Formula: No field is called “Reflexes”" in text_of(reply.text)
    assert game_of(haul) == files.starters()[HAUL]


def test_a_gauge_with_no_maximum_is_pointed_out_before_it_is_saved(haul):
    assert "Its maximum is 0" in send(haul, "fields", name="Luck", kind="gauge").text
    assert game_of(haul) == files.starters()[HAUL]
    save(haul, "fields", name="Luck", kind="gauge")
    assert send(haul, "fields", "luck", text="Only some have it.").status_code == 302


def test_a_gauges_formula_puts_its_numbers_out_of_account(haul):
    assert send(haul, "fields", "health", start="many").status_code == 302
    assert send(haul, "fields", "health", start="many", formula="").status_code == 422


def test_saving_to_add_another_says_so_stays_on_that_sheet_and_counts_once(haul):
    address, client = haul.url("edit_part", HAUL, "fields"), haul.client("gm")
    data = filled(client.get(address).text) | {"name": "Bulk", "on": "items", "add-another": ""}
    page = client.post(address, data, follow=True).text
    assert "Bulk is saved." in page
    assert (filled(page)["name"], filled(page)["on"]) == ("", "items")
    assert client.post(address, data).status_code == 302
    assert [each.name for each in game_of(haul).fields].count("Bulk") == 1


def test_a_piece_takes_another_place_in_one_change(haul):
    save(haul, "posts", "engineer", **{"its-place": "pilot"})
    assert [each.key for each in game_of(haul).posts] == ["engineer", "pilot", "gunner"]
    save(haul, "posts", "pilot", **{"its-place": "the-end"})
    assert [each.key for each in game_of(haul).posts] == ["engineer", "gunner", "pilot"]


@pytest.mark.parametrize("meanwhile", ["changed", "removed"])
def test_a_form_that_was_overtaken_says_so_and_keeps_what_was_typed(haul, meanwhile):
    place, client = ("moves", "punch"), haul.client("gm")
    address = haul.url("edit_piece", HAUL, *place)
    mine = filled(client.get(address).text) | {"outcomes-0-amount": "1d3"}
    if meanwhile == "changed":
        save(haul, *place, **{"outcomes-0-amount": "1d12"})
    else:
        haul.post("gm", "remove_piece", HAUL, *place)
    theirs, page = game_of(haul), client.post(address, mine).text
    assert f"Someone has {meanwhile} this" in page
    assert game_of(haul) == theirs
    assert client.post(address, filled(page)).status_code == 302
    assert [e.effects[0].amount for e in game_of(haul).moves if e.key == "punch"] == ["1d3"]


def test_an_effect_that_is_deleted_has_no_mistakes(haul):
    gone = {"outcomes-0-amount": "x" * 300, "outcomes-0-DELETE": "on"}
    assert send(haul, "moves", "shoot", **gone, name="").text.count("errorlist") == 1
    save(haul, "moves", "shoot", **gone)
    assert [each.does for each in game_of(haul).moves[0].effects] == ["impose"]


def test_the_preview_shows_like_checks_once_and_uses_an_item_that_they_carry(haul):
    assert haul.text("gm", "own_game", HAUL).count("2d6 vs 8 critical 12") == 1
    page = send(haul, "checks", preview=True, name="Wound", dice="item.Damage", hit="7").text
    assert "Wound (Pistol) 58%" in text_of(page)


def test_a_starter_that_is_taken_twice_gets_a_name_of_its_own(haul):
    haul.post("gm", "new_game", start=HAUL)
    assert game_of(haul, "long-haul-2").name == "Long Haul 2"


def test_undoing_a_field_takes_the_check_that_names_it(haul):
    save(haul, "fields", name="Luck")
    added = haul.last
    save(haul, "checks", name="Chance", dice="1d6 + Luck", hit="4")
    haul.rewind(added)
    assert game_of(haul) == files.starters()[HAUL]


def test_a_starter_is_edited_in_the_readers_language(haul):
    User.objects.filter(username="gm").update(language="es")
    page = haul.page("gm", "edit_piece", HAUL, "fields", "health")
    typed = filled(page)
    assert typed["name"] == "Salud"
    assert "Physique" not in typed["formula"]
    save(haul, "fields", "health", formula=typed["formula"] + " + 1")
    health = game_of(haul).fields[2]
    assert (health.name, health.formula) == ("Health", "Physique + Reflexes + 1")


def test_players_read_the_rules_and_nothing_of_the_enemies(haul):
    save(haul, "enemies", name="Void wyrm")
    assert "Void wyrm" in haul.text("gm", "own_game", HAUL)
    seen = " ".join(haul.text("iria", *e) for e in [("own_game", HAUL), ("rules",), ("chronicle",)])
    assert "Take cover" in seen
    assert [each for each in ("Void wyrm", "Pirate", "Railgun") if each in seen] == []


def test_a_ship_from_a_table_is_bought_crewed_and_fought_and_outlasts_her_post(haul):
    rows = "Name;Price in credits;Hull;Weapons\nMoth;5.000;12;2 x Railgun\n"
    haul.post("gm", "import_table", HAUL, "ships", text=rows, confirmed="1")
    assert "Moth" in haul.text("iria", "shipyard")
    ship = shipyard.buy(haul.by(), f"{HAUL}--moth", "Wayfarer")
    assert (haul.credits, len(haul.get(Ship, ship).design.weapons)) == (55_000, 2)
    fleet.assign(haul.by("iria"), ship, haul.ada, "engineer")
    haul.combat = roster.prepare(haul.by(), "Toll", HAUL, [ship])
    roster.add_enemies(haul.by(), haul.combat, f"{HAUL}--ore_skiff")
    encounters.begin(haul.by("gm", 6, 6, 1, 1), haul.combat)
    save(haul, "moves", "patch_the_hull", post="")
    haul.post("gm", "remove_piece", HAUL, "posts", "engineer")
    assert "Aboard" in haul.text("iria", "ship", ship)
    assert "Railgun" in haul.whole_fight("iria")
    rules, scene = questions.fight_of(json.loads(json.dumps(questions.about_fight(haul.stage))))
    assert battle.forecast(rules, scene, 20, 1).share("won") > 0.5


def test_an_item_follows_its_definition_and_outlasts_it(haul):
    belongings.add_item(haul.by(), haul.ada, "rifle", 1)
    tables.bring_in(haul.by(), HAUL, "items", [{"name": "Rifle", "damage": "5d4"}])
    assert "Damage 5d4" in sheet(haul)
    save(haul, "enemies", "customs_marine", carries="")
    haul.post("gm", "remove_piece", HAUL, "items", "rifle")
    assert "Rifle Damage" in sheet(haul)


def test_pages_outlast_their_game(haul):
    ship = shipyard.buy(haul.by(), f"{HAUL}--ore_skiff", "Wayfarer")
    fleet.assign(haul.by("iria"), ship, haul.ada, "pilot")
    combat = roster.prepare(haul.by(), "Toll", HAUL, [ship])
    founding.change_settings(haul.by(), rulesets=[HAUL, D20])
    changes.remove(haul.by(), HAUL)
    for page in [("ship", ship), ("fleet",), ("combat", combat), ("character", haul.ada)]:
        assert "Wayfarer" in haul.text("gm", *page)
    haul.undo()
    assert "16/16" in sheet(haul)


def test_a_starships_crew_gets_health_on_foot_from_the_companion(table):
    ada = table.character("iria", "Ada", {"presence": 16})
    table.post("gm", "new_game", start="boots-on-deck")
    assert "12/12" in table.text("iria", "character", ada)
    characters.edit(table.by("iria"), ada, {D20: {"presence": 8}})
    assert "8/8" in table.text("iria", "character", ada)
    assert "Ada" in table.dialog("gm", table.url("prepare") + "?ruleset=boots-on-deck")


def test_a_file_that_replaces_a_game_is_looked_at_first(haul):
    data = files.write(game_of(haul)).replace(b"Physique + Reflexes", b"Physique")
    reply = haul.post("gm", "import_game", file=SimpleUploadedFile("haul.toml", data))
    assert "Ada Health: 16/16 → 9/9" in text_of(reply.text)
    assert "16/16" in sheet(haul)
    haul.post("gm", "import_game", **filled(reply.text))
    assert "9/9" in sheet(haul)
    last = haul.last
    haul.post("gm", "import_game", file=SimpleUploadedFile("haul.toml", data))
    assert "that very game already" in haul.text("gm", "own_game", HAUL)
    assert haul.last == last


def test_the_commands_move_a_game_between_campaigns(table, tmp_path, capsys):
    call_command("export_game", "--list", "--json")
    assert {"id": "tracker", "name": "Plain tracker"} in json.loads(capsys.readouterr().out)
    first, second, slug = tmp_path / "first.toml", tmp_path / "second.toml", table.campaign.slug
    call_command("export_game", "cold-hull", str(first))
    call_command("import_game", str(first), "--campaign", slug)
    call_command("export_game", "cold-hull", str(second), "--campaign", slug)
    assert first.read_bytes() == second.read_bytes()
    assert "Plays Cold Hull" in table.text("iria", "new_character")
    second.write_bytes(first.read_bytes().replace(b"Grit / 10", b"Grti / 10"))
    with pytest.raises(CommandError, match="Health · Formula: No field is called “Grti”"):
        call_command("import_game", str(second), "--campaign", slug)


def test_a_file_copied_from_a_web_page_is_read_and_its_texts_keep_their_spaces():
    game = replace(files.starters()[HAUL], name="Go\xa0!", text='One\xa0: "a"\n\\ two\xa0!')
    data = files.write(game).replace(b" = ", "\xa0=\xa0".encode()).replace(b"\n", b"\r")
    read = files.read(data)
    assert (read.name, read.text, read.fields) == (game.name, game.text, game.fields)


def test_the_admin_offers_a_game_and_each_campaign_takes_a_copy(haul):
    User.objects.filter(username="gm").update(is_staff=True)
    save(haul, "game", name="Our Haul")
    haul.post("gm", "offer_game", HAUL)
    client = haul.client("outsider")
    assert "Our Haul" in client.get(reverse("new_campaign")).text
    client.post(reverse("new_campaign"), {"name": "Theirs", "rulesets": HAUL, "credits": 0})
    haul.client("gm").post(reverse("withdraw_game", args=[HAUL]))
    assert "Our Haul" not in client.get(reverse("new_campaign")).text
    assert [each.name for each in Campaign.objects.get(name="Theirs").rules] == ["Our Haul"]
