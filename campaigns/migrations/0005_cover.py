from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_chart_and_house_rules")]

    operations = [
        migrations.AddField("campaign", "cover", models.CharField(blank=True, max_length=12)),
    ]
