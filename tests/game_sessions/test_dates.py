from datetime import UTC, datetime

import pytest
import time_machine

from accounts.models import User
from campaigns import decisions, words
from campaigns.models import Entry
from game_sessions import dates, evenings
from game_sessions.models import GameSession
from tests.support.table import refusal

NOW = datetime(2030, 3, 18, 12, tzinfo=UTC)
# 20:00 in Madrid, on the two Fridays before its clocks go forward.
FRIDAY, NEXT_FRIDAY = (datetime(2030, 3, day, 19, tzinfo=UTC) for day in (22, 29))
AT, LATER = int(FRIDAY.timestamp()), int(NEXT_FRIDAY.timestamp())


@pytest.fixture(autouse=True)
def clock(table):
    User.objects.filter(username="gm").update(time_zone="Europe/Madrid")
    User.objects.filter(username="iria").update(time_zone="America/New_York")
    with time_machine.travel(NOW) as clock:
        yield clock


def waiting(table, who):
    table.campaign.refresh_from_db()
    needs = decisions.of(table.campaign)
    return [words.plain(each.text) for each in needs if each.falls_to(table.members[who])]


def offer(table):
    given = {"date1": "2030-03-29T20:00", "date3": "2030-03-22T20:00"}
    assert table.post("gm", "offer_dates", table.session, **given).status_code == 204


def test_a_poll_is_answered_in_each_zone_and_waits_on_those_who_have_not(table):
    offer(table)
    assert "Fri 22 Mar 2030, 15:00 EDT" in table.text("iria", "sessions")
    assert "Fri 22 Mar 2030, 19:00 UTC" in table.text("okoro", "overview")
    before = table.last.number
    table.post("iria", "answer_date", table.session, AT, coming="yes")
    assert (waiting(table, "iria"), waiting(table, "gm")) == ([], [])
    assert waiting(table, "okoro") == ["Say which dates suit you for Session 1"]
    for coming in ("yes", "no"):
        table.post("okoro", "answer_date", table.session, AT, coming=coming)
    assert waiting(table, "gm") == ["Choose the date of Session 1"]
    assert "20:00 CET Yes: iria No: okoro" in table.text("gm", "sessions")
    assert not any(each.events for each in Entry.objects.filter(number__gt=before))


def test_the_log_gives_each_reader_the_chosen_date_in_their_zone(table):
    offer(table)
    assert table.post("gm", "choose_date", table.session, AT).status_code == 204
    assert "Session 1 is on Fri 22 Mar 2030, 15:00 EDT" in table.text("iria", "chronicle")
    assert "Session 1 is on Fri 22 Mar 2030, 19:00 UTC" in table.text("okoro", "chronicle")


def test_undoing_the_choice_brings_back_the_poll_with_its_answers(table):
    offer(table)
    dates.answer(table.by("iria"), table.session, LATER, True)
    table.post("gm", "choose_date", table.session, AT)
    chosen = table.last
    assert "no longer on offer" in refusal(
        dates.answer, table.by("iria"), table.session, LATER, True
    )
    dates.answer(table.by("okoro"), table.session, AT, True)
    table.undo(chosen)
    page = table.text("gm", "sessions")
    assert "22 Mar 2030, 20:00 CET Yes: okoro" in page
    assert "29 Mar 2030, 20:00 CET Yes: iria" in page


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "Offer from 1 to 6 dates"),
        ({"date1": "2030-03-01T20:00"}, "has passed"),
        ({"date1": "2300-03-01T20:00"}, "within the next two years"),
        ({"date1": "0001-01-01T00:00"}, "within the next two years"),
        ({"date1": "2030-03-31T02:30"}, "may not exist"),
    ],
)
def test_a_date_that_cannot_be_played_is_refused(table, given, said):
    answer = table.post("gm", "offer_dates", table.session, **given)
    assert (answer.status_code, said in answer.text) == (422, True)


def test_a_rhythm_keeps_its_local_hour_and_passes_over_a_missed_week(table, clock):
    table.post("gm", "set_date", table.session, starts="2030-03-22T20:00", hours=3, weeks=1)
    clock.move_to(datetime(2030, 3, 24, tzinfo=UTC))
    assert table.get(GameSession, table.session).due == NEXT_FRIDAY
    # Played a day early.
    clock.move_to(datetime(2030, 3, 28, 19, tzinfo=UTC))
    evenings.begin(table.by(), table.session)
    evenings.close(table.by(), table.session)
    following = GameSession.objects.get(number=2)
    assert (following.due, following.weeks) == (datetime(2030, 4, 5, 18, tzinfo=UTC), 1)


def test_closing_ticks_those_who_could_come_in_the_week_that_was_played(table, clock):
    table.post("gm", "set_date", table.session, starts="2030-03-22T20:00", hours=3, weeks=1)
    dates.answer(table.by("iria"), table.session, AT, False)
    clock.move_to(NEXT_FRIDAY)
    dates.answer(table.by("okoro"), table.session, LATER, False)
    evenings.begin(table.by(), table.session)
    form = table.client("gm").get(table.url("close_session", table.session)).context["form"]
    assert form.initial["attended"] == [table.members["iria"].uid]
