"""Reading a vault, which needs no database."""

import struct
import unicodedata

import pytest

from campaigns import words
from tests.support.table import refusal
from tests.support.vaults import read, zipped
from tests.support.world import webp
from transfer.worlds import files, reading
from world import passages


def written(text, **others):
    found = read({"Note.md": text, "Mara.md": "", **others})
    return passages.written(found.notes["Note.md"].body)


def warnings(found):
    return [(path, words.plain(cause)) for path, cause in found.warnings]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("[[Mara.md]] [[mara|her]] ![[Mara]]", "[[Mara]] [[mara|her]] [[Mara]]"),
        ("[[Mara#A#B]] [[Mara#^b1]] [[#Here]]", "[[Mara#A › B]] [[Mara]] Here"),
        (
            "[her](Mara.md) [x](<No one.md>) [y](No%20one.md)",
            "[[Mara|her]] [[No one|x]] [[No one|y]]",
        ),
        ("| [[Mara\\|her]] | a<br>b |", "| [[Mara|her]] | a b |"),
        ("> [!warning]- Mind [[Mara]]\n> Text", "> **Mind [[Mara]]**\n> Text"),
        ("> [!tip]\n> ==Run== now ^b1", "> **Tip**\n> **Run** now"),
        ("# note\n\nText", "Text"),
        ("![map](https://example.com/a.png)", "[map](https://example.com/a.png)"),
        ("Open <!-- shut --> %%shut\ntoo", "Open %%shut%% %%\nshut\ntoo\n%%"),
        ("`[[Mara.md]]`\n```\n%% [a](Mara.md)\n```", "`[[Mara.md]]`\n```\n%\\% [a](Mara.md)\n```"),
        ("%%a ` b%% c `", "%%a ` b%% c `"),
        ("[[1d6]] [sighs](very quietly) <% tp.x %>", "[[1d6]] [sighs](very quietly) <% tp.x %>"),
        ("---\nNo keys here\n---\nText", "Text\n\n%%\n```\nNo keys here\n```\n%%"),
    ],
)
def test_obsidians_markdown_becomes_ours(theirs, ours):
    assert written(theirs) == ours


def test_a_note_named_like_dice_can_be_linked():
    assert written("[[D6 Station#Dock]]", **{"D6 Station.md": ""}) == "[[D6 Station|D6 Station]]"


def test_front_matter_is_understood_or_else_kept_as_typed():
    front = """---
Title: Captain Voss
type: npc
aliases: Mara, The Red
tags: "#crew pirate"
up: [[Fleet]]
portrait: "[[face.webp]]"
alive: no
shift: 1:30
knows: ["[[Fleet]]", Pike]
---
Of #outer/rim and #12. %%#traitor%%"""
    found = read({"mara.md": front, "Fleet.md": "", "art/face.webp": webp()})
    note = found.notes["mara.md"]
    assert found.as_json()[1] == {
        "title": "Captain Voss",
        "kind": "person",
        "secret": True,
        "tags": ["crew", "pirate", "outer/rim"],
        "aliases": ["Mara", "The Red"],
        "links": ["Fleet"],
    }
    assert (note.parent, found.pictures[note.picture]) == ("Fleet.md", ("art/face.webp", 1600))
    rest = "\n\n- **type:** npc\n- **alive:** no\n- **shift:** 1:30\n- **knows:** [[Fleet]], Pike"
    assert note.body[-1] == passages.Passage(rest, "gm")


@pytest.mark.parametrize("front", ["a: [b", "a: &a [1]\nb: [*a, *a]", "a: " + "[" * 50_000])
def test_front_matter_that_is_not_plain_yaml_arrives_as_text(front):
    found = read({"Note.md": f"---\n{front}\n---\nText"})
    assert front in found.notes["Note.md"].body[1].text
    assert "not YAML" in warnings(found)[0][1]


def test_a_repeated_name_is_the_one_at_the_root_or_else_the_nearest():
    links = "[[Pitch]] [[B/Pitch]] [[Home]] [x](Home.md) [[../Home]] [[deep/Pitch]]"
    paths = ["A/Pitch.md", "B/Pitch.md", "B/deep/Pitch.md", "Home.md", "A/Home.md"]
    note = read({"A/Note.md": links, **dict.fromkeys(paths, "")}).notes["A/Note.md"]
    assert note.body[0].text == (
        "[[Pitch]] [[Pitch (2)|Pitch]] [[Home]] [[Home (2)|x]] [[Home]] [[Pitch (3)|Pitch]]"
    )
    assert [*note.links.values()] == [*paths[:2], "Home.md", "A/Home.md", "B/deep/Pitch.md"]


def test_folders_give_kinds_and_nesting():
    paths = ["02 NPCs/A", "02 NPCs/B", "Rim/_Rim", "Rim/Lugares/C", "Logs/D", "Logs/E", "Old/F"]
    found = read({f"Vault/{each}.md": "" for each in paths}, {"Logs": "event", "Old": "left-out"})
    assert {each.title: (each.kind, each.parent) for each in found.notes.values()} == {
        "A": ("person", ""),
        "B": ("person", ""),
        "_Rim": ("note", ""),
        "C": ("place", "Rim/_Rim.md"),
        "Logs": ("note", ""),
        "D": ("event", "Logs/"),
        "E": ("event", "Logs/"),
    }


def test_notes_inside_each_other_are_parted():
    found = read({"A.md": "---\nparent: B\n---\n", "B.md": "---\nparent: A\n---\n"})
    assert [each.parent for each in found.notes.values()] == ["", "A.md"]


def test_what_is_left_out_is_said():
    contents = {"A.md": "![[gone.png]] ![[rules.pdf]]", "rules.pdf": "", "B.md": "x" * 2**22}
    assert warnings(read(contents | {"C.md": b"\xc3\xa9\x81\xff", "D.md": "* a\n" * 9000})) == [
        ("B.md", "It is over 2 MB, so it is left out."),
        ("C.md", "It could not be understood, so it arrives as plain text."),
        ("A.md", "gone.png is not among the files."),
        ("A.md", "rules.pdf is neither a note nor a picture, so it is left out."),
        ("D.md", "It is too long to be shown with its formatting. Split it."),
    ]


def test_a_note_of_countless_comments_is_all_secret():
    [note] = read({"A.md": "Open %%shut%%" * 600}).notes.values()
    assert [each.audience for each in note.body] == ["gm"]


def unmarked(name, system, data):
    """As Explorer and Finder write a name: with nothing to say that it is UTF-8."""
    made = zipped({"x" * len(name): data, "__MACOSX/._a.md": b"\0\5", ".trash/b.md": ""})
    made = bytearray(made.replace(b"x" * len(name), name))
    made[made.index(b"PK\1\2") + 5] = system
    return bytes(made)


def test_windows_and_macos_read_alike():
    name, text = "Bóveda/Lugares/Cañón.md", "---\ntags: [é]\n---\n[[Cañón]]\nCœur"
    windows = text.replace("\n", "\r\n").encode("utf-8-sig")
    apart = [unicodedata.normalize("NFD", each).encode() for each in (name, text)]
    plain = read({name: text}).notes
    assert [*plain] == ["Lugares/Cañón.md"]
    assert read(unmarked(name.replace("/", "\\").encode("cp850"), 0, windows)).notes == plain
    assert read(unmarked(apart[0], 3, apart[1])).notes == plain


def declaring(size):
    made = bytearray(zipped({"a.md": "text " * 100}))
    struct.pack_into("<I", made, made.index(b"PK\1\2") + 24, size)
    return bytes(made)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"../a.md": ""}, "outside itself"),
        ({"v\\..\\..\\a.md": ""}, "outside itself"),
        ({"/etc/a.md": ""}, "outside itself"),
        ({"C:\\a.md": ""}, "outside itself"),
        ({"a/" * 600 + "a.md": ""}, "at most 1,000 characters"),
        (declaring(2**30), "over 100 times its size"),
        (declaring(2**26), "at most 60 MB of text"),
        (declaring(10), "damaged at a.md"),
        (zipped({"a.md": "text"})[:-9], "cut short"),
        ({"a.txt": "", ".obsidian/b.md": ""}, "no Markdown notes"),
    ],
)
def test_an_unsound_zip_is_refused(contents, cause):
    assert cause in refusal(read, contents)


def test_too_many_files_are_refused(monkeypatch):
    monkeypatch.setattr(files, "MOST_FILES", 2)
    assert "at most 2 files" in refusal(read, {"a.md": "", "b.md": "", "c.md": ""})


def test_a_folder_is_read_without_following_links(tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (tmp_path / "Outside.md").write_text("x")
    (vault / "Inside.md").write_text("x")
    (vault / "Link.md").symlink_to(tmp_path / "Outside.md")
    for path in (vault, vault / "Inside.md"):
        with files.opened(path) as found:
            assert [*reading.read(found, {}).notes] == ["Inside.md"]
