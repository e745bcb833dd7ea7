"""An address says all that its picture is drawn from, so serving it reads no row."""

import hashlib
import re
from functools import lru_cache

from django.urls import reverse

# Browsers keep these pictures for good, so a change to a drawing raises it, here and in base.css.
EDITION = 1
SEED = re.compile(r"[0-9a-f]{6}")


def seed_of(uid: str) -> str:
    """Too short to lead back to the uid."""
    return hashlib.sha256(uid.encode()).hexdigest()[:6]


@lru_cache(maxsize=4096)
def face(seed: str, hostile: bool = False) -> str:
    return reverse("drawn_face", args=["foe" if hostile else "friend", seed]) + f"?{EDITION}"


def cover(accent: str, seed: str) -> str:
    return reverse("drawn_cover", args=[accent, seed]) + f"?{EDITION}"


def backdrop(accent: str) -> str:
    return reverse("drawn_sky", args=[accent, "backdrop"]) + f"?{EDITION}"
