"""Turning what has happened into notices. It follows the log, outside the write path."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns import decisions, hooks
from campaigns.jobs import scheduler
from campaigns.models import Campaign, Change, Entry, Member
from campaigns.secrecy import secrets_of
from chronicle import posts
from chronicle.models import Post
from combat.models import Combat
from enclave import harvests, settlement, steps
from notices import copies, sessions
from notices.mentions import mentioned
from notices.models import Delivery, Device, Notice, Watch
from rules.core.text import Name, Text, _
from world import showing
from world.models import Showing
from world.retractions import withheld

logger = logging.getLogger(__name__)

Kind = Notice.Kind
# A busy table is looked at no more often than this.
REST = timedelta(seconds=6)
ENTRIES_AT_ONCE = 500
NEAREST = timedelta(hours=12)
KEPT = timedelta(days=60)
POSTED = {each.key for each in (posts.POSTS, posts.WHISPERS, posts.EDITS)}
SHOWN = {showing.SHOWS.key, showing.SHOWS_PICTURE.key}
OF_HARVESTS = {each.key for each in (harvests.OPENS, steps.ENDS, settlement.FALLS)}


class News(NamedTuple):
    member: Member
    kind: str
    text: Text
    address: str
    key: str = ""


def tell(member: Member, kind: str, key: str, text: Text, address: str, **rest: object) -> Notice:
    values = {"text": text, "address": address, **rest}
    notice, new = Notice.objects.get_or_create(member=member, kind=kind, key=key, defaults=values)
    user = member.user
    if new and user and kind not in user.muted:
        by_mail = [None] if settings.EMAIL_URL and user.email else []
        ways = [*by_mail, *Device.objects.filter(user=user)]
        Delivery.objects.bulk_create(Delivery(notice=notice, device=each) for each in ways)
    return notice


def harvest_news(said: Text, campaign: Campaign, members: list[Member]) -> Iterator[News]:
    if enclave := settlement.find(campaign):
        harvest = next(
            (h for h in enclave.harvests() if h.number == said.params.get("number")), None
        )
        over = harvest if said.key == steps.ENDS.key else None
        address = (over or enclave).get_absolute_url()
        yield from (News(each, Kind.HARVEST, said, address) for each in members)


def chat_news(said: Text, topic: str, author: Member, members: list[Member]) -> Iterator[News]:
    for member in mentioned(str(said.params["words"]), author, members, one_line=True):
        fight = Combat.standing(member.campaign).filter(uid=topic).first()
        place = fight if fight and fight.visible_to(member) else member.campaign
        text = _("{who} mentions you", who=Name(author.name))
        yield News(member, Kind.MENTION, text, place.get_absolute_url())


def post_news(said: Text, entry: Entry, author: Member, members: list[Member]) -> Iterator[News]:
    """Under the post's own key, so that nobody is told twice of one post."""
    if not (post := Post.standing(author.campaign).filter(uid=said.params.get("post")).first()):
        return
    named = mentioned(post.text, author, members)
    if edit := entry.changes.filter(kind=Change.Kind.SET, row=post.uid, path=["text"]).first():
        added = set(mentioned(edit.after[0], author, members))
        named = list(added.intersection(named) - set(mentioned(edit.before[0], author, members)))
    text = _("{who} mentions you in {scene}", who=Name(author.name), scene=post.scene.heading)
    for member in filter(post.visible_to, members):
        if said.key == posts.WHISPERS.key and member.uid in post.whispered_to:
            yield News(member, Kind.MENTION, said, post.get_absolute_url(), post.uid)
        elif member in named:
            yield News(member, Kind.MENTION, text, post.get_absolute_url(), post.uid)


def shown_news(said: Text, entry: Entry, members: list[Member]) -> Iterator[News]:
    """For the players whose pages have not brought it up."""
    made = entry.changes.filter(kind=Change.Kind.CREATED).values("row")
    for shown in Showing.objects.filter(campaign=entry.campaign_id, uid__in=made):
        address = (shown if shown.picture else shown.article).get_absolute_url()
        away = (each for each in members if not each.is_gm and each.seen < entry.number)
        yield from (News(e, Kind.SHOWN, said, address) for e in away if not withheld(said, e))


def news(campaign: Campaign, entry: Entry, said: Text, members: list[Member]) -> Iterator[News]:
    if said.key in OF_HARVESTS:
        yield from harvest_news(said, campaign, members)
    elif said.key in sessions.NEWS:
        if address := sessions.address_in(said, campaign):
            yield from (News(each, Kind.SESSION, said, address) for each in members)
    elif said.key in SHOWN:
        yield from shown_news(said, entry, members)
    elif author := entry.member:
        author.campaign = campaign
        if said.key in hooks.SPOKEN:
            yield from chat_news(said, entry.topic, author, members)
        elif said.key in POSTED:
            yield from post_news(said, entry, author, members)


def all_news(campaign: Campaign, entries: list[Entry], members: list[Member]) -> Iterator[News]:
    secrets = secrets_of(campaign)
    for entry in entries:
        for event in entry.events:
            for each in news(campaign, entry, event.text, members):
                if each.member != entry.member and secrets.viewer(each.member).witnesses(event):
                    yield each._replace(key=each.key or entry.uid)


def pressing(campaign: Campaign) -> QuerySet[Notice, int]:
    unsent = Exists(Delivery.objects.filter(notice=OuterRef("pk")))
    asks = Q(kind__in=(Kind.TURN, Kind.DEADLINE, Kind.PURCHASE))
    asks |= Q(kind=Kind.SESSION, key__regex="^(poll|near):")
    fresh = asks & (Q(read=False) | unsent)
    notices = Notice.objects.filter(fresh | Q(deadline__isnull=False), member__campaign=campaign)
    return notices.values_list("pk", flat=True)


def settle(campaign: Campaign, waiting: list[int]) -> None:
    """What no longer waits is not unread, has no deadline, and is not sent late."""
    if over := set(pressing(campaign)).difference(waiting):
        Delivery.objects.filter(notice__in=over).delete()
        Notice.objects.filter(pk__in=over).update(read=True, deadline=None)


def tell_need(member: Member, need: decisions.PendingDecision) -> Notice:
    notice = tell(member, need.kind, need.key, need.text, need.address, deadline=need.deadline)
    if need.deadline and not notice.deadline:
        # It has come back or resumed, which is news again.
        notice.delete()
        return tell_need(member, need)
    if notice.deadline != need.deadline:
        Notice.objects.filter(pk=notice.pk).update(deadline=need.deadline)
    return notice


def tell_needs(campaign: Campaign, members: list[Member], now: datetime) -> datetime | None:
    """It returns when the next reminder is due: with a quarter of the time left, or 12 hours."""
    reminders = list(sessions.next_look(campaign, now))
    waiting = [
        tell(each.member, Kind.SESSION, each.key, each.text, each.address).pk
        for each in sessions.reminders(campaign, members, now)
    ]
    for need in decisions.of(campaign, live_too=False):
        for member in members if not need.live else ():
            if not need.falls_to(member):
                continue
            notice = tell_need(member, need)
            waiting.append(notice.pk)
            if not need.deadline or need.deadline <= now:
                continue
            near = need.deadline - min(NEAREST, (need.deadline - notice.created) / 4)
            if near > now:
                reminders.append(near)
            else:
                key, text = (
                    f"{need.key}:{need.deadline.timestamp():.0f}",
                    _("Time is short. {need}", need=need.text),
                )
                short = tell(member, Kind.DEADLINE, key, text, need.address, deadline=need.deadline)
                waiting.append(short.pk)
    settle(campaign, waiting)
    return min(reminders, default=None)


def imported(campaign: Campaign) -> int:
    """The last entry that came with its archive. Those are no news."""
    older = Entry.of(campaign).filter(created__lt=campaign.created)
    return int(older.aggregate(last=Max("number"))["last"] or 0)


def look(campaign: Campaign) -> None:
    now, watch = timezone.now(), Watch.objects.filter(campaign=campaign).first()
    later = Entry.of(campaign).filter(number__gt=watch.revision if watch else imported(campaign))
    entries = list(later.select_related("member").order_by("number")[:ENTRIES_AT_ONCE])
    reached = entries[-1].number if len(entries) == ENTRIES_AT_ONCE else campaign.revision
    entries = [each for each in entries if each.number <= reached and not each.undone_by_id]
    members = list(Member.seated(campaign).filter(user__is_active=True).select_related("user"))
    for member in members:
        member.campaign = campaign
    secrets = secrets_of(campaign)
    # Reading prose takes time, so it is done before anything is locked.
    fresh = list(all_news(campaign, entries, members))
    with transaction.atomic():
        # Of two who look at once, only one moves the watch on.
        if not watch:
            if not Watch.objects.get_or_create(
                campaign=campaign, defaults={"revision": reached, "looked": now}
            )[1]:
                return
        elif not Watch.objects.filter(pk=watch.pk, looked=watch.looked).update(
            revision=reached, looked=now
        ):
            return
        for each in fresh:
            tell(each.member, each.kind, each.key, each.text, each.address)
        copies.queue(campaign, entries, secrets.public)
        if (again := tell_needs(campaign, members, now)) != (watch and watch.again):
            Watch.objects.filter(campaign=campaign).update(again=again)


def look_around() -> None:
    now = timezone.now()
    changed = Q(revision__gt=F("watch__revision")) & ~Q(watch__looked__range=(now - REST, now))
    wanted = Q(watch=None) | changed | Q(watch__again__lte=now)
    for campaign in Campaign.objects.filter(wanted, archived=False):
        try:
            look(campaign)
        except Exception:
            logger.exception("A campaign's notices could not be made. The next round tries again.")
        scheduler.give_way()
    for model in (Notice, Delivery):
        if (old := model._default_manager.filter(created__lt=now - KEPT)).exists():
            old.delete()
