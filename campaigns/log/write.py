"""The one write path: lock, check, run the rule, save, log, wake."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.http import Http404

from campaigns import words
from campaigns.live import wake
from campaigns.log import dependencies, paging
from campaigns.log.changes import differences, to_log
from campaigns.models import Campaign, Change, Entry, LedgerLine, Member, Tracked
from campaigns.models.log import SCHEMA
from campaigns.secrecy import confidants, confided
from campaigns.state.current import Draft, drafting
from campaigns.state.versions import epoch_of, new_epoch
from rules.core.events import EVERYONE, GM, Event, Note, Roll
from rules.core.text import PASSING, Name, Refusal, Text, _, phrase
from rules.dice import Dice, SystemDice

P = ParamSpec("P")
R = TypeVar("R", bound=Tracked)

MOST_CREDITS = 10**15
OFF_THE_BOOKS = phrase(
    "ledger.secret", "{what}: the treasury does not move by {amount}, to keep the secret"
)


@dataclass(frozen=True)
class WriteRequest:
    """Who asks for a change. The same person and key get the same result, once."""

    campaign: int
    # None for the scheduler.
    member: int | None
    key: str = field(default_factory=secrets.token_hex)
    dice: Dice = field(default_factory=SystemDice)
    even_if_archived: bool = False


class Operation:
    """The changes of one log entry, while the campaign is locked."""

    def __init__(self, state: Draft, member: Member | None, dice: Dice) -> None:
        self.state = state
        self.campaign: Campaign = state.campaign
        self.asker = member
        self.dice = dice
        self.entry = Entry(campaign=self.campaign, member=member, schema=SCHEMA, undoable=True)
        self.events: list[Event] = []
        self.changes: list[Change] = []
        self.changed: dict[str, Tracked] = {}
        self.ledger: list[LedgerLine] = []
        self.touched: list[Tracked] = []
        self.undone: list[Entry] = []
        # In the entry that follows an undo: the rows that it put back.
        self.restored: list[Tracked] = []
        # The uids of rows that it has left in order, which the hooks need not look at again.
        self.settled: set[str] = set()
        # Set when only rows outside the log changed: the key is still spent, and pages still wake.
        self.unlogged = False
        # The uids of rows with a field changed outside the log.
        self.adjusted: set[str] = set()

    @property
    def member(self) -> Member:
        assert self.asker, "The scheduler is nobody's member."
        return self.asker

    @property
    def who(self) -> Name:
        return self.member.named

    def tell(self, text: Text, *working: Roll | Note, audience: str = EVERYONE) -> None:
        self.events.append(Event(text, working, audience))

    def create(self, model: type[R], **values: Any) -> R:
        row = model(campaign=self.campaign, **values)
        models.Model.save(row, force_insert=True)
        self.state.saved(row)
        # Its JSON and its uids, so that undo can tell what it refers to.
        logged = [to_log(each) for each in values.values() if not isinstance(each, models.Model)]
        state = [v for v in logged if isinstance(v, dict | list) or dependencies.uids_in(v)]
        self.record(Change.Kind.CREATED, row, after=state)
        self.touched.append(row)
        return row

    def update(self, row: Tracked, **values: Any) -> None:
        """Saves these fields and no others."""
        if not values:
            return
        stored, changed = self.stored(row), {}
        for name, value in values.items():
            setattr(row, name, value)
            before, after = to_log(getattr(stored, name)), to_log(value)
            for path, old, new in differences([name], [before], [after]):
                self.record(Change.Kind.SET, row, path=path, before=old, after=new)
                changed[name] = value
        if changed:
            self.save(row, changed)
            self.touched.append(row)

    def archive(self, row: Tracked) -> None:
        self.update(row, archived=True)

    def advance(self, row: Tracked, counter: str) -> None:
        """Adds 1 to a counter that is kept out of the log, so that undo never winds it back."""
        self.update_unlogged(row, **{counter: getattr(self.stored(row), counter) + 1})

    def update_unlogged(self, row: Tracked, **values: Any) -> None:
        for name, value in values.items():
            setattr(row, name, value)
        self.save(row, values)
        self.adjusted.add(row.uid)

    def stored(self, row: R) -> R:
        """The caller's instance may be older than an update that was made through another."""
        if isinstance(row, Campaign):
            return type(row)._base_manager.get(pk=row.pk)
        return self.state.stored(row)

    def save(self, row: Tracked, values: dict[str, Any]) -> None:
        models.QuerySet(type(row)).filter(pk=row.pk).update(**values)
        self.state.saved(row, values)

    def file_under(self, row: Tracked, heading: str) -> None:
        """So that the row can list this entry, which need change nothing."""
        if not any(each.row == row.uid and each.path == [heading] for each in self.changes):
            self.record(Change.Kind.IN_ORDER, row, path=[heading])

    def record(self, kind: str, row: Tracked, **details: Any) -> None:
        label, self.changed[row.uid] = row._meta.label_lower, row
        self.changes.append(
            Change(entry=self.entry, kind=kind, model=label, row=row.uid, **details)
        )

    def credit(self, amount: int, label: Text, *about: str) -> None:
        """Everyone sees the treasury move, so what concerns a secret stays off its books."""
        if not confidants(self.campaign, {*Event(label).subjects, *about}):
            self.book(amount, label)
        elif amount:
            self.tell(OFF_THE_BOOKS(what=label, amount=abs(amount)), audience=GM)

    def book(self, amount: int, label: Text) -> None:
        """Moves the treasury. Every credit goes through here, so the ledger sums to the balance."""
        balance = self.campaign.credits + amount
        if balance < 0:
            raise Refusal(
                _(
                    "That takes {amount} credits, and the treasury holds {credits}.",
                    amount=-amount,
                    credits=self.campaign.credits,
                )
            )
        if balance > MOST_CREDITS:
            raise Refusal(_("The treasury holds at most {most} credits.", most=MOST_CREDITS))
        self.campaign.credits = balance
        self.state.memo.clear()
        self.ledger.append(
            LedgerLine(
                campaign=self.campaign,
                entry=self.entry,
                amount=amount,
                balance=balance,
                label=storable(label),
            )
        )


# Run at the end of every operation, in its transaction and its log entry.
AFTER_WRITE: list[Callable[[Operation], None]] = []


def storable(text: Text) -> Text:
    for part in text.walk():
        if isinstance(part, Text) and part.key.startswith(PASSING):
            raise ValueError(f"The log needs a phrase with a key, not {part.key[1:]!r}.")
    return text


def commit(op: Operation, key: str, result: str) -> None:
    campaign, entry = op.campaign, op.entry
    events = confided(campaign, op.events)
    for event in events:
        for text in event.texts():
            storable(text)
    earlier = campaign.stamp
    campaign.revision += 1
    entry.number, entry.key, entry.result = campaign.revision, key, result
    entry.events, entry.folded = events, words.searchable(events)
    entry.reach = max(
        (Entry.Reach.GM if event.audience == GM else Entry.Reach.PLAYERS for event in events),
        default=Entry.Reach.NOBODY,
    )
    entry.save()
    if not op.undone:
        op.changes += dependencies.of(entry, op.changes, op.changed)
    Change.objects.bulk_create(op.changes)
    LedgerLine.objects.bulk_create(op.ledger)
    if op.undone:
        Entry.objects.filter(pk__in=[each.pk for each in op.undone]).update(undone_by=entry)
    # Other processes learn from the log which rows to read again, so it must name them all.
    named = op.adjusted <= op.changed.keys()
    campaign.stamp = (epoch_of(campaign.stamp) if named else new_epoch()) + entry.uid
    Campaign.of(campaign).update(
        revision=campaign.revision, stamp=campaign.stamp, credits=campaign.credits
    )
    if named and entry.undoable:
        transaction.on_commit(partial(paging.append, entry, earlier, campaign.stamp))
    wake.announce(campaign)


def asker_of(write: WriteRequest, campaign: Campaign, gm: bool) -> Member | None:
    if write.member is None:
        return None
    if campaign.deleted:
        raise Http404
    # Under the lock the state is exact, since a change to any seat changes the stamp.
    seats = [
        each for each in campaign.state.records(Member, removed=None) if each["id"] == write.member
    ]
    if not seats:
        raise Http404
    [member] = campaign.state.instances(Member, seats)
    if gm and not member.is_gm:
        raise PermissionDenied
    return member


def perform(write: WriteRequest, gm: bool, body: Callable[[Operation], str | None]) -> str:
    locked = Campaign.objects.select_for_update(no_key=True)
    with transaction.atomic(), drafting(campaign := locked.get(pk=write.campaign)) as state:
        member = asker_of(write, campaign, gm)
        if campaign.archived and not write.even_if_archived:
            raise Refusal(_("This campaign is archived. Its GM can reopen it."))
        key = f"{member.uid if member else 'job'}:{write.key}"
        for earlier in Entry.of(campaign).filter(key=key).values_list("result", flat=True):
            return earlier

        op = Operation(state, member, write.dice)
        result = body(op) or ""
        if op.undone:
            # An undo cannot itself be undone, so what follows from it gets an entry of its own.
            commit(op, key, result)
            restored, key = op.touched, f"{key}:after"
            campaign.refresh_from_db()
            op = Operation(state, member, write.dice)
            op.restored, op.touched = restored, list(restored)
        for hook in AFTER_WRITE:
            hook(op)
        if op.events or op.changes or op.unlogged:
            commit(op, key, result)
        elif op.adjusted:
            campaign.stamp = new_epoch()
            Campaign.of(campaign).update(stamp=campaign.stamp)
        return result


Body = Callable[Concatenate[Operation, P], str | None]
Service = Callable[Concatenate[WriteRequest, P], str]


def operation(body: Body[P], gm: bool = False) -> Service[P]:
    """Makes a service of a function: it is called with a WriteRequest, and runs with an Operation.

    It takes ids and loads its rows itself, so that it sees them as they are under the lock.
    """

    @wraps(body)
    def service(write: WriteRequest, /, *args: P.args, **kwargs: P.kwargs) -> str:
        return perform(write, gm, lambda op: body(op, *args, **kwargs))

    return service


def gm_operation(body: Body[P]) -> Service[P]:
    return operation(body, gm=True)
