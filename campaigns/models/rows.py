from typing import Any, Self

from django.db import models

from campaigns.models.base import Tracked
from campaigns.models.campaign import Campaign, Member
from campaigns.state.held import Held


class GameRow(Tracked, Held):
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uid"], name="%(app_label)s_%(class)s_uid")
        ]

    @classmethod
    def all_in(cls, campaign: Campaign, **equal: Any) -> list[Self]:
        """Those that stand, from the campaign's state."""
        return campaign.state.rows(cls, archived=False, **equal)

    @classmethod
    def find(cls, campaign: Campaign, uid: str) -> Self | None:
        row = campaign.state.row(cls, uid)
        return row if row and not row.archived else None

    def visible_to(self, member: Member) -> bool:
        return True

    def editable_by(self, member: Member) -> bool:
        return member.is_gm
