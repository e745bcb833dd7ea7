from collections.abc import Iterable, Iterator
from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.columns import State, as_json, json_column
from campaigns.models import Campaign, Character, Clearance, GameRow, Member, Sheet
from campaigns.models.base import UID_LENGTH, Changed, Tracked
from campaigns.models.sheets import Asking
from rules.core.display import Card
from rules.core.scene import ABOARD, PARTY, Vessel
from rules.core.text import Text
from rules.core.viewer import ALL_SEEING
from rules.engine.design import Design as Plans
from rules.engine.fields import Value
from rules.engine.ruleset import AnyRuleset
from rules.registry import RULESETS


class Design(models.Model):
    """An entry in the site's catalogue."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")

    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=40)
    price = models.PositiveBigIntegerField()
    description = models.TextField(blank=True)
    source = models.CharField(max_length=200, blank=True)
    stats = json_column(dict[str, Value])
    weapons = json_column(list[dict[str, Value]], default=list)
    version = models.PositiveSmallIntegerField(default=1)
    status = models.CharField(max_length=10, choices=Status, default=Status.PUBLISHED)
    # The digest of its Illustration.
    picture = models.CharField(max_length=64, blank=True)
    # The GM who offered it.
    offered_by = models.CharField(max_length=150, blank=True)
    # When someone last saved it. Empty for a shipped design that nobody has touched.
    edited = models.DateTimeField(null=True)
    # All its words in every language, without case or accents.
    folded_words = models.TextField()

    class Meta:
        ordering = ["price", "pk"]
        indexes = [models.Index(fields=["status", "price", "id"], name="design_by_price")]

    @classmethod
    def on_sale(cls, campaign: Campaign) -> models.QuerySet["Design"]:
        return cls.objects.filter(status=cls.Status.PUBLISHED, ruleset__in=campaign.rulesets)

    @property
    def copy(self) -> Plans:
        return msgspec.convert(self, Plans, from_attributes=True)


class Illustration(models.Model):
    """Kept after a design changes its picture, so that a revert finds it."""

    digest = models.CharField(max_length=64, unique=True)
    data = models.BinaryField()


class Revision(models.Model):
    """A design as it stood after one save."""

    design = models.ForeignKey(Design, models.CASCADE, related_name="revisions")
    at = models.DateTimeField(default=timezone.now)
    # Empty for the design as it was shipped, and for the command line.
    author = models.CharField(max_length=150, blank=True)
    values = json_column(dict[str, Any])


class OwnDesign(GameRow):
    """A design that exists in one campaign only."""

    details = json_column(Plans)
    # A Picture's uid.
    picture = models.CharField(max_length=UID_LENGTH, blank=True)

    def visible_to(self, member: Member) -> bool:
        return member.is_gm


class Listing(GameRow):
    """One campaign's price and availability for a design, of the catalogue or its own."""

    slug = models.SlugField(max_length=80)
    # Empty for the list price.
    price = models.PositiveBigIntegerField(null=True)
    available = models.BooleanField(default=True)

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        yield self.campaign, f"terms:{self.slug}"


class Ship(Sheet):
    kind = "ship"

    ruleset = models.CharField(max_length=40)
    # A copy, so that changes to the catalogue leave it alone.
    design = json_column(Plans)
    state = json_column(State)
    # Empty when it is the party's.
    owner = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    # What the enclave's workshops have changed.
    renovations = json_column(list[Text], default=list)
    # Empty unless the party bought it. The design keeps the list price.
    paid = models.PositiveBigIntegerField(null=True, default=None)

    @classmethod
    def clearances(cls, campaign: Campaign) -> Iterable[Clearance]:
        return [
            Clearance(each["uid"], each["secret"] or each["offstage"], each["figures_shown"])
            for each in campaign.state.records(cls)
        ]

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS.get(self.ruleset) or self.campaign.ruleset(self.ruleset)

    @property
    def capacity(self) -> int | None:
        return self.rules.hold(self.rules.blueprint(self.design))

    @property
    def in_play(self) -> bool:
        return not self.rules.lost(self.vessel())

    @property
    def on_show(self) -> bool:
        """Whether players can see her and read her figures, though she is not theirs."""
        return self.figures_shown and not (self.secret or self.offstage)

    @property
    def face(self) -> str:
        """Her design's picture is not in the campaign's state, so it is looked up when fetched."""
        address = reverse("face", args=[self.campaign.slug, self.uid])
        return f"{address}?{self.party:d}{self.figures_shown:d}{self.picture}"

    @property
    def likeness(self) -> str:
        from ships import likenesses

        return likenesses.token(self)

    def cards(self) -> Iterable[Card]:
        vessel = self.vessel()
        return self.rules.design_card(vessel.blueprint), self.rules.ship_card(vessel, ALL_SEEING)

    @classmethod
    def blank_cards(cls, campaign: Campaign) -> Iterable[Card]:
        designs = [design for rules in campaign.rules for design in rules.catalogue[:1]]
        for design in (*designs, *(each.design for each in cls.all_in(campaign, party=True))):
            ship = cls(campaign=campaign, ruleset=design.ruleset, design=design)
            ship.state = as_json(ship.rules.commission(ship.rules.blueprint(design)))
            yield from ship.cards()

    def vessel(self, side: str = PARTY) -> Vessel[Any, Any]:
        hull = msgspec.convert(self.state, self.rules.hull_type)
        blueprint = self.rules.blueprint(self.design)
        facts = side, self.secret, self.load, self.conditions
        return Vessel(self.uid, self.name, blueprint, hull, *facts)

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        # A later fight, repair or sale counts on all its figures.
        if changed.keys() & {"state", "design", "renovations", "party", "archived"}:
            yield self, "engagement"

    def visible_to(self, member: Member) -> bool:
        return member.is_gm or (self.party and not self.secret)

    def editable_by(self, member: Member) -> bool:
        return self.visible_to(member)


class Crew(GameRow):
    """One character at one post. Changing post archives the row and makes another."""

    ship = models.ForeignKey(Ship, models.RESTRICT, related_name="+")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="+")
    post = models.CharField(max_length=40)

    class Meta(GameRow.Meta):
        constraints = [
            *GameRow.Meta.constraints,
            models.UniqueConstraint(
                fields=["ship", "character"],
                condition=models.Q(archived=False),
                name="one_post_each",
            ),
            models.UniqueConstraint(
                fields=["ship", "post"],
                condition=models.Q(archived=False) & ~models.Q(post=ABOARD),
                name="one_to_a_post",
            ),
        ]

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        yield self.ship, "crew"

    @classmethod
    def serving(cls, campaign: Campaign, **equal: Any) -> list[Self]:
        rows = cls.all_in(campaign, **equal)
        return [row for row in rows if not (row.character.archived or row.ship.archived)]

    @classmethod
    def aboard(cls, campaign: Campaign, ships: Iterable[int]) -> list[Self]:
        wanted, state = set(ships), campaign.state
        found = [each for each in state.records(cls, archived=False) if each["ship_id"] in wanted]
        rows = state.instances(cls, found)
        return [row for row in rows if not (row.character.archived or row.ship.archived)]


class Order(Asking):
    """A player's request to buy. It is archived once the GM or its maker has settled it."""

    name = models.CharField(max_length=80)
    # The design and price as they were when asked for.
    design = json_column(Plans)
    # Empty for the design's own price.
    local_price = models.PositiveBigIntegerField(null=True, default=None)

    @property
    def price(self) -> int:
        return self.design.price if self.local_price is None else self.local_price

    def editable_by(self, member: Member) -> bool:
        return member.is_gm or self.member_id == member.pk
