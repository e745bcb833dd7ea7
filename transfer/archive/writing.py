import os
from collections.abc import Callable, Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Picture
from transfer.archive import layout

Progress = Callable[[float], None]


def as_written(field: models.Field[Any, Any]) -> Any:
    """A reference is written as the other row's uid, and JSON as it is stored."""
    if isinstance(field, models.JSONField):
        return models.ExpressionWrapper(models.F(field.name), models.JSONField())
    return f"{field.name}__uid" if field.is_relation else field.name


def lines(label: str, campaign: Campaign) -> Iterator[bytes]:
    model = layout.model_of(label)
    fields = [f for f in layout.fields_of(model) if not isinstance(f, models.BinaryField)]
    names = [field.name for field in fields]
    columns = map(as_written, fields)
    for values in layout.rows_of(model, campaign).values_list(*columns).iterator(200):
        yield msgspec.json.encode(dict(zip(names, values, strict=True))) + b"\n"


def pad(archive: ZipFile) -> None:
    """A campaign that repeats itself enough would otherwise be taken for a ZIP bomb."""
    unpacked = layout.unpacked_size(archive)
    packed = sum(each.compress_size for each in archive.infolist())
    if unpacked > layout.SMALL and (short := unpacked // (layout.TIGHTEST - 2) - packed) > 0:
        archive.writestr("padding", os.urandom(short), ZIP_STORED)


def export(campaign: Campaign, file: IO[bytes], progress: Progress = lambda share: None) -> None:
    with layout.snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        counts = {
            label: layout.rows_of(layout.model_of(label), campaign).count()
            for label in layout.MODELS
        }
        done, total = 0, sum(counts.values())
        for label in layout.MODELS:
            with archive.open(layout.table_name(label), "w", force_zip64=True) as table:
                for line in lines(label, campaign):
                    table.write(line)
                    progress((done := done + 1) / total)
        for uid, data in Picture.of(campaign).values_list("uid", "data").iterator(20):
            archive.writestr(layout.picture_name(uid), bytes(data), ZIP_STORED)
        manifest: dict[str, Any] = {"format": layout.FORMAT, "version": layout.VERSION}
        manifest |= {"exported": timezone.now(), "rows": counts}
        archive.writestr(layout.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        pad(archive)
