from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_cover"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="accent",
            field=models.CharField(
                choices=[
                    ("blue", "Ion blue"),
                    ("teal", "Glacier teal"),
                    ("lime", "Reactor green"),
                    ("amber", "Solar amber"),
                    ("pink", "Nebula pink"),
                    ("indigo", "Deep indigo"),
                ],
                default="blue",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="look",
            field=models.CharField(blank=True, max_length=6),
        ),
    ]
