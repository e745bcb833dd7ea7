import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.columns import json_column
from campaigns import words
from campaigns.models import Character, GameRow, Member
from campaigns.prose import dialect
from rules.core.events import Roll
from rules.core.text import Mention, Text, phrase
from world.models import Article

COUNTED = {
    "arc": phrase("chronicle.arc", "Arc {number}"),
    "chapter": phrase("chronicle.chapter", "Chapter {number}"),
    "scene": phrase("chronicle.scene", "Scene {number}"),
}


class Part(GameRow):
    """An arc, a chapter or a scene. Only scenes hold posts, and several can be open at once."""

    class Kind(models.TextChoices):
        ARC = "arc", _("Arc")
        CHAPTER = "chapter", _("Chapter")
        SCENE = "scene", _("Scene")

    kind = models.CharField(max_length=10, choices=Kind)
    parent = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    # Among the parts of its kind that have the same parent.
    number = models.PositiveIntegerField(default=1)
    title = models.CharField(max_length=120, blank=True)
    # The characters' uids. Empty for everyone.
    cast = json_column(list[str], default=list)
    # Only the players of its cast know of it.
    private = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign.slug, self.uid])

    @property
    def counted(self) -> Text:
        return COUNTED[self.kind](number=self.number)

    @property
    def heading(self) -> str | Text:
        return self.title or self.counted

    @property
    def name(self) -> str:
        return words.plain(self.heading)

    @property
    def named(self) -> Mention:
        return Mention(self.heading, self.uid)

    @cached_property
    def players(self) -> set[str]:
        """The uids of the members who play its cast."""
        cast = Character.objects.filter(
            campaign=self.campaign_id, archived=False, uid__in=self.cast
        )
        return {uid for uid in cast.values_list("player__uid", flat=True) if uid}

    def visible_to(self, member: Member) -> bool:
        return member.is_gm or not self.private or member.uid in self.players


class InlineRoll(msgspec.Struct, frozen=True):
    # As it was typed between the brackets.
    source: str
    roll: Roll


class Post(GameRow):
    in_state = False

    scene = models.ForeignKey(Part, models.RESTRICT, related_name="+")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    # Empty out of character, and for the GM's narration.
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    # The person whom the GM speaks as, and their name at the time.
    person = models.ForeignKey(Article, models.RESTRICT, null=True, related_name="+")
    speaker = models.CharField(max_length=120, blank=True)
    out_of_character = models.BooleanField(default=False)
    # Markdown. Empty once its author has deleted it; the rolls stay.
    text = models.TextField(blank=True)
    folded = models.TextField(blank=True)
    rolls = json_column(list[InlineRoll], default=list)
    # The uids of the members who may read it, its author among them. Empty for the whole scene.
    whispered_to = json_column(list[str], default=list)
    created = models.DateTimeField(default=timezone.now)
    edited = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return f"{self.scene.get_absolute_url()}?until={self.uid}#post-{self.uid}"

    @cached_property
    def weight(self) -> int:
        """Roughly what showing it costs. Drawing a die is like parsing a few marks."""
        return dialect.weight(self.text) + 4 * sum(len(each.roll.dice) for each in self.rolls)

    def heard_by(self, member: Member) -> bool:
        return member.is_gm or not self.whispered_to or member.uid in self.whispered_to

    def visible_to(self, member: Member) -> bool:
        return self.heard_by(member) and not self.scene.archived and self.scene.visible_to(member)

    def editable_by(self, member: Member) -> bool:
        return member.is_gm or self.member_id == member.pk
