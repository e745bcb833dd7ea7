"""A confirmation holds only for the figures that the person was shown."""

import hashlib
from collections.abc import Callable

import msgspec

from campaigns.access import MemberRequest
from rules.core.text import Refusal, _

CHANGED = _("This has changed since you looked. Check the figures, and confirm again.")


def digest(figures: object) -> str:
    """What a form or a button carries as `shown`."""
    return hashlib.sha256(msgspec.json.encode(figures)).hexdigest()[:16]


def as_shown(request: MemberRequest, figures: object, act: Callable[[], str]) -> str:
    """`figures` are those that the view has just worked out, which `member_view` holds still.

    A form with a list of choices carries the digest of each, with spaces between.
    """
    shown = request.http.POST.get("shown", "").split()
    if shown and digest(figures) not in shown and not request.repeated:
        raise Refusal(CHANGED)
    return act()
