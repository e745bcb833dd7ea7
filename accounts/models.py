from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.columns import json_column
from accounts.names import caseless, composed

# What an EmailField holds. Forms would take more.
LONGEST_ADDRESS = 254


class Accounts(UserManager["User"]):
    use_in_migrations = False

    def called(self, name: str) -> models.QuerySet["User"]:
        return self.filter(caseless_name=caseless(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        """Whom a typed name means. Between namesakes its spelling has to decide."""
        name = username or ""
        found = list(self.called(name))
        exact = [each for each in found if each.username == name]
        alike = [each for each in found if composed(each.username) == composed(name)]
        if len(closest := exact or alike or found) == 1:
            return closest[0]
        if not found:
            raise User.DoesNotExist(_("No account has the username %(name)s.") % {"name": name})
        unclear = _("Several accounts have that username. Type one exactly: %(names)s.")
        raise User.DoesNotExist(unclear % {"names": ", ".join(map(str, closest))})

    def named(self, name: str) -> "User | None":
        try:
            return self.get_by_natural_key(name)
        except User.DoesNotExist:
            return None


class User(AbstractUser):
    """An admin is a user with `is_staff`."""

    # The databases disagree on the case of anything but ASCII, so they compare this instead.
    caseless_name = models.TextField(editable=False)
    # Above 0 only for an account that shared its name with an older one before that was refused.
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)
    # It becomes `email`, and so gets their mail, only once they show that it is theirs.
    unconfirmed_email = models.EmailField(_("Unconfirmed address"), blank=True)
    # Both follow the browser while they are empty.
    language = models.CharField(_("Language"), max_length=10, blank=True)
    time_zone = models.CharField(_("Time zone"), max_length=64, blank=True)
    # What their browser last asked for, since mail has no browser to follow.
    last_language = models.CharField(max_length=10, blank=True)
    last_zone = models.CharField(max_length=64, blank=True)
    last_site = models.TextField(blank=True)
    # The kinds of notice that they want no mail or push about.
    muted = json_column(list[str], default=list)
    calendar_token = models.CharField(max_length=40, blank=True, db_index=True)
    # May edit the catalogue without being an admin.
    is_curator = models.BooleanField(_("Curator"), default=False)
    # May start campaigns on a site where not everyone can.
    is_founder = models.BooleanField(_("May start campaigns"), default=False)
    is_demo = models.BooleanField(default=False)

    objects: ClassVar[Accounts] = Accounts()

    class Meta(AbstractUser.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["caseless_name", "namesake"], name="one_account_to_a_name"
            )
        ]

    def save(self, **options: Any) -> None:
        if self.takes_a_new_name:
            self.caseless_name, self.namesake = caseless(self.username), 0
            if "username" in (fields := options.get("update_fields") or ()):
                options["update_fields"] = [*fields, "caseless_name", "namesake"]
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        if self.takes_a_new_name and User.objects.called(self.username).exists():
            raise ValidationError({"username": self.unique_error_message(User, ["username"])})

    @property
    def takes_a_new_name(self) -> bool:
        return caseless(self.username) != self.caseless_name

    @property
    def curates(self) -> bool:
        return self.is_staff or self.is_curator

    @property
    def may_found(self) -> bool:
        return self.is_staff or self.is_founder or Site.current().anyone_may_found


class Site(models.Model):
    """One row, of what concerns the site as a whole."""

    anyone_may_found = models.BooleanField(default=True)
    last_backup = models.DateTimeField(null=True)
    next_backup = models.DateTimeField(null=True)
    # Signs what is pushed to people's devices. It is made when first needed.
    push_key = models.TextField(blank=True)

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.filter(pk=1).first() or cls()

    @classmethod
    def change(cls, **values: object) -> None:
        cls.objects.update_or_create(pk=1, defaults=values)


class AccessLink(models.Model):
    """A link that the server prints, or the admin makes. Only the token's digest is kept."""

    class Purpose(models.TextChoices):
        FIRST_ADMIN = "first-admin"
        DEMO = "demo"
        GM = "gm"

    purpose = models.CharField(max_length=20, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField(null=True)


class Letter(models.Model):
    """Mail about an account. Its link is made as it is sent, so none is stored."""

    class Kind(models.TextChoices):
        CONFIRM = "confirm"
        RESET = "reset"

    kind = models.CharField(max_length=10, choices=Kind)
    address = models.EmailField()
    language = models.CharField(max_length=10, blank=True)
    # Where its link leads, if not to the site's public address.
    site = models.TextField(blank=True)
    due = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    # It is then kept for a day, to be counted.
    sent = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "address"], condition=models.Q(sent=None), name="one_letter_waits"
            )
        ]
