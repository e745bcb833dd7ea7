"""One record for a person: in fights, in the enclave and in the log."""

import pytest

from campaigns import characters
from campaigns.models import Character
from chronicle import parts, posts
from combat import cloning, encounters, persons, roster
from combat.models import Combat
from enclave import residents
from ships import fleet
from ships.models import Crew
from tests.support.table import TINY, refusal, text_of
from tests.support.tiny import TinyTable
from tests.support.world import change, write
from world import articles
from world.models import Article

NEW, FOE = persons.NEW + TINY, f"{TINY}:raider"


@pytest.fixture
def table(db):
    return TinyTable()


def prepared(table, person, ally=False):
    table.combat = persons.bring(table.by(), person, NEW, FOE, ally)
    roster.add_party(table.by(), table.combat, characters=[table.ada])
    if ally:
        roster.add_enemies(table.by(), table.combat, "foe:raider")
    return table.combat


def begin(table, fight):
    table.combat = fight
    encounters.begin(table.by("gm", 6, 1), fight)


def fought(table, person, ally=False):
    begin(table, prepared(table, person, ally))
    encounters.end(table.by(), table.combat)
    return table.get(Article, person).sheet.uid


def roster_of(table):
    """Without the page's log, which has the faces of enemies too."""
    return table.panels("iria", "crew")["roster"]


def test_an_ally_is_as_unknown_as_the_fight_until_it_begins(table):
    fight = prepared(table, reyes := write(table, "Reyes", kind="person"), ally=True)
    copy = cloning.clone(table.by(), fight, "Again")
    encounters.discard(table.by(), fight)
    assert "Reyes" not in table.page("iria", "crew")
    begin(table, copy)
    assert table.get(Article, reyes).sheet.uid in roster_of(table)


def test_a_betrayal_shows_when_the_fight_begins_and_she_leaves_her_post(table):
    sheet = fought(table, reyes := write(table, "Reyes", kind="person", to="all"), ally=True)
    fleet.assign(table.by(), table.piloted("line-frame"), sheet, "helm")
    as_friend, as_foe = prepared(table, reyes, ally=True), prepared(table, reyes)
    assert sheet in roster_of(table)
    listed = text_of(table.panels("gm", "combat", as_foe)["board"])
    assert listed.index("Ada") < listed.index("Enemies") < listed.index("Reyes")
    begin(table, as_foe)
    assert sheet not in roster_of(table)
    assert not Crew.standing(table.campaign).filter(character__uid=sheet)
    assert "another fight" in refusal(begin, table, as_friend)
    encounters.end(table.by(), as_foe)
    begin(table, as_friend)
    assert table.get(Character, sheet).party
    table.mark(sheet, player=table.members["iria"])
    encounters.end(table.by(), as_friend)
    assert "iria plays Reyes" in refusal(begin, table, prepared(table, reyes))


def test_a_new_fight_does_not_bear_a_secret_name(table):
    fought(table, mask := write(table, "The Mask", kind="person"))
    change(table, mask, title="Venn")
    begin(table, prepared(table, mask))
    assert "Venn" not in table.whole_fight("iria")


def test_a_fight_does_not_wait_for_someone_whose_entry_says_that_she_is_dead(table):
    begin(table, prepared(table, reyes := write(table, "Reyes", kind="person")))
    change(table, reyes, status="dead")
    assert table.get(Combat, table.combat).result
    table.undo()
    assert table.get(Combat, table.combat).running
    assert table.get(Article, reyes).sheet.active


def test_a_disguise_on_an_unseen_sheet_does_not_rename_the_entry_that_all_know(table):
    prepared(table, reyes := write(table, "Reyes", kind="person", to="all"))
    table.mark(table.get(Article, reyes).sheet.uid, name="A masked figure")
    assert table.get(Article, reyes).title == "Reyes"


def test_renaming_a_sheet_leaves_the_true_name_of_a_secret_entry(table):
    sheet = fought(table, mask := write(table, "The Mask", kind="person"))
    change(table, mask, title="Venn")
    table.mark(sheet, name="The Red Mask")
    assert table.get(Article, mask).title == "Venn"


def test_a_player_who_knows_of_someone_is_not_told_that_they_wore_the_mask(table):
    fought(table, mask := write(table, "The Mask", kind="person"), ally=True)
    change(table, mask, title="Venn", audience=table.members["iria"].uid)
    theirs, whole = (table.panels(who, "article", mask) for who in ("iria", "gm"))
    assert ("Mask" in theirs["in_play"], theirs["in_a_fight"]) == (False, "")
    assert "Mask" in whole["in_play"]


def test_an_ally_has_one_voice_and_her_sheet_leads_to_her_entry(table):
    sheet = fought(table, reyes := write(table, "Reyes", kind="person"), ally=True)
    linked = [reyes in table.page(who, "character", sheet) for who in ("gm", "iria")]
    assert linked == [True, False]
    change(table, reyes, audience="")
    assert reyes in table.panels("iria", "character", sheet)["own_entry"]
    scene = parts.begin(table.by(), "scene", title="Bar")
    assert table.page("gm", "scene", scene).count(">Reyes</option>") == 1


def test_a_death_reaches_an_entry_that_was_removed_or_whose_sheet_was_secret(table):
    sheet = fought(table, reyes := write(table, "Reyes", kind="person", to="all"))
    articles.remove(table.by(), reyes)
    removal = table.last
    table.mark(sheet, status="dead")
    table.undo(removal)
    assert table.get(Article, reyes).status == "dead"
    change(table, reyes, status="")
    table.mark(sheet, secret=True, status="dead")
    assert table.get(Article, reyes).status == ""
    assert "is dead" in refusal(prepared, table, reyes)
    table.mark(sheet, secret=False)
    assert table.get(Article, reyes).status == "dead"


def test_someone_on_the_bench_takes_the_field_when_she_is_brought(table):
    sheet = fought(table, reyes := write(table, "Reyes", kind="person"), ally=True)
    characters.edit(table.by(), sheet, {}, status="benched")
    begin(table, prepared(table, reyes, ally=True))
    assert sheet in table.stage.scene.people


@pytest.mark.parametrize("part", ["resident", "fighter"])
def test_a_person_in_play_is_not_the_players_to_kill_or_remove_and_stays_a_person(table, part):
    venn = write(table, "Venn", by="iria", kind="person", to="all")
    if part == "resident":
        residents.add(table.by("iria"), name="Venn")
    else:
        prepared(table, venn)
        change(table, venn, by="iria", status="dead")
        assert table.get(Article, venn).sheet.status == "dead"
        table.undo()
        begin(table, table.combat)
    assert "Only the GM" in refusal(change, table, venn, by="iria", status="dead")
    assert "Only the GM" in refusal(articles.remove, table.by("iria"), venn)
    assert "keeps its kind" in refusal(change, table, venn, kind="place")


def test_a_player_does_not_raise_the_dead_by_changing_their_kind(table):
    venn = write(table, "Venn", kind="person", status="dead", to="all", open_to_edit=True)
    assert "Only the GM" in refusal(change, table, venn, by="iria", kind="thing", status="")


def test_a_resident_is_found_by_an_alias_and_one_of_the_cast_is_the_gms(table):
    reyes = write(table, "Reyes", by="iria", kind="person", aliases=["The Red"], to="all")
    residents.add(table.by(), name="the red", rank="cast")
    assert Article.objects.count() == 1
    assert not table.get(Article, reyes).editable_by(table.members["iria"])


def test_a_person_with_a_members_name_does_not_gather_what_the_member_did(table):
    posts.write(table.by("iria"), parts.begin(table.by(), "scene", title="Bar"), "Hello", "ooc")
    uid = write(table, "Iria", kind="person")
    assert table.panels("gm", "article", uid)["in_play"] == ""


def test_a_known_person_keeps_their_drawn_face_in_a_fight_unless_disguised(table):
    reyes = write(table, "Reyes", kind="person", to="all")
    face = table.get(Article, reyes).drawn_face
    assert face in table.page("iria", "article", reyes)
    prepared(table, reyes)
    sheet = table.get(Article, reyes).sheet
    assert sheet.face == face.replace("friend", "foe")
    characters.edit(table.by(), sheet.uid, {}, name="The Mask")
    assert table.get(Character, sheet.uid).seed not in face
    assert face in table.page("iria", "article", reyes)


def test_a_secret_persons_sheet_takes_their_drawn_face_only_once_everyone_knows_them(table):
    reyes = write(table, "Reyes", kind="person")
    face, sheet = table.get(Article, reyes).drawn_face, fought(table, reyes)
    assert table.get(Character, sheet).seed not in face
    change(table, reyes, audience="")
    assert table.get(Character, sheet).seed in face


def test_players_get_an_enemys_portrait_once_the_fight_begins(table):
    fight = prepared(table, reyes := write(table, "Reyes", kind="person", picture=b"a face"))
    face = table.get(Article, reyes).sheet.face
    assert table.client("iria").get(face).status_code == 404
    begin(table, fight)
    assert table.client("iria").get(face).content == b"a face"
