"""An enclave with some harvests behind it."""

from datetime import timedelta

from django.utils import timezone

from config.demo.table import Table
from enclave import harvests, settlement
from rules.fields import Value


def tend(table: Table) -> None:
    table.reseed(3)
    scores: dict[str, Value] = {"population": 4, "food": 6, "reserve": 12, "madness": 0}
    settlement.override(table.by(), scores, name="Last Light Station")
    for plan in ("command", "hydroponics", "scrapyard", "turrets", "silo"):
        settlement.add_building(table.by(), plan)
    for _harvest in range(5):
        harvests.run_now(table.by(), settlement.enclave_of(table.campaign).turn)
    evening = (timezone.now() + timedelta(days=3)).replace(
        hour=18, minute=0, second=0, microsecond=0
    )
    harvests.schedule(table.by(), evening, 20, "days", "UTC")
