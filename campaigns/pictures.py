"""Uploads are drawn again as small WebP files, so nothing but the picture survives."""

import io
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from math import ceil
from typing import IO

from django.http import HttpResponse
from PIL import Image, ImageOps

from campaigns import access
from campaigns.log.write import Operation, operation
from campaigns.models import Picture
from rules.core.text import Refusal, _, phrase

MOST_MEGABYTES = 5
MOST_MEGAPIXELS = 25
# Its decoder holds four copies.
MOST_WEBP_MEGAPIXELS = 13
LONGEST_SIDE = 20_000
START_OF_SCAN, MOST_SCANS = b"\xff\xda", 100
SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
# A small file can be 100 MB once it is decoded, and each thread keeps memory that it has freed.
DECODER = ThreadPoolExecutor(1, thread_name_prefix="pictures")
# Those that wait each hold a request's thread.
QUEUE = threading.BoundedSemaphore(4)

PICTURED = phrase("sheet.pictured", "{who} changes the picture of {sheet}")


def shrunk(upload: IO[bytes], size: int) -> bytes:
    if size > MOST_MEGABYTES * 2**20:
        raise Refusal(_("A picture can be at most {most} MB.", most=MOST_MEGABYTES), "picture")
    if not QUEUE.acquire(blocking=False):
        raise Refusal(_("Other pictures are being read. Try again in a few seconds."), "picture")
    try:
        return DECODER.submit(redrawn, upload.read()).result()
    except Image.DecompressionBombError:
        raise too_large(MOST_MEGAPIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(_("That is not a whole JPEG, PNG, WebP or GIF picture."), "picture") from None
    finally:
        QUEUE.release()


def too_large(megapixels: int) -> Refusal:
    reason = _(
        "Such a picture can have at most {most} megapixels, and {side} pixels on a side.",
        most=megapixels,
        side=LONGEST_SIDE,
    )
    return Refusal(reason, "picture")


def redrawn(data: bytes) -> bytes:
    with (
        warnings.catch_warnings(action="ignore"),
        closing(Image.open(io.BytesIO(data), formats=FORMATS)) as image,
    ):
        most = MOST_WEBP_MEGAPIXELS if image.format == "WEBP" else MOST_MEGAPIXELS
        if image.width * image.height > most * 10**6 or max(image.size) > LONGEST_SIDE:
            raise too_large(most)
        if image.info.get("progressive") and data.count(START_OF_SCAN) > MOST_SCANS:
            raise ValueError("Each scan is another pass over the whole picture.")
        image.draft("RGB", (SIDE, SIDE))
        # Any finer way of shrinking, or turning it first, would copy it at full size.
        scale = min(1, 4 * SIDE / max(image.size))
        size = ceil(image.width * scale), ceil(image.height * scale)
        rough = image.resize(size, Image.Resampling.NEAREST)
        upright = ImageOps.exif_transpose(rough).convert("RGBA")
    upright.thumbnail((SIDE, SIDE))
    upright.info.clear()
    upright.save(output := io.BytesIO(), "WEBP", quality=85)
    return output.getvalue()


@operation
def change(op: Operation, uid: str, data: bytes | None) -> None:
    sheet = access.editable_sheet(op, uid)
    op.update(sheet, picture=op.create(Picture, data=data).uid if data else "")
    if op.touched:
        op.tell(PICTURED(who=op.who, sheet=sheet.named))


def served(data: bytes | memoryview) -> HttpResponse:
    """An address never changes its picture, so the browser may keep it."""
    keep = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(data), "image/webp", headers=keep)
