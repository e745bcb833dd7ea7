"""A game's `content` folder: designs, terms and other house content, as TOML."""

import tomllib
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

# These keys hold English that people read, and that `makemessages` collects.
WORDED = {"name", "text", "description", "meaning", "terms", "weapon", "item"}
WORDED |= {"other_posts", "carries", "speciality"}


def read(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "content" / f"{name}.toml").read_text("utf-8"))


def rows(package: str, name: str, shape: type[T], **shared: Any) -> tuple[T, ...]:
    """The file's `[[name]]` tables. `shared` holds what is the same for all of them."""
    return tuple(msgspec.convert(shared | each, shape) for each in read(package, name)[name])
