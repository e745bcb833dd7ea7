"""Uploads are drawn again as small WebP files, so nothing but the picture survives."""

import io
import warnings
from typing import IO

from django.http import HttpResponse
from PIL import Image, ImageOps

from campaigns import access
from campaigns.log.write import Operation, operation
from campaigns.models import Picture
from rules.text import Refusal, _, phrase

MOST_MEGABYTES = 5
MOST_MEGAPIXELS = 25
SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")

PICTURED = phrase("sheet.pictured", "{who} changes the picture of {sheet}")


def shrunk(upload: IO[bytes], size: int) -> bytes:
    if size > MOST_MEGABYTES * 2**20:
        raise Refusal(_("A picture can be at most {most} MB.", most=MOST_MEGABYTES), "picture")
    too_big = Refusal(
        _("A picture can have at most {most} megapixels.", most=MOST_MEGAPIXELS), "picture"
    )
    output = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise too_big
            image.draft("RGB", (SIDE, SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
            upright.thumbnail((SIDE, SIDE))
            upright.info.clear()
            upright.save(output, "WEBP", quality=85)
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(_("That is not a whole JPEG, PNG, WebP or GIF picture."), "picture") from None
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
