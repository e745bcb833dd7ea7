"""A character's export goes into another campaign."""

import io
import json
from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import belongings, extras, founding, pictures, worlds
from campaigns.models import Character, Counter, Item, Member
from rules.registry import RULESETS
from ships import shipyard
from ships.models import Ship
from ships.play import actions
from tests.support.archives import packed
from tests.support.table import D20, TINY, Table, refusal, text_of
from tests.transfer.test_released import RELEASED
from transfer import characters
from transfer.archive.importing import import_campaign

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_will_do]

FILE = RELEASED / "character-1.json"
LANCE = {"id": "own-1", "name": "Grandmother's lance", "kind": "heavy-melee", "wear": 4}
VETERAN = {
    "format": "starhold-character",
    "version": 1,
    "name": "Ada Núñez",
    "notes": "Owes the Guild",
    "inventory": [{"name": "Rope", "quantity": 2, "note": "frayed"}],
    "counters": {"Luck": 9, "Debt": 4},
    "sheets": {
        D20: {"agility": 16},
        TINY: {
            "made": True,
            "hp": 3,
            "traits": {"1": {"id": "own-2", "name": "Void-born"}},
            "gear": {"1": {"item": LANCE, "wear": 2}},
            "mastered": ["own-1", "own-7", "pistol"],
        },
    },
}


@pytest.fixture
def tiny():
    return Table([TINY])


def send(table, content, **typed):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    typed["file"] = SimpleUploadedFile("ada.json", data)
    return table.client("gm").post(table.url("import_character"), typed, follow=True)


def cast(table):
    return list(Character.standing(table.campaign))


def library(table):
    table.campaign.refresh_from_db()
    world = worlds.world_of(table.campaign, RULESETS[TINY])
    return {each.name: each.id for each in (*world.items.values(), *world.traits.values())}


def test_they_bring_their_library_items_and_are_told_what_stays_behind(tiny):
    actions.do(tiny.by(), TINY, "library", "new-items", {"name": "Spoon"})
    extras.add(tiny.by(), name="luck", sheets="character", start=0, most=5)
    said = text_of(send(tiny, VETERAN, player=tiny.members["iria"].uid).text)
    (ada,) = cast(tiny)
    sheet, ids = ada.section(RULESETS[TINY]), library(tiny)
    assert (ada.player.name, ada.notes, sheet.hp) == ("iria", "Owes the Guild", 3)
    assert ids.keys() == {"Spoon", "Grandmother's lance", "Void-born"}
    assert sheet.mastered == (ids["Grandmother's lance"], "pistol")
    assert sheet.mastered[0] != ids["Spoon"]
    assert Counter.standing(tiny.campaign).get().value_on(ada) == 5
    for part in ("does not play Starships d20", "Debt (4) stays behind", "do not own stays"):
        assert part in said
    assert "stays behind" not in tiny.text("okoro", "chronicle")
    tiny.undo()
    assert (cast(tiny), library(tiny).keys()) == ([], {"Spoon"})


def test_a_second_import_adds_nothing_to_the_library(tiny):
    send(tiny, VETERAN)
    first = library(tiny)
    send(tiny, VETERAN | {"name": "Twin"}, secret="on")
    assert library(tiny) == first
    assert len({each.section(RULESETS[TINY]).mastered for each in cast(tiny)}) == 1
    assert "Twin" not in tiny.text("iria", "overview") + tiny.text("iria", "crew")


def test_stored_gear_keeps_its_figures_where_its_rules_are_played(tiny):
    axe = {"item": LANCE | {"id": "own-7", "name": "Boarding hook"}, "wear": 1}
    line = {"name": "Boarding hook", "quantity": 3, "note": "", "ruleset": TINY, "figures": axe}
    assert (
        "damaged at Tiny D6"
        in send(tiny, VETERAN | {"inventory": [line | {"figures": {"a": 1}}]}).text
    )
    send(tiny, VETERAN | {"inventory": [line]})
    (ada,), hook = cast(tiny), library(tiny)["Boarding hook"]
    (kept,) = ada.inventory.values()
    assert (kept.quantity, kept.figures["wear"], kept.figures["item"]["id"]) == (3, 1, hook)
    assert hook in ada.section(RULESETS[TINY]).mastered

    tiny.campaign = founding.found(tiny.users["gm"], name="Other", rulesets=[D20])
    send(tiny, VETERAN | {"inventory": [line]})
    assert list(cast(tiny)[0].inventory.values()) == [Item("Boarding hook", 3, "")]


def test_an_export_comes_back_whole(table):
    uid = table.character("iria", "Iria", {"agility": 16}, biography="From [[Tycho]]")
    belongings.add_item(table.by(), uid, "Rope", 2, "frayed")
    Image.new("RGB", (8, 8)).save(png := io.BytesIO(), "PNG")
    pictures.change(table.by(), uid, pictures.shrunk(io.BytesIO(png.getvalue()), 1))
    send(table, table.client("iria").get(table.url("export_character", uid)).getvalue())
    before, after = (characters.exported(each, table.members["gm"]) for each in cast(table))
    assert after.pop("picture")
    assert after | {"picture": before["picture"]} == before


def test_they_keep_their_drawn_face(table):
    uid = table.character("iria", "Iria")
    send(table, table.client("iria").get(table.url("export_character", uid)).getvalue())
    before, after = cast(table)
    assert after.face == before.face
    assert "damaged at look" in send(table, VETERAN | {"look": "abcdef0"}).text


def test_a_released_file_opens():
    table = Table(RULESETS)
    assert send(table, FILE.read_bytes()).status_code == 200
    (character,), written = cast(table), json.loads(FILE.read_bytes())
    assert character.name == written["name"]
    assert character.state[D20] == written["sheets"][D20]
    traits = written["sheets"][TINY]["traits"]
    assert character.state[TINY]["traits"].keys() == traits.keys()
    assert all(character.state[TINY]["traits"][k].items() >= e.items() for k, e in traits.items())


def test_everyone_in_a_version_1_archive_can_move(table):
    with (RELEASED / "campaign-1.zip").open("rb") as file:
        old = import_campaign(file, table.users["gm"])
    gm = Member.of(old).get(is_owner=True)
    files = [characters.exported(each, gm) for each in Character.of_the_party(old)]
    table.campaign = founding.found(table.users["gm"], name="New", rulesets=old.rulesets)
    for each in files:
        send(table, each)
    assert [each.name for each in cast(table)] == [each["name"] for each in files] != []


def changed(*path, to):
    inner = file = deepcopy(VETERAN)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = to
    return file


BAD = {
    "zip": (b"PK\x03\x04", "That is a ZIP file"),
    "huge": (b" " * (2**21 + 1), "at most 2 MB"),
    "text": (b"name,hp\nAda,3", "not a character's file"),
    "cut short": (json.dumps(VETERAN).encode()[:90], "cut short at line 1"),
    "nested": (b'{"a":' * 100_000, "nested too deeply"),
    "newer": (changed("version", to=2), "A newer Starhold"),
    "nameless": (changed("name", to=" "), "damaged at name"),
    "nul": (changed("notes", to="a\0"), "damaged at notes"),
    "surrogate": (changed("name", to="\ud800"), "damaged at name"),
    "quantity": (changed("inventory", 0, "quantity", to=-1), "damaged at inventory.0"),
    "type": (changed("sheets", TINY, "hp", to="three"), "damaged at Tiny D6"),
    "range": (changed("sheets", TINY, "hp", to=-4), "damaged at Tiny D6, hp"),
    "kind": (changed("sheets", TINY, "gear", "1", "item", "kind", to="x"), "Tiny D6, kind"),
    "key": (changed("sheets", TINY, "traits", to={"a": {"name": "A"}}), "damaged at Tiny D6"),
    "signed key": (changed("sheets", TINY, "gear", to={"+1": {"item": LANCE}}), "Tiny D6, gear"),
    "spaced key": (changed("sheets", TINY, "wounds", to={" 1": {"name": "A"}}), "Tiny D6, wounds"),
    "wear": (changed("sheets", TINY, "gear", "1", "wear", to=-5), "Tiny D6, wear"),
    "mending": (changed("sheets", TINY, "gear", "1", "mending", to=-4), "Tiny D6, mending"),
    "unnamed": (changed("sheets", TINY, "gear", "1", "item", "name", to=" "), "Tiny D6, name"),
}


def test_a_bad_file_is_refused_and_leaves_nothing(tiny):
    before = tiny.last
    for name, (content, said) in BAD.items():
        reply = send(tiny, content)
        assert (reply.status_code, said in text_of(reply.text)) == (422, True), name
    assert (tiny.last, cast(tiny), library(tiny)) == (before, [], {})


def test_a_file_saved_again_by_notepad_opens_and_a_broken_picture_is_left_out(tiny):
    text = json.dumps(VETERAN | {"picture": "%%é"}, ensure_ascii=False, indent=2)
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert "picture could not be read" in send(tiny, text.encode(encoding)).text
    assert [each.name for each in cast(tiny)] == ["Ada Núñez"] * 3


def test_another_file_sent_from_the_same_page_is_another_character(tiny):
    for name in ("Ada", "Ada", "Bodil"):
        send(tiny, VETERAN | {"name": name}, key="page")
    assert [each.name for each in cast(tiny)] == ["Ada", "Bodil"]


def test_they_roll_no_mutation_that_the_file_says_is_owed(tiny):
    send(tiny, changed("sheets", TINY, "spared", to=-30))
    actions.do(tiny.by(), TINY, "table", "award", {"points": 1})
    sheet = cast(tiny)[0].section(RULESETS[TINY])
    assert (sheet.xp, sheet.mutations) == (1, {})


def test_what_was_packed_is_not_worn_when_it_is_taken_out(tiny):
    figures = {"item": LANCE, "wear": 1, "worn": True}
    line = {"name": LANCE["name"], "quantity": 1, "note": "", "ruleset": TINY, "figures": figures}
    send(tiny, VETERAN | {"inventory": [line]})
    (ada,) = cast(tiny)
    belongings.ready(tiny.by(), ada.uid, *ada.inventory)
    assert "Worn" not in tiny.text("gm", "character", ada.uid)


@pytest.mark.parametrize("figures", [{"a": 1}, {"item": LANCE | {"kind": "x"}}])
def test_an_archive_with_gear_that_no_page_could_show_is_refused(tiny, figures):
    shipyard.buy(tiny.by(), "tiny-rover", "Lantern", free=True)
    Ship.objects.update(inventory={"a": Item("Lance", 1, "", ruleset=TINY, figures=figures)})
    archive = io.BytesIO(packed(tiny.campaign))
    assert "damaged" in refusal(import_campaign, archive, tiny.users["gm"])
