import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeAlias

from django.db import models

from campaigns.state.held import Held

if TYPE_CHECKING:
    from campaigns.log.write import Operation
    from campaigns.models.campaign import Campaign, Member

UID_LENGTH = 12

# The Changes that one entry made to a row, by field. A new row has every field here.
Changed: TypeAlias = dict[str, list[Any]]


def new_uid() -> str:
    return secrets.token_hex(UID_LENGTH // 2)


class Identified(models.Model):
    # Used in addresses, state and the log. It survives export, and no count can be read from it.
    uid = models.CharField(max_length=UID_LENGTH, default=new_uid, editable=False)

    class Meta:
        abstract = True

    @classmethod
    def of(cls, campaign: "Campaign") -> models.QuerySet[Self]:
        """Every row in the campaign, archived or not."""
        return cls._default_manager.filter(campaign_id=campaign.pk)


class Tracked(Identified):
    """A row that changes only through the write path, so that the log can reverse it."""

    archived = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Game rows change through Operation.create and Operation.update.")

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Game rows are archived, not deleted.")

    @classmethod
    def standing(cls, campaign: "Campaign") -> models.QuerySet[Self]:
        return cls.of(campaign).filter(archived=False)

    @classmethod
    def find(cls, campaign: "Campaign", uid: str) -> Self | None:
        row = campaign.state.row(cls, uid)
        return row if row and not row.archived else None

    def visible_to(self, member: "Member") -> bool:
        return True

    def editable_by(self, member: "Member") -> bool:
        return member.is_gm

    def undo_groups(self, changed: Changed) -> Iterable[tuple["Tracked", str]]:
        """Entries that share a group, which is a row and a name, are undone last first.

        The log stores these names.
        """
        return ()

    def depends_on(self, changed: Changed) -> Iterable["Tracked"]:
        """Rows that the change cannot outlive, though it does not refer to them."""
        return ()

    def after_undo(self, op: "Operation", restored: set[str]) -> None:
        """Called with the fields that an undo has just put back."""


class GameRow(Tracked, Held):
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uid"], name="%(app_label)s_%(class)s_uid")
        ]

    @classmethod
    def all_in(cls, campaign: "Campaign", **equal: Any) -> list[Self]:
        """Those that stand, from the campaign's state."""
        return campaign.state.rows(cls, archived=False, **equal)
