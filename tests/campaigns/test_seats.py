"""Who gets a character, a seat or a role, and who may give one up."""

import pytest
from django.test import Client

from accounts.models import User
from campaigns import absence, characters, decisions, founding, lifecycle, membership
from campaigns.models import Character, Invitation, Member, Petition
from combat import encounters, intents, roster
from ships import shipyard
from ships.models import Order
from tests.support.table import D20, TINY, Table, refusal

pytestmark = pytest.mark.django_db
NOTES = "I owe the baron"


def link(table, role="player", seat=""):
    return table.get(Invitation, membership.invite(table.by(), role, 7, seat)).get_absolute_url()


def newcomer(table, name, address):
    table.users[name] = User.objects.filter(username=name).first() or User.objects.create(
        username=name
    )
    return table.client(name).post(address)


def seated(table):
    return sorted(each.name for each in Member.seated(table.campaign))


def with_notes(table, uid):
    assert table.post("iria", "notes", uid, notes=NOTES).status_code == 204
    return uid


@pytest.fixture
def orphan(table):
    """Iria's character, whose seat is as empty as an import leaves it."""
    uid = with_notes(table, table.character("iria", "Vey"))
    Member.objects.filter(name="iria").update(user=None)
    return uid


def grant(table):
    return table.post("gm", "grant_petition", Petition.objects.get(archived=False).uid)


def test_a_claim_on_an_empty_seats_character_waits_for_the_gm(table, orphan):
    table.post("okoro", "claim", orphan)
    assert NOTES not in table.page("okoro", "character", orphan)
    assert "okoro asks the GM: to play Vey" in table.text("gm", "overview")
    assert [each.member for each in decisions.of(table.campaign)] == [None]
    assert "already" in table.post("okoro", "claim", orphan).content.decode()

    assert grant(table).status_code == 204
    assert NOTES in table.page("okoro", "character", orphan)
    assert seated(table) == ["gm", "okoro"]


def test_only_the_asker_and_the_gm_know_of_a_petition_and_either_drops_it(table):
    uid = table.character("gm", "Vey", player=table.members["iria"])
    characters.edit(table.by(), uid, {}, player=None, ready_made=True)
    for who, said in (("okoro", "okoro no longer asks"), ("gm", "gm declines")):
        table.post("okoro", "claim", uid)
        petition = Petition.objects.get(archived=False).uid
        assert "to play" not in table.text("iria", "chronicle")
        assert table.post("iria", "drop_petition", petition).status_code == 404
        assert table.post(who, "drop_petition", petition).status_code == 204
        assert said in table.text("okoro", "chronicle")
        assert table.post("gm", "grant_petition", petition).status_code == 409
    assert table.get(Character, uid).player is None


def test_a_seat_whose_link_is_out_is_held_for_its_player(table, orphan):
    table.post("okoro", "claim", orphan)
    link(table, seat=table.members["iria"].uid)
    assert "this character" not in table.text("okoro", "crew")
    assert "not free" in refusal(characters.claim, table.by("okoro"), orphan)
    assert grant(table).status_code == 409


def test_a_ready_made_character_that_was_played_is_not_on_offer_again(table):
    uid = table.character("gm", "Vey", ready_made=True)
    characters.edit(table.by(), uid, {}, player=table.members["iria"])
    with_notes(table, uid)
    characters.edit(table.by(), uid, {}, player=None)
    assert "not free" in refusal(characters.claim, table.by("okoro"), uid)


def test_undoing_a_claim_leaves_the_character_used(table):
    uid = table.character("gm", "Vey", ready_made=True)
    characters.claim(table.by("iria"), uid)
    claim = table.last
    with_notes(table, uid)
    table.undo(claim)
    characters.claim(table.by("okoro"), uid)
    assert table.get(Character, uid).player is None


def test_joining_under_an_empty_seats_name_asks_for_it_and_leaves_one_member(table, orphan):
    newcomer(table, "iria", link(table))
    assert NOTES not in table.page("iria", "character", orphan)
    assert grant(table).status_code == 204
    assert seated(table) == ["gm", "iria", "okoro"]
    assert NOTES in table.page("iria", "character", orphan)


def test_a_player_who_came_by_another_link_takes_their_seat_with_their_characters(table, orphan):
    own, address = table.character("okoro", "Dax"), link(table, seat=table.members["iria"].uid)
    table.client("gm").post(address)
    table.client("okoro").get(address)
    assert seated(table) == ["gm", "iria", "okoro"]
    table.client("okoro").post(address)
    assert seated(table) == ["gm", "okoro"]
    assert {table.get(Character, uid).player.user.username for uid in (own, orphan)} == {"okoro"}


def test_a_co_gms_link_works_once(table):
    address = link(table, "gm")
    table.client("iria").post(address)
    assert newcomer(table, "sable", address).status_code == 302
    assert newcomer(table, "tam", address).status_code == 404
    assert Client().get(address).status_code == 404
    assert table.client("sable").get(address).url == table.url("overview")
    assert seated(table) == ["gm", "iria", "okoro", "sable"]


def test_a_gm_changes_a_role_and_a_demotion_ends_the_links_that_they_saw(table):
    iria = table.members["iria"].uid
    assert table.post("gm", "change_role", iria, role="gm").status_code == 204
    assert "Members" in table.text("iria", "settings")
    assert (
        table.post("iria", "change_role", table.members["gm"].uid, role="player").status_code == 422
    )
    high, low = link(table, "gm"), link(table)
    table.post("gm", "change_role", iria, role="player")
    assert table.client("iria").get(table.url("settings")).status_code == 403
    assert [Client().get(each).status_code for each in (high, low)] == [404, 200]


def test_a_member_is_removed_from_an_archived_campaign(table):
    lifecycle.archive(table.by())
    assert table.post("gm", "remove_member", table.members["iria"].uid).status_code == 204
    assert table.client("iria").get(table.url("overview")).status_code == 404


def test_a_player_leaves_and_the_founder_cannot(table):
    uid = table.character("iria", "Vey")
    assert table.post("iria", "leave")["HX-Redirect"] == "/"
    assert seated(table) == ["gm", "okoro"]
    assert (table.get(Character, uid).player, table.get(Character, uid).status) == (None, "benched")
    assert table.post("gm", "leave").status_code == 403


def test_a_loan_ends_when_the_borrower_is_removed(table):
    uid = table.character("iria", "Vey")
    absence.lend(table.by("iria"), uid, table.members["okoro"].uid)
    membership.remove(table.by(), table.members["okoro"].uid, True)
    assert "Lent to" not in table.text("iria", "character", uid)
    assert refusal(table.undo) == "okoro is no longer in the campaign."


def test_no_undo_gives_a_character_to_a_removed_member(table):
    kept, removed = table.character("iria", "Vey"), table.character("iria", "Dax")
    characters.remove(table.by(), removed)
    removal = table.last
    membership.remove(table.by(), table.members["iria"].uid, True)
    assert refusal(table.undo) == "iria is no longer in the campaign."
    table.undo(removal)
    assert [(each.uid, each.player) for each in Character.standing(table.campaign)] == [
        (kept, None),
        (removed, None),
    ]


def test_a_player_removes_only_a_character_that_they_made_and_not_in_a_fight(table):
    given = table.character("gm", "Vey", player=table.members["iria"])
    mistake = table.character("iria", "Oops")
    assert table.post("iria", "remove_character", given).status_code == 403
    assert table.post("okoro", "remove_character", mistake).status_code == 403
    assert "HX-Redirect" in table.post("iria", "remove_character", mistake, key="once")
    assert "HX-Redirect" in table.post("iria", "remove_character", mistake, key="once")
    assert "Oops" not in table.panels("iria", "crew")["roster"]
    table.fight()
    assert refusal(characters.remove, table.by("iria"), table.pilot) == "Not during a fight"


def test_a_ruleset_stays_on_while_a_fight_runs_under_it(table):
    table.fight()
    assert "End it first" in refusal(founding.change_settings, table.by(), rulesets=[TINY])
    encounters.end(table.by(), table.combat)
    founding.change_settings(table.by(), rulesets=[TINY])
    table.campaign.refresh_from_db()
    assert table.campaign.rulesets == [TINY]


def test_asking_for_a_co_gms_empty_seat_makes_nobody_a_gm(table, orphan):
    Member.objects.filter(name="iria").update(role="gm")
    newcomer(table, "iria", link(table))
    grant(table)
    assert NOTES in table.page("iria", "character", orphan)
    assert table.client("iria").get(table.url("settings")).status_code == 403


@pytest.mark.sqlite_will_do
def test_a_loan_to_an_empty_seat_ends_when_a_claim_retires_it(table, orphan):
    uid = table.character("okoro", "Dax")
    absence.lend(table.by("okoro"), uid, table.members["iria"].uid)
    table.post("okoro", "claim", orphan)
    grant(table)
    assert "Lent to" not in table.text("okoro", "character", uid)


def test_a_player_who_moves_to_their_seat_keeps_their_plans_and_requests(table):
    table.fight()
    intents.plan(table.by("iria"), table.combat, table.pilot, "pass", {}, True)
    shipyard.ask_to_buy(table.by("iria"), "helix", "Spare")
    seat = Member.objects.create(campaign=table.campaign, name="Iria of old", role="player")
    table.client("iria").post(link(table, seat=seat.uid))
    assert "Standing order Pass" in table.text("iria", "combat", table.combat)
    assert [each.member for each in Order.waiting(table.campaign)] == [seat]


def test_a_seats_link_answers_the_request_for_it(table, orphan):
    newcomer(table, "iria", link(table))
    table.client("iria").post(link(table, seat=table.members["iria"].uid))
    assert decisions.of(table.campaign) == []


def test_a_prepared_fight_does_not_begin_while_its_ruleset_is_off(table):
    combat = roster.prepare(table.by(), "Ambush", D20, [table.crewed_ship()])
    roster.add_enemies(table.by(), combat, "light-fighter", "Raider", 1)
    founding.change_settings(table.by(), rulesets=[TINY])
    assert "turned off" in refusal(encounters.begin, table.by(), combat)


def test_no_undo_leaves_a_fight_running_while_its_ruleset_is_off():
    table = Table([TINY])
    founding.change_settings(table.by(), rulesets=[TINY, D20])
    turned_on = table.last
    table.fight()
    assert "turned off" in refusal(table.rewind, turned_on)
    encounters.end(table.by(), table.combat)
    ended = table.last
    table.rewind(turned_on)
    assert "turned off" in refusal(table.rewind, ended)


@pytest.mark.parametrize(("who", "how"), [("iria", "leave"), ("gm", "remove_member")])
def test_a_co_gm_who_goes_cannot_come_back_by_a_link_that_they_saw(table, who, how):
    membership.change_role(table.by(), table.members["iria"].uid, "gm")
    seen = link(table, "gm")
    table.post(who, how, *[table.members["iria"].uid][: who == "gm"])
    assert "iria" not in seated(table)
    assert newcomer(table, "alias", seen).status_code == 404
