"""Making a new campaign from an archive."""

import io
from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import islice
from typing import IO, Any
from zipfile import Path

from django.db import DatabaseError, transaction
from django.db.models import Max, Sum
from django.utils import timezone
from PIL import Image

from accounts.models import User
from campaigns import founding, jobs, lifecycle, pictures, worlds
from campaigns.log.write import Operation, Ticket, operation
from campaigns.models import Campaign, Character, Entry, LedgerLine, Member, Picture
from campaigns.models.campaign import Role
from combat.models import Combat
from combat.stage import load
from enclave.models import Enclave, settlement_of
from rules.enclave.harvest import ORDER
from rules.text import Refusal, _, phrase
from ships.models import OwnDesign, Ship
from transfer.archive import layout, reading

BATCH = 2000
IMPORTED = phrase("campaign.imported", "The campaign is imported, with its schedule paused")
# What stops each kind of row from running by itself.
PAUSED: dict[str, dict[str, Any]] = {
    "enclave.enclave": {"paused": True},
    "enclave.harvest": {"held": True},
    "combat.combat": {"wake_at": None},
}


def picture(archive: Path, uid: str) -> bytes:
    name = layout.picture_name(uid)
    try:
        data = (archive / name).read_bytes()
        with Image.open(io.BytesIO(data), formats=["WEBP"]) as image:
            if max(image.size) <= pictures.SIDE and len(data) <= pictures.MOST_MEGABYTES * 2**20:
                return data
    except (*reading.UNREADABLE, KeyError, Image.DecompressionBombError):
        pass
    raise reading.damaged(name, _("That picture is missing or is not one of ours."))


def batches(rows: Iterator[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    while batch := list(islice(rows, BATCH)):
        yield batch


def load_table(
    archive: Path,
    manifest: reading.Manifest,
    label: str,
    campaign: Campaign,
    pks: dict[Any, Any],
) -> Iterator[int]:
    """A transaction for each batch. It yields how many rows each held."""
    model = layout.model_of(label)
    links = {f.name: f.related_model for f in layout.fields_of(model) if f.is_relation}
    own, circular = pks.setdefault(model, {}), []
    owned = any(field.name == "campaign" for field in model._meta.concrete_fields)
    for batch in batches(reading.rows(archive, manifest, label)):
        for row in batch:
            for name, other in links.items():
                uid = row.pop(name)
                row[f"{name}_id"] = pks[other].get(uid)
                if uid and not row[f"{name}_id"]:
                    circular.append((row["uid"], name, uid))
            row |= PAUSED.get(label, {}) | ({"campaign_id": campaign.pk} if owned else {})
            if model is Picture:
                row["data"] = picture(archive, row["uid"])
        made = [model(**row) for row in batch]
        with transaction.atomic():
            model._default_manager.bulk_create(made)
        own.update({each.uid: each.pk for each in made if hasattr(each, "uid")})
        jobs.give_way()
        yield len(batch)
    with transaction.atomic():
        for uid, name, other in circular:
            model._default_manager.filter(pk=own[uid]).update(**{name: own[other]})


def check_playable(campaign: Campaign) -> None:
    """Loads what each ruleset stores. Any error here means that the archive is unsound."""
    for ruleset in campaign.rules:
        worlds.world_of(campaign, ruleset)
        founding.house_rules(campaign, ruleset.id, ruleset.options_type)
        for character in Character.of(campaign):
            character.section(ruleset)
    for ship in Ship.of(campaign):
        ship.rules.outline(ship.vessel().blueprint)
    for design in OwnDesign.of(campaign):
        Ship(ruleset=design.plans.ruleset).rules.blueprint(design.plans)
    for combat in Combat.standing(campaign):
        stage = load(combat)
        stage.rules.progress(stage.scene)
    for enclave in Enclave.standing(campaign):
        (
            settlement_of(enclave),
            enclave.library,
            enclave.options,
            enclave.harvest_after(timezone.now()),
        )
        if any(each.step not in ORDER for each in enclave.harvests()) or not enclave.every:
            raise ValueError("harvests")
    ledger = LedgerLine.objects.filter(campaign=campaign).aggregate(sum=Sum("amount"))["sum"] or 0
    latest = Entry.of(campaign).aggregate(last=Max("number"))["last"] or 0
    if ledger != campaign.credits or latest > campaign.revision or not campaign.rulesets:
        raise ValueError("the ledger and the log")


@operation
def hand_over(op: Operation, gm: User) -> None:
    """The importer takes the founder's seat. Every other seat stays vacant."""
    seats = Member.seated(op.campaign)
    seat = seats.filter(role=Role.GM).order_by("-is_owner", "pk").first() or Member(
        campaign=op.campaign
    )
    Member.of(op.campaign).update(is_owner=False)
    seat.user, seat.name, seat.role, seat.is_owner = gm, gm.username, Role.GM, True
    seat.save()
    Campaign.of(op.campaign).update(archived=False, deleted=None)
    for combat in Combat.standing(op.campaign).filter(status=Combat.Status.RUNNING):
        if combat.by_post or combat.enemies_play_themselves:
            op.update(combat, paused=True)
    op.entry.undoable = False
    op.tell(IMPORTED())


def import_campaign(
    file: IO[bytes], gm: User, progress: Callable[[float], None] = lambda share: None
) -> Campaign:
    with reading.opened(file) as (archive, manifest):
        reading.check_references(archive, manifest)
        (values,) = reading.rows(archive, manifest, layout.MODELS[0])
        # Deleted until it is whole, so that nobody reaches it and a crash's remains are erased.
        doomed = timezone.now() - lifecycle.RECOVERABLE + timedelta(hours=6)
        campaign = Campaign(**values | {"created": timezone.now()}, archived=True, deleted=doomed)
        founding.insert(campaign, "")
        try:
            done, pks = 0, dict[Any, Any]()
            for label in layout.MODELS[1:]:
                for count in load_table(archive, manifest, label, campaign, pks):
                    done += count
                    progress(done / sum(manifest.rows.values()))
            try:
                check_playable(campaign)
            except Exception as error:
                raise reading.damaged(
                    campaign.name, f"{type(error).__name__} {error}"[:200]
                ) from None
            hand_over(Ticket(campaign.pk, None, even_if_archived=True), gm)
        except (Refusal, DatabaseError) as error:
            while Campaign.of(campaign).exists():
                lifecycle.erase(campaign.pk)
            if isinstance(error, Refusal):
                raise
            raise reading.damaged(campaign.name, _("Its rows contradict each other.")) from None
    campaign.refresh_from_db()
    return campaign
