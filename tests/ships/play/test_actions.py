import pytest

from campaigns import belongings
from campaigns.log.chain import chain
from campaigns.models import Character, Entry
from ships.models import Ship
from tests.support.forms import filled
from tests.support.table import TINY, refusal
from tests.support.tiny import TinyTable


@pytest.fixture
def table(db):
    return TinyTable()


def test_an_action_is_for_its_player_and_the_gm(table):
    table.do("gm", "table", "award", points=12)
    answers = [
        table.press(who, table.ada, "buy-hp").status_code
        for who in ("outsider", "okoro", "iria", "gm")
    ]
    assert answers == [404, 403, 204, 204]
    assert (table.sheet(table.ada).base_hp, table.sheet(table.ada).xp) == (8, 0)


def test_a_player_can_neither_see_nor_do_the_gms_actions_or_roll_for_another(table):
    table.do("gm", "table", "obstacle", name="Door")
    table.do("gm", "table", "reveal-1")
    before = table.last
    for subject, key in (
        (table.ada, "override"),
        (table.ada, "give-trait"),
        ("table", "award"),
        ("table", "clear-1"),
    ):
        assert table.press("iria", subject, key, hp=1, points=9, item="rifle").status_code == 403
    assert table.press("iria", "table", f"try-1-{table.bo}").status_code == 409
    assert table.press("iria", "library", "new-traits", name="Mine").status_code == 409
    assert table.last == before
    assert "Override" in table.text("gm", "character", table.ada)
    assert "Override" not in table.text("iria", "character", table.ada)
    assert "Pistol" not in table.text("okoro", "character", table.ada)


def test_a_barred_or_stale_action_is_refused_and_changes_nothing(table):
    belongings.move(table.by("iria"), table.ada, f"{TINY}_1", belongings.LEFT_BEHIND)
    before = table.last
    for key, reason in (("buy-hp", "Not enough experience"), ("use-1", "can no longer be done")):
        answer = table.press("iria", table.ada, key)
        assert (answer.status_code, reason in answer.text) == (409, True)
    assert table.last == before


def test_a_choice_that_closed_while_the_form_was_open_is_refused(table):
    table.character("gm", "Cy")
    table.mark(table.bo, status="benched")
    table.do("gm", "table", "money")
    assert table.press("iria", table.ada, "pay", amount=1, other=table.bo).status_code == 422
    assert "no longer open" in refusal(table.do, "iria", table.ada, "pay", other=table.bo)


def test_a_repeated_request_is_done_once_even_if_its_action_has_gone(table):
    table.do("gm", "table", "award", points=12)
    for offer in ("buy-hp", "buy-hp", "remove-traits-1", "remove-traits-1"):
        assert table.press("gm", table.ada, offer, key=offer).status_code == 204
    sheet = table.sheet(table.ada)
    assert (sheet.xp, len(sheet.traits)) == (6, 2)


def test_undo_restores_both_sheets_and_waits_for_what_came_after(table):
    before = table.sheet(table.ada), table.sheet(table.bo)
    belongings.move(table.by("iria"), table.ada, f"{TINY}_2", table.bo)
    passing = table.last
    belongings.move(table.by("okoro"), table.bo, f"{TINY}_2", table.ada, 2)
    assert chain(passing) == [table.last, passing]
    assert refusal(table.undo, passing)
    table.rewind(passing)
    assert (table.sheet(table.ada), table.sheet(table.bo)) == before


def test_an_override_saves_only_what_the_gm_changed(table):
    form = filled(table.page("gm", "action", TINY, table.ada, "override"))
    table.do("gm", "table", "award", points=3)
    assert table.press("gm", table.ada, "override", **form | {"hp": 2}).status_code == 204
    assert (table.sheet(table.ada).hp, table.sheet(table.ada).xp) == (2, 3)


def test_those_in_a_fight_or_on_the_bench_leave_their_sheets_to_the_gm(table):
    table.skirmish()
    table.mark(table.bo, status="benched")
    assert refusal(table.do, "iria", table.ada, "buy-hp") == "Not during a fight"
    assert refusal(table.do, "okoro", table.bo, "buy-hp") == "They are on the bench"
    assert table.text("iria", "character", table.ada).count("Not during a fight") == 1
    table.do("gm", table.ada, "override", hp=3)
    assert table.sheet(table.ada).hp == 3
    assert "Treat: +1 HP" not in table.text("iria", "character", table.ada)


def test_a_death_on_the_sheet_is_the_characters_and_can_be_undone(table):
    table.do("gm", table.ada, "override", hp=0)
    table.do("iria", table.ada, "cling", 1, 2, 3)
    table.do("iria", table.ada, "cling", 4)
    assert table.get(Character, table.ada).status == "dead"
    table.undo()
    assert table.get(Character, table.ada).active


def test_building_launches_an_incomplete_machine_and_undo_takes_it_away(table):
    answer = table.press("iria", "hangar", "build-rover", name="Beetle", complete="on")
    ship = Ship.standing(table.campaign).get()
    assert (answer["HX-Redirect"], table.hull(ship.uid).missing) == (ship.get_absolute_url(), 3)
    table.undo()
    assert not Ship.standing(table.campaign).exists()


def test_feeding_a_kaiju_draws_on_the_enclave_and_undo_puts_it_back(table):
    beast = table.piloted("wyrm")
    table.do("iria", beast, "run")
    table.post("gm", "pass_time", days=0, hours=2)
    table.do("iria", beast, "feed-fuel", 5, 5, 5)
    assert table.enclave.state.fuel == 9
    table.undo()
    assert table.enclave.state.fuel == 10


@pytest.mark.parametrize("kind", ["obstacle", "hack"])
def test_an_obstacle_is_prepared_in_secret_until_the_gm_reveals_it(table, kind):
    def seen():
        return [table.text("iria", page) for page in ("crew", "overview", "chronicle")]

    before = seen()
    for name in ("Trapdoor", "Second thoughts", "Vault"):
        table.do("gm", "table", kind, name=name, text="It hums")
    table.do("gm", "table", "discard-2")
    assert seen() == before
    assert "Vault" in table.text("gm", "crew")
    assert table.press("iria", "table", f"try-1-{table.ada}").status_code == 409
    assert table.press("iria", "table", "reveal-1").status_code == 409
    table.do("gm", "table", "reveal-3")
    assert all("Vault" in each and "Trapdoor" not in each for each in seen())
    # No gap in the numbers tells of the others.
    assert f"try-1-{table.ada}" in table.page("iria", "crew")
    table.undo()
    assert "It hums" not in seen()[0]


def test_an_obstacles_rewards_are_secret_until_won_and_then_only_the_one_picked(table):
    def seen(who):
        return "".join(table.page(who, page) for page in ("crew", "overview", "chronicle"))

    table.do("gm", "table", "hack", name="Vault", rewards="Launch codes\nStar maps", choose=True)
    table.do("gm", "table", "reveal-1")
    assert "Launch codes" in seen("gm")
    assert "Vault" in seen("iria")
    assert "Launch codes" not in seen("iria")
    table.do("iria", "table", f"try-1-{table.ada}", 5, 1, 1)
    assert "Launch codes" in table.page("iria", "action", TINY, "table", "reward-1")
    assert (
        table.client("okoro").get(table.url("action", TINY, "table", "reward-1")).status_code == 403
    )
    table.do("iria", "table", "reward-1", reward="1")
    assert "Star maps" in seen("okoro")
    assert "Launch codes" not in seen("okoro")


def test_the_gms_enemies_stay_in_the_library_and_their_traits_reach_new_characters(table):
    table.do("gm", "library", "new-enemies", name="Gloomwing")
    table.do("gm", "library", "new-traits", name="Star-touched")
    assert "Gloomwing" in table.text("gm", "library")
    assert "Gloomwing" not in table.page("iria", "chronicle")
    assert "Star-touched" in table.text("iria", "new_character")


def test_a_secret_character_is_in_no_players_list_or_log(table):
    spy = table.character("gm", "Whisper", secret=True)
    table.do("gm", spy, "override", hp=2)
    table.do("gm", "table", "award", points=2)
    pages = [("character", table.ada), ("chronicle",), ("move_item", table.ada, f"{TINY}_1")]
    assert all("Whisper" in table.page("gm", *page) for page in pages)
    assert not any("Whisper" in table.page("iria", *page) for page in pages)
    entries = Entry.of(table.campaign).count()
    assert table.press("iria", table.ada, f"treat-{spy}").status_code == 409
    assert Entry.of(table.campaign).count() == entries
