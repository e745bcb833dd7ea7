"""Lists: a page at a time, and only what has changed."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import groupby, islice
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import Q, QuerySet
from django.utils import timezone
from ninja import Schema
from pydantic import AfterValidator, BaseModel

from api.calls import Call
from api.errors import Failed
from api.shapes import meaning
from campaigns.log.changes import from_log, put, to_log
from campaigns.models import Change, GameRow

T = TypeVar("T", bound=BaseModel)
R = TypeVar("R", bound=GameRow)
EARLIEST, LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
# A change is dated when it begins, and may be committed this much later.
OVERLAP = timedelta(seconds=5)


def in_range(moment: datetime) -> datetime:
    """In UTC, since PostgreSQL refuses an offset of 16 hours or more."""
    aware = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return min(LATEST, max(EARLIEST, aware)).astimezone(UTC)


class Window(Schema):
    limit: int = meaning("How many to give.", default=50, ge=1, le=100)
    after: str = meaning("The id to go on from.", default="", pattern=r"^[A-Za-z0-9_-]{0,100}$")
    since: Annotated[datetime, AfterValidator(in_range)] | None = meaning(
        "Only what is new or has changed since then.", default=None
    )
    reverse: bool = meaning("From the other end, which is the newest.", default=False)


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None = meaning("The next page's `after`, if there is more.")
    now: datetime = meaning("Your next `since`. It overlaps a little, so that nothing is missed.")


def page_of(shown: Iterable[Any], window: Window) -> dict[str, Any]:
    """`shown` is lazy, and has None in place of whatever is not for this reader."""
    now, found = timezone.now() - OVERLAP, list(islice(filter(None, shown), window.limit + 1))
    items = found[: window.limit]
    return {"items": items, "next": items[-1].id if found != items else None, "now": now}


def walked(rows: QuerySet[Any], every: QuerySet[Any], window: Window, by: str = "uid") -> Any:
    """`every` also has those that are gone, since the last one given may be by now."""
    if window.after:
        fits = by != "pk" or (window.after.isdecimal() and len(window.after) < 19)
        last = fits and every.filter(**{by: window.after}).values_list("pk", flat=True).first()
        if not last:
            raise Failed("bad-input", "Nothing in this list has that id.", "after")
        rows = rows.filter(Q(pk__lt=last) if window.reverse else Q(pk__gt=last))
    return rows.order_by("-pk" if window.reverse else "pk").iterator(100)


def changes_since(call: Call, since: datetime) -> QuerySet[Change]:
    return Change.objects.filter(entry__campaign=call.campaign, entry__created__gt=since)


def versions(row: R, changes: QuerySet[Change]) -> Iterator[tuple[R, Change]]:
    """The row as it stood before each entry, from the latest back, with one of its changes."""
    columns, own = row._meta.concrete_fields, changes.filter(row=row.uid).defer("after")
    for _entry, (*made,) in groupby(own.order_by("-pk").iterator(20), lambda each: each.entry_id):
        campaign = row.campaign
        row = type(row)(**{each.attname: getattr(row, each.attname) for each in columns})
        row.campaign = campaign
        for change in made:
            if change.kind == Change.Kind.SET:
                name, *keys = change.path
                value = put(to_log(getattr(row, name)), keys, change.before)
                setattr(row, name, from_log(campaign, row, name, value))
        yield row, made[0]


def listed(
    call: Call,
    rows: QuerySet[R],
    window: Window,
    shown: Callable[[Call, R], BaseModel],
    differs: Callable[[R, R, Change], bool] | None = None,
    also: Q | None = None,
) -> dict[str, Any]:
    """A row has changed if it once looked different to this reader, so no secret's change counts.

    `differs` compares a row with its earlier self in some other way. `also` rows count anyway.
    """
    changes, sure = changes_since(call, window.since or LATEST), set[int]()
    if window.since:
        new = Q(uid__in=changes.filter(kind=Change.Kind.CREATED).values("row")) | (also or Q())
        sure = set(rows.filter(new).values_list("pk", flat=True))
        rows = rows.filter(Q(uid__in=changes.values("row")) | new)

    def changed(row: R) -> bool:
        return row.pk in sure or any(
            then.archived
            or not then.visible_to(call.member)
            or (differs(row, then, change) if differs else shown(call, then) != shown(call, row))
            for then, change in versions(row, changes)
        )

    def one(row: R) -> BaseModel | None:
        row.campaign = call.campaign
        wanted = row.visible_to(call.member) and (not window.since or changed(row))
        return shown(call, row) if wanted else None

    return page_of(map(one, walked(rows, rows.model.of(call.campaign), window)), window)
