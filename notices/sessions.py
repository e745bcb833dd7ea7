"""What people are told of game sessions."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.urls import reverse

from campaigns.models import Campaign, Member
from game_sessions import dates, evenings
from game_sessions.models import GameSession, moment_of, stamp
from rules.core.text import Mention, Moment, Text, _

NEWS = {each.key for each in (dates.DATED, dates.UNDATED, evenings.PUBLISHES)}
AHEAD = timedelta(hours=24)


class Reminder(NamedTuple):
    member: Member
    key: str
    text: Text
    address: str


def address_in(said: Text, campaign: Campaign) -> str | None:
    if not isinstance(named := said.params["session"], Mention):
        # The news is of its removal.
        return reverse("sessions", args=[campaign.slug])
    session = GameSession.find(campaign, named.to)
    return session.get_absolute_url() if session else None


def dated(campaign: Campaign) -> Iterator[tuple[GameSession, datetime]]:
    planned = GameSession.all_in(campaign, status=GameSession.Status.PLANNED)
    return ((each, each.due) for each in planned if each.due)


def reminders(campaign: Campaign, members: list[Member], now: datetime) -> Iterator[Reminder]:
    """From a day ahead, for all but those who said that they cannot come."""
    for session, due in dated(campaign):
        text = _("{session} is near: {date}", session=session.heading, date=Moment(stamp(due)))
        key = f"near:{session.uid}:{stamp(due)}"
        for member in members if due - AHEAD <= now < due else ():
            if session.answer_of(member, stamp(due)) is not False:
                yield Reminder(member, key, text, session.get_absolute_url())


def next_look(campaign: Campaign, now: datetime) -> Iterator[datetime]:
    """When a reminder falls due, when a rhythm moves on, and when a poll runs out of dates."""
    for session, due in dated(campaign):
        yield from (each for each in (due - AHEAD, due + session.length) if each > now)
    for session in GameSession.to_come(campaign):
        yield from map(moment_of, session.choices[-1:])
