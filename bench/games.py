"""Setting games up and auditing them. This runs inside Django, through `Stack.call`."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Max, Sum
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from campaigns import characters, founding, talk
from campaigns.log import chain, paging
from campaigns.log.changes import slot, to_log
from campaigns.log.write import WriteRequest
from campaigns.management.base import prepare_database
from campaigns.models import Campaign, Change, Character, Entry, LedgerLine, Member
from chronicle import parts
from combat import encounters, moves, roster
from combat.models import Combat
from combat.stage import load
from enclave import buildings, schedule, settlement
from enclave.models import Enclave, Harvest
from game_sessions import dates, evenings
from rules.dice import SeededDice
from ships import catalogue, fleet, shipyard
from ships.models import Design, Ship

D20 = "starships-d20"
PEOPLE = ("gm", "ada", "bo", "cy", "di", "ed")
POSTS = ("pilot-1", "matrix-1", "gunner-1", "gunner-2", "gunner-3")


def people() -> dict[str, User]:
    prepare_database()
    return {name: User.objects.get_or_create(username=name)[0] for name in PEOPLE}


def sessions(users: dict[str, User]) -> dict[str, str]:
    found = {}
    for name, user in users.items():
        (client := Client()).force_login(user)
        found[name] = client.cookies["sessionid"].value
    return found


def seated(users: dict[str, User], slug: str) -> dict[str, Member]:
    campaign = founding.found(
        users["gm"], slug=slug, name=slug, rulesets=["tiny-d6", D20], credits=10**9
    )
    for name in PEOPLE[1:]:
        Member.objects.create(campaign=campaign, user=users[name], name=name, role="player")
    return {each.name: each for each in Member.of(campaign)}


@transaction.atomic
def table(users: dict[str, User], slug: str) -> dict[str, Any]:
    """Five players crew a ship against two raiders, all too tough for the fight to end."""
    members, dice = seated(users, slug), SeededDice(1)

    def by(name: str = "gm") -> WriteRequest:
        return WriteRequest(members[name].campaign_id, members[name].pk, dice=dice)

    ship, players = shipyard.buy(by(), "helix", "Wayfarer"), {}
    for name, post in zip(PEOPLE[1:], POSTS, strict=True):
        character = characters.create(by(name), {"tiny-d6": {}}, name=name.title())
        fleet.assign(by(name), ship, character, post)
        players[character] = name
    combat = roster.prepare(by(), "Ambush", D20, [ship])
    roster.add_enemies(by(), combat, "light-fighter", "Raider", 2)
    for uid in Ship.of(members["gm"].campaign).values_list("uid", flat=True):
        fleet.override(by(), uid, {"structure": 9999}, {"structure": 9999})
    encounters.begin(by(), combat)
    # A page of the log, and more.
    for _move in range(paging.BATCH):
        stage = load(Combat.objects.get(campaign=members["gm"].campaign))
        actor = stage.rules.awaited(stage.scene)[0]
        move = stage.rules.default_move(stage.scene, actor)
        moves.play(by(players.get(actor, "gm")), combat, stage.combat.turn, move)
    return {"slug": slug, "combat": combat, "ship": ship, "players": players}


def tables(count: int) -> dict[str, Any]:
    users = people()
    return {"sessions": sessions(users), "tables": [table(users, f"t{n}") for n in range(count)]}


def scene(slug: str) -> str:
    gm = Member.objects.get(campaign__slug=slug, name="gm")
    uid = parts.begin(WriteRequest(gm.campaign_id, gm.pk), "scene", title="The dock")
    return reverse("scene", args=[slug, uid])


@transaction.atomic
def grow(slug: str, entries: int, crew: int, ships: int, designs: int) -> None:
    """To these totals. Most of the log is copies of its real entries."""
    gm = Member.objects.get(campaign__slug=slug, name="gm")
    for number in range(crew - Character.of(gm.campaign).count()):
        characters.create(
            WriteRequest(gm.campaign_id, gm.pk), {"tiny-d6": {}}, name=f"Hand {number}"
        )
    for number in range(ships - Ship.of(gm.campaign).filter(party=True).count()):
        shipyard.buy(WriteRequest(gm.campaign_id, gm.pk), "transport", f"Hull {number}")
    for number in range(1, crew + 1):
        recap = "\n".join(f"- [[Wayfarer]] came through fight {n}, **barely**." for n in range(20))
        evenings.record(WriteRequest(gm.campaign_id, gm.pk), number, recap=recap)
    coming, days = evenings.plan(WriteRequest(gm.campaign_id, gm.pk)), range(1, 5)
    offered = [timezone.now() + timedelta(days=each) for each in days]
    dates.offer(WriteRequest(gm.campaign_id, gm.pk), coming, offered)
    helix, start = Design.objects.get(slug="helix").copy, Design.objects.count()
    copies = (
        replace(helix, slug=f"copy-{n}", name=f"Copy {n}", price=100 * n)
        for n in range(start, designs)
    )
    Design.objects.bulk_create((Design(**catalogue.columns(each)) for each in copies), 500)
    real, last = (
        list(Entry.of(gm.campaign).order_by("number").values()[:40]),
        Entry.of(gm.campaign).count(),
    )
    Entry.objects.bulk_create(
        (
            Entry(**real[n % len(real)] | {"id": None, "uid": f"{n:012}", "key": n, "number": n})
            for n in range(last + 1, entries + 1)
        ),
        500,
    )
    Campaign.of(gm.campaign).update(revision=max(last, entries))
    for number in range(40):
        talk.speak(WriteRequest(gm.campaign_id, gm.pk), f"/roll 2d6+{number}")


@transaction.atomic
def long_fight(slug: str, count: int) -> dict[str, str]:
    """Copies of one real move. Gives the first, and the earliest that a rewind may reach."""
    gm = Member.objects.get(campaign__slug=slug, name="gm")
    combat = Combat.objects.get(campaign=gm.campaign)
    encounters.move_on(WriteRequest(gm.campaign_id, gm.pk), combat.uid, combat.turn)
    real = Entry.of(gm.campaign).order_by("number").values().last()
    assert real
    numbers = range(real["number"] + 1, real["number"] + count + 1)
    made = Entry.objects.bulk_create(
        (Entry(**real | {"id": None, "uid": f"{n:012}", "key": n, "number": n}) for n in numbers),
        500,
    )
    changes = list(Change.objects.filter(entry=real["id"]).values())
    copies = (Change(**each | {"id": None, "entry_id": e.pk}) for e in made for each in changes)
    Change.objects.bulk_create(copies, 500)
    Campaign.of(gm.campaign).update(revision=numbers[-1])
    return {"first_move": made[0].uid, "deepest_allowed": made[-chain.MOST_ENTRIES].uid}


@transaction.atomic
def enclaves(count: int) -> None:
    gm, far = people()["gm"], timezone.now() + timedelta(days=9)
    for number in range(count):
        campaign = founding.found(gm, slug=f"e{number}", name="Enclave", rulesets=[D20])
        seat = Member.of(campaign).get().pk
        settlement.override(
            WriteRequest(campaign.pk, seat), {"population": 9, "food": 50, "defence": 20}
        )
        buildings.add(WriteRequest(campaign.pk, seat), "hydroponics")
        schedule.set_to(
            WriteRequest(campaign.pk, seat),
            far,
            20,
            "days",
            "UTC",
            build_minutes=0,
            rebuild_minutes=0,
        )


def all_due_now() -> None:
    Enclave.objects.filter(next_harvest__isnull=False).update(next_harvest=timezone.now())


def harvest_seconds() -> float:
    opened = Harvest.objects.earliest("due").due
    last = Entry.objects.filter(campaign__name="Enclave").aggregate(last=Max("created"))["last"]
    return float((last - opened).total_seconds())


def matches_its_log(campaign: Campaign) -> bool:
    """Every value that the log says was written last is the one that its row holds."""
    expected: dict[tuple[str, ...], Any] = {}
    for change in Change.objects.filter(entry__campaign=campaign, kind="set").order_by("pk"):
        place = (change.model, change.row, *change.path)
        shorter = min(len(place), 3)
        expected = {
            other: value
            for other, value in expected.items()
            if other[:shorter] != place[:shorter]
            or any(a != b for a, b in zip(other, place, strict=False))
        } | {place: change.after}
    for (model, uid, name, *keys), after in expected.items():
        found = [to_log(getattr(apps.get_model(model).of(campaign).get(uid=uid), name))]
        for key in keys:
            found = slot(found[0], key)
        if found != after:
            return False
    return True


def audit() -> dict[str, Any]:
    """How often each marked move is in the log, and the campaigns whose rows disagree with it."""
    marks, unsound = Counter[str](), []
    for campaign in Campaign.objects.all():
        entries = Entry.of(campaign)
        marks.update(
            w
            for each in entries.values_list("folded", flat=True)
            for w in each.split()
            if "mark" in w
        )
        ledger = LedgerLine.objects.filter(campaign=campaign).aggregate(sum=Sum("amount"))["sum"]
        if (ledger or 0, entries.count()) != (
            campaign.credits,
            campaign.revision,
        ) or not matches_its_log(campaign):
            unsound.append(campaign.slug)
    return {"marks": marks, "unsound": unsound}
