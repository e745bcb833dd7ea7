"""Models that the state holds. Writing to one outside the log makes every process load afresh."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from django.apps import apps
from django.db import models, transaction

from campaigns.state.current import THREAD
from campaigns.state.versions import new_epoch


@contextmanager
def unlogged(model: Any, campaigns: Iterable[int]) -> Iterator[None]:
    """The campaign's row is taken first, as the write path does, so the two cannot deadlock."""
    with transaction.atomic(savepoint=False):
        touched, stamp = set(campaigns), new_epoch()
        apps.get_model("campaigns.campaign").objects.filter(pk__in=touched).update(stamp=stamp)
        THREAD.writes += 1
        yield
    if (draft := THREAD.draft) and draft.campaign.pk in touched:
        draft.campaign.stamp = stamp
        draft.forget(model)


class HeldRows(models.QuerySet[Any]):
    def campaigns(self) -> Iterable[int]:
        return self.values_list("campaign", flat=True) if self.model.in_state else ()

    def update(self, **values: Any) -> int:
        if values.keys() <= set(self.model.volatile):
            return super().update(**values)
        with unlogged(self.model, self.campaigns()):
            return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        with unlogged(self.model, self.campaigns()):
            return super().delete()

    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        rows = list(objs)
        with unlogged(self.model, (each.campaign_id for each in rows)):
            return super().bulk_create(rows, *args, **kwargs)


class Held(models.Model):
    # False for what is too large or too seldom read, which then takes a query each time.
    in_state: ClassVar[bool] = True
    # Fields that change too often to be held.
    volatile: ClassVar[tuple[str, ...]] = ()
    campaign_id: int

    objects = HeldRows.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        with unlogged(type(self), [self.campaign_id]):
            super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with unlogged(type(self), [self.campaign_id]):
            return super().delete(*args, **kwargs)
