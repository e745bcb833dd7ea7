"""A game session from its planning to its recap."""

from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import count
from typing import Any

from django.utils import timezone

from campaigns import access
from campaigns.decisions import PendingDecision
from campaigns.log.news import RENAMES, News
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign, Character, Member
from chronicle import beginnings
from combat import spoils
from game_sessions import dates, plans, recaps
from game_sessions.models import GameSession
from rules.core.events import GM, Note
from rules.core.text import Refusal, _, counted, phrase

Status = GameSession.Status
MOST_SESSIONS = 1000

PLANS = phrase("session.plans", "{who} plans {session}")
CHANGES = phrase("session.changes", "{who} changes {session}")
LASTS = counted(
    "session.lasts", "{subject} is to last {count} hour", "{subject} is to last {count} hours"
)
REMOVES = phrase("session.removes", "{who} removes {session}")
RECORDS = phrase("session.records", "{who} records {session}, which was played earlier")
OPENS = phrase("session.opens", "{session} begins")
CLOSES = phrase("session.closes", "{session} is over")
CAME = phrase("session.came", "{who} was there")
DRAFTS = phrase("session.drafts", "{who} works on the recap of {session}")
PUBLISHES = phrase("session.publishes", "The recap of {session} is out")
REVISES = phrase("session.revises", "{who} revises the recap of {session}")


def next_number(campaign: Campaign, **which: str) -> int:
    return max((each.number for each in GameSession.all_in(campaign, **which)), default=0) + 1


def add(op: Operation, **values: Any) -> GameSession:
    if len(GameSession.all_in(op.campaign)) >= MOST_SESSIONS:
        raise Refusal(_("A campaign has at most {most} game sessions.", most=MOST_SESSIONS))
    return op.create(GameSession, **{"number": next_number(op.campaign)} | values)


def check_free(op: Operation, number: int, **which: str) -> None:
    if GameSession.all_in(op.campaign, number=number, **which):
        raise Refusal(_("There is a session {number} already.", number=number), "number")


@gm_operation
def plan(op: Operation) -> str:
    session = add(op)
    op.tell(PLANS(who=op.who, session=session.named))
    return session.uid


@gm_operation
def change(op: Operation, /, uid: str, **changed: Any) -> None:
    session = access.fetch(op, GameSession, uid)
    if changed.get("number", session.number) != session.number:
        check_free(op, changed["number"])
    news = News(op, session, changed)
    if news.covered("number", "title"):
        news.tell(RENAMES)
    news.say("hours", LASTS, count=session.hours)
    news.rest(CHANGES(who=op.who, session=session.named))


@gm_operation
def remove(op: Operation, uid: str) -> None:
    """What is left of its plan goes to the next, if there is one."""
    op.archive(session := access.fetch(op, GameSession, uid))
    for following in GameSession.to_come(op.campaign)[:1]:
        plans.carry_over(op, plans.left_in(op, session), following)
    op.tell(REMOVES(who=op.who, session=session.heading))
    if session.planned and session.due and session.due > timezone.now():
        # Those who were told its date are told this too.
        op.tell(dates.UNDATED(session=session.heading))


@gm_operation
def record(op: Operation, /, number: int, **values: Any) -> str:
    """One from before the campaign moved in. Those still to come are numbered after it."""
    check_free(op, number, status=Status.CLOSED)
    least = number + 1
    played = {each.number for each in GameSession.all_in(op.campaign, status=Status.CLOSED)}
    for later in sorted(GameSession.to_come(op.campaign), key=lambda each: each.number):
        free = next(each for each in count(max(later.number, least)) if each not in played)
        op.update(later, number=free)
        least = free + 1
    session = add(op, number=number, status=Status.CLOSED, **values)
    op.tell(RECORDS(who=op.who, session=session.named))
    return session.uid


@gm_operation
def begin(op: Operation, uid: str) -> None:
    session, campaign = dates.planned(op, uid), op.campaign
    for other in GameSession.under_way(campaign):
        raise Refusal(_("Close {session} first.", session=other.heading))
    op.update(session, status=Status.OPEN, played=timezone.now(), after_entry=campaign.revision)
    op.tell(OPENS(session=session.named))
    beginnings.begin(op, "session")


def next_in_rhythm(session: GameSession) -> datetime | None:
    return session.agreed and session.recurs_after(max(session.agreed, timezone.now()))


def hand_on(op: Operation, session: GameSession) -> None:
    """To the next game session go the rhythm, and what is left of the plan."""
    left, starts = plans.left_in(op, session), next_in_rhythm(session)
    if not (left or starts):
        return
    following = next(iter(GameSession.to_come(op.campaign)), None) or add(op)
    plans.carry_over(op, left, following)
    if starts and not (following.starts or following.offered):
        rhythm = {name: getattr(session, name) for name in ("hours", "weeks", "zone")}
        op.update(following, starts=starts, **rhythm)
        dates.announce(op, following)


@gm_operation
def close(op: Operation, uid: str, attended: Collection[str] = (), experience: int = 0) -> None:
    if (session := access.fetch(op, GameSession, uid)).status != Status.OPEN:
        raise Refusal(_("That game session is not open."))
    came = [each for each in op.campaign.state.rows(Member) if each.uid in attended]
    op.update(
        session,
        status=Status.CLOSED,
        attended=[each.uid for each in came],
        experience=experience,
        draft=recaps.draft(session, op.member),
    )
    op.tell(CLOSES(session=session.named), *(Note(CAME(who=each.named)) for each in came))
    for character in Character.of_the_party(op.campaign) if experience else ():
        if character.active and character.player_id in [each.pk for each in came]:
            spoils.teach(op, character, experience)
    hand_on(op, session)


@gm_operation
def write_recap(op: Operation, uid: str, text: str, publish: bool) -> None:
    if not (session := access.fetch(op, GameSession, uid)).closed:
        raise Refusal(_("Close {session} first.", session=session.heading))
    named: dict[str, Any] = {"who": op.who, "session": session.named}
    first = text and not session.recap
    op.update(session, **{"recap": text, "draft": ""} if publish else {"draft": text})
    if op.touched and publish:
        op.tell(PUBLISHES(session=session.named) if first else REVISES(**named))
    elif op.touched:
        op.tell(DRAFTS(**named), audience=GM)


def unpublished(campaign: Campaign, live_too: bool) -> Iterator[PendingDecision]:
    """Only the latest, so that one the GM has let go does not wait for ever."""
    latest = live_too and GameSession.latest_with(campaign, lambda e: e["status"] == Status.CLOSED)
    if latest and latest.draft and not latest.recap:
        text = _("Publish the recap of {session}", session=latest.heading)
        yield PendingDecision(
            None, dates.SESSION, latest.uid, text, latest.get_absolute_url(), live=True
        )
