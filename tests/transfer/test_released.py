"""Files that a release wrote, of the demo. They are never written again: a new format adds one."""

import io
import json
import zipfile
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from accounts.columns import JsonColumn, as_json
from campaigns.log import undo
from campaigns.log.changes import differences
from campaigns.models import Change, Character, Entry
from combat import moves
from combat.models import Combat
from combat.stage import load
from enclave import outings
from rules.dice import SeededDice
from ships.models import Ship
from tests.support.archives import packed, unpacked
from tests.support.enclave import harvest, hurried
from tests.support.table import D20
from tests.transfer.test_archive import move_to
from transfer.archive import layout
from transfer.archive.importing import import_campaign
from transfer.archive.loading import PAUSED
from world.models import Article

KEPT = import_module("campaigns.migrations.0004_chart_and_house_rules").KEPT
RELEASED = Path(__file__).parent / "released"
ARCHIVES = sorted(RELEASED.glob("campaign-*.zip"))
BACKUPS = sorted(RELEASED.glob("backup-*.zip"))
NOTE, RESIDENT, CHANGE = "chronicle.note", "enclave.resident", "campaigns.change"
SLOTS = ("before", "after")
MOVED = (NOTE, RESIDENT, "world.article")
# What an import changes on purpose.
RESET = {*(name for values in PAUSED.values() for name in values), "revision", "created"}


def each_archive(between):
    """Those of the versions between the oldest and the newest get this mark."""
    ends = ("1", str(layout.VERSION))
    cases = [
        pytest.param(each, id=each.name, marks=() if each.stem.split("-")[1] in ends else between)
        for each in ARCHIVES
    ]
    return pytest.mark.parametrize("released", cases, indirect=True)


def rows_in(data):
    return [json.loads(line) for line in data.splitlines()]


def tables_of(files):
    return {Path(n).stem: rows_in(data) for n, data in files.items() if n.startswith("tables/")}


def without_entries(value):
    if isinstance(value, list):
        return [without_entries(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {k: without_entries(v) for k, v in value.items() if k != "entry" or "yard" not in value}


def before_the_world(tables):
    """Version 3 made entries of notes, residents and places. This reads them back as they were."""
    articles = {each["uid"]: each for each in tables["world.article"]}

    def side(article, audience):
        texts = (each["text"] for each in article["body"] if each.get("audience", "") == audience)
        return "".join(texts).removeprefix("\n\n")

    notes = [
        each
        | {"text": side(each, ""), "behind": side(each, "gm"), "secret": bool(each["audience"])}
        for each in articles.values()
    ]
    residents = [
        each | {"name": person["title"], "note": side(person, ""), "alive": not person["status"]}
        for each in tables[RESIDENT]
        for person in [articles[each["person"]]]
    ]
    return without_entries(tables) | {NOTE: notes, RESIDENT: residents}


def as_migrated(row):
    """Version 3 gave the d20 game's chart to every ruleset, and pinned some house rules."""
    if tiny := row.get("worlds", {}).get("tiny-d6"):
        # Version 4 made parts of these counters. test_one_story.py checks them.
        rest = {key: each for key, each in tiny.items() if key not in ("arc", "chapter", "scene")}
        row = row | {"worlds": row["worlds"] | {"tiny-d6": rest}}
    if D20 in row.get("worlds", {}):
        worlds = {"chart" if key == D20 else key: each for key, each in row["worlds"].items()}
        pinned = {key: old | row["options"].get(key, {}) for key, old in KEPT.items()}
        return row | {"worlds": worlds, "options": row["options"] | pinned}
    if row.get("path", [])[:2] == ["options", "mini-six"] and row["path"][2:] in ([], ["damage"]):
        # Wherever it left the rule to its default, it names the old one.
        if row["path"][2:]:
            return row | {slot: row[slot] or ["table"] for slot in SLOTS}
        return row | {slot: [{"damage": "table"} | dict(*row[slot])] for slot in SLOTS}
    if row.get("path", [])[:2] == ["worlds", D20] and row["path"][2:]:
        return row | {"path": ["worlds", "chart", *row["path"][2:]]}
    return row


def check_nothing_is_lost(released, campaign):
    then, now = tables_of(released), tables_of(unpacked(packed(campaign)))
    if json.loads(released[layout.MANIFEST])["version"] < 3:
        now, moved = before_the_world(now), []
        for tables in (then, now):
            changes = tables[CHANGE]
            tables[CHANGE] = [each for each in changes if each["model"] not in MOVED]
            moved.append(Counter((e["entry"], e["kind"]) for e in changes if e["model"] in MOVED))
        # test_upgrades.py undoes these.
        assert moved[0] <= moved[1]
    for label, rows in then.items():
        for old, new in zip(map(as_migrated, rows), now[label][: len(rows)], strict=True):
            kept = old.keys() - RESET
            assert {key: new[key] for key in kept} == {key: old[key] for key in kept}, label


@pytest.fixture
def released(request, table):
    with request.param.open("rb") as file:
        move_to(table, import_campaign(file, table.users["gm"]))
    return unpacked(request.param.read_bytes())


@pytest.mark.django_db
@each_archive(between=pytest.mark.sqlite_will_do)
def test_an_archive_opens_whole_and_its_fights_go_on(table, released):
    check_nothing_is_lost(released, table.campaign)
    for page, model in (("character", Character), ("ship", Ship)):
        for row in model.of_the_party(table.campaign):
            assert row.name in table.text("gm", page, row.uid)
    for combat in Combat.under_way(table.campaign):
        assert combat.name in table.text("gm", "combat", combat.uid)
        stage = load(combat)
        move = stage.rules.default_move(stage.scene, stage.rules.awaited(stage.scene)[0])
        assert stage.rules.play(stage.scene, move, SeededDice(1)).scene != stage.scene


@pytest.mark.django_db
@pytest.mark.sqlite_will_do
@each_archive(between=pytest.mark.thorough)
def test_its_fights_can_be_played_and_then_undone_with_all_that_came_before(table, released):
    stored = list(Entry.of(table.campaign).filter(undoable=True, undone_by=None).order_by("number"))
    drafts = Combat.all_in(table.campaign, status=Combat.Status.DRAFT)
    fights, began = Combat.under_way(table.campaign), {}
    for combat in fights:
        stage, began[combat.uid] = load(combat), table.last.number
        move = stage.rules.default_move(stage.scene, stage.rules.awaited(stage.scene)[0])
        moves.play(table.by(), combat.uid, combat.turn, move)
        played, made = (
            table.last,
            Entry.objects.get(changes__row=combat.uid, changes__kind="created"),
        )
        assert played.number > began[combat.uid]
        assert played in undo.chain(made)
    for entry in reversed(stored):
        entry.refresh_from_db()
        if entry.events and not entry.undone_by_id:
            table.rewind(entry)
    assert fights or drafts
    assert not Combat.all_in(table.campaign)
    assert not Ship.all_in(table.campaign)
    assert not Character.all_in(table.campaign)
    assert not Article.standing(table.campaign)


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name)
def test_a_shape_loses_nothing_that_a_release_stored(archive):
    released = unpacked(archive.read_bytes())
    for label in layout.MODELS:
        fields = layout.fields_of(layout.model_of(label))
        for row in rows_in(released.get(layout.table_name(label), b"")):
            for field in (f for f in fields if isinstance(f, JsonColumn) and f.name in row):
                read = as_json(field.to_python(row[field.name]))
                lost = [path for path, old, _ in differences([], [row[field.name]], [read]) if old]
                assert not lost, field


@pytest.mark.django_db
def test_a_side_event_from_version_1_is_undone_with_its_harvest(table, monkeypatch):
    harvest(hurried(table))
    outings.choose(table.by("iria"), "hear-grievances", table.character("iria", "Iria"))
    Change.objects.filter(entry=table.last, kind__in=["uses", "in-order"]).delete()
    with monkeypatch.context() as earlier:
        earlier.setattr(layout, "VERSION", 1)
        archive = io.BytesIO(packed(table.campaign))
    move_to(table, import_campaign(archive, table.users["gm"]))
    opened = Entry.of(table.campaign).get(changes__kind="created", changes__model="enclave.harvest")
    chosen = Entry.of(table.campaign).get(changes__kind="created", changes__model="enclave.outing")
    assert chosen in undo.chain(opened)


def in_ci(backup):
    """The oldest goes through every migration, and the last two hold the most."""
    kept = int(backup.stem.split("-")[-1]) in (1, layout.VERSION - 1, layout.VERSION)
    return pytest.param(backup, id=backup.name, marks=() if kept else pytest.mark.thorough)


@pytest.mark.parametrize("backup", [in_ci(each) for each in BACKUPS])
def test_a_backup_restores_through_every_later_migration(site, backup):
    assert site.run("restore", backup).returncode == 0
    counts = json.loads(zipfile.ZipFile(backup).read("manifest.json"))["rows"]
    if NOTE in counts:
        counts["world.article"] = counts.pop(NOTE) + counts[RESIDENT]
    check = f"""
from django.apps import apps
from campaigns.models import Campaign
from transfer.archive.importing import check_playable
for campaign in Campaign.objects.all():
    check_playable(campaign)
print([label for label, rows in {counts}.items() if apps.get_model(label).objects.count() < rows])
"""
    assert site.shell(check) == "[]"
