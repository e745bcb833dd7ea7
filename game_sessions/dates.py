"""Agreeing when to play."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns import access
from campaigns.decisions import PendingDecision
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Campaign, Member
from game_sessions.models import GameSession, stamp
from rules.core.events import Note
from rules.core.text import Moment, Refusal, _, counted, phrase

SESSION = "session"
MOST_OFFERED = 6
FURTHEST = timedelta(days=2 * 366)

OFFERS = phrase("session.offers", "{who} offers dates for {session}")
A_DATE = phrase("session.a_date", "{date}")
DATED = phrase("session.dated", "{session} is on {date}")
UNDATED = phrase("session.undated", "{session} has no date for now")
RHYTHM = counted("session.rhythm", "and then every week", "and then every {count} weeks")


def planned(op: Operation, uid: str) -> GameSession:
    if not (session := access.fetch(op, GameSession, uid)).planned:
        raise Refusal(_("That game session has begun already."))
    return session


def check_ahead(moment: datetime, field: str = "") -> None:
    if abs(moment - (now := timezone.now())) > FURTHEST:
        raise Refusal(_("Give a date within the next two years."), field)
    if moment <= now:
        raise Refusal(_("{date} has passed.", date=Moment(stamp(moment))), field)


def announce(op: Operation, session: GameSession) -> None:
    if not session.starts:
        op.tell(UNDATED(session=session.named))
        return
    notes = [Note(RHYTHM(count=session.weeks))] if session.weeks else []
    op.tell(DATED(session=session.named, date=Moment(stamp(session.starts))), *notes)


@gm_operation
def offer(op: Operation, uid: str, moments: list[datetime]) -> None:
    """In place of any date that it had. Answers about a date that is offered again stand."""
    session, offered = planned(op, uid), sorted({*map(stamp, moments)})
    if not 0 < len(offered) <= MOST_OFFERED:
        raise Refusal(_("Offer from 1 to {most} dates.", most=MOST_OFFERED))
    for each in moments:
        check_ahead(each)
    op.update(session, offered=offered, starts=None)
    if op.touched:
        dates = (Note(A_DATE(date=Moment(each))) for each in offered)
        op.tell(OFFERS(who=op.who, session=session.named), *dates)


@gm_operation
def settle(op: Operation, /, uid: str, starts: datetime | None, **rhythm: int | str) -> None:
    """`rhythm` may hold its hours, weeks and zone."""
    session = planned(op, uid)
    if starts and starts != session.due:
        check_ahead(starts, "starts")
    if rhythm.get("weeks") and not starts:
        raise Refusal(_("A rhythm needs its first date."), "starts")
    op.update(session, starts=starts, offered=[], **rhythm)
    if op.touched:
        announce(op, session)


@operation
def answer(op: Operation, uid: str, timestamp: int, coming: bool) -> None:
    """Outside the log, which would fill with them. A second answer replaces the first."""
    session = planned(op, uid)
    if timestamp not in session.choices and not (session.due and timestamp == stamp(session.due)):
        raise Refusal(_("That date is no longer on offer."))
    own = session.answers.get(op.member.uid, {}) | {str(timestamp): coming}
    op.update_unlogged(session, answers=session.answers | {op.member.uid: own})
    op.unlogged = True


def players(campaign: Campaign) -> list[Member]:
    return [each for each in campaign.state.rows(Member) if each.present and not each.is_gm]


def pending(campaign: Campaign, live_too: bool) -> Iterator[PendingDecision]:
    for session in GameSession.all_in(campaign, status=GameSession.Status.PLANNED):
        if not session.offered:
            continue
        key, address = f"poll:{session.uid}:{sum(session.offered)}", session.get_absolute_url()
        silent = [
            member
            for member in (players(campaign) if session.choices else ())
            if all(session.answer_of(member, each) is None for each in session.choices)
        ]
        asked = _("Say which dates suit you for {session}", session=session.heading)
        yield from (PendingDecision(each.pk, SESSION, key, asked, address) for each in silent)
        if all(each.away for each in silent):
            text = _("Choose the date of {session}", session=session.heading)
            yield PendingDecision(None, SESSION, key, text, address)
