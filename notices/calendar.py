"""One person's game sessions, harvests and deadlines, as iCalendar."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from accounts import links
from accounts.models import User
from campaigns import decisions, words
from campaigns.models import Campaign, Member
from enclave import settlement
from game_sessions.evenings import next_in_rhythm
from game_sessions.models import GameSession

# Of harvests, and of game sessions that have a rhythm.
AHEAD = 6


class Date(NamedTuple):
    key: str
    moment: datetime
    said: str
    address: str
    length: timedelta | None = None


def evenings(session: GameSession) -> Iterator[Date]:
    """The first keeps its id when its date changes, so a calendar moves it."""
    said, address = words.plain(session.heading), session.get_absolute_url()
    if due := session.due:
        yield Date(session.uid, due, said, address, session.length)
    dated = [each.uid for each in GameSession.to_come(session.campaign) if each.starts]
    if not due or dated[-1:] != [session.uid]:
        return
    due = session.recurs_after(due) if session.planned else next_in_rhythm(session)
    for later in range(1, AHEAD):
        if due:
            yield Date(f"{session.uid}+{later}", due, _("Game session"), address, session.length)
            due = session.recurs_after(due)


def dates(seat: Member) -> Iterator[Date]:
    for session in GameSession.all_in(seat.campaign):
        # One that was played before the campaign moved in never had an hour.
        yield from evenings(session) if session.starts else ()
    for need in decisions.of(seat.campaign, live_too=False):
        if need.deadline and need.falls_to(seat):
            yield Date(need.key, need.deadline, words.plain(need.text), need.address)
    enclave = settlement.find(seat.campaign)
    due = enclave.next_harvest if enclave and not enclave.paused else None
    for _harvest in range(AHEAD):
        if enclave and due:
            said = _("Harvest at %(name)s") % {"name": words.name(enclave.name)}
            key = f"{enclave.uid}:{due.timestamp():.0f}"
            yield Date(key, due, said, enclave.get_absolute_url())
            due = enclave.harvest_after(due)


def utc() -> Timezone:
    rule = TimezoneStandard()
    rule.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (a zone begins in local time)
    rule.add("tzoffsetfrom", timedelta(0))
    rule.add("tzoffsetto", timedelta(0))
    zone = Timezone(tzid="UTC")
    zone.add_component(rule)
    return zone


def feed(request: HttpRequest, user: User) -> bytes:
    seats = Member.objects.filter(user=user, removed=None, campaign__archived=False)
    found = [(e.campaign, date) for e in seats.select_related("campaign") for date in dates(e)]
    return written(request, found, "Starhold")


def written(request: HttpRequest, found: list[tuple[Campaign, Date]], name: str = "") -> bytes:
    """Without a name, it is events to add to a calendar that they have."""
    calendar = Calendar(prodid="-//Starhold//EN", version="2.0")
    if name:
        calendar.add("x-wr-calname", name)
    for campaign, date in found:
        event = Event()
        event.add("uid", f"{date.key}@{campaign.slug}.starhold")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", date.moment)
        if date.length:
            event.add("dtend", date.moment + date.length)
        event.add("summary", " ".join(f"{campaign.name}: {date.said}".split()))
        event.add("url", links.absolute(request, date.address))
        calendar.add_component(event)
    if not calendar.subcomponents:
        # RFC 5545 wants at least one component, and this one shows as nothing.
        calendar.add_component(utc())
    data: bytes = calendar.to_ical()
    return data
