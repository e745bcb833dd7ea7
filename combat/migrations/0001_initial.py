import django.db.models.deletion
from django.db import migrations, models

import campaigns.models.base


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("ships", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Combat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "uid",
                    models.CharField(
                        default=campaigns.models.base.new_uid, editable=False, max_length=12
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=80)),
                ("ruleset", models.CharField(max_length=40)),
                (
                    "status",
                    models.CharField(
                        choices=[("draft", "Draft"), ("running", "Running"), ("over", "Over")],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("state", models.JSONField()),
                ("setup", models.JSONField(null=True)),
                ("result", models.JSONField(null=True)),
                ("outcome", models.CharField(blank=True, max_length=10)),
                ("turn", models.PositiveBigIntegerField(default=0)),
                ("by_post", models.BooleanField(default=False)),
                ("turn_minutes", models.PositiveIntegerField(default=2880)),
                ("weekends_zone", models.CharField(blank=True, max_length=64)),
                ("enemies_play_themselves", models.BooleanField(default=False)),
                ("deadline", models.DateTimeField(null=True)),
                ("deadline_for", models.CharField(blank=True, max_length=20)),
                ("paused", models.BooleanField(default=False)),
                ("human_round", models.PositiveIntegerField(default=0)),
                ("halt", models.JSONField(null=True)),
                ("wake_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "uid",
                    models.CharField(
                        default=campaigns.models.base.new_uid, editable=False, max_length=12
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.character",
                    ),
                ),
                (
                    "combat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="combat.combat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "uid",
                    models.CharField(
                        default=campaigns.models.base.new_uid, editable=False, max_length=12
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("side", models.CharField(max_length=20)),
                ("prepared", models.JSONField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.character",
                    ),
                ),
                (
                    "combat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="combat.combat",
                    ),
                ),
                (
                    "ship",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="ships.ship",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Intent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "uid",
                    models.CharField(
                        default=campaigns.models.base.new_uid, editable=False, max_length=12
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("repeats", models.BooleanField()),
                ("move", models.CharField(max_length=80)),
                ("inputs", models.JSONField()),
                ("label", models.JSONField()),
                ("round", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.character",
                    ),
                ),
                (
                    "combat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="combat.combat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PendingRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("actor", models.CharField(max_length=12)),
                ("turn", models.PositiveBigIntegerField()),
                ("command", models.JSONField()),
                ("drawn", models.JSONField()),
                ("count", models.PositiveIntegerField()),
                ("sides", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "combat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="combat.combat",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="combat",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="combat_combat_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="combat_attempt_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="combat_combatant_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("ship__isnull", True), ("character__isnull", True), _connector="XOR"
                ),
                name="ship_or_character",
            ),
        ),
        migrations.AddConstraint(
            model_name="intent",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="combat_intent_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="pendingroll",
            constraint=models.UniqueConstraint(fields=("combat", "actor"), name="one_roll_each"),
        ),
    ]
