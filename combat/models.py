from collections.abc import Iterator
from typing import Any, Literal, Self

from django.db import models
from django.urls import reverse
from msgspec import Struct

from accounts.columns import State, json_column
from campaigns.models import Campaign, Character, GameRow, Item, Member
from campaigns.models.base import UID_LENGTH, Changed, Tracked
from campaigns.state.held import Held
from rules.core.text import Mention, Param, Text
from rules.dice.sources import Drawn
from rules.engine.actions import Command, Inputs
from rules.engine.design import Design
from rules.engine.ruleset import AnyRuleset
from rules.engine.rulings import Effect
from rules.registry import RULESETS
from ships.models import Crew, Ship

SHARED = ("name", "secret", "figures_shown", "notes", "inventory", "counters", "state")
KEPT = {"ship": (*SHARED, "ruleset", "design"), "character": (*SHARED, "status", "biography")}
# These follow from whatever changes who is awaited, such as a loan, an absence or an undo.
TIMEKEEPING = {"deadline", "deadline_for", "deadline_set", "waiting_for", "missed"}


class Enemy(Struct, frozen=True, omit_defaults=True):
    name: str
    secret: bool
    figures_shown: bool
    notes: str
    inventory: dict[str, Item]
    counters: dict[str, int | str]
    state: State
    # A ship has the first two, and a character the others.
    ruleset: str | None = None
    design: Design | None = None
    status: str | None = None
    biography: str | None = None


class Place(Struct, frozen=True):
    # A Sheet's kind and uid.
    kind: Literal["ship", "character"]
    uid: str
    # None for one of the party, who is never copied.
    values: Enemy | None = None

    @property
    def fields(self) -> dict[str, Any]:
        """Those of its kind and no others, whatever an imported archive holds."""
        kept = {key: getattr(self.values, key, None) for key in KEPT[self.kind]}
        return {key: each for key, each in kept.items() if each is not None}


class Halt(Struct, frozen=True):
    command: Command
    drawn: list[Drawn]
    # The name of whoever the move would be the end of.
    victim: str
    why: str


class Ruling(Struct, frozen=True, omit_defaults=True):
    effect: Effect = Effect()
    # The key of the sheet's check that it hangs on, and how that is to be rolled.
    check: str = ""
    edge: int = 0
    modifier: int = 0
    # For a game whose checks have no target of their own.
    difficulty: int = 0
    takes_action: bool = True


class Combat(GameRow):
    class Status(models.TextChoices):
        # Only the GM knows of it.
        DRAFT = "draft"
        RUNNING = "running"
        OVER = "over"

    turn_counters = ("turn",)

    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=40)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    state = json_column(State)
    # Its state as it was prepared, kept from when it begins so that it can be cloned.
    setup = json_column(State, null=True)
    # Likewise, who was in it and how each enemy stood.
    lineup = json_column(list[Place], null=True)
    # How it ended, and the Outcome that this is for the party.
    result = json_column(Text, null=True)
    outcome = models.CharField(max_length=10, blank=True)
    # A Picture's uid.
    backdrop = models.CharField(max_length=UID_LENGTH, blank=True)
    spoils_awarded = models.BooleanField(default=False)
    # Goes up with each phase and each undo. A move carries the one that it was made for.
    turn = models.PositiveBigIntegerField(default=0)

    by_post = models.BooleanField(default=False)
    turn_minutes = models.PositiveIntegerField(default=48 * 60)
    # The time zone whose weekends do not count. Empty when they do.
    weekends_zone = models.CharField(max_length=64, blank=True)
    enemies_play_themselves = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True)
    # The round and side whose deadline that is.
    deadline_for = models.CharField(max_length=20, blank=True)
    # When it was set, which an extension does not change.
    deadline_set = models.DateTimeField(null=True)
    # Who is awaited, and who has let a deadline pass in this turn: members' uids, or GM.
    waiting_for = json_column(list[str], default=list)
    missed = json_column(list[str], default=list)
    # While it is paused the scheduler makes no move. People still can.
    paused = models.BooleanField(default=False)
    # The last round in which a person moved.
    human_round = models.PositiveIntegerField(default=0)
    # A move that the scheduler held back for the GM, with its dice.
    halt = json_column(Halt, null=True)
    # When the scheduler next has something to do. It follows from the rest, and is not logged.
    wake_at = models.DateTimeField(null=True, db_index=True)

    def get_absolute_url(self) -> str:
        return reverse("combat", args=[self.campaign.slug, self.uid])

    @classmethod
    def under_way(cls, campaign: Campaign) -> list["Combat"]:
        return cls.all_in(campaign, status=cls.Status.RUNNING)

    @property
    def named(self) -> Mention:
        return Mention(self.name, self.uid)

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS.get(self.ruleset) or self.campaign.ruleset(self.ruleset)

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    def visible_to(self, member: Member) -> bool:
        return member.is_gm or self.status != self.Status.DRAFT

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        if changed.keys() - TIMEKEEPING - {"backdrop"}:
            yield self, "fight"
        # It takes everyone up as it begins, and lets them go as it ends.
        if "status" in changed and self.status != self.Status.DRAFT:
            rows = Combatant.in_(self)
            crew = Crew.aboard(self.campaign, (row.ship_id for row in rows if row.ship_id))
            for sheet in (*(row.sheet for row in rows), *(row.character for row in crew)):
                yield sheet, "engagement"

    def after_undo(self, restored: set[str]) -> dict[str, Any]:
        # Otherwise the scheduler would at once make the undone move again.
        moved = restored & {"state", "deadline", "status"}
        automatic = self.by_post or self.enemies_play_themselves or Intent.in_(self)
        return {"paused": True} if self.running and moved and automatic else {}


class InCombat(GameRow):
    combat = models.ForeignKey(Combat, models.RESTRICT, related_name="+")

    class Meta(GameRow.Meta):
        abstract = True

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        yield self.combat, "fight"

    @classmethod
    def in_(cls, combat: Combat) -> list[Self]:
        return cls.all_in(combat.campaign, combat_id=combat.pk)


class Combatant(InCombat):
    """A ship, or a character on foot. It points at them, so that damage stays with them."""

    ship = models.ForeignKey(Ship, models.RESTRICT, null=True, related_name="+")
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    side = models.CharField(max_length=20)
    # An enemy's state as it entered a fight that began before lineups were kept.
    prepared = json_column(State, null=True)

    class Meta(GameRow.Meta):
        constraints = [
            *GameRow.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(ship__isnull=True) ^ models.Q(character__isnull=True),
                name="ship_or_character",
            ),
        ]

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        yield from super().undo_groups(changed)
        if self.combat.running:
            yield self.sheet, "engagement"

    @property
    def sheet(self) -> Ship | Character:
        found = self.ship or self.character
        assert found
        return found

    @classmethod
    def in_(cls, combat: Combat) -> list[Self]:
        return [each for each in super().in_(combat) if not each.sheet.archived]


class Attempt(InCombat):
    """Something else that a player wants to try. It is archived once it is settled."""

    character = models.ForeignKey(Character, models.RESTRICT, related_name="+")
    text = models.TextField()
    # Set while it waits for the roll that the GM has called for.
    ruling = json_column(Ruling, null=True)


class Intent(InCombat):
    """A move queued ahead, which is archived once made, or a standing order."""

    character = models.ForeignKey(Character, models.RESTRICT, related_name="+")
    # Who planned it. Empty on a plan from before that was kept.
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # A standing order.
    repeats = models.BooleanField()
    move = models.CharField(max_length=80)
    inputs = json_column(Inputs)
    label: Param = json_column(Param)
    # The round in which it was given.
    round = models.PositiveIntegerField()

    @property
    def orphaned(self) -> bool:
        """The player who planned it no longer has the character."""
        holders = self.character.player_id, self.character.borrower_id
        return bool(self.member and not self.member.is_gm and self.member_id not in holders)

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        # It then goes because the character changed hands, which is no move of the fight.
        if not self.orphaned:
            yield from super().undo_groups(changed)

    def known_to(self, member: Member) -> bool:
        """A borrower knows only of their own."""
        return self.character.editable_by(member) or self.member_id == member.pk

    def lasts(self, number: int) -> bool:
        """A queued move is good for its own round and the next."""
        return self.repeats or number <= self.round + 1


class PendingRoll(Held):
    """A move that waits for real dice. It has changed nothing yet, so there is nothing to undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    combat = models.ForeignKey(Combat, models.CASCADE, related_name="+")
    actor = models.CharField(max_length=UID_LENGTH)
    turn = models.PositiveBigIntegerField()
    command = json_column(Command)
    # Every face so far, typed or not.
    drawn = json_column(list[Drawn])
    count = models.PositiveIntegerField()
    sides = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["combat", "actor"], name="one_roll_each")]

    @classmethod
    def in_(cls, combat: Combat) -> list[Self]:
        return combat.campaign.state.rows(cls, combat_id=combat.pk)

    @classmethod
    def of(cls, combat: Combat, actor: str) -> "PendingRoll | None":
        return next((each for each in cls.in_(combat) if each.actor == actor), None)
