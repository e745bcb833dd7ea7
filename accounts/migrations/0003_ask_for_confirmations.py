from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery


def ask_for_confirmations(apps: StateApps, schema_editor: object) -> None:
    """Nobody had to show that an address was theirs, so each is now asked."""
    for user in apps.get_model("accounts", "User").objects.exclude(email=""):
        user.email, user.unconfirmed_email = "", user.email.lower()
        user.save(update_fields=["email", "unconfirmed_email"])
        if user.is_active:
            apps.get_model("accounts", "Letter").objects.get_or_create(
                kind="confirm",
                address=user.unconfirmed_email,
                defaults={"language": user.language or user.last_language},
            )
    apps.get_model("account", "EmailAddress").objects.all().delete()


def follow_earlier_renames(apps: StateApps, schema_editor: object) -> None:
    names = (
        apps.get_model("accounts", "User").objects.filter(pk=OuterRef("user")).values("username")
    )
    seated = apps.get_model("campaigns", "Member").objects.filter(user__isnull=False, removed=None)
    seated.update(name=Subquery(names))


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0002_unconfirmed_addresses"),
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(ask_for_confirmations, migrations.RunPython.noop),
        migrations.RunPython(follow_earlier_renames, migrations.RunPython.noop),
    ]
