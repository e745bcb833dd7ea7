"""Taking a picture in, putting it on a sheet or the cover, and serving it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db.models import Sum
from django.db.models.functions import Length
from django.http import HttpResponse

from campaigns import access, redrawing
from campaigns.log.news import PICTURED, News
from campaigns.log.write import Operation, gm_operation, operation
from campaigns.models import Change, Character, Picture
from rules.core.text import Refusal, _, phrase

MOST_MEGABYTES = 60
TOO_LARGE = _("A picture can be at most {most} MB.", most=MOST_MEGABYTES)
# What one can be once it is redrawn.
SIDE, MOST_BYTES_KEPT = 1600, 12 * 2**20
MOST_MEGABYTES_BY_A_PLAYER = 200
# There is memory for one at a time, and those that wait each hold a request's thread.
TURN, QUEUE = threading.Lock(), threading.BoundedSemaphore(4)

COVERED = {
    True: phrase("campaign.covered", "{who} gives the campaign a new cover"),
    False: phrase("campaign.uncovered", "{who} removes the campaign's cover"),
}
# Only older logs have these.
phrase("sheet.pictured", "{who} changes the picture of {sheet}")
phrase("campaign.cover", "{who} changes the campaign's cover")


@contextmanager
def turn(size: int) -> Iterator[None]:
    if size > MOST_MEGABYTES * 2**20:
        raise Refusal(TOO_LARGE, "picture")
    if not QUEUE.acquire(blocking=False):
        raise Refusal(_("Other pictures are being read. Try again in a few seconds."), "picture")
    try:
        with TURN:
            yield
    except Refusal as refusal:
        raise Refusal(refusal.reason, "picture") from None
    finally:
        QUEUE.release()


def shrunk(upload: IO[bytes], size: int, side: int = redrawing.SIDE) -> bytes:
    with turn(size):
        return redrawing.redrawn(upload, side)


def check_room(op: Operation, size: int) -> None:
    """Those that were replaced count too, since an undo may want them back."""
    if op.asker and not op.asker.is_gm:
        sent = Change.objects.filter(kind=Change.Kind.CREATED, entry__member=op.asker)
        theirs = Picture.standing(op.campaign).filter(uid__in=sent.values("row"))
        used, most = theirs.aggregate(sum=Sum(Length("data")))["sum"], MOST_MEGABYTES_BY_A_PLAYER
        if (used or 0) + size > most * 2**20:
            reason = _("A player's pictures and maps can take {most} MB of a campaign.", most=most)
            raise Refusal(reason, "picture")


def keep(op: Operation, data: bytes | None) -> str:
    if not data:
        return ""
    check_room(op, len(data))
    return op.create(Picture, data=data).uid


@operation
def change(op: Operation, uid: str, data: bytes | None) -> None:
    sheet = access.editable_sheet(op, uid)
    News(op, sheet, {"picture": keep(op, data)}).say("picture", PICTURED)


@operation
def choose_face(op: Operation, uid: str, seed: str) -> None:
    character = access.editable(op, Character, uid)
    news = News(op, character, {"picture": "", "look": seed})
    if news.covered("picture", "look"):
        news.tell(PICTURED[True])


@gm_operation
def change_cover(op: Operation, data: bytes | None) -> None:
    News(op, op.campaign, {"cover": keep(op, data)}).say("cover", COVERED)


def served(data: bytes | memoryview) -> HttpResponse:
    """An address never changes its picture, so the browser may keep it."""
    lasting = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(data), "image/webp", headers=lasting)
