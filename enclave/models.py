from datetime import datetime
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.utils import timezone

from campaigns.models import GameRow
from rules.enclave import state
from rules.enclave.schedule import due_after

if TYPE_CHECKING:
    from campaigns.log.write import Operation


class Enclave(GameRow):
    name = models.CharField(max_length=80)
    state = models.JSONField()

    # Harvests fall `every` so many `unit`s from the first. With no next one, the GM runs them.
    every = models.PositiveIntegerField(default=20)
    unit = models.CharField(max_length=10, default="days")
    time_zone = models.CharField(max_length=64, default="UTC")
    first_harvest = models.DateTimeField(null=True)
    next_harvest = models.DateTimeField(null=True, db_index=True)
    paused = models.BooleanField(default=False)
    # Goes up with each harvest opened and each undo. Job keys and the GM's button carry it.
    turn = models.PositiveBigIntegerField(default=0)

    class Meta(GameRow.Meta):
        constraints = [
            *GameRow.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(archived=False), name="one_enclave"
            ),
        ]

    def buildings(self) -> "models.QuerySet[Building]":
        return Building.objects.filter(enclave=self, archived=False).order_by("position", "pk")

    def harvests(self) -> "models.QuerySet[Harvest]":
        return Harvest.objects.filter(enclave=self, archived=False).order_by("-number")

    def unfinished(self) -> "Harvest | None":
        return self.harvests().exclude(step="").first()

    def harvest_after(self, moment: datetime) -> datetime | None:
        if not self.first_harvest:
            return None
        return due_after(
            moment, self.first_harvest, self.every, self.unit, ZoneInfo(self.time_zone)
        )

    def after_undo(self, op: "Operation", restored: set[str]) -> None:
        op.advance(self, "turn")
        reopened = self.next_harvest and self.next_harvest <= timezone.now()
        if reopened and "next_harvest" in restored:
            op.update(self, paused=True)


def settlement_of(enclave: Enclave) -> state.Settlement:
    buildings = tuple(
        state.Building(row.uid, row.name, row.effects, row.condition) for row in enclave.buildings()
    )
    return state.Settlement(msgspec.convert(enclave.state, state.Scores), buildings)


class Building(GameRow):
    enclave = models.ForeignKey(Enclave, models.RESTRICT, related_name="+")
    # The id of the plan that it began as.
    plan = models.CharField(max_length=40)
    name = models.CharField(max_length=40)
    effects = models.JSONField()
    condition = models.CharField(max_length=12, default=state.WORKING)
    # Upkeep is paid in this order.
    position = models.PositiveIntegerField()


class Harvest(GameRow):
    enclave = models.ForeignKey(Enclave, models.RESTRICT, related_name="+")
    number = models.PositiveIntegerField()
    # Empty when the GM opened it ahead of the schedule.
    due = models.DateTimeField(null=True)
    # The step that runs next. Empty once the harvest is over.
    step = models.CharField(max_length=20, db_index=True)
    # An undo reopened it, and it waits for the GM.
    held = models.BooleanField(default=False)
    card = models.CharField(max_length=40, blank=True)
    # The scores that it left.
    scores = models.JSONField(null=True)

    def after_undo(self, op: "Operation", restored: set[str]) -> None:
        if self.step and not self.archived and "step" in restored:
            op.update(self, held=True)
