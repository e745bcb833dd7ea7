from django.db import migrations, models
from django.db.migrations.state import StateApps

EARLIER_KINDS = {"turn", "deadline", "harvest", "purchase", "mention", "webhook", "shown"}


def keep_unsubscribed(apps: StateApps, schema_editor: object) -> None:
    users = apps.get_model("accounts", "User").objects
    for pk, muted in users.values_list("pk", "muted"):
        if EARLIER_KINDS.issubset(muted):
            users.filter(pk=pk).update(muted=[*muted, "session"])


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0005_shown"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn, in a fight by post"),
                    ("deadline", "A deadline is near"),
                    ("harvest", "A harvest opens, waits for me or is reported"),
                    ("purchase", "A purchase needs my approval"),
                    ("mention", "Someone mentions me or whispers to me"),
                    ("webhook", "Sending to Discord fails in a campaign that I run"),
                    ("shown", "The GM shows me something while I am away"),
                    ("session", "A game session needs a date, gets one, is near or has its recap"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(keep_unsubscribed, migrations.RunPython.noop),
    ]
