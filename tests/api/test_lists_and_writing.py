from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from campaigns import characters, sheets, talk
from campaigns.models import Entry
from chronicle import parts, posts
from ships.models import Design
from tests.support.api import Program
from tests.support.table import D20
from tests.support.world import change, edit, write
from world.models import Article

pytestmark = pytest.mark.django_db


@pytest.fixture
def iria(table):
    return Program(table, "iria")


def said(lines):
    return [event["text"] for line in lines for event in line["events"]]


def test_pages_give_everything_once_from_either_end(table, iria):
    start = iria.items("log", reverse=True, limit=1)[0]["id"]
    for number in range(5):
        talk.speak(table.by(), f"Line {number}")
        talk.speak(table.by(), "Aside", "gm")
    page, found = {"next": start}, []
    while page["next"]:
        page = iria.get("log", limit=2, after=page["next"])
        found.append([each[-2] for each in said(page["items"])])
    assert found == [["0", "1"], ["2", "3"], ["4"]]
    assert "Line 4" in said(iria.items("log", reverse=True))[0]
    assert iria.error("get", "log", after="nothing") == (422, "bad-input", "after")
    assert iria.error("get", "ledger", after="9" * 30) == (422, "bad-input", "after")
    assert iria.items("log", since="2604-03-26T00:26-23:13") == []
    first, second = iria.items("shipyard", limit=2)
    assert iria.items("shipyard", limit=1, after=first["id"]) == [second]


def test_since_gives_what_changed_for_this_reader_and_hints_at_nothing_else(table, iria):
    table.fight()
    names = ("Port", "Quay", "Vault")
    port, quay, vault = (write(table, each, "Busy.", to="all") for each in names)
    change(table, vault, audience="gm")
    talk.speak(table.by(), "d6")
    roll, okoro = table.last, Program(table, "okoro")
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        since = iria.get("entries")["now"]

        def changed(name, program=iria):
            return [each["id"] for each in program.items(name, since=since)]

        edit(table, port, "Busy.", "Busy.\n\n%%A trap.%%")
        sheets.write_notes(table.by("okoro"), table.gunner, "Mine", "")
        lists = ("entries", "characters", "ships", "fights", "log", "ledger", "shipyard", "scenes")
        assert [each for each in lists if changed(each)] == []
        assert changed("characters", okoro) == [table.gunner]
        edit(table, quay, "Busy.", "Quiet.")
        change(table, vault, audience="")
        table.undo(roll)
        table.play("iria", table.pilot, "pass")
        assert changed("entries") == [quay, vault]
        assert changed("fights") == [table.combat]
        assert changed("log")[0] == roll.uid


def test_saying_rolling_and_posting(table, iria):
    assert said([iria.post("say", text="2d6 is what I need")["log"]]) == [
        "iria: “2d6 is what I need”"
    ]
    roll = iria.post("roll", "once", dice="3d6")
    assert len(roll["log"]["events"][0]["rolls"][0]["faces"]) == 3
    assert iria.post("roll", "once", dice="3d6") == roll
    assert iria.post("roll", dice="d6", visibility="blind")["log"]["events"][0]["rolls"] == []
    assert iria.error("post", "roll", dice="many") == (422, "bad-input", "dice")
    assert iria.error("post", "say", text="a\0b") == (422, "bad-input", "text")
    assert iria.error("post", "say", text="Hi", loudly=True) == (422, "bad-input", "loudly")

    table.character("iria", "Iria")
    scene = parts.begin(table.by(), "scene", title="Quay")
    made = iria.post(f"scenes/{scene}/posts", text="I jump [[d6]]")["id"]
    (post,) = Program(table, "okoro").items(f"scenes/{scene}/posts")
    assert (post["id"], post["speaker"], len(post["rolls"])) == (made, "Iria", 1)
    assert iria.error("post", f"scenes/{scene}/posts", text="x", voice="narrator")[2] == "voice"


def test_an_entry_begins_secret_and_an_edit_keeps_what_its_writer_cannot_see(table, iria):
    okoro = Program(table, "okoro")
    own = iria.post("entries", title="Diary", text="Dear diary", tags=["mine"])["id"]
    assert okoro.items("entries") == []
    iria.ok("patch", f"entries/{own}", {"secret": False})
    (seen,) = okoro.items("entries")
    assert (seen["text"], seen["tags"], seen["editable"]) == ("Dear diary", ["mine"], False)
    assert okoro.error("patch", f"entries/{own}", text="Mine")[0] == 403
    assert iria.error("post", "entries", text="No title") == (422, "bad-input", "title")

    port = write(table, "Port", "One.\n\n%%A trap.%%\n\nTwo.", to="all", open_to_edit=True)
    path, base = f"entries/{port}", iria.get(f"entries/{port}")["text"]
    okoro.ok("patch", path, {"text": base.replace("One", "Uno")})
    iria.ok("patch", path, {"text": base.replace("Two", "Dos"), "base": base})
    assert Program(table, "gm").get(path)["text"] == "Uno.\n\n%%A trap.%%\n\nDos."
    assert iria.error("patch", path, text="Un.", base=base) == (409, "crossed", "text")
    assert iria.error("patch", path, secret=True)[0] == 403
    assert table.get(Article, port).audience == ""


def test_a_curator_manages_designs(table):
    User.objects.filter(username="outsider").update(is_curator=True)
    curator = Program(table, "outsider")
    helix = curator.get("/designs/helix")
    values = {name: helix[name] for name in ("ruleset", "stats", "weapons")} | {"name": "Moth"}
    for _twice in range(2):
        made = curator.post("/designs", **values, price=5)["design"]
    assert made == helix | made | {"id": "moth", "status": "draft", "stats": helix["stats"]}
    assert Design.objects.filter(name="Moth").count() == 1
    changed = curator.ok("patch", "/designs/moth", {"status": "published", "price": 9})["design"]
    assert changed == made | {"status": "published", "price": 9}
    wares = Program(table, "iria").items("shipyard", since="2000-01-01T00:00Z")
    assert [each["price"] for each in wares if each["id"] == "moth"] == [9]
    assert curator.error("patch", "/designs/moth", price=-1)[:2] == (422, "bad-input")
    assert curator.error("post", "/designs", name="X", ruleset="chess")[:2] == (422, "bad-input")
    assert Design.objects.get(slug="moth").ruleset == D20


def test_since_counts_what_the_reader_could_tell_even_once_it_is_undone(table, iria):
    table.crewed_ship()
    both = " ".join(sorted(table.members[each].uid for each in ("iria", "okoro")))
    port, quay, vault = (write(table, each, to="all") for each in ("Port", "Quay", "Vault"))
    change(table, port, audience=table.members["iria"].uid)
    change(table, vault, audience="gm")
    spare, spy = table.character("gm", "Spare"), table.character("gm", "Spy", secret=True)
    aside = parts.begin(table.by(), "scene", title="Aside", cast=[spare], private=True)
    scene = parts.begin(table.by(), "scene", title="Bar", cast=[table.pilot])
    post = posts.write(table.by(), scene, "Hello", "narrator")
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        since = iria.get("entries")["now"]

        def changed(name):
            return [each["id"] for each in iria.items(name, since=since)]

        change(table, port, audience=both)
        change(table, quay, parent=vault)
        parts.change(table.by(), scene, cast=[table.pilot, spy])
        posts.write(table.by(), scene, "Psst", "narrator", [table.members["okoro"].uid])
        lists = ("entries", "scenes", "characters", f"scenes/{scene}/posts")
        assert [changed(each) for each in lists] == [[], [], [], []]
        change(table, quay, open_to_edit=True)
        characters.edit(table.by(), spare, {}, player=table.members["iria"])
        characters.edit(table.by(), table.gunner, {D20: {"agility": 17}})
        table.undo()
        posts.edit(table.by(), post, "Goodbye")
        assert [changed(each) for each in lists] == [[quay], [aside], [table.gunner, spare], [post]]


def test_a_longer_list_takes_no_more_queries(table, iria):
    scene = parts.begin(table.by(), "scene", cast=[table.character("iria", "Iria")], private=True)

    def queries(path, limit):
        since = {} if path == "shipyard" else {"since": "2000-01-01T00:00Z"}
        with CaptureQueriesContext(connection) as made:
            assert len(iria.items(path, limit=limit, **since)) == limit
        return len(made)

    for number in range(5):
        write(table, f"Port {number}", to="all")
        table.character("okoro", f"Hand {number}")
        posts.write(table.by(), scene, "Hello", "narrator")
    for path in ("entries", "characters", f"scenes/{scene}/posts", "shipyard", "log"):
        queries(path, 5)
        assert queries(path, 5) == queries(path, 1), path


def test_a_retry_is_known_however_it_is_spelt_and_after_its_scene_is_gone(table, iria):
    scene = parts.begin(table.by(), "scene", title="Quay")
    path = f"scenes/{scene}/posts"
    first = iria.post(path, "one", text="Hi", voice="ooc")
    assert iria.post(path, "one", voice="ooc", text="Hi") == first
    table.rewind(Entry.objects.get(result=scene))
    assert iria.post(path, "one", text="Hi", voice="ooc")["id"] == first["id"]
    assert iria.error("post", path, text="Hi", voice="ooc")[0] == 404
