import hashlib
import secrets
from typing import Any

from django.db import models
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign
from rules.core.text import Refusal, _

MOST_TOKENS = 20


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """Lets a program act as someone. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    # Empty for all of theirs, and for the catalogue.
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    read_only = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    used = models.DateTimeField(null=True)

    @classmethod
    def make(cls, user: User, **terms: Any) -> str:
        if cls.objects.filter(user=user).count() >= MOST_TOKENS:
            raise Refusal(_("An account has at most {most} tokens. Revoke one.", most=MOST_TOKENS))
        # The prefix lets a scanner for leaked secrets know one.
        secret = f"starhold_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, digest=digest_of(secret), **terms)
        return secret
