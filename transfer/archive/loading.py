"""Writing an archive's rows into a campaign, a short transaction for each batch.

A reference is looked up among the rows that the campaign already has. So none can lead outside it,
and memory does not grow with the archive.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zipfile import Path

from django.db import transaction

from campaigns.models import Campaign, Change, Tracked
from rules.core.text import Refusal, _
from transfer.archive import layout, reading
from transfer.archive.reading import Manifest, Row

# What stops each kind of row from running by itself.
PAUSED: dict[str, Row] = {
    "enclave.enclave": {"paused": True},
    "enclave.harvest": {"held": True},
    "combat.combat": {"wake_at": None},
}


def outside(label: str) -> Refusal:
    cause = _("It refers to something outside the archive.")
    return reading.damaged(layout.table_name(label), cause)


def look_up(campaign: Campaign, model: Any, uids: set[str | None], label: str) -> dict[Any, Any]:
    """The primary key of each uid, for rows of the table with that label."""
    rows = model.of(campaign).filter(uid__in=uids - {None}).order_by()
    found = {None: None} | dict(rows.values_list("uid", "pk"))
    if uids - found.keys():
        raise outside(label)
    return found


def links(label: str, forward: bool) -> dict[str, Any]:
    """The model that each reference names: those of earlier tables, or else the rest."""
    earlier = layout.MODELS[: layout.MODELS.index(label)]
    return {
        field.name: other
        for field in layout.fields_of(layout.model_of(label))
        if (other := field.related_model) and (other._meta.label_lower in earlier) != forward
    }


def check_changes(campaign: Campaign, changes: list[Row]) -> None:
    """Undo writes where a change points, so that must be a game field of a row in the archive."""
    label, by_table = Change._meta.label_lower, defaultdict[str, list[Row]](list)
    for change in changes:
        if change["model"] or change["kind"] != Change.Kind.USES:
            by_table[change["model"]].append(change)
    for table, rows in by_table.items():
        if table not in layout.MODELS or not issubclass(model := layout.model_of(table), Tracked):
            raise outside(label)
        look_up(campaign, model, {row["row"] for row in rows}, label)
        fixed = {"uid", "credits", "revision"}
        writable = {f.name for f in layout.fields_of(model)} - fixed | {"archived", "deleted"}
        paths = (row["path"] for row in rows if row["kind"] == Change.Kind.SET)
        if not all(path and path[0] in writable for path in paths):
            raise outside(label)


def insert(campaign: Campaign, label: str, batch: list[Row]) -> None:
    model = layout.model_of(label)
    if model is Change:
        check_changes(campaign, batch)
    for name, other in links(label, forward=False).items():
        pks = look_up(campaign, other, {row[name] for row in batch}, label)
        for row in batch:
            row[f"{name}_id"] = pks[row.pop(name)]
    fixed = PAUSED.get(label, {}) | dict.fromkeys(links(label, forward=True))
    if hasattr(model, "campaign_id"):
        fixed["campaign_id"] = campaign.pk
    rows = [model(**row | fixed) for row in batch]
    with transaction.atomic():
        model._default_manager.bulk_create(rows)


def link_forward(campaign: Campaign, label: str, batch: list[Row]) -> None:
    model = layout.model_of(label)
    for name, other in links(label, forward=True).items():
        if not (wanted := {row["uid"]: row[name] for row in batch if row[name]}):
            continue
        own = look_up(campaign, model, {*wanted}, label)
        pks = look_up(campaign, other, {*wanted.values()}, label)
        rows = [model(pk=own[uid], **{f"{name}_id": pks[to]}) for uid, to in wanted.items()]
        with transaction.atomic():
            model._default_manager.bulk_update(rows, [name])


def load(campaign: Campaign, archive: Path, manifest: Manifest) -> Iterator[float]:
    """After each batch it yields the share that is done."""
    steps = [(insert, label) for label in layout.MODELS[1:]]
    steps += [(link_forward, label) for label in layout.MODELS if links(label, forward=True)]
    done, total = 0, sum(max(0, manifest.rows.get(label, 0)) for _step, label in steps)
    for step, label in steps:
        for batch in reading.batches(archive, manifest, label):
            step(campaign, label, batch)
            done += len(batch)
            yield done / max(done, total)
