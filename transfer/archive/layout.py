"""What a campaign's archive holds. docs/archive.md describes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

from django.apps import apps
from django.db import connection, models, transaction

from campaigns.models import Campaign, Change

FORMAT, VERSION = "starhold-campaign", 6
MANIFEST = "manifest.json"
# Past so many bytes, an archive unpacks to at most so many times its own size. Real ones reach 15.
SMALL, TIGHTEST = 200 * 2**20, 100

# A reference to a row that is not in an earlier table must be nullable.
MODELS = (
    "campaigns.campaign",
    "campaigns.member",
    "campaigns.picture",
    "campaigns.counter",
    "campaigns.character",
    "campaigns.checkrequest",
    "campaigns.petition",
    "world.batch",
    "world.article",
    "world.tie",
    "world.pin",
    "world.showing",
    "world.link",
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
    "game_sessions.gamesession",
    "game_sessions.planitem",
    "campaigns.entry",
    "campaigns.change",
    "campaigns.ledgerline",
)
# A campaign's rows that stay behind, and why.
LEFT_OUT = {
    "api.token": "an account's, and a secret",
    "campaigns.invitation": "tokens",
    "campaigns.job": "no part of the game",
    "world.naming": "made again from the entries",
    "world.wording": "made again from the entries",
    "notices.notice": "each person's own",
    "notices.delivery": "the outbox",
    "notices.webhook": "a secret address",
    "notices.copy": "the outbox",
    "notices.watch": "the outbox",
}
# A table or field that an older archive lacks takes its default. Where that is not enough, these
# functions of the migrations bring its rows to each version, as they do a database's.
UPGRADES = {
    2: ["enclave.migrations.0002_periods.tie_outings"],
    3: [
        "campaigns.migrations.0004_chart_and_house_rules.share_the_chart",
        "campaigns.migrations.0004_chart_and_house_rules.keep_house_rules",
        "world.migrations.0003_notes_residents_and_places.enter_places",
    ],
    4: ["chronicle.migrations.0003_one_story.join_the_stories"],
}
# Fields that belong to the site, and not to the game.
LOCAL = {"id", "campaign", "user", "deleted", "stamp"}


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


def unpacked_size(archive: ZipFile) -> int:
    """A member never unpacks to more than the size that it declares."""
    return sum(each.file_size for each in archive.infolist())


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
