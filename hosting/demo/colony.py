"""The hungry station, with a harvest behind it and the next one open for building."""

from datetime import timedelta

from django.utils import timezone

from campaigns import founding
from enclave import buildings, harvests, orders, residents, schedule, settlement
from hosting.demo.table import Figures, Table
from rules.enclave.works import BUILD, Work

SCORES: Figures = {"population": 5, "food": 9, "reserve": 12, "madness": 0, "defence": 5}
PEOPLE = (
    ("Mother Ansa", "cast", "Station chief", "command"),
    ("Pike", "extra", "Keeps the beans alive", "hydroponics"),
)


def harvest(table: Table) -> None:
    harvests.run_now(table.by(), settlement.enclave_of(table.campaign).turn)


def tend(table: Table) -> None:
    table.reseed(3)
    by = table.by
    settlement.override(by(), SCORES, name="Last Light Station")
    plans = ("command", "hydroponics", "scrapyard", "turrets")
    built = {plan: buildings.add(by(), plan) for plan in plans}
    for name, rank, post, plan in PEOPLE:
        residents.add(by(), name=name, rank=rank, post=post, building=built[plan])
    schedule.set_to(by(), None, 20, "days", "UTC", build_minutes=0, rebuild_minutes=0)
    founding.change_house_rules(by(), {"enclave": {"raid": "settled"}})
    harvest(table)
    founding.change_house_rules(by(), {"enclave": {"raid": "combat"}})
    buildings.change(by(), built["hydroponics"], {}, condition="damaged")
    evening = (timezone.now() + timedelta(days=20)).replace(
        hour=18, minute=0, second=0, microsecond=0
    )
    schedule.set_to(
        by(), evening, 20, "days", "UTC", build_minutes=7 * 24 * 60, rebuild_minutes=24 * 60
    )
    orders.leave(by("sable"), BUILD, Work(BUILD, plan="canteen"))
    harvest(table)
