"""An address says all that its picture is drawn from, so serving it reads no row."""

import hashlib
from functools import lru_cache

from django.urls import reverse

# Browsers keep these pictures for good, so a change to any drawing raises it.
EDITION = 1


def seed_of(uid: str) -> str:
    """Too short to lead back to the uid."""
    return hashlib.sha256(uid.encode()).hexdigest()[:6]


@lru_cache(maxsize=4096)
def face(seed: str, hostile: bool = False) -> str:
    return reverse("drawn_face", args=["foe" if hostile else "friend", seed]) + f"?{EDITION}"
