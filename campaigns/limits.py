"""What one account may take of a site that others share. The figures are in the settings."""

import time

from django.conf import settings
from django.core.cache import cache

from accounts.models import User
from campaigns.models import Character, Member
from rules.core.text import Refusal, _

TOO_FAST = "too-fast"


def check_pace(user: int, kind: str) -> None:
    """`kind` is "chat", "changes" or "api". Each is counted afresh every minute."""
    key, most = f"pace:{kind}:{user}:{time.time() // 60}", settings.MOST_PER_ACCOUNT[kind]
    if (count := cache.get(key, 0)) >= most:
        reason = _("That is more than {most} in a minute. Wait a little.", most=most)
        raise Refusal(reason, code=TOO_FAST)
    cache.set(key, count + 1, 60)


def check_campaigns(user: User) -> None:
    """Deleted ones count until they are erased, since they take up as much room."""
    most = settings.MOST_PER_ACCOUNT["campaigns"]
    if Member.objects.filter(user=user, is_owner=True).count() >= most:
        raise Refusal(
            _(
                "One account can found {most} campaigns. A deleted one counts for 30 days.",
                most=most,
            )
        )


def check_characters(member: Member) -> None:
    party = Character.standing(member.campaign).filter(party=True)
    theirs = party if member.is_gm else party.filter(player=member)
    most = settings.MOST_PER_ACCOUNT["cast" if member.is_gm else "characters"]
    if theirs.count() >= most:
        raise Refusal(_("There is room for {most} characters. Remove one first.", most=most))
