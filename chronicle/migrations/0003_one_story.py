from collections import Counter
from typing import Any

from django.db import migrations, models

TINY, KINDS = "tiny-d6", ("arc", "chapter", "scene")


def join_the_stories(apps: Any, schema_editor: Any, campaign: Any = None) -> None:
    """Numbers the parts, and adds those that Tiny D6's counters stood at."""
    Campaign, Part = apps.get_model("campaigns", "Campaign"), apps.get_model("chronicle", "Part")
    for row in Campaign.objects.filter(pk=campaign.pk) if campaign else Campaign.objects.all():
        parts = Part.objects.filter(campaign=row)
        counted: Counter[tuple[str, int]] = Counter()
        for part in parts.order_by("pk"):
            siblings = part.kind, part.parent_id
            parts.filter(pk=part.pk).update(number=counted[siblings] + 1)
            counted[siblings] += not (part.private or part.archived)
        world = dict(row.worlds.get(TINY, {}))
        numbers = {kind: world.pop(kind, 1) for kind in KINDS}
        if TINY in row.worlds:
            Campaign.objects.filter(pk=row.pk).update(worlds=row.worlds | {TINY: world})
        if set(numbers.values()) == {1}:
            continue
        # Beside a story that has parts of its own, they are kept and are not the current ones.
        closed, parent = parts.filter(archived=False).exists(), None
        for kind, number in numbers.items():
            parent = Part(campaign=row, kind=kind, number=number, parent=parent, closed=closed)
            models.Model.save(parent)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_chart_and_house_rules"),
        ("chronicle", "0002_notes_are_entries"),
    ]
    operations = [
        migrations.AddField("part", "number", models.PositiveIntegerField(default=1)),
        migrations.AlterField("part", "title", models.CharField(blank=True, max_length=120)),
        migrations.RunPython(join_the_stories),
    ]
