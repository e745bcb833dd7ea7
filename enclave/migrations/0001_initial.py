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
            name="Enclave",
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
                ("state", models.JSONField()),
                ("edits", models.JSONField(default=dict)),
                ("reserved", models.PositiveIntegerField(default=0)),
                ("card", models.JSONField(null=True)),
                ("next_card", models.CharField(blank=True, max_length=40)),
                ("story", models.JSONField(null=True)),
                ("forecast", models.JSONField(null=True)),
                ("roster", models.CharField(blank=True, max_length=12)),
                ("losses", models.JSONField(default=dict)),
                ("bereaved", models.BooleanField(default=False)),
                ("grown", models.BooleanField(default=False)),
                ("every", models.PositiveIntegerField(default=20)),
                ("unit", models.CharField(default="days", max_length=10)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("first_harvest", models.DateTimeField(null=True)),
                ("next_harvest", models.DateTimeField(db_index=True, null=True)),
                ("next_hour", models.PositiveBigIntegerField(null=True)),
                ("build_minutes", models.PositiveIntegerField(default=2880)),
                ("rebuild_minutes", models.PositiveIntegerField(default=1440)),
                ("gm_minutes", models.PositiveIntegerField(default=2880)),
                ("paused", models.BooleanField(default=False)),
                ("turn", models.PositiveBigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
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
            name="Building",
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
                ("plan", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=80)),
                ("effects", models.JSONField()),
                ("cost", models.PositiveIntegerField()),
                ("condition", models.CharField(default="working", max_length=12)),
                ("builder", models.CharField(blank=True, max_length=12)),
                ("renovations", models.JSONField(default=list)),
                ("position", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "enclave",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="enclave.enclave",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Harvest",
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
                ("number", models.PositiveIntegerField()),
                ("due", models.DateTimeField(null=True)),
                ("step", models.CharField(db_index=True, max_length=20)),
                ("held", models.BooleanField(default=False)),
                (
                    "waiting",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("orders", "Orders"),
                            ("raid", "Raid"),
                            ("famine", "Famine"),
                            ("fall", "Fall"),
                        ],
                        max_length=10,
                    ),
                ),
                ("deadline", models.DateTimeField(null=True)),
                ("rolled", models.JSONField(default=dict)),
                ("finished", models.JSONField(default=dict)),
                ("raid", models.CharField(blank=True, max_length=12)),
                ("answer", models.CharField(blank=True, max_length=20)),
                ("kept", models.JSONField(default=list)),
                ("before", models.JSONField()),
                ("after", models.JSONField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "enclave",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="enclave.enclave",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Outing",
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
                ("period", models.PositiveIntegerField()),
                ("details", models.JSONField()),
                ("goers", models.JSONField()),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("gathering", "Gathering"),
                            ("played", "Played"),
                            ("won", "Won"),
                            ("failed", "Failed"),
                        ],
                        default="gathering",
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "enclave",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="enclave.enclave",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Resident",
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
                (
                    "rank",
                    models.CharField(
                        choices=[
                            ("background", "Background"),
                            ("extra", "Extra"),
                            ("cast", "Cast"),
                        ],
                        default="extra",
                        max_length=10,
                    ),
                ),
                ("post", models.CharField(blank=True, max_length=80)),
                ("note", models.TextField(blank=True)),
                ("alive", models.BooleanField(default=True)),
                (
                    "building",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="enclave.building",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "enclave",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="enclave.enclave",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WorkOrder",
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
                ("window", models.CharField(max_length=10)),
                ("details", models.JSONField()),
                ("position", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "enclave",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="enclave.enclave",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="enclave",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="enclave_enclave_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="enclave",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)), fields=("campaign",), name="one_enclave"
            ),
        ),
        migrations.AddConstraint(
            model_name="building",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="enclave_building_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="harvest",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="enclave_harvest_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="outing",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="enclave_outing_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="resident",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="enclave_resident_uid"
            ),
        ),
        migrations.AddConstraint(
            model_name="workorder",
            constraint=models.UniqueConstraint(
                fields=("campaign", "uid"), name="enclave_workorder_uid"
            ),
        ),
    ]
