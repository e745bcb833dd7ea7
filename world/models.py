"""The world's entries. In the code one is an Article, since an Entry is a line of the log."""

from collections.abc import Iterator
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec import Struct

from accounts.columns import json_column
from campaigns.art import addresses
from campaigns.models import Campaign, Character, GameRow, Member
from campaigns.models.base import UID_LENGTH, Changed, Tracked
from rules.core.events import GM
from rules.core.text import Mention
from rules.files.folding import fold
from world import audiences
from world.passages import Passage

LONGEST_TITLE = 200
# What a reader of an entry learns of it.
TOLD = {"title", "body", "aliases", "tags", "picture", "map", "kind", "parent"}
TOLD |= {"status", "objectives", "standing_with", "day"}


def key_of(name: str) -> str:
    """A name as links know it."""
    return " ".join(fold(name).split())[:LONGEST_TITLE]


class Known(GameRow):
    """Something that is for the GM, for chosen players or for all."""

    in_state = False

    audience = models.TextField(blank=True, default=GM)

    class Meta(GameRow.Meta):
        abstract = True

    @classmethod
    def known_to(cls, member: Member) -> models.QuerySet[Self]:
        return cls.standing(member.campaign).filter(audiences.readable(member))

    def visible_to(self, member: Member) -> bool:
        return audiences.reads(member, self.audience)


class Batch(GameRow):
    """One import. Its entries are written outside the log, and stand or fall with this row."""

    in_state = False

    # By the digest of each file that it redraws, the picture's uid.
    pictures = json_column(dict[str, str], default=dict)
    # By folder, what the GM said of it.
    choices = json_column(dict[str, str], default=dict)


class Objective(Struct, frozen=True):
    text: str
    done: bool = False


class Squares(Struct, frozen=True):
    """A large map's tiles."""

    width: int
    height: int
    # Each Picture's uid, by level, row and column.
    pictures: dict[str, str]


class Article(Known):
    class Kind(models.TextChoices):
        PERSON = "person", _("Person")
        PLACE = "place", _("Place")
        FACTION = "faction", _("Faction")
        QUEST = "quest", _("Quest")
        THING = "thing", _("Thing")
        HANDOUT = "handout", _("Handout")
        EVENT = "event", pgettext_lazy("in history", "Event")
        TABLE = "table", _("Random table")
        NOTE = "note", _("Note")

    class Status(models.TextChoices):
        """A quest that has none is open, and a person alive."""

        DONE = "done", pgettext_lazy("a quest", "Done")
        FAILED = "failed", pgettext_lazy("a quest", "Failed")
        DEAD = "dead", _("Dead")

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTE)
    title = models.CharField(max_length=LONGEST_TITLE)
    # The title as links and as lists know it. They are outside the log, and world/index.py's.
    key = models.CharField(max_length=LONGEST_TITLE, default="")
    sorting = models.CharField(max_length=LONGEST_TITLE, default="")
    parent = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    body = json_column(list[Passage], default=list)
    aliases = json_column(list[str], default=list)
    tags = json_column(list[str], default=list)
    # Pictures' uids.
    picture = models.CharField(max_length=UID_LENGTH, blank=True)
    map = models.CharField(max_length=UID_LENGTH, blank=True)
    # `map` is then only its overview.
    squares = json_column(Squares, null=True)
    # The player who wrote it. Empty for the GM's.
    author = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # Whoever can read it can edit it.
    open_to_edit = models.BooleanField(default=False)

    status = models.CharField(max_length=10, choices=Status, blank=True)
    objectives = json_column(list[Objective], default=list)
    # A faction's, from −3 to 3.
    standing_with = models.SmallIntegerField(default=0)
    # A progress clock, which has no segments if there is none.
    segments = models.PositiveSmallIntegerField(default=0)
    filled = models.PositiveSmallIntegerField(default=0)
    clock_shown = models.BooleanField(default=False)
    # An event's, counted from the campaign's first, which is 0.
    day = models.IntegerField(null=True)
    # A person's, once they have needed one.
    sheet = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")

    batch = models.ForeignKey(Batch, models.RESTRICT, null=True, related_name="+")
    # Where an import found it, and a digest of each field as it came.
    origin = models.TextField(blank=True)
    imported = json_column(dict[str, str], default=dict)

    class Meta(Known.Meta):
        indexes = [
            models.Index(fields=["campaign", "kind", "sorting"], name="article_by_kind"),
            models.Index(fields=["campaign", "kind", "day"], name="article_by_day"),
            models.Index(fields=["campaign", "map"], name="article_by_map"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("article", args=[self.campaign.slug, self.uid])

    @property
    def name(self) -> str:
        return self.title

    @property
    def named(self) -> Mention:
        return Mention(self.title, self.uid)

    @property
    def drawn_face(self) -> str:
        return addresses.face(addresses.seed_of(self.uid))

    @cached_property
    def keys(self) -> set[str]:
        return {key_of(each) for each in (self.title, *self.aliases)}

    def lineage(self) -> list["Article"]:
        """What it lies inside, from its parent up, even if removed or hidden."""
        found, above = list[Article](), self.parent
        while above and above not in found:
            found.append(above)
            above = above.parent
        return found

    def kept_by(self, member: Member) -> bool:
        """Whether they decide who knows of it, and can remove it."""
        return member.is_gm or self.author_id == member.pk

    def editable_by(self, member: Member) -> bool:
        return self.visible_to(member) and (self.open_to_edit or self.kept_by(member))

    def depends_on(self, changed: Changed) -> Iterator[Tracked]:
        if self.batch:
            yield self.batch

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        # Undoing one of these alone could show people what was never meant for them.
        if "audience" in changed:
            yield self, "telling"
        else:
            yield from ((self, f"telling/{name}") for name in sorted(TOLD & changed.keys()))
        # Or two entries could end up inside each other.
        if "parent" in changed and "uid" not in changed:
            yield self, "nesting"
            yield from ((each, f"nesting/{self.uid}") for each in self.lineage())


class Pointer(Known):
    """From an entry to another, a character or a ship. It is as secret as either end."""

    article = models.ForeignKey(Article, models.RESTRICT, related_name="+")
    target = models.CharField(max_length=UID_LENGTH, blank=True, db_index=True)
    label = models.CharField(max_length=80, blank=True)

    class Meta(Known.Meta):
        abstract = True

    def visible_to(self, member: Member) -> bool:
        source = self.article
        return super().visible_to(member) and not source.archived and source.visible_to(member)

    def editable_by(self, member: Member) -> bool:
        return self.visible_to(member) and self.article.editable_by(member)

    def undo_groups(self, changed: Changed) -> Iterator[tuple[Tracked, str]]:
        if changed.keys() - {"x", "y"}:
            ends = self.article, *Article.of(self.campaign).filter(uid=self.target).defer("body")
            yield from ((each, f"telling/{self.uid}") for each in ends)


class Tie(Pointer):
    """Such as “commands”, from a captain to her faction."""


class Pin(Pointer):
    """On an entry's map. With no target, it is a label."""

    # In millionths of the picture's width and height, from its top left.
    x = models.PositiveIntegerField()
    y = models.PositiveIntegerField()


class Showing(Known):
    """What the GM has put on the players' screens."""

    in_state = True

    article = models.ForeignKey(Article, models.RESTRICT, related_name="+")
    # With a picture, that is all that they are shown.
    picture = models.CharField(max_length=UID_LENGTH, blank=True)
    # Once it is taken down, the log's link to its picture still works.
    up = models.BooleanField(default=True)

    name = ""

    def get_absolute_url(self) -> str:
        return reverse("article_picture", args=[self.campaign.slug, self.uid, self.picture or "0"])


class Link(models.Model):
    """A name in double brackets, and what it meant, which no renaming changes.

    It is outside the log and is never deleted, so a text that an undo brings back finds it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # The uid of the row or the line of the log whose text holds it.
    source = models.CharField(max_length=UID_LENGTH)
    key = models.CharField(max_length=LONGEST_TITLE)
    # Empty while it names nothing that its writer can see.
    target = models.CharField(max_length=UID_LENGTH, blank=True)
    # A player's uid. Empty for the GM.
    writer = models.CharField(max_length=UID_LENGTH, blank=True)
    # Of the passages that hold it.
    audience = models.TextField(blank=True)
    # False once none does.
    written = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "source", "key"], name="link")]
        indexes = [
            models.Index(fields=["campaign", "target"], name="link_target"),
            models.Index(fields=["campaign", "key"], name="link_key"),
        ]

    @classmethod
    def of(cls, campaign: Campaign) -> models.QuerySet[Any]:
        return cls._default_manager.filter(campaign=campaign.pk)


# These two follow from the entries, and world/index.py keeps them.


class Naming(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    key = models.CharField(max_length=LONGEST_TITLE)

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="naming_key")]


class Wording(models.Model):
    """The words that one kind of reader finds an entry by.

    Triggers copy them to a full-text table on SQLite, where altering this table drops them.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    # Empty for the words that are open to all. GM, or a member's uid, for theirs.
    reader = models.CharField(max_length=UID_LENGTH, blank=True)
    names = models.TextField()
    words = models.TextField()
