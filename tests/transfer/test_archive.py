import io
import json
import zipfile

import pytest
from django.apps import apps
from django.db import models
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from accounts.models import User
from campaigns import characters, jobs, membership, pictures, sheets
from campaigns.models import Campaign, Character, Entry, Invitation, Member, Petition
from combat import moves
from enclave.models import Enclave
from rules.text import Refusal
from tests.support.enclave import QUIET_CARD, harvest, step
from tests.support.table import refusal
from transfer.archive import layout, reading
from transfer.archive.importing import import_campaign
from transfer.archive.shapes import SHAPES
from transfer.archive.writing import export

pytestmark = pytest.mark.django_db


def packed(campaign):
    file = io.BytesIO()
    export(campaign, file)
    return file.getvalue()


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file


@pytest.fixture
def archive(table):
    """In mid-combat, with a harvest pending, a secret, a picture and something undone."""
    table.fight()
    table.character("gm", "The Passenger", secret=True)
    png = io.BytesIO()
    Image.new("RGB", (8, 8)).save(png, "PNG")
    pictures.change(table.by("iria"), table.pilot, pictures.shrunk(png, 1))
    sheets.write_notes(table.by("iria"), table.pilot, "My own notes", "")
    sheets.add_item(table.by(), table.pilot, "Rope", 1)
    table.undo()
    harvest(table, *QUIET_CARD)
    table.to_the_gunners()
    User.objects.filter(username="iria").update(email="iria@example.com")
    table.token = table.get(Invitation, membership.invite(table.by(), "player", 7)).token
    return packed(table.campaign)


def move_to(table, campaign):
    table.campaign = campaign
    table.members = {each.name: each for each in Member.of(campaign)}


def test_no_model_or_json_field_is_forgotten():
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
        json_fields = {each.name for each in fields if isinstance(each, models.JSONField)}
        assert json_fields == SHAPES.get(label, {}).keys(), label


def test_the_same_game_comes_back_and_play_goes_on(table, archive):
    before = unpacked(archive)
    move_to(table, import_campaign(io.BytesIO(archive), table.users["gm"]))
    after = unpacked(packed(table.campaign))
    paused = ("manifest", "campaigns.campaign.", "enclave.enclave.", "enclave.harvest.")
    for name, data in before.items():
        assert after[name].startswith(data) or any(each in name for each in paused), name

    jobs.sweep()
    assert (table.enclave.paused, step(table)) == (True, "build")
    full = table.hull(table.enemy).structure
    moves.play(table.by("gm", 15, 4), table.combat, table.stage.combat.turn, table.shot())
    assert table.hull(table.enemy).structure == full - 3
    table.rewind(Entry.of(table.campaign).get(changes__kind="created", changes__row=table.ship))
    assert not Enclave.objects.exclude(campaign=table.campaign).get().paused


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
    (first_row("campaigns.member", user=1), "unknown field `user`"),
    (first_row("campaigns.member", role="admin"), "campaigns.member.jsonl:1"),
    (first_row("campaigns.character", name="a\0b"), "campaigns.character.jsonl:1"),
    (first_row("campaigns.campaign", credits=5), "the ledger"),
    (first_row("campaigns.entry", number=2), "contradict"),
    (first_row("ships.ship", state={}), "damaged"),
    (lambda files: files.update({"tables/campaigns.entry.jsonl": b""}), "rows are missing"),
    (lambda files: files.update({n: b"<svg>" for n in files if "pictures/" in n}), "picture"),
    (manifest(version=2), "newer Starhold"),
    (manifest(format="other"), "not a whole"),
]


def test_a_damaged_archive_gets_its_cause_and_imports_nothing(table, archive):
    for damage, words in DAMAGE:
        files = unpacked(archive)
        damage(files)
        assert words in refusal(import_campaign, zipped(files), table.users["gm"])
        assert Campaign.objects.count() == 1


def test_a_truncated_archive_is_refused_in_the_browser(table, archive):
    reply = table.client("gm").post("/campaigns/import/", {"file": io.BytesIO(archive[:-100])})
    assert "may have been cut short" in reply.content.decode()
    assert Campaign.objects.count() == 1


def test_one_that_unpacks_past_the_limit_is_refused(table, archive, monkeypatch):
    monkeypatch.setattr(layout, "MOST_MEGABYTES", 1)
    bomb = zipped(unpacked(archive) | {"padding": bytes(2**20)})
    assert "at most 1 MB" in refusal(import_campaign, bomb, table.users["gm"])


def test_an_export_past_the_limit_says_so(table, archive, monkeypatch):
    assert export(table.campaign, io.BytesIO()) is None
    monkeypatch.setattr(layout, "MOST_MEGABYTES", 0)
    table.client("gm").get(table.url("export_campaign")).getvalue()
    assert "larger than an import takes" in table.text("gm", "settings")


def test_one_that_was_unpacked_and_packed_again_in_its_folder_is_read(table, archive):
    files = {f"demo.starhold/{name}": data for name, data in unpacked(archive).items()}
    files["__MACOSX/demo.starhold/._manifest.json"] = b"\0"
    copy = import_campaign(zipped(files), table.users["gm"])
    assert Character.of(copy).count() == Character.of(table.campaign).count() > 0


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_damage_is_read_or_refused(archive, data):
    files = unpacked(archive) | {"": archive}
    name = data.draw(st.sampled_from(sorted(each for each in files if files[each])))
    at = data.draw(st.integers(0, 999)) * len(files[name]) // 1000
    files[name] = files[name][:at] + data.draw(st.binary(max_size=4)) + files[name][at + 2 :]
    whole = files.pop("")
    try:
        with reading.opened(zipped(files) if name else io.BytesIO(whole)) as (opened, listed):
            reading.check_references(opened, listed)
            assert len(list(reading.rows(opened, listed, "campaigns.campaign"))) == 1
    except Refusal:
        pass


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
