"""Reading a character's export. docs/archive.md describes it."""

import binascii
from base64 import b64decode
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from campaigns.art.addresses import SEED
from campaigns.belongings import MOST_ITEMS
from campaigns.models import Item
from campaigns.sheets import HIGHEST
from rules.core.text import Refusal, Text, _
from rules.files import documents
from rules.files.decoding import decoded
from rules.files.limits import LONGEST_LINE, LONGEST_PROSE, MEGABYTE
from rules.files.questions import Questions

FORMAT, VERSION = "starhold-character", 1
# A portrait is 512 pixels wide, so real ones stay well under it.
MOST_BYTES = 2 * MEGABYTE
LONGEST_NOTE, DEEPEST = 200, 12
TOO_LARGE = _("A character's file can be at most {most} MB.", most=MOST_BYTES // MEGABYTE)
NOT_A_CHARACTER = _("That is not a character's file. Export on a character's sheet makes one.")
ZIPPED = _(
    "That is a ZIP file. For a character in a campaign's archive, import the campaign, "
    "and then use Export on their sheet."
)
OUT_OF_BOUNDS = _("No sheet holds such a value.")
NEWER = _("A newer Starhold wrote this file. Upgrade this site first.")


class CharacterFile(msgspec.Struct, frozen=True):
    name: Annotated[str, Meta(max_length=LONGEST_LINE)]
    # Each is checked by its ruleset, if the campaign plays it.
    sheets: Annotated[dict[str, dict[str, Any]], Meta(max_length=50)]
    status: Literal["active", "benched", "dead"] = "active"
    # Longer than the forms allow, since a masked link can be longer than the one that was typed.
    biography: Annotated[str, Meta(max_length=20_000)] = ""
    notes: Annotated[str, Meta(max_length=40_000)] = ""
    inventory: Annotated[list[Item], Meta(max_length=2 * MOST_ITEMS)] = []
    counters: Annotated[dict[str, Annotated[int, Meta(ge=0, le=HIGHEST)]], Meta(max_length=50)] = {}
    texts: Annotated[dict[str, Annotated[str, Meta(max_length=200)]], Meta(max_length=50)] = {}
    # The seed of their drawn face.
    look: Annotated[str, Meta(pattern=rf"\A({SEED.pattern})?\Z")] = ""
    picture: str | None = None

    def portrait(self) -> bytes:
        try:
            return b64decode(self.picture or "")
        except (binascii.Error, ValueError):
            raise Refusal(_("The picture is damaged.")) from None


def damaged(where: Text | str, cause: Text | str) -> Refusal:
    return Refusal(_("This file is damaged at {where}: {cause}", where=where, cause=cause), "file")


def faults(value: Any, path: str, longest: int = LONGEST_PROSE) -> Iterator[str]:
    """Where it holds what no sheet does, or what a database would not store."""
    if path.count(".") > DEEPEST:
        yield path
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not (key.isprintable() or storable(key)):
                yield path
            yield from faults(each, f"{path}.{key}", longest)
    elif isinstance(value, str):
        if len(value) > longest or not storable(value):
            yield path
    elif isinstance(value, int | float) and not abs(value) < 2**63:
        yield path


def storable(text: str) -> bool:
    return "\0" not in text and text.encode(errors="replace").decode() == text


def sound(item: Item) -> bool:
    named = item.name.strip() and len(item.name) <= LONGEST_LINE and len(item.note) <= LONGEST_NOTE
    return bool(named) and 0 < item.quantity <= HIGHEST and 0 <= item.weight <= HIGHEST


def read(data: bytes) -> CharacterFile:
    if data.startswith(b"PK"):
        raise Refusal(ZIPPED)
    if len(data) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        text = decoded(data, Questions()).strip()
    except Refusal:
        raise Refusal(NOT_A_CHARACTER) from None
    found = documents.parsed(text) if text.startswith("{") else {}
    if found.get("format") != FORMAT:
        raise Refusal(NOT_A_CHARACTER)
    version = found.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal(NEWER)
    for key in CharacterFile.__struct_fields__:
        longest = MOST_BYTES if key in ("biography", "notes", "picture") else LONGEST_PROSE
        for where in faults(found.get(key), key, longest):
            raise damaged(where[:100], OUT_OF_BOUNDS)
    try:
        file = msgspec.convert(found, CharacterFile, strict=False)
    except msgspec.ValidationError as error:
        cause, _at, where = str(error).partition(" - at ")
        raise damaged(where.strip("`$.")[:100] or _("its top level"), cause[:200]) from None
    if not file.name.strip():
        raise damaged("name", _("It is empty."))
    for number, item in enumerate(file.inventory):
        if not sound(item):
            raise damaged(f"inventory.{number}", OUT_OF_BOUNDS)
    return file
