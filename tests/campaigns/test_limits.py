"""No one account takes the site from the others."""

import pytest
import time_machine

from campaigns import characters
from campaigns.log import chain
from campaigns.models import Campaign, Entry
from tests.support.table import D20, refusal

pytestmark = pytest.mark.django_db


def limited(settings, **most):
    settings.MOST_PER_ACCOUNT = settings.MOST_PER_ACCOUNT | most


@pytest.mark.sqlite_will_do
def test_the_sixty_first_chat_line_in_a_minute_waits_and_others_talk_on(table):
    def say(who):
        return table.post(who, "speak", text="hello", visibility="public")

    with time_machine.travel("2030-01-01 12:00:00", tick=False) as clock:
        assert {say("iria").status_code for _line in range(60)} == {204}
        assert "more than 60 in a minute" in say("iria").content.decode()
        assert say("okoro").status_code == 204
        clock.shift(60)
        assert say("iria").status_code == 204


def test_every_other_change_has_a_pace_too(table, settings):
    limited(settings, changes=2)
    with time_machine.travel("2030-01-01 12:00:00", tick=False):
        answers = [table.post("iria", "away", back=1).status_code for _try in range(3)]
    assert answers == [204, 204, 409]


def test_one_account_founds_only_so_many_campaigns(table, settings):
    limited(settings, campaigns=1)
    form = {"name": "Another", "rulesets": [D20], "credits": 0}
    refused = table.client("gm").post("/campaigns/new/", form).content.decode()
    assert "can found 1 campaigns" in refused
    assert 'value="Another"' in refused
    assert table.client("iria").post("/campaigns/new/", form).status_code == 302
    assert Campaign.objects.count() == 2


def test_a_player_makes_only_so_many_characters(table, settings):
    limited(settings, characters=1)
    first = table.character("iria", "Vey")
    assert "room for 1" in refusal(table.character, "iria", "Dax")
    table.character("okoro", "Rook")
    characters.remove(table.by("iria"), first)
    assert table.character("iria", "Dax")


def test_a_rewind_past_the_limit_is_refused_and_can_be_made_in_steps(table, monkeypatch):
    monkeypatch.setattr(chain, "MOST_ENTRIES", 4)
    uid, entries = table.character("iria", "Vey"), []
    for number in range(6):
        characters.edit(table.by("iria"), uid, {}, name=f"Vey {number}")
        entries.append(table.last)
    refused = table.client("gm").get(table.url("undo", entries[0].uid))
    assert "More than 3 later entries" in refused.content.decode()
    table.rewind(entries[2])
    table.rewind(entries[0])
    assert Entry.objects.exclude(undone_by=None).count() == 6
