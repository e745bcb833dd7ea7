from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Character, GameRow, Member
from campaigns.models.base import UID_LENGTH
from rules.registry import RULESETS
from rules.ruleset import AnyRuleset
from ships.models import Ship

if TYPE_CHECKING:
    from campaigns.log.write import Operation


class Combat(GameRow):
    class Status(models.TextChoices):
        # Only the GM knows of it.
        DRAFT = "draft"
        RUNNING = "running"
        OVER = "over"

    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=40)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    state = models.JSONField()
    # Its state as it was prepared, kept from when it begins so that it can be cloned.
    setup = models.JSONField(null=True)
    # The Text that says how it ended, and the Ending that this is for the party.
    result = models.JSONField(null=True)
    outcome = models.CharField(max_length=10, blank=True)
    # Goes up with each phase and each undo. A move carries the one that it was made for.
    turn = models.PositiveBigIntegerField(default=0)

    def get_absolute_url(self) -> str:
        return reverse("combat", args=[self.campaign.slug, self.uid])

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.ruleset]

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    def visible_to(self, member: Member) -> bool:
        return member.is_gm or self.status != self.Status.DRAFT

    def after_undo(self, op: "Operation", restored: set[str]) -> None:
        op.advance(self, "turn")
        op.touched.append(self)


class Combatant(GameRow):
    """A ship, or a character on foot. It points at them, so that damage stays with them."""

    combat = models.ForeignKey(Combat, models.RESTRICT, related_name="+")
    ship = models.ForeignKey(Ship, models.RESTRICT, null=True, related_name="+")
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    side = models.CharField(max_length=20)
    # An enemy's state as it entered the fight.
    prepared = models.JSONField(null=True)

    class Meta(GameRow.Meta):
        constraints = [
            *GameRow.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(ship__isnull=True) ^ models.Q(character__isnull=True),
                name="ship_or_character",
            ),
        ]

    @property
    def sheet(self) -> Ship | Character:
        found = self.ship or self.character
        assert found
        return found

    @classmethod
    def in_(cls, combat: Combat) -> models.QuerySet["Combatant"]:
        there = models.Q(ship__archived=False) | models.Q(character__archived=False)
        rows = cls.objects.filter(there, combat=combat, archived=False)
        return rows.select_related("ship", "character__player")


class Attempt(GameRow):
    """Something else that a player wants to try. It is archived once the GM has judged it."""

    combat = models.ForeignKey(Combat, models.RESTRICT, related_name="+")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="+")
    text = models.TextField()


class PendingRoll(models.Model):
    """A move that waits for real dice. It has changed nothing yet, so there is nothing to undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    combat = models.ForeignKey(Combat, models.CASCADE, related_name="+")
    actor = models.CharField(max_length=UID_LENGTH)
    turn = models.PositiveBigIntegerField()
    command = models.JSONField()
    # Every face so far, typed or not.
    drawn = models.JSONField()
    count = models.PositiveIntegerField()
    sides = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["combat", "actor"], name="one_roll_each")]
