from datetime import timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts.models import User
from game_sessions import dates, evenings, plans
from game_sessions.models import stamp
from notices.models import Notice

pytestmark = pytest.mark.django_db


@pytest.fixture
def session(table):
    table.starts = timezone.now().replace(microsecond=0) + timedelta(days=3)
    plans.add(table.by(), uid := evenings.plan(table.by()), [{"text": "Zyxxy"}])
    return uid


def told(who):
    notices = Notice.objects.filter(member__name=who).order_by("pk")
    return [each.key.split(":")[0] if ":" in each.key else each.text.key for each in notices]


def test_players_are_asked_told_and_reminded_once_unless_they_cannot_come(table, session, deliver):
    dates.offer(table.by(), session, [table.starts])
    deliver()
    dates.answer(table.by("okoro"), session, stamp(table.starts), False)
    dates.settle(table.by(), session, table.starts)
    deliver(47 * 60)
    assert told("iria") == ["poll", "session.dated"]
    for _twice in range(2):
        deliver(2 * 60)
    assert told("iria") == ["poll", "session.dated", "near"]
    assert (told("okoro"), told("gm")) == (["poll", "session.dated"], ["near"])


def test_a_rhythm_reminds_again_the_week_after(table, session, deliver):
    dates.settle(table.by(), session, table.starts, weeks=1)
    for days in (2.5, 1, 6):
        deliver(days * 24 * 60)
    assert told("gm") == ["near", "near"]


def test_discord_gets_the_date_as_a_timestamp_and_none_of_the_plan(
    table, channel, session, deliver
):
    dates.settle(table.by(), session, table.starts)
    deliver()
    assert f"Session 1 is on <t:{stamp(table.starts)}:F>" in "".join(channel.holds)
    assert "Zyxxy" not in "".join(channel.holds)


def test_the_feed_has_the_rhythm_and_the_download_has_the_evening(table, session, client):
    assert table.client("iria").get(table.url("session_event", session)).status_code == 404
    dates.settle(table.by(), session, table.starts, weeks=2, hours=4)
    User.objects.filter(username="iria").update(calendar_token="feed")
    feed = Calendar.from_ical(client.get("/calendar/feed.ics").content).events
    assert [each.start for each in feed] == [
        table.starts + timedelta(weeks=2 * n) for n in range(6)
    ]
    (event,) = Calendar.from_ical(table.page("iria", "session_event", session)).events
    assert (event["summary"], event.end - event.start) == ("Test: Session 1", timedelta(hours=4))
    assert event["uid"] == feed[0]["uid"]


def test_those_who_had_its_date_are_told_when_it_is_removed(table, session, deliver):
    dates.settle(table.by(), session, table.starts)
    deliver()
    evenings.remove(table.by(), evenings.plan(table.by()))
    evenings.remove(table.by(), session)
    deliver()
    assert told("iria") == ["session.dated", "session.undated"]
