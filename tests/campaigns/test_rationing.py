import threading
from itertools import count

import pytest

from campaigns.web import rationing
from campaigns.web.views import talk
from rules.dice import parse, spread
from tests.support.table import together

HEAVY = {"text": "1000d999kh500 vs 375000"}


def odds(table, who):
    return table.client(who).get("/odds/", HEAVY).status_code


def test_an_account_that_has_used_its_share_waits_and_nobody_else_does(table, monkeypatch):
    now, working = [0.0], count(step=rationing.AT_A_STRETCH * 0.6)
    monkeypatch.setattr(rationing, "monotonic", lambda: now[0])
    monkeypatch.setattr(rationing, "thread_time", lambda: next(working))
    assert [odds(table, who) for who in ("iria", "iria", "iria", "okoro")] == [200, 200, 429, 200]
    assert table.post("iria", "speak", visibility="public", **HEAVY).status_code == 204
    now[0] += 10
    assert odds(table, "iria") == 200


@pytest.mark.django_db(transaction=True)
def test_one_account_cannot_fill_the_servers_threads(table, monkeypatch):
    refused, read, client = threading.Event(), talk.talk.read, table.client("iria")
    monkeypatch.setattr(talk.talk, "read", lambda text: refused.wait(20) and read(text))

    def ask():
        if (status := client.get("/odds/", HEAVY).status_code) == 429:
            refused.set()
        return status

    assert sorted(together(*[ask] * 4)) == [200, 200, 200, 429]


def test_the_cost_of_counting_kept_dice_is_known_before_any_are_counted(monkeypatch):
    monkeypatch.setattr(spread, "comb", None)
    assert parse(HEAVY["text"]).check.odds().estimate
