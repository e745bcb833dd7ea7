import secrets
from collections.abc import Iterator
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.columns import State, json_column
from campaigns.art import addresses
from campaigns.models.base import UID_LENGTH, Changed, Identified, Tracked
from campaigns.state.current import THREAD, CampaignState, state_of
from campaigns.state.held import Held
from campaigns.state.versions import new_epoch
from rules.core.text import Name
from rules.defined.definition import FORMAT, Definition, blank
from rules.defined.ruleset import Defined, ruleset_of
from rules.engine.ruleset import AnyRuleset
from rules.registry import RULESETS

ONLOOKER = -1


class Accent(models.TextChoices):
    """base.css has their colours, and art/skies.py their skies."""

    BLUE = "blue", _("Ion blue")
    TEAL = "teal", _("Glacier teal")
    LIME = "lime", _("Reactor green")
    AMBER = "amber", _("Solar amber")
    PINK = "pink", _("Nebula pink")
    INDIGO = "indigo", _("Deep indigo")


class Campaign(Tracked):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    # A Picture's uid.
    cover = models.CharField(max_length=UID_LENGTH, blank=True)
    accent = models.CharField(max_length=10, choices=Accent, default=Accent.BLUE.value)
    rulesets = json_column(list[str], default=list)
    has_enclave = models.BooleanField(default=True)
    typed_dice = models.BooleanField(default=False)
    # House rules, under each ruleset's id and "enclave". What is absent has its default.
    options = json_column(dict[str, State], default=dict)
    # What each ruleset keeps for the whole campaign, under its id, and the "chart".
    worlds = json_column(dict[str, State], default=dict)
    # Hours of game time since it began.
    clock = models.PositiveBigIntegerField(default=0)
    # The sum of the ledger.
    credits = models.PositiveBigIntegerField(default=0)
    # The number of the latest log entry.
    revision = models.PositiveBigIntegerField(default=0)
    # Names the state that the revision stands for.
    stamp = models.CharField(max_length=25, default=new_epoch, editable=False)
    created = models.DateTimeField(default=timezone.now)
    # An archived campaign can be read and not played. One with this set is archived too, can be
    # reached by nobody, and is erased some time after.
    deleted = models.DateTimeField(null=True)

    # The worlds that `own_games` was last worked out from, and its answer.
    defined: tuple[object, dict[str, Defined]] = (None, {})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.last_state, self.read_after = None, THREAD.writes

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.slug])

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self.last_state, self.read_after = None, THREAD.writes

    @property
    def state(self) -> CampaignState:
        return state_of(self)

    @classmethod
    def find(cls, campaign: "Campaign", uid: str) -> Any:
        return campaign if uid == campaign.uid else None

    def visible_to(self, member: "Member") -> bool:
        return True

    @classmethod
    def of(cls, campaign: models.Model) -> models.QuerySet[Any]:
        return cls._default_manager.filter(pk=campaign.pk)

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        if "clock" in changed:
            yield self, "clock"
        # One part of a definition names others.
        for key in {each.path[1] for each in changed.get("worlds", ()) if each.path[1:]}:
            if key in self.own_games:
                yield self, f"game:{key}"

    @property
    def cover_address(self) -> str:
        """Of the uploaded cover, or else of a drawn one."""
        if self.cover:
            return reverse("picture", args=[self.slug, self.cover])
        return addresses.cover(self.accent, addresses.seed_of(self.uid))

    @property
    def drawn_backdrop(self) -> str:
        return addresses.backdrop(self.accent)

    @property
    def rules(self) -> list[AnyRuleset]:
        return [self.ruleset(key) for key in self.rulesets]

    @property
    def own_games(self) -> dict[str, Defined]:
        """Whether they are turned on or not. A game's definition is its world."""
        if self.defined[0] is not self.worlds:
            games = sorted(key for key, each in self.worlds.items() if each.get("format") == FORMAT)
            self.defined = self.worlds, {key: ruleset_of(self.worlds[key]) for key in games}
        return self.defined[1]

    def ruleset(self, key: str) -> AnyRuleset:
        """A game that is gone is played as a blank one, for the rows that still name it."""
        return RULESETS.get(key) or self.own_games.get(key) or ruleset_of(blank(key))


class OfferedGame(models.Model):
    """A definition that the admin offers to every campaign. Each takes a copy."""

    slug = models.SlugField(unique=True)
    definition = json_column(Definition)

    class Meta:
        ordering = ["slug"]


class Role(models.TextChoices):
    PLAYER = "player", _("Player")
    GM = "gm", _("GM")


class Member(Identified, Held):
    """Kept after removal, because the log names them. An import leaves seats with no user."""

    volatile = ("seen",)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=10, choices=Role)
    # The GM who founded it, whom no other can remove.
    is_owner = models.BooleanField(default=False)
    removed = models.DateTimeField(null=True)
    away_until = models.DateTimeField(null=True)
    # The campaign's revision when they last had one of its pages open.
    seen = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        # So that deleting an account, which empties its seats, reaches the state too.
        base_manager_name = "objects"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.UniqueConstraint(fields=["campaign", "uid"], name="member_uid"),
        ]

    @classmethod
    def onlooker(cls, campaign: Campaign) -> Self:
        """Nobody's seat, which sees what every player does and no more."""
        return cls(pk=ONLOOKER, uid="onlooker", campaign=campaign, role=Role.PLAYER)

    @classmethod
    def seated(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls.of(campaign).filter(removed=None)

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def away(self) -> bool:
        return bool(self.away_until and self.away_until > timezone.now())

    @property
    def present(self) -> bool:
        return not self.removed and self.user_id is not None

    @property
    def offered(self) -> bool:
        return Invitation.still_open().filter(seat=self).exists()

    @property
    def named(self) -> Name:
        return Name(self.name)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Invitation(Identified):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Role)
    created = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    # The vacant seat that it offers, with that seat's characters.
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def single_use(self) -> bool:
        return self.role == Role.GM or self.seat_id is not None

    @classmethod
    def still_open(cls) -> models.QuerySet["Invitation"]:
        return cls._default_manager.filter(
            revoked=False, expires__gt=timezone.now(), campaign__archived=False
        )


class Heartbeat(models.Model):
    """One row: when the worker last ran a sweep that beat sent."""

    at = models.DateTimeField()
