import msgspec
import pytest
from django.apps import apps
from django.db import models, transaction

from accounts.columns import JsonColumn
from campaigns import belongings
from campaigns.log import paging
from campaigns.models import Change, Character, Entry, Item
from enclave import raids
from enclave.models import Enclave
from rules.enclave.harvest import Losses
from tests.support.enclave import hurried

pytestmark = pytest.mark.django_db


def test_no_model_has_an_untyped_json_field():
    fields = [field for model in apps.get_models() for field in model._meta.concrete_fields]
    json_fields = [each for each in fields if isinstance(each, models.JSONField)]
    assert json_fields
    assert [each for each in json_fields if not isinstance(each, JsonColumn)] == []


def test_what_could_not_be_read_back_is_not_stored(table):
    uid = table.character("iria", "Iria")
    with pytest.raises(msgspec.ValidationError), transaction.atomic():
        Character.objects.update(inventory={"rope": Item("Rope", "two", "")})
    assert table.get(Character, uid).inventory == {}


def test_a_key_inside_a_column_is_plain_json(table):
    belongings.add_item(table.by(), table.character("iria", "Iria"), "Rope", 2)
    changes = Change.objects.filter(path__0="inventory")
    assert list(changes.values_list("path__0", "after__0__quantity")) == [("inventory", 2)]


def test_losses_that_a_release_logged_as_absent_are_undone_to_the_defaults(table):
    hurried(table)
    assert Enclave().losses == Losses()
    Enclave.objects.update(losses={})
    raids.plan(table.by(), "", fuel=5, food=4)
    Change.objects.filter(entry=table.last, kind="set").update(before=[])
    assert table.enclave.losses == Losses(fuel=5, food=4)
    table.undo(table.last)
    assert table.enclave.losses == Losses()


def test_a_page_of_the_log_decodes_no_events(table, monkeypatch):
    table.character("iria", "Iria")
    monkeypatch.setattr(Entry._meta.get_field("events"), "decode", None)
    assert all(each.encoded for each in paging.readable(Entry.of(table.campaign)))
    assert paging.latest_on(table.campaign, paging.Strand())
