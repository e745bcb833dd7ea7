import pytest

from campaigns import characters, extras, sheets
from campaigns.models import Character, Counter
from tests.support.forms import filled
from tests.support.table import D20, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]


def test_a_form_opened_earlier_saves_only_what_its_user_changed(table):
    uid = table.character("iria", "Iria", biography="One\ntwo")
    extras.add(table.by(), name="HP", sheets="character", start=6, most=6)
    form = filled(table.page("iria", "edit_character", uid))
    extras.count(table.by(), uid, Counter.objects.get().uid, -2)
    characters.edit(table.by(), uid, {D20: {"agility": 4}}, name="Iria the Lame")

    assert (
        table.post("iria", "edit_character", uid, **form | {"biography": "New"}).status_code == 204
    )
    saved = table.get(Character, uid)
    assert (saved.name, saved.biography, saved.state[D20]["agility"]) == ("Iria the Lame", "New", 4)
    assert "HP − 4/6" in table.text("iria", "character", uid)


@pytest.mark.parametrize("who", ["gm", "iria"])
def test_an_untouched_form_logs_nothing(table, who):
    uid = table.character("iria", "Iria", biography="One\ntwo")
    before = table.last
    table.post(who, "edit_character", uid, **filled(table.page(who, "edit_character", uid)))
    assert table.last == before


def test_bad_input_gets_a_message_beside_its_field_and_keeps_the_rest(table):
    form = filled(table.page("iria", "new_character"))
    form |= {"name": "Iria", "biography": "A long story", f"{D20}-agility": "25"}
    response = table.post("iria", "new_character", **form)
    assert response.status_code == 422
    assert f'id="id_{D20}-agility_error"' in response.content.decode()
    assert filled(response)["biography"] == "A long story"


def test_notes_written_at_once_lose_neither_version(table):
    uid = table.character("iria", "Iria")
    form = filled(table.page("iria", "notes", uid))
    sheets.write_notes(table.by(), uid, "The GM's hint", "")
    response = table.post("iria", "notes", uid, **form | {"notes": "My plan"})
    assert "The GM&#x27;s hint" in response.content.decode()
    assert filled(response)["notes"] == "My plan"
    table.post("iria", "notes", uid, **filled(response) | {"notes": "Both"})
    assert table.get(Character, uid).notes == "Both"


def test_a_counter_stays_in_its_bounds(table):
    uid = table.character("iria", "Iria")
    extras.add(table.by(), name="Luck", sheets="character", start=1, most=1)
    steps = [
        table.post("iria", "count", uid, Counter.objects.get().uid, step=s)
        for s in ("up", "down", "down")
    ]
    assert [each.status_code for each in steps] == [409, 204, 409]


def test_a_ready_made_character_is_claimed_once(table):
    uid = table.character("gm", "Envoy", ready_made=True)
    characters.claim(table.by("iria"), uid)
    assert table.get(Character, uid).player == table.members["iria"]
    assert "not free" in refusal(characters.claim, table.by("okoro"), uid)


def test_the_gm_reassigns_and_takes_over(table):
    uid = table.character("iria", "Iria")
    for player, expected in ((table.members["okoro"].uid, table.members["okoro"]), ("", None)):
        form = filled(table.page("gm", "edit_character", uid))
        table.post("gm", "edit_character", uid, **form | {"player": player})
        assert table.get(Character, uid).player == expected


def test_a_player_cannot_use_the_gms_fields_or_rise_from_the_dead(table):
    uid = table.character("iria", "Iria")
    form = filled(table.page("iria", "edit_character", uid))
    characters.edit(table.by(), uid, {}, status="dead")
    table.post("iria", "edit_character", uid, **form | {"secret": "on", "status": "benched"})
    saved = table.get(Character, uid)
    assert (saved.secret, saved.status) == (False, "dead")
