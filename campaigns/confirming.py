"""A confirmation holds only for the figures that the person was shown."""

import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec
from django.db import transaction

from campaigns.log.write import locked
from rules.text import Refusal, _

if TYPE_CHECKING:
    from campaigns.access import Visit

CHANGED = _("This has changed since you looked. Check the figures, and confirm again.")


def digest(figures: object) -> str:
    """What a form or a button carries as `shown`."""
    return hashlib.sha256(msgspec.json.encode(figures)).hexdigest()[:16]


@transaction.atomic
def as_shown(visit: "Visit", figures: object, act: Callable[[], str]) -> str:
    """`figures` are those that the view has just worked out, before the campaign was locked.

    A form with a list of choices carries the digest of each, with spaces between.
    """
    shown, latest = visit.request.POST.get("shown"), locked.first(visit.campaign.pk)
    overtaken = latest and latest.revision != visit.campaign.revision
    if shown and (overtaken or digest(figures) not in shown.split()) and not visit.repeated:
        raise Refusal(CHANGED)
    return act()
