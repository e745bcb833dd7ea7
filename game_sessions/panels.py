from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter
from typing import Any

from campaigns import belongings, words
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Item, Member
from campaigns.state.records import derived
from campaigns.web.fragments import picked
from combat.models import Combat
from forecasts import glances
from game_sessions import dates, plans
from game_sessions.models import GameSession, PlanItem, moment_of, stamp
from rules.core.text import Param

PAGE, PLAN, HOME = (f"game_sessions/{each}.html" for each in ("sessions", "plan", "home"))


@dataclass(frozen=True)
class Date:
    """One date, with who can make it."""

    timestamp: int
    moment: datetime
    yes: list[str]
    no: list[str]
    # The reader's answer.
    own: bool | None


@dataclass(frozen=True)
class Box:
    item: PlanItem
    # "note", "encounter", "obstacle", "parcel", an entry's kind, or "gone".
    kind: str
    target: Any
    done: bool
    # Its button would do something.
    ready: bool
    # A parcel's: who gets it, and how many of what.
    holder: Any = None
    contents: tuple[tuple[int, Param], ...] = ()
    forecast: glances.Glance | None = None


def dates_of(session: GameSession, reader: Member) -> list[Date]:
    players, due = dates.players(session.campaign), session.due if session.planned else None

    def date(at: int) -> Date:
        yes, no = (
            [e.name for e in players if session.answer_of(e, at) is said] for said in (True, False)
        )
        return Date(at, moment_of(at), yes, no, session.answer_of(reader, at))

    return [date(each) for each in ([stamp(due)] if due else session.choices)]


def boxes_of(session: GameSession, panel: PanelContext[Any], forecasts: bool) -> list[Box]:
    campaign, items = session.campaign, PlanItem.in_(session)
    targets = plans.targets(panel.member, items)

    def box(item: PlanItem) -> Box:
        target = targets.get(item.uid)
        done = plans.is_done(item, target)
        if item.parcel:
            holder = belongings.takers(panel).get(item.parcel.holder)
            things = (belongings.with_figures(campaign, Item(*e, "")) for e in item.parcel.items)
            contents = tuple((each.quantity, belongings.label(each)) for each in things)
            return Box(item, "parcel", None, done, not item.pressed, holder, contents)
        if item.obstacle:
            ready = not item.pressed and item.obstacle in plans.obstacles(campaign)
            return Box(item, "obstacle", None, done, ready)
        if isinstance(target, Combat):
            draft = target.status == Combat.Status.DRAFT
            forecast = glances.of(target) if forecasts else None
            return Box(item, "encounter", target, done, draft, forecast=forecast)
        if target:
            return Box(item, target.kind, target, done, True)
        return Box(item, "gone" if item.target else "note", None, done, False)

    return [box(each) for each in items]


def shown_on(panel: PanelContext[Any]) -> GameSession | None:
    """The page's own, or else the next."""
    if isinstance(panel.subject, GameSession):
        return panel.subject
    return next(iter(GameSession.to_come(panel.campaign)), None)


def evening(panel: PanelContext[Any]) -> dict[str, Any]:
    if not (session := shown_on(panel)):
        return {}
    members = panel.campaign.state.rows(Member)
    return {
        "session": session,
        "dates": dates_of(session, panel.member),
        "came": [each.name for each in members if each.uid in session.attended],
        "recap": session.recap,
        "draft": session.draft if panel.member.is_gm else "",
    }


def plan(panel: PanelContext[Any]) -> dict[str, Any] | None:
    if not panel.member.is_gm or not (session := shown_on(panel)):
        return None
    boxes = boxes_of(session, panel, forecasts=True)
    return {"session": session, "boxes": boxes} if boxes or not session.closed else None


def drawer(panel: PanelContext[Any]) -> dict[str, Any] | None:
    for session in GameSession.under_way(panel.campaign) if panel.member.is_gm else ():
        boxes = boxes_of(session, panel, forecasts=False)
        return {"session": session, "boxes": boxes, "done": sum(each.done for each in boxes)}
    return None


def listed(session: GameSession) -> dict[str, Any]:
    return picked(session, "uid number heading status due")


def calendar(panel: PanelContext[Any]) -> dict[str, Any]:
    """The date of a planned one can move on with the time. The others are worked out once."""
    rows = [*map(listed, GameSession.all_in(panel.campaign, status=GameSession.Status.PLANNED))]
    for each in panel.campaign.state.records(GameSession, archived=False):
        if each["status"] != GameSession.Status.PLANNED:
            rows.append(derived(GameSession, each, listed))
    return {"sessions": sorted(rows, key=itemgetter("number"))[::-1]}


def next_session(panel: PanelContext[Campaign]) -> dict[str, Any] | None:
    session = shown_on(panel)
    if not (session or panel.member.is_gm):
        return None
    return {"session": session, "dates": dates_of(session, panel.member) if session else []}


def previously(panel: PanelContext[Campaign]) -> dict[str, Any] | None:
    if not (told := GameSession.latest_with(panel.campaign, itemgetter("recap"))):
        return None
    # A long one would push the quests and their character far down a phone.
    return {"session": told, "long": len(told.recap) > 500 or told.recap.count("\n") > 8}


def mentioning(member: Member, sources: list[str]) -> Iterable[tuple[str, str]]:
    """The game sessions whose recaps link to something."""
    found = (each for each in GameSession.in_order(member.campaign) if each.uid in sources)
    return [(words.plain(each.heading), each.get_absolute_url()) for each in found]


SESSIONS = [Panel(PAGE, evening), Panel(PLAN, plan), Panel(PAGE, calendar, shared=True, plain=True)]
DRAWER = Panel(PLAN, drawer)
NEXT, PREVIOUSLY = Panel(HOME, next_session), Panel(HOME, previously, shared=True, lasting=True)
