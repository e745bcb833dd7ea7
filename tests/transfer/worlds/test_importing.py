"""Importing, importing again, undoing and exporting, by the commands and in the pages."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.utils import timezone

from campaigns import founding, redrawing
from campaigns.jobs import background, scheduler
from campaigns.models import Entry, Job, Member, Picture
from tests.support.archives import packed
from tests.support.forms import filled
from tests.support.table import text_of
from tests.support.vaults import bring, entry, take, text, titles, zipped
from tests.support.world import change, edit, webp, write
from transfer.archive.importing import import_campaign
from transfer.views import worlds
from transfer.worlds import importing
from world import articles, batches, index, ties
from world.models import Article, Batch, Link, Naming, Wording

pytestmark = pytest.mark.django_db
VAULT = {
    "NPCs/Mara.md": "---\ntags: [crew]\n---\nFlies from [[Quay]].\n\nRolls [[1d6]]. %%A spy.%%",
    "Places/Quay.md": "A port.",
}


class Killed(BaseException):
    pass


def rows():
    return [model.objects.count() for model in (Article, Batch, Link, Naming, Wording, Picture)]


def links(table, source, target, who="gm"):
    page = table.page(who, "article", entry(table, source).uid)
    return (
        f'href="{target.get_absolute_url()}">'
        in page[page.index('class="markdown"') :].split("</div>")[0]
    )


def test_a_vault_arrives_secret_linked_and_indexed_and_one_undo_takes_it_back(table):
    older, lines = write(table, "Quay"), Entry.objects.count()
    assert bring(table, VAULT) == ("2 new, 0 updated, 0 unchanged.", "")
    assert Entry.objects.count() == lines + 1
    mara, quay = entry(table, "Mara"), Article.objects.get(origin="Places/Quay.md")
    assert (mara.kind, mara.audience, mara.tags) == ("person", "gm", ["crew"])
    assert links(table, "Mara", quay)
    assert "Rolls 1d6." in table.text("gm", "article", mara.uid)
    assert [*index.matching(table.members["gm"], "spy")] == [mara]
    assert "vault" not in table.text("iria", "chronicle")
    table.undo()
    assert [each.uid for each in Article.standing(table.campaign)] == [older]
    assert bring(table, VAULT)[0] == "2 new, 0 updated, 0 unchanged."


def test_a_dry_run_writes_nothing(table):
    out, _warned = bring(table, VAULT, "--dry-run", "--json")
    assert [(e["title"], e["links"]) for e in json.loads(out)] == [("Mara", ["Quay"]), ("Quay", [])]
    assert not any(rows())
    with pytest.raises(CommandError, match="No campaign has the slug"):
        bring(table, VAULT, slug="nowhere")


def test_an_undo_takes_later_edits_with_it(table):
    bring(table, VAULT)
    imported = table.last
    articles.remove(table.by(), entry(table, "Quay").uid)
    edit(table, entry(table, "Mara").uid, "Flies", "Sails")
    table.rewind(imported)
    assert titles(table) == []


def test_importing_again_updates_what_was_not_edited_here(table):
    bring(table, VAULT)
    before, line = rows(), table.last
    assert bring(table, VAULT)[0] == "0 new, 0 updated, 2 unchanged."
    assert (rows(), table.last) == (before, line)
    edit(table, entry(table, "Mara").uid, "Flies", "Sails")
    later = {
        "NPCs/Mara.md": "---\ntags: [captain]\n---\nRewritten.",
        "Places/Quay.md": "A port of [[Pike]].",
        "NPCs/Pike.md": "",
    }
    out, warned = bring(table, later)
    assert out == "1 new, 2 updated, 0 unchanged."
    assert "Mara.md: It was also changed here" in warned
    assert (text(table, "Mara")[:5], entry(table, "Mara").tags) == ("Sails", ["captain"])
    assert links(table, "Quay", entry(table, "Pike"))
    table.undo()
    assert (titles(table), text(table, "Quay")) == (["Mara", "Quay"], "A port.")
    assert entry(table, "Mara").tags == ["crew"]
    assert bring(table, later)[0] == out
    assert links(table, "Quay", entry(table, "Pike"))


def test_importing_again_shows_players_nothing_new(table):
    bring(table, VAULT)
    change(table, entry(table, "Mara").uid, audience="")
    for news in ("A traitor.", "A clone."):
        note = f"---\naliases: [Judas]\n---\nFlies from [[Quay]].\n\n{news}\n\nRolls [[1d6]]."
        assert "Players know this entry" in bring(table, VAULT | {"NPCs/Mara.md": note})[1]
        assert text(table, "Mara") == f"Flies from [[Quay]].\n\n%%{news}%%\n\nRolls [[1d6]]."
        assert text(table, "Mara", "iria") == "Flies from [[Quay]].\n\nRolls [[1d6]]."
    assert (entry(table, "Mara").audience, entry(table, "Mara").aliases) == ("", [])


def test_too_many_updates_or_entries_are_refused(table, monkeypatch):
    bring(table, VAULT)
    monkeypatch.setattr(importing, "MOST_UPDATES", 1)
    monkeypatch.setattr(articles, "MOST_ARTICLES", 2)
    with pytest.raises(CommandError, match="updates at most 1 entries"):
        bring(table, dict.fromkeys(VAULT, "New."))
    with pytest.raises(CommandError, match="holds at most 2 entries"):
        bring(table, {"Pike.md": ""})


def test_a_removed_entry_stays_removed(table):
    bring(table, VAULT)
    articles.remove(table.by(), entry(table, "Quay").uid)
    assert "Quay.md: Its entry was removed here" in bring(table, VAULT)[1]
    assert titles(table) == ["Mara"]


@pytest.mark.parametrize(
    ("again", "expected"),
    [
        ({"Quay.md": "Alone."}, ["Mara", "Quay"]),
        ({"NPCs/Mara.md": "", "Ports/Quay.md": "Moved."}, ["Mara", "Quay"]),
        ({"NPCs/Mara.md": "", "Places/Dock.md": "A port."}, ["Dock", "Mara"]),
        ({"Other/Quay.md": "Another vault's.", "Home.md": ""}, ["Home", "Mara", "Quay", "Quay"]),
    ],
)
def test_a_note_that_was_moved_or_renamed_is_the_same_entry(table, again, expected):
    bring(table, VAULT)
    bring(table, again)
    assert titles(table) == expected


def test_a_note_sent_without_its_folder_stays_in_it(table):
    bring(table, {"Logs/One.md": "", "Logs/Two.md": "", "Home.md": ""})
    bring(table, {"One.md": "More."})
    assert (entry(table, "One").parent.title, text(table, "One")) == ("Logs", "More.")


def test_a_link_finds_a_note_that_arrives_later(table):
    bring(table, {"Mara.md": "[[quay-1]]"})
    bring(table, {"Mara.md": "[[quay-1]]", "quay-1.md": "---\ntitle: Quay\n---\n"})
    assert links(table, "Mara", entry(table, "Quay"))


def test_pictures_share_a_process_and_are_drawn_once(table, monkeypatch):
    children, real = [], redrawing.child_for
    monkeypatch.setattr(redrawing, "child_for", lambda *a: children.append(a) or real(*a))
    vault = {"a.webp": webp(size=(2000, 10)), "b.webp": webp("red"), "copy.webp": webp("red")}
    vault |= {"unused.webp": webp("blue"), "bad.png": b"not one"}
    vault["Art.md"] = "![[a.webp|100]] ![Red](b.webp) ![[copy.webp]] ![[bad.png|Lost]]"
    assert "bad.png: That is not a whole" in bring(table, vault)[1]
    wide, red = Picture.objects.values_list("uid", flat=True)
    expected = f"[[picture:{wide}]] [[picture:{red}|Red]] [[picture:{red}]] Lost"
    assert (text(table, "Art"), len(children)) == (expected, 2)
    del vault["bad.png"]
    table.undo()
    bring(table, vault)
    assert (Picture.objects.count(), len(children)) == (2, 2)


def upload(table, *files, who="gm"):
    sent = [SimpleUploadedFile(name, data) for name, data in files]
    return table.client(who).post(table.url("import_world"), {"sent": sent})


def picked(table, contents, **changes):
    client, page = table.client("gm"), upload(table, ("v.zip", zipped(contents))).url
    data = filled(client.get(page).text) | changes
    for _click in range(2):
        client.post(page, {name: value for name, value in data.items() if value})
    return page


def test_the_gm_picks_folders_and_kinds_and_is_offered_them_again(table):
    vault = VAULT | {"Rules/Core/Dice.md": "![[gone.png]]", "Rules/Ships.md": ""}
    page = picked(table, vault | {"Places/Rim.md": "![[gone.png]]"}, kind1="faction", take2="")
    assert "Waiting for its turn" in table.client("gm").get(page).text
    background.work()
    report = text_of(table.client("gm").get(page).text)
    assert "New entries: 3." in report
    assert "gone.png is not among the files. Places/Rim.md" in report
    assert (titles(table), entry(table, "Quay").kind) == (["Mara", "Quay", "Rim"], "faction")
    picked(table, vault)
    background.work()
    bring(table, VAULT)
    assert (titles(table), entry(table, "Quay").kind) == (["Mara", "Quay", "Rim"], "faction")
    picked(table, vault, kind1="place")
    background.work()
    assert entry(table, "Quay").kind == "place"


def test_loose_files_are_taken_and_anything_else_is_refused_at_once(table, tmp_path):
    assert upload(table, ("A.md", b"a"), who="iria").status_code == 403
    assert "cut short" in upload(table, ("v.zip", b"PK")).text
    assert "one ZIP file at a time" in upload(table, ("v.zip", b"PK"), ("A.md", b"a")).text
    assert not [*tmp_path.glob("archives/*")]
    page = upload(table, ("Cañón.md", b"[[B]]"), ("B.md", b"")).url
    assert "at least one folder" in table.client("gm").post(page, {"kind0": "note"}).text
    table.client("gm").post(page, {"take0": "on", "kind0": "place"})
    background.work()
    assert links(table, "Cañón", entry(table, "B"))
    assert not [*tmp_path.glob("archives/*")]


@pytest.mark.parametrize("mishap", ["cancelled", "failed", "demoted", "killed"])
def test_an_import_that_does_not_finish_leaves_nothing(table, monkeypatch, mishap):
    def interrupt(self):
        assert all(rows())
        assert titles(table) == []
        if mishap == "cancelled":
            background.cancel(Job.objects.get())
        elif mishap == "demoted":
            Member.objects.filter(name="gm").update(role="player", is_owner=False)
        else:
            raise Killed if mishap == "killed" else ValueError
        return []

    monkeypatch.setattr(redrawing, "several", lambda sources, side: sources)
    monkeypatch.setattr(importing.Import, "rebound", interrupt)
    picked(table, VAULT | {"NPCs/Crew/A.md": "![[a.webp]]", "NPCs/Crew/B.md": "", "a.webp": webp()})
    if mishap == "killed":
        with monkeypatch.context() as dead:
            dead.setattr(batches, "discard", lambda batch: ())
            with pytest.raises(Killed):
                background.work()
        scheduler.sweep()
        assert all(rows())
        with time_machine.travel(timezone.now() + timedelta(minutes=3)):
            scheduler.sweep()
            scheduler.sweep()
    else:
        background.work()
    assert Job.objects.get(kind="import-world").status in ("failed", "cancelled")
    assert not any(rows())


def test_an_undone_import_is_not_swept_away_and_an_archive_keeps_both(table):
    bring(table, {"Old.md": ""})
    table.undo()
    bring(table, VAULT)
    before = rows()
    scheduler.sweep()
    assert rows() == before
    copy = import_campaign(io.BytesIO(packed(table.campaign)), table.users["outsider"])
    assert bring(table, VAULT, slug=copy.slug)[0] == "0 new, 0 updated, 2 unchanged."


def furnish(table):
    hand = write(table, "SECRET Hand", kind="faction", standing_with=-2, segments=6)
    first, twin = write(table, "Quay: #1?", to="all", kind="place"), write(table, "quay 1")
    words = (
        "| a |\n|---|\n| [[Quay]] [[Dock|there]] |\n\nOwes [[SECRET Hand|them]], [[Nobody|him]]."
        " %%@iria: Lies.%%\n\n%%SECRET\nplan%%\n\n```\n%%SECRET code%%\n```\n#one [[2d6]]"
    )
    change(table, first, aliases=["Quay", "Dock"], tags=["outer rim"], picture=webp())
    mara = write(table, "Mara", words, to="all", kind="person", parent=hand, status="dead")
    write(table, "CON", "[[quay 1]]", kind="quest", objectives=["Go"], parent=twin)
    ties.tie(table.by(), mara, target=first, label="lives in", audience="")
    ties.tie(table.by(), mara, target=first, label="SECRET hate", audience="gm")
    ties.tie(table.by(), mara, target=hand, label="SECRET boss", audience="")


def test_an_export_imports_back_as_the_same_world(table):
    def plain(vault):
        notes = {name: data.decode().split("\n") for name, data in vault.items() if ".md" in name}
        ids = ("starhold:", "picture:")
        return {name: [e for e in lines if not e.startswith(ids)] for name, lines in notes.items()}

    furnish(table)
    vault = take(table)
    assert sorted(plain(vault)) == [
        *("Factions/SECRET Hand.md", "Notes/quay 1.md", "People/Mara.md"),
        *("Places/Quay 1 2.md", "Quests/_CON.md"),
    ]
    assert b"| [[Quay 1 2\\|Quay]] [[Quay 1 2\\|there]] |" in vault["People/Mara.md"]
    other = founding.found(table.users["gm"], name="Other", rulesets=["tiny-d6"])
    assert bring(table, vault, slug=other.slug) == ("5 new, 0 updated, 0 unchanged.", "")
    assert plain(take(table, slug=other.slug)) == plain(vault)
    copies = Article.standing(other)
    assert {each.audience for each in copies} == {"gm"}
    assert copies.get(kind="place").picture
    secrets = [each.text.strip() for each in copies.get(title="Mara").body if each.audience]
    assert secrets == ["Lies.", "SECRET\nplan", "SECRET code"]
    assert bring(table, vault)[0] == "0 new, 0 updated, 5 unchanged."


@pytest.mark.parametrize("at_once", [100, 0])
@pytest.mark.sqlite_will_do
def test_a_player_downloads_only_what_they_may_read(table, monkeypatch, at_once):
    furnish(table)
    monkeypatch.setattr(worlds, "EXPORTED_AT_ONCE", at_once)
    reply = table.client("iria").get(table.url("export_world"))
    if not at_once:
        background.work()
        assert table.client("okoro").get(reply.url + "?download").status_code == 404
        reply = table.client("iria").get(reply.url + "?download")
    with ZipFile(io.BytesIO(b"".join(reply.streaming_content))) as archive:
        vault = {name: archive.read(name) for name in archive.namelist()}
    assert vault == take(table, "--as", "iria")
    assert "SECRET" not in repr(vault)
    assert b"Owes them, him. %%Lies.%%" in vault["People/Mara.md"]
    assert b"Lies" not in take(table, "--as", "okoro")["People/Mara.md"]
    with pytest.raises(CommandError, match="outsider has no seat"):
        take(table, "--as", "outsider")
