"""The data folder."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_dir


def data_dir() -> Path:
    chosen = os.environ.get("STARHOLD_DATA_DIR") or user_data_dir("starhold", appauthor=False)
    return Path(chosen).expanduser().resolve()


def kept_secret(name: str, size: int) -> str:
    """A random string, made once and kept in a file that only its owner reads."""
    path = data_dir() / name
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(size))
            draft.flush()
            os.fsync(draft.fileno())
            # A link is all or nothing, so processes that start together agree on one secret.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
