"""The data folder."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_dir

from campaigns.files import replacing


def data_dir() -> Path:
    chosen = os.environ.get("STARHOLD_DATA_DIR") or user_data_dir("starhold", appauthor=False)
    return Path(chosen).expanduser().resolve()


def kept_secret(name: str, size: int) -> str:
    """A random string, made once and kept in a file that only its owner reads."""
    path = data_dir() / name
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Processes that start together must agree on one secret.
        with FileLock(path.with_name("secrets.lock")):
            if not path.exists():
                with replacing(path) as file:
                    file.write(secrets.token_urlsafe(size).encode())
    return path.read_text("utf-8").strip()
