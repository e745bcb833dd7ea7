"""Reading an archive's rows, each checked against its field and the rest of the archive."""

import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Annotated, Any
from zipfile import BadZipFile, Path, ZipFile

import msgspec
from django.db import models

from campaigns.models import Change, Tracked
from rules.text import Refusal, Text, _
from transfer.archive import layout
from transfer.archive.shapes import SHAPES

LONGEST_LINE = 16 * 2**20
MANIFEST = re.compile(f"(?:[^/]+/)?{re.escape(layout.MANIFEST)}")
UNREADABLE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)
NOT_AN_ARCHIVE = _("That is not a whole Starhold campaign archive. It may have been cut short.")


class Manifest(msgspec.Struct):
    format: str
    version: int
    rows: dict[str, int] = {}


def damaged(where: str, cause: Text | str) -> Refusal:
    return Refusal(_("The archive is damaged at {where}: {cause}", where=where, cause=cause))


@contextmanager
def opened(file: IO[bytes]) -> Iterator[tuple[Path, Manifest]]:
    try:
        archive = ZipFile(file)
        if layout.too_large(archive):
            raise Refusal(
                _("An archive can unpack to at most {most} MB.", most=layout.MOST_MEGABYTES)
            )
        # Some browsers unpack a download, and packing it again puts a folder round it.
        manifests = [each for each in archive.namelist() if MANIFEST.fullmatch(each)]
        root = Path(archive, min(manifests, key=len).removesuffix(layout.MANIFEST))
        with (root / layout.MANIFEST).open("rb") as listed:
            manifest = msgspec.json.decode(listed.read(2**20), type=Manifest)
    except (*UNREADABLE, KeyError):
        raise Refusal(NOT_AN_ARCHIVE) from None
    if manifest.format != layout.FORMAT:
        raise Refusal(NOT_AN_ARCHIVE)
    if not 1 <= manifest.version <= layout.VERSION or manifest.rows.keys() - {*layout.MODELS}:
        raise Refusal(_("A newer Starhold wrote this archive. Upgrade this site first."))
    with archive:
        yield root, manifest


def type_of(field: models.Field[Any, Any]) -> Any:
    kind: Any = str
    if isinstance(field, models.JSONField):
        kind = Any
    elif isinstance(field, models.BooleanField):
        kind = bool
    elif isinstance(field, models.DateTimeField):
        kind = Annotated[datetime, msgspec.Meta(tz=True)]
    elif isinstance(field, models.IntegerField):
        bits = {"Big": 63, "Small": 15}
        size = next((n for word, n in bits.items() if word in type(field).__name__), 31)
        least = 0 if "Positive" in type(field).__name__ else -(2**size)
        kind = Annotated[int, msgspec.Meta(ge=least, le=2**size - 1)]
    elif field.name == "uid":
        kind = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-zA-Z]{1,12}\Z")]
    elif isinstance(field, models.SlugField):
        kind = Annotated[str, msgspec.Meta(pattern=r"\A[-\w]+\Z", max_length=field.max_length)]
    elif field.max_length:
        kind = Annotated[str, msgspec.Meta(max_length=field.max_length)]
    return kind | None if field.null and kind is not Any else kind


def row_type(model: Any) -> type[msgspec.Struct]:
    """A field that an older archive lacks takes its default."""
    fields: list[Any] = [
        (field.name, type_of(field), msgspec.field(default_factory=field.get_default))
        if field.has_default() or field.blank or field.null
        else (field.name, type_of(field))
        for field in layout.fields_of(model)
        if not isinstance(field, models.BinaryField)
    ]
    return msgspec.defstruct(model.__name__, fields, kw_only=True, forbid_unknown_fields=True)


def checked(label: str, row: dict[str, Any], line: bytes, fields: list[Any]) -> dict[str, Any]:
    # PostgreSQL cannot store it. An escaped backslash before the u is something else.
    if b"\\u0000" in line.replace(b"\\\\", b""):
        raise ValueError("NUL")
    for field in fields:
        value = row[field.name]
        if field.choices and value not in ("" if field.blank else None, *dict(field.choices)):
            raise ValueError(field.name)
        if isinstance(field, models.JSONField) and not (value is None and field.null):
            msgspec.convert(value, SHAPES[label][field.name])
    return row


def rows(archive: Path, manifest: Manifest, label: str) -> Iterator[dict[str, Any]]:
    model, name, number = layout.model_of(label), layout.table_name(label), 0
    if label not in manifest.rows:
        return
    decoder = msgspec.json.Decoder(row_type(model))
    fields = [f for f in layout.fields_of(model) if f.choices or isinstance(f, models.JSONField)]
    try:
        with (archive / name).open("rb") as table:
            while line := table.readline(LONGEST_LINE):
                number += 1
                yield checked(label, msgspec.structs.asdict(decoder.decode(line)), line, fields)
    except (*UNREADABLE, KeyError) as error:
        raise damaged(f"{name}:{number}", str(error)[:200]) from None
    if number != manifest.rows[label]:
        raise damaged(name, _("Some rows are missing."))


def check_change(row: dict[str, Any], uids: dict[str, set[str]]) -> bool:
    """Undo writes where a change points, so that must be a game field of a row in the archive."""
    if row["row"] not in uids.get(row["model"], ()):
        return False
    model = layout.model_of(row["model"])
    fixed = {"uid", "credits", "revision"}
    writable = {field.name for field in layout.fields_of(model)} - fixed | {"archived", "deleted"}
    sets = row["kind"] == Change.Kind.SET
    return issubclass(model, Tracked) and (
        not sets or bool(row["path"] and row["path"][0] in writable)
    )


def check_references(archive: Path, manifest: Manifest) -> None:
    uids: dict[str, set[str]] = {}
    for label in layout.MODELS:
        model, own, wanted = layout.model_of(label), uids.setdefault(label, set()), set()
        links = [(f.name, f.related_model) for f in layout.fields_of(model) if f.is_relation]
        for number, row in enumerate(rows(archive, manifest, label), 1):
            where = f"{layout.table_name(label)}:{number}"
            if row.get("uid") in own:
                raise damaged(where, _("Two rows have the same id."))
            own.update(filter(None, [row.get("uid")]))
            wanted |= {(other, row[name]) for name, other in links if row[name] is not None}
            if model is Change and not check_change(row, uids):
                raise damaged(where, _("It refers to something outside the archive."))
        if any(uid not in uids[other._meta.label_lower] for other, uid in wanted):  # type: ignore[union-attr]
            raise damaged(
                layout.table_name(label), _("It refers to something outside the archive.")
            )
    if len(uids[layout.MODELS[0]]) != 1:
        raise Refusal(NOT_AN_ARCHIVE)
