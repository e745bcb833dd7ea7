import pytest

from campaigns.models import LedgerLine
from combat import encounters, roster
from combat.models import Combat
from game_sessions import evenings, plans
from game_sessions.models import GameSession, Parcel, PlanItem
from tests.support import world
from tests.support.crawling import crawl
from tests.support.table import TINY, refusal
from world import articles

MARK, SPANISH = "Zyxxy", {"Accept-Language": "es"}


def prepare(table):
    """One of each kind. It gives their uids, in the order of the plan."""
    table.fight = roster.prepare(table.by(), f"{MARK} toll", TINY, [], [table.ada])
    roster.add_enemies(table.by(), table.fight, "foe:raider", "Thug", 1)
    table.letter = world.write(table, f"{MARK} letter", kind="handout")
    world.write(table, f"{MARK} mole", kind="person")
    table.do("gm", "table", "obstacle", name=f"{MARK} door")
    chosen = {"encounters": table.fight, "handouts": table.letter, "obstacles": f"{MARK} door"}
    agenda = f"- [ ] {MARK} opening\r\n\r\n* Meet [[{MARK} mole]]"
    assert (
        table.post("gm", "add_to_plan", table.session, agenda=agenda, **chosen).status_code == 204
    )
    loot = {"credits": "1,500", "items": "titan lance\n3 x Spice", "holder": table.ada}
    assert table.post("gm", "add_parcel", table.session, text=MARK, **loot).status_code == 204
    return boxes(table)


def boxes(table, number=1):
    found = PlanItem.objects.filter(archived=False, session__number=number).order_by("position")
    return [each.uid for each in found]


def test_no_preparation_reaches_a_player(table):
    uids = prepare(table)
    evenings.begin(table.by(), table.session)
    plans.tick(table.by(), uids[0], True)
    evenings.close(table.by(), table.session)
    evenings.write_recap(table.by(), table.session, f"{MARK} draft", publish=False)
    evenings.begin(table.by(), GameSession.objects.get(number=2).uid)
    start = table.url("overview"), f"{table.url('search')}?q=yxx"
    pages = crawl(table.client("iria"), *start, within=table.url("overview"))
    assert table.url("session", table.session) in pages
    assert not [at for at, page in pages.items() if any(e in str(page) for e in (MARK, *uids))]
    assert table.page("gm", "sessions").count(MARK) > 5


def test_one_press_begins_shows_reveals_or_awards(table):
    note, _mole, fight, letter, door, parcel = prepare(table)
    for uid in (letter, door, parcel):
        assert table.post("gm", "press_box", uid).status_code == 204
    assert f"{MARK} letter" in table.panels("iria", "overview")["shown"]
    assert f"{MARK} door" in table.text("iria", "overview")
    assert [each.item.name for each in table.sheet(table.ada).gear.values()][-1] == "Titan lance"
    assert "Spice × 3" in table.text("iria", "character", table.ada)
    assert table.credits == 61_500
    assert MARK not in str(LedgerLine.objects.last().label)
    began = table.post("gm", "press_box", fight)
    assert began.headers["HX-Redirect"] == table.url("combat", table.fight)
    assert table.get(Combat, table.fight).running
    assert table.post("gm", "press_box", note).status_code == 409


def test_a_press_never_shows_an_entry_that_is_no_handout(table):
    assert refusal(plans.press, table.by(), prepare(table)[1])
    assert MARK not in table.page("iria", "world")


def test_a_parcel_is_awarded_once_until_that_is_undone(table):
    parcel = prepare(table)[-1]
    plans.press(table.by(), parcel)
    awarded = table.last
    plans.tick(table.by(), parcel, False)
    assert refusal(plans.press, table.by(), parcel)
    table.rewind(awarded)
    assert (table.credits, len(table.sheet(table.ada).gear)) == (60_000, 4)
    plans.press(table.by(), parcel)
    assert table.credits == 61_500


def test_a_box_outlives_what_it_leads_to(table):
    _note, _mole, fight, letter, door, parcel = prepare(table)
    encounters.discard(table.by(), table.fight)
    articles.remove(table.by(), table.letter)
    table.do("gm", "table", "discard-1")
    table.mark(table.ada, status="dead")
    page = table.text("gm", "sessions")
    assert (page.count("has been removed"), "No longer prepared" in page) == (2, True)
    assert all(refusal(plans.press, table.by(), each) for each in (fight, letter, door))
    assert "no longer in play" in refusal(plans.press, table.by(), parcel)
    assert table.credits == 60_000
    plans.edit(table.by(), parcel, "Loot", Parcel(0, (("Spice", 1),), table.bo))
    plans.press(table.by(), parcel)
    assert "Spice" in table.text("okoro", "character", table.bo)


def test_what_is_left_carries_over_and_comes_back_with_an_undo(table):
    note, mole, _fight, letter, door, parcel = every = prepare(table)
    plans.add(table.by(), evenings.plan(table.by()), [{"text": "Later"}])
    later = boxes(table, 2)
    evenings.begin(table.by(), table.session)
    plans.tick(table.by(), note, True)
    encounters.begin(table.by(), table.fight)
    evenings.close(table.by(), table.session)
    assert boxes(table, 2) == [mole, letter, door, parcel, *later]
    table.undo()
    assert (boxes(table), boxes(table, 2)) == (every, later)


def test_a_box_moves_up(table):
    first, second, *rest = prepare(table)
    for _twice in range(2):
        plans.move_up(table.by(), second)
    assert boxes(table) == [second, first, *rest]


@pytest.mark.parametrize("page", ["overview", "world", "settings", "new_article", "search"])
def test_the_drawer_is_on_the_gms_pages_while_it_is_open(table, page):
    plans.add(table.by(), table.session, [{"text": MARK}])
    assert MARK not in table.page("gm", page)
    evenings.begin(table.by(), table.session)
    assert MARK in table.page("gm", page)
    table.post("gm", "view_as", table.members["iria"].uid)
    assert MARK not in table.client("gm").get(table.url(page)).text


def test_a_line_follows_its_link_to_an_entry_that_is_written_or_renamed_later(table):
    plans.add(table.by(), table.session, [{"text": "Give [[Map]]"}])
    (box,) = boxes(table)
    world.change(table, world.write(table, "Map", kind="handout"), title="Chart")
    plans.edit(table.by(), box, "Hand over [[Map]]")
    assert table.url("press_box", box) in table.page("gm", "sessions")
    plans.press(table.by(), box)
    assert "Chart" in table.panels("iria", "overview")["shown"]


def test_an_encounter_keeps_its_button_under_a_note_with_a_link(table):
    box = prepare(table)[2]
    plans.edit(table.by(), box, f"Led by [[{MARK} mole]]")
    assert f"{MARK} toll" in table.panels("gm", "sessions")["plan"]
    assert plans.press(table.by(), box) == table.fight


def test_a_press_that_is_undone_after_the_evening_can_be_made_again(table):
    parcel = prepare(table)[-1]
    evenings.begin(table.by(), table.session)
    plans.press(table.by(), parcel)
    awarded = table.last
    evenings.close(table.by(), table.session)
    table.undo(awarded)
    assert table.url("press_box", parcel) in table.page("gm", "session", table.session)


def test_the_shared_screen_has_no_drawer(table):
    plans.add(table.by(), table.session, [{"text": MARK}])
    evenings.begin(table.by(), table.session)
    table.skirmish()
    assert MARK in table.page("gm", "combat", table.combat)
    screen = "gm", "combat_display", table.combat
    assert MARK not in table.page(*screen) + str(table.panels(*screen))


def test_a_parcel_names_what_the_rules_know_in_the_readers_language(table):
    plans.add(table.by(), table.session, [{"text": "Box", "parcel": Parcel(0, (("knife", 2),))}])
    assert "2 × Cuchillo" in table.client("gm").get(table.url("sessions"), headers=SPANISH).text
