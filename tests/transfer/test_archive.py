import io
import json
import shutil
import zipfile
from contextlib import suppress
from itertools import pairwise
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns import characters, erasure, membership, sheets
from campaigns.jobs import scheduler
from campaigns.models import Campaign, Character, Entry, Invitation, Member, Petition, Picture
from combat import moves
from enclave.models import Enclave
from rules.core.text import Refusal
from tests.support.archives import packed, unpacked, zipped
from tests.support.enclave import step
from tests.support.table import refusal, text_of
from transfer.archive import layout, loading
from transfer.archive.importing import import_campaign
from world import index
from world.models import Article

pytestmark = pytest.mark.django_db
SHOWN = ("heading", "text", "relations", "in_play", "facts", "around", "small_maps", "markers")


def move_to(table, campaign):
    table.campaign = campaign
    table.members = {each.name: each for each in Member.of(campaign)}


def test_no_model_is_forgotten():
    def belongs(model):
        return model is Campaign or any(
            field.is_relation and belongs(field.related_model)
            for field in model._meta.concrete_fields
            if field.related_model is not model
        )

    labels = {each._meta.label_lower for each in apps.get_models() if belongs(each)}
    assert labels == {*layout.MODELS, *layout.LEFT_OUT}
    for label in layout.MODELS:
        fields = layout.fields_of(layout.model_of(label))
        names = [each.name for each in fields]
        unique = [getattr(each, "fields", ()) for each in layout.model_of(label)._meta.constraints]
        assert ("campaign", "uid") in unique or "uid" not in names or label == layout.MODELS[0]
        later = loading.links(label, forward=True)
        assert all(each.null and "uid" in names for each in fields if each.name in later), label


def test_the_same_game_comes_back_and_play_goes_on(table, archive):
    before = unpacked(archive)
    move_to(table, import_campaign(io.BytesIO(archive), table.users["gm"]))
    after = unpacked(packed(table.campaign))
    paused = ("manifest", "campaigns.campaign.", "enclave.enclave.", "enclave.harvest.")
    for name, data in before.items():
        assert after[name].startswith(data) or any(each in name for each in paused), name

    scheduler.sweep()
    assert (table.enclave.paused, step(table)) == (True, "build")
    full = table.hull(table.enemy).structure
    moves.play(table.by("gm", 15, 4), table.combat, table.stage.combat.turn, table.shot())
    assert table.hull(table.enemy).structure == full - 3
    table.rewind(Entry.of(table.campaign).get(changes__kind="created", changes__row=table.ship))
    assert not Enclave.objects.exclude(campaign=table.campaign).get().paused


def test_the_world_comes_back_with_its_links_pictures_secrets_and_search(table, archive):
    world, files = table.world, unpacked(archive)
    assert all(files[layout.table_name(each)] for each in layout.MODELS if "world." in each)
    overview = table.get(Article, world.sector).map
    pages = [("article", uid) for uid in vars(world).values()] + [("map", world.sector)]

    def seen(who):
        panels = [table.panels(who, *page) for page in pages]
        found = table.client(who).get(table.url("search"), {"q": "turncoat"}).text
        tile = table.client(who).get(table.url("map_tile", world.sector, overview, "0/0/0"))
        shown = str([each.get(name) for each in panels for name in SHOWN])
        return shown.replace(table.url("overview"), ""), "Reyes" in text_of(found), tile.content

    before = [seen("iria"), seen("okoro")]
    original = table.campaign
    move_to(table, import_campaign(io.BytesIO(archive), table.users["gm"]))
    erasure.erase(original.pk)
    for name in ("iria", "okoro"):
        Member.of(table.campaign).filter(name=name).update(user=table.users[name])
    assert [seen("iria"), seen("okoro")] == before
    assert [("turncoat" in each[0], each[1]) for each in before] == [(True, True), (False, False)]
    assert f'{world.court}/">Ash Court</a>' in before[1][0]


def test_erasure_leaves_nothing_of_the_world(table, archive):
    models = list(apps.get_app_config("world").get_models())
    assert all(each.objects.exists() for each in models)
    erasure.erase(table.campaign.pk)
    assert [each for each in (*models, Picture) if each.objects.exists()] == []
    with connection.cursor() as cursor:
        query = index.query(table.campaign.pk, ["reyes"], "words")
        cursor.execute(index.MATCHING[connection.vendor].format("words"), [query])
        assert cursor.fetchall() == []


@pytest.mark.sqlite_will_do
def test_it_holds_no_address_or_token(table, archive):
    everything = b"".join(unpacked(archive).values()).decode("latin-1")
    assert "The Passenger" in everything
    assert "example.com" not in everything
    assert table.token not in everything


def test_it_grants_nothing_until_someone_is_invited_to_a_seat(table, archive):
    move_to(table, import_campaign(io.BytesIO(archive), table.users["outsider"]))
    for name in ("gm", "iria"):
        assert table.client(name).get(table.url("overview")).status_code == 404
    table.post("outsider", "offer_seat", table.members["iria"].uid)
    link = Invitation.of(table.campaign).get().get_absolute_url()
    table.client("okoro").post(link)
    assert "My own notes" in table.text("okoro", "character", table.pilot)
    assert table.client("iria").post(link).status_code == 404

    membership.invite(table.by("outsider"), "player", 7)
    table.client("iria").post(Invitation.of(table.campaign).last().get_absolute_url())
    move_to(table, table.campaign)
    characters.claim(table.by("iria"), table.gunner)
    assert table.get(Character, table.gunner).player.user is None
    table.post("outsider", "grant_petition", Petition.of(table.campaign).last().uid)
    assert table.get(Character, table.gunner).player.user == table.users["iria"]


def first_row(label, **changed):
    def change(files):
        name = layout.table_name(label)
        first, *rest = files[name].splitlines(keepends=True)
        files[name] = b"".join([json.dumps(json.loads(first) | changed).encode(), b"\n", *rest])

    return change


def manifest(**changed):
    return lambda files: files.update(
        {layout.MANIFEST: json.dumps(json.loads(files[layout.MANIFEST]) | changed)}
    )


DAMAGE = [
    (first_row("ships.crew", ship="000000000000"), "outside the archive"),
    (first_row("campaigns.change", model="accounts.user"), "outside the archive"),
    (first_row("campaigns.change", kind="set", path=["campaign"]), "outside the archive"),
    (first_row("campaigns.entry", undone_by="000000000000"), "outside the archive"),
    (first_row("campaigns.change", row="000000000000"), "outside the archive"),
    (first_row("world.article", parent="000000000000"), "outside the archive"),
    (first_row("world.article", body=[{"audience": "gm"}]), "world.article.jsonl:1"),
    (first_row("campaigns.member", user=1), "unknown field `user`"),
    (first_row("campaigns.member", role="admin"), "campaigns.member.jsonl:1"),
    (first_row("campaigns.character", name="a\0b"), "campaigns.character.jsonl:1"),
    (first_row("campaigns.campaign", credits=5), "the ledger"),
    (first_row("campaigns.entry", number=2), "contradict"),
    (first_row("ships.ship", state={}), "damaged"),
    (lambda files: files.update({"tables/campaigns.entry.jsonl": b""}), "rows are missing"),
    (lambda files: files.update({n: b"<svg>" for n in files if "pictures/" in n}), "picture"),
    (manifest(version=layout.VERSION + 1), "newer Starhold"),
    (manifest(format="other"), "not a whole"),
]


def test_a_damaged_archive_gets_its_cause_and_imports_nothing(table, archive):
    for damage, words in DAMAGE:
        files = unpacked(archive)
        damage(files)
        assert words in refusal(import_campaign, zipped(files), table.users["gm"])
        assert Campaign.objects.count() == 1


def test_whatever_is_exported_comes_back_however_large_and_repetitive(table, monkeypatch):
    monkeypatch.setattr(layout, "SMALL", 2**20)
    uid = table.character("iria", "Iria")
    notes = ["", *("All work and no play. " * 900 + str(n) for n in range(100))]
    for old, new in pairwise(notes):
        sheets.write_notes(table.by("iria"), uid, new, old)
    files = unpacked(archive := packed(table.campaign))
    assert sum(map(len, files.values())) > 3 * layout.SMALL
    for file in (io.BytesIO(archive), zipped(files)):
        assert Character.of(import_campaign(file, table.users["gm"])).get().notes == notes[-1]


@pytest.mark.sqlite_will_do
def test_a_bomb_is_refused_before_any_of_it_is_read(table, archive):
    files, gm = unpacked(archive), table.users["gm"]
    bomb = zipped(files | {"zeros": bytes(201 * 2**20)})
    assert "over 100 times its size" in refusal(import_campaign, bomb, gm)
    assert "unusual compression" in refusal(import_campaign, zipped(files, zipfile.ZIP_BZIP2), gm)
    crowd = zipped(files | {f"{n}".zfill(60_000): b"" for n in range(200)})
    assert "not a whole" in refusal(import_campaign, crowd, gm)


@pytest.mark.sqlite_will_do
def test_one_that_would_fill_the_disk_is_refused(table, archive, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=len(archive)))
    assert "disk lacks" in refusal(import_campaign, io.BytesIO(archive), table.users["gm"])


@pytest.mark.sqlite_will_do
def test_tables_and_columns_that_an_older_archive_lacks_take_their_defaults(table, archive):
    files = unpacked(archive)
    name, listed = layout.table_name("campaigns.campaign"), json.loads(files[layout.MANIFEST])
    files[name] = json.dumps({k: v for k, v in json.loads(files[name]).items() if k != "clock"})
    del listed["rows"]["ships.listing"], files[layout.table_name("ships.listing")]
    files[layout.MANIFEST] = json.dumps(listed)
    assert import_campaign(zipped(files), table.users["gm"]).clock == 0


@pytest.mark.sqlite_will_do
def test_one_that_was_unpacked_and_packed_again_in_its_folder_is_read(table, archive):
    files = {f"demo.starhold/{name}": data for name, data in unpacked(archive).items()}
    files["__MACOSX/demo.starhold/._manifest.json"] = b"\0"
    copy = import_campaign(zipped(files), table.users["gm"])
    assert Character.of(copy).count() == Character.of(table.campaign).count() > 0


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
@pytest.mark.sqlite_will_do
def test_any_damage_is_read_or_refused(table, archive, data):
    files = unpacked(archive) | {"": archive}
    name = data.draw(st.sampled_from(sorted(each for each in files if files[each])))
    at = data.draw(st.integers(0, 999)) * len(files[name]) // 1000
    files[name] = files[name][:at] + data.draw(st.binary(max_size=4)) + files[name][at + 2 :]
    whole = files.pop("")
    with suppress(Refusal), transaction.atomic():
        import_campaign(zipped(files) if name else io.BytesIO(whole), table.users["gm"])
        transaction.set_rollback(True)


@pytest.mark.sqlite_will_do
def test_a_player_exports_their_own_character(table, archive):
    exported = json.loads(
        table.client("iria").get(table.url("export_character", table.pilot)).getvalue()
    )
    assert (exported["notes"], exported["sheets"]["starships-d20"]["agility"]) == (
        "My own notes",
        16,
    )
    assert exported["picture"]
    assert Client().get(table.url("export_character", table.pilot)).status_code == 302
