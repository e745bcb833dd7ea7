"""What a campaign's archive holds. docs/archive.md describes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

from django.apps import apps
from django.db import connection, models, transaction

from campaigns.models import Campaign, Change

FORMAT, VERSION = "starhold-campaign", 1
MANIFEST = "manifest.json"
MOST_MEGABYTES, MOST_FILES = 200, 20_000

# Each refers only to those before it, or to itself.
MODELS = (
    "campaigns.campaign",
    "campaigns.member",
    "campaigns.picture",
    "campaigns.counter",
    "campaigns.character",
    "campaigns.checkrequest",
    "campaigns.petition",
    "ships.owndesign",
    "ships.listing",
    "ships.ship",
    "ships.crew",
    "ships.order",
    "enclave.enclave",
    "enclave.building",
    "enclave.harvest",
    "enclave.workorder",
    "enclave.resident",
    "enclave.outing",
    "combat.combat",
    "combat.combatant",
    "combat.attempt",
    "combat.intent",
    "combat.pendingroll",
    "chronicle.part",
    "chronicle.post",
    "chronicle.note",
    "campaigns.entry",
    "campaigns.change",
    "campaigns.ledgerline",
)
# A campaign's rows that stay behind, and why.
LEFT_OUT = {
    "campaigns.invitation": "tokens",
    "campaigns.chore": "no part of the game",
    "notices.notice": "each person's own",
    "notices.delivery": "the outbox",
    "notices.webhook": "a secret address",
    "notices.watch": "the outbox",
}
# Fields that belong to the site, and not to the game.
LOCAL = {"id", "campaign", "user", "deleted"}


def model_of(label: str) -> Any:
    return apps.get_model(label)


def fields_of(model: Any) -> list[models.Field[Any, Any]]:
    local = LOCAL | ({"slug", "archived"} if model is Campaign else set())
    return [field for field in model._meta.concrete_fields if field.name not in local]


def rows_of(model: Any, campaign: Campaign) -> models.QuerySet[Any]:
    owner = {Campaign: "pk", Change: "entry__campaign"}.get(model, "campaign")
    rows: models.QuerySet[Any] = model._default_manager.filter(**{owner: campaign.pk})
    return rows.order_by("pk")


def table_name(label: str) -> str:
    return f"tables/{label}.jsonl"


def picture_name(uid: str) -> str:
    return f"pictures/{uid}.webp"


def too_large(archive: ZipFile) -> bool:
    """A member never unpacks to more than the size that it declares."""
    sizes = [each.file_size for each in archive.infolist()]
    return sum(sizes) > MOST_MEGABYTES * 2**20 or len(sizes) > MOST_FILES


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees one moment, and no writer waits."""
    outermost = not connection.in_atomic_block
    database: Any = connection
    database.ensure_connection()
    mode, database.transaction_mode = getattr(database, "transaction_mode", None), None
    try:
        with transaction.atomic():
            if outermost and connection.vendor == "postgresql":
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    finally:
        database.transaction_mode = mode
