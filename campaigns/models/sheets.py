from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.columns import State, json_column
from campaigns.art import addresses
from campaigns.models.base import UID_LENGTH
from campaigns.models.campaign import Campaign, Member
from campaigns.models.log import Change
from campaigns.models.rows import GameRow
from rules.core.conditions import Conditions
from rules.core.display import Card
from rules.core.events import GM
from rules.core.scene import ENEMY, PARTY, Person
from rules.core.text import Name, Text
from rules.engine.ruleset import AnyRuleset


class Clearance(NamedTuple):
    uid: str
    secret: bool
    # Whether every player who sees it also knows its figures.
    open: bool = False
    # The member who knows all about it.
    keeper: int | None = None


class Item(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    quantity: int
    note: str
    # Of each, in kilograms.
    weight: int = 0
    # Where a ruleset knows it: that ruleset's id, and its figures, while nobody has it to hand.
    ruleset: str = ""
    figures: State | None = None


def weight_of(inventory: dict[str, Item]) -> int:
    return sum(each.quantity * each.weight for each in inventory.values())


class Sheet(GameRow):
    """What characters and ships have in common."""

    kind: ClassVar[str]

    name = models.CharField(max_length=80)
    secret = models.BooleanField(default=False)
    # Otherwise it is one of the GM's enemies, and is seen only in its fight.
    party = models.BooleanField(default=True)
    # An enemy in an encounter that has not begun. It is as unknown as a secret.
    offstage = models.BooleanField(default=False)
    # An enemy's figures are hidden until the GM shows them.
    figures_shown = models.BooleanField(default=True)
    # A Picture's uid.
    picture = models.CharField(max_length=UID_LENGTH, blank=True)
    notes = models.TextField(blank=True)
    # Each under an id of its own.
    inventory = json_column(dict[str, Item], default=dict)
    # {counter's uid: value}
    counters = json_column(dict[str, int | str], default=dict)
    conditions = json_column(Conditions, default=dict)

    class Meta(GameRow.Meta):
        abstract = True

    def get_absolute_url(self) -> str:
        return reverse(self.kind, args=[self.campaign.slug, self.uid])

    @classmethod
    def clearances(cls, campaign: Campaign) -> Iterable[Clearance]:
        raise NotImplementedError

    @classmethod
    def of_the_party(cls, campaign: Campaign) -> list[Self]:
        return cls.all_in(campaign, party=True)

    @property
    def named(self) -> Name:
        return Name(self.name, self.uid)

    @property
    def capacity(self) -> int | None:
        """The kilograms that its inventory may weigh. None where nothing is weighed."""
        return None

    @property
    def in_play(self) -> bool:
        """It can be given things."""
        raise NotImplementedError

    @property
    def face(self) -> str:
        """The address of a picture that stands for it."""
        raise NotImplementedError

    @property
    def likeness(self) -> str:
        """Where `face` leads in the end."""
        return self.face

    def cards(self) -> Iterable[Card]:
        """Its figures under the rules, which the GM's own formulas can name."""
        raise NotImplementedError

    @classmethod
    def blank_cards(cls, campaign: Campaign) -> Iterable[Card]:
        """Those of new sheets, with every figure that one might have."""
        raise NotImplementedError

    @property
    def load(self) -> int:
        return weight_of(self.inventory)

    @property
    def confidant(self) -> str:
        """The audience of what happens to it while it is secret."""
        return GM


class Character(Sheet):
    class Status(models.TextChoices):
        ACTIVE = "active", _("Active")
        BENCHED = "benched", _("Benched")
        DEAD = "dead", _("Dead")

    kind = "character"

    # Empty when the GM plays them.
    player = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # Another member, who makes their moves in fights for now.
    borrower = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    ready_made = models.BooleanField(default=False)
    biography = models.TextField(blank=True)
    # The seed of their drawn face, if one was chosen.
    look = models.CharField(max_length=6, blank=True)
    # A section for each ruleset, under its id.
    state = json_column(dict[str, State], default=dict)

    @classmethod
    def clearances(cls, campaign: Campaign) -> Iterable[Clearance]:
        return [
            Clearance(
                each["uid"],
                each["secret"] or each["offstage"],
                each["figures_shown"] and not each["party"],
                each["player_id"],
            )
            for each in campaign.state.records(cls)
        ]

    @property
    def seed(self) -> str:
        # An archive may hold anything.
        return self.look if addresses.SEED.fullmatch(self.look) else addresses.seed_of(self.uid)

    @property
    def face(self) -> str:
        """The address of their portrait, or else of a drawn one."""
        if self.picture:
            return reverse("picture", args=[self.campaign.slug, self.picture])
        return addresses.face(self.seed, hostile=not self.party)

    @property
    def confidant(self) -> str:
        return self.player.uid if self.player else GM

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE and not self.archived

    @property
    def in_play(self) -> bool:
        return self.active

    @property
    def claimable(self) -> bool:
        """An empty seat's character can be asked for, unless the seat's own link is out."""
        if not (seat := self.player):
            return self.ready_made and self.active
        return not seat.user_id and self.active and not seat.offered

    @property
    def used(self) -> bool:
        """Someone has played them, and may have left private notes."""
        handed = Change.objects.filter(row=self.uid, entry__campaign=self.campaign_id)
        return bool(self.player_id) or handed.filter(path=["player"]).exists()

    def visible_to(self, member: Member) -> bool:
        return (self.party and not self.secret) or self.editable_by(member)

    def editable_by(self, member: Member) -> bool:
        return member.is_gm or self.player_id == member.pk

    def cards(self) -> Iterable[Card]:
        return (each.full_card(self.person(each)) for each in self.campaign.rules)

    @classmethod
    def blank_cards(cls, campaign: Campaign) -> Iterable[Card]:
        return cls(campaign=campaign).cards()

    def section(self, ruleset: AnyRuleset) -> Any:
        return ruleset.section(self.state)

    def person(self, ruleset: AnyRuleset, **place: Any) -> Person[Any]:
        side, dead = PARTY if self.party else ENEMY, self.status == self.Status.DEAD
        facts: dict[str, Any] = {"side": side, "hidden": self.secret, "dead": dead} | place
        return Person(
            self.uid, self.name, self.section(ruleset), conditions=self.conditions, **facts
        )


class Picture(GameRow):
    """Small enough for the database, where a backup and an undo both find it."""

    in_state = False

    data = models.BinaryField()


class Counter(GameRow):
    """A field or a roll that the GM puts on every character's sheet, or every ship's."""

    class Kind(models.TextChoices):
        COUNT = "count", _("A counter")
        TEXT = "text", _("Text")
        FORMULA = "formula", _("Worked out by a formula")
        ROLL = "roll", _("A saved roll")

    name = models.CharField(max_length=40)
    # A Sheet's kind.
    sheets = models.CharField(max_length=20)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.COUNT.value)
    start = models.PositiveIntegerField(default=0)
    most = models.PositiveIntegerField(null=True)
    formula = models.CharField(max_length=200, blank=True)

    def value_on(self, sheet: Sheet) -> int:
        return held if isinstance(held := sheet.counters.get(self.uid), int) else self.start

    def text_on(self, sheet: Sheet) -> str:
        return str(sheet.counters.get(self.uid, ""))


class Asking(GameRow):
    """Something between the GM and one member, which waits until it is archived."""

    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")

    class Meta(GameRow.Meta):
        abstract = True

    @classmethod
    def waiting(cls, campaign: Campaign) -> list[Self]:
        return [each for each in cls.all_in(campaign) if not each.member.removed]


class CheckRequest(Asking):
    """A roll that the GM has asked of one player. It is archived once answered."""

    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    expression = models.CharField(max_length=200)
    # What names the roll.
    label = json_column(Text)
    # Why it has these dice.
    why = json_column(list[Text], default=list)
    # A sheet's check by its key, with the GM's edge and modifier. Its dice follow the sheet.
    key = models.CharField(max_length=80, blank=True)
    edge = models.SmallIntegerField(default=0)
    modifier = models.SmallIntegerField(default=0)
    reason = models.CharField(max_length=200, blank=True)
    visibility = models.CharField(max_length=10)
    topic = models.CharField(max_length=UID_LENGTH, blank=True)

    @property
    def still_stands(self) -> bool:
        """Nothing waits for someone benched or dead, or asks a player about a role they gave up."""
        character = self.character
        return not character or (character.active and character.player_id == self.member_id)

    def visible_to(self, member: Member) -> bool:
        return member.is_gm or self.member_id == member.pk

    def editable_by(self, member: Member) -> bool:
        return self.visible_to(member)


class Petition(Asking):
    """Something that a player may do once the GM agrees. It is archived once answered."""

    # A key of hooks.PETITIONS, and what to call that with.
    kind = models.CharField(max_length=20)
    terms = json_column(dict[str, Any])
    # What they ask, and its particulars.
    label = json_column(Text)
    details = json_column(list[Text], default=list)

    def visible_to(self, member: Member) -> bool:
        return member.is_gm or self.member_id == member.pk
