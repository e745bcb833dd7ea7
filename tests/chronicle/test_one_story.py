import io

import pytest

from campaigns.models import Campaign
from chronicle import parts, posts
from chronicle.models import Part
from tests.support.archives import packed
from tests.support.table import TINY
from tests.support.tiny import TinyTable
from transfer.archive import layout
from transfer.archive.importing import import_campaign

# A trait of Ada's gives her a third die on saves.
MISS = (1, 1, 1)


@pytest.fixture
def table(db):
    return TinyTable()


def running(table):
    table.do("gm", table.piloted("scout-frame"), "run")


def test_a_new_scene_has_a_running_pilot_save_against_radiation_until_it_is_undone(table):
    running(table)
    parts.begin(table.by(), "chapter")
    parts.begin(table.by("gm", *MISS), "scene", title="Ash")
    assert table.sheet(table.ada).radiation == 1
    table.undo()
    assert table.sheet(table.ada).radiation == 0


def test_a_scene_spares_those_outside_its_cast_and_a_private_one_tells_nobody_else(table):
    running(table)
    parts.begin(table.by("gm", *MISS), "scene", cast=[table.bo])
    assert table.sheet(table.ada).radiation == 0
    parts.begin(table.by("gm", *MISS), "scene", cast=[table.ada], private=True)
    assert "takes radiation" in table.text("iria", "chronicle")
    assert "radiation" not in table.text("okoro", "chronicle")


def test_parts_are_numbered_with_no_gap_for_a_private_scene(table):
    chapter = parts.begin(table.by(), "chapter", number=3)
    parts.begin(table.by(), "scene", parent=chapter)
    parts.begin(table.by(), "scene", parent=chapter, private=True)
    assert table.post("gm", "begin_part", "scene", parent=chapter).headers["HX-Redirect"]
    parts.begin(table.by(), "chapter", title="Embers")
    assert "Chapter 4 Embers Edit" in table.text("gm", "chronicle")
    assert "Chapter 3 Scene 1 Scene 2 Open" in table.text("iria", "chronicle")


def test_a_scene_with_a_title_or_a_post_stays_open_beside_the_next(table):
    parts.begin(table.by(), "scene", title="Bar")
    posts.write(table.by(), parts.begin(table.by(), "scene"), "Rain", "narrator")
    for _twice in range(2):
        parts.begin(table.by(), "scene")
    assert [each.closed for each in Part.objects.all()] == [False, False, True, False]


@pytest.mark.parametrize("own", [[], ["Bar", "Dock"]])
def test_both_stories_of_an_older_archive_are_kept(table, monkeypatch, own):
    for title in own:
        parts.begin(table.by(), "scene", title=title)
    worlds = Campaign.objects.get().worlds
    worlds[TINY] |= {"arc": 2, "chapter": 3, "scene": 4}
    Campaign.objects.update(worlds=worlds)
    Part.objects.update(number=1)
    with monkeypatch.context() as earlier:
        earlier.setattr(layout, "VERSION", 3)
        archive = io.BytesIO(packed(Campaign.objects.get()))
    found = Part.of(import_campaign(archive, table.users["gm"])).order_by("pk")
    assert [(each.name, each.number, each.closed) for each in found] == [
        *((title, number, False) for number, title in enumerate(own, 1)),
        *((f"{kind} {n}", n, bool(own)) for n, kind in enumerate(("Arc", "Chapter", "Scene"), 2)),
    ]


def test_a_scene_that_only_the_gm_knows_of_does_nothing_to_anyone(table):
    running(table)
    parts.begin(table.by("gm", *MISS), "scene", private=True)
    assert table.sheet(table.ada).radiation == 0


def test_a_whisper_keeps_no_scene_open_since_that_would_tell_of_it(table):
    scene = parts.begin(table.by(), "scene")
    posts.write(table.by(), scene, "Psst", "narrator", [table.members["iria"].uid])
    parts.begin(table.by(), "scene")
    assert table.get(Part, scene).closed


def test_a_new_scene_is_not_offered_a_chapter_that_is_over(table):
    current = parts.begin(table.by(), "chapter")
    parts.begin(table.by(), "chapter", closed=True)
    form = table.client("gm").get(table.url("begin_part", "scene")).context["form"]
    assert form.initial["parent"] == current
