from collections.abc import Callable
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Picture
from rules.text import Text, _
from transfer.archive import layout

TOO_LARGE = _(
    "This archive is whole, but it is larger than an import takes. "
    "To move the campaign, an admin can back up the site."
)


def write_table(archive: ZipFile, label: str, campaign: Campaign) -> int:
    """A reference is written as the other row's uid."""
    model, count = layout.model_of(label), 0
    fields = [f for f in layout.fields_of(model) if not isinstance(f, models.BinaryField)]
    names = [field.name for field in fields]
    columns = [f"{field.name}__uid" if field.is_relation else field.name for field in fields]
    with archive.open(layout.table_name(label), "w", force_zip64=True) as table:
        for values in layout.rows_of(model, campaign).values_list(*columns).iterator(2000):
            table.write(msgspec.json.encode(dict(zip(names, values, strict=True))) + b"\n")
            count += 1
    return count


def export(
    campaign: Campaign, file: IO[bytes], progress: Callable[[float], None] = lambda share: None
) -> Text | None:
    """Returns a warning if an import would not take it."""
    with layout.snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        counts = {}
        for done, label in enumerate(layout.MODELS):
            progress(done / len(layout.MODELS))
            counts[label] = write_table(archive, label, campaign)
        for uid, data in Picture.of(campaign).values_list("uid", "data").iterator(20):
            archive.writestr(layout.picture_name(uid), bytes(data), ZIP_STORED)
        manifest: dict[str, Any] = {"format": layout.FORMAT, "version": layout.VERSION}
        manifest |= {"exported": timezone.now(), "rows": counts}
        archive.writestr(layout.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return TOO_LARGE if layout.too_large(archive) else None
