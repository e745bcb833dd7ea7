import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns import membership, talk, treasury
from campaigns.log.write import operation
from campaigns.models import Character, Entry, LedgerLine
from rules.core.text import Refusal, _
from tests.support.table import refusal

pytestmark = pytest.mark.django_db


def test_a_key_that_is_logged_gives_the_first_result(table):
    for _try in range(2):
        treasury.adjust(table.by(key="once"), 500, "Salvage")
    assert table.credits == 60_500


def test_a_key_belongs_to_one_person(table):
    talk.speak(table.by("iria", key="same"), "one")
    talk.speak(table.by("okoro", key="same"), "two")
    assert "okoro: “two”" in table.text("gm", "chronicle")


def test_a_retried_request_is_made_once_and_a_corrected_one_is_new(table):
    for text in ("hello", "hello", "hullo"):
        assert (
            table.post("iria", "speak", key="k", text=text, visibility="public").status_code == 204
        )
    log = table.text("gm", "chronicle")
    assert (log.count("hello"), log.count("hullo")) == (1, 1)


def test_a_refusal_leaves_nothing_behind(table):
    @operation
    def half_done(op):
        op.create(Character, name="Ghost")
        op.credit(5, treasury.REASON(reason="x"))
        raise Refusal(_("No."))

    before = Entry.objects.count()
    assert refusal(half_done, table.by()) == "No."
    assert (Character.objects.count(), table.credits, Entry.objects.count()) == (0, 60_000, before)


def test_permission_is_checked_under_the_lock(table):
    with pytest.raises(PermissionDenied):
        treasury.adjust(table.by("iria"), 1, "Mine")
    ticket = table.by("iria")
    membership.remove(table.by(), table.members["iria"].uid, True)
    with pytest.raises(Http404):
        talk.speak(ticket, "Still here?")


def test_game_rows_cannot_be_saved_or_deleted_around_it(table):
    character = table.get(Character, table.character("iria", "Iria"))
    with pytest.raises(TypeError):
        character.save()
    with pytest.raises(TypeError):
        character.delete()


def test_the_log_rejects_words_that_have_no_key(table):
    with pytest.raises(ValueError, match="phrase with a key"):
        operation(lambda op: op.tell(_("In passing")))(table.by())


def test_credits_never_go_negative_and_the_ledger_sums(table):
    treasury.adjust(table.by(), -60_000, "Bribe")
    assert "treasury holds 0" in refusal(treasury.adjust, table.by(), -1, "More")
    table.undo()
    amounts = list(LedgerLine.objects.order_by("pk").values_list("amount", flat=True))
    assert (amounts, table.credits) == ([60_000, -60_000, 60_000], 60_000)
    assert "Undone: Bribe" in table.text("iria", "treasury")
