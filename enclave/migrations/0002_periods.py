from typing import Any

from django.db import migrations, models


def tie_outings(apps: Any, schema_editor: Any, **only: Any) -> None:
    """Each side event comes to stand on its harvest. One that outlived it stops using up a period."""
    Change, Harvest, Outing = (
        apps.get_model(each) for each in ("campaigns.Change", "enclave.Harvest", "enclave.Outing")
    )
    for outing in Outing.objects.filter(archived=False, period__gt=0, **only):
        created = Change.objects.filter(kind="created", entry__campaign=outing.campaign_id)
        if not (chosen := created.filter(row=outing.uid).first()):
            continue
        harvests = Harvest.objects.filter(enclave=outing.enclave_id, number=outing.period)
        earlier = created.filter(
            row__in=harvests.values("uid"), entry__number__lt=chosen.entry.number
        )
        if not (opened := earlier.order_by("entry__number").last()):
            continue
        if opened.entry.undone_by_id:
            Outing.objects.filter(pk=outing.pk).update(archived=True)
        else:
            Change.objects.create(
                entry=chosen.entry, kind="uses", model=opened.model, row=opened.row
            )


class Migration(migrations.Migration):
    dependencies = [("enclave", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="enclave",
            name="postponed_hours",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.RunPython(tie_outings, migrations.RunPython.noop),
    ]
