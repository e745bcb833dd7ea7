from datetime import date
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from rules.files.questions import Questions
from tests.support.table import refusal, text_of
from tests.support.world import draft
from world.models import Article
from world.tables import importing

TABLE = "| d6 | Meeting |\n| - | - |\n| 1-3 | Pirates, armed |\n| 4-5 | Café |\n| 6 | Nobody |"
BARE = TABLE.replace("Meeting", "")
CSV = 'd6,Meeting\n1-3,"Pirates, armed"\n4-5,Café\n6,Nobody\n'
LIST = "- Pirates, armed\n- Café\n- Nobody"


def brought(content, **options):
    return importing.markdown(content, Questions(), **options)


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (CSV.encode("utf-8-sig"), TABLE),
        (CSV.replace("\n", "\r\n").encode("utf-16"), TABLE),
        (CSV.encode("cp1252"), TABLE),
        ("sep=;\nd6;Meeting;\n;;\n1-3;Pirates, armed;\n4-5;Café;\n6;Nobody;", TABLE),
        ("\td6\tMeeting\n\t1-3\tPirates, armed\n\t4-5\tCafé\n\t6\tNobody", TABLE),
        (f"Deep space,\n\n{CSV}\nBy Ana", f"Deep space\n\n{TABLE}\n\nBy Ana"),
        (CSV.replace("d6", "Roll"), TABLE),
        (CSV.replace("6,Nobody", "d6,Meeting\n6,Nobody"), TABLE),
        ("Meeting;d6\nPirates, armed;1-3\nCafé;4-5\nNobody;6", TABLE),
        ("Meeting;Weight\nPirates, armed;3\nCafé;2\nNobody;1", TABLE),
        ("From;To;Meeting\n1;3;Pirates, armed\n4;5;Café\n6;6;Nobody", TABLE),
        ("d6 Meeting\n1-3 Pirates,\narmed\n4-5 Café\n6 Nobody", TABLE),
        ("1-3: Pirates, armed\n4-5: Café\n6: Nobody", BARE),
        (TABLE.replace("d6", "Roll"), TABLE),
        (f"# Space\n\n{TABLE}\n", f"# Space\n\n{TABLE}"),
        (
            workbook(["d6", "Meeting"], ["1-3", "Pirates, armed"], ["4-5", "Café"], [6, "Nobody"]),
            TABLE,
        ),
        ("Pirates, armed\n\nCafé\nNobody", LIST),
        ('"Pirates, armed"\nCafé\nNobody', LIST),
        ("• Pirates, armed\n• Café\n• Nobody", LIST),
        (LIST, LIST),
        ("d3\nPirates, armed\nCafé\nNobody", f"d3\n\n{LIST}"),
        ("2 pirates\n5 traders\n10 credits", "- 2 pirates\n- 5 traders\n- 10 credits"),
        ("2d6 pirates\n3 traders\n10 credits", "- [[2d6]] pirates\n- 3 traders\n- 10 credits"),
        ('"Help! she cries\nNobody', '- "Help! she cries\n- Nobody'),
        (
            "d2;A\n1;This | that\n2;[[Zed|him]]",
            "| d2 | A |\n| - | - |\n| 1 | This \\| that |\n| 2 | [[Zed|him]] |",
        ),
    ],
)
def test_a_table_is_read_as_people_keep_it(content, expected):
    assert brought(content) == expected


@pytest.mark.parametrize(
    ("numbers", "dice"),
    [
        ("2-6 7 8-12", "2d6"),
        ("3-10 11-18", "3d6"),
        ("11-36 41-66", "d66"),
        ("01-60 61-00", "d100"),
        ("1-9 0", "d10"),
    ],
)
def test_missing_dice_are_worked_out_from_the_numbers(numbers, dice):
    assert brought("\n".join(f"{each}\tx" for each in numbers.split())).startswith(f"| {dice} |")


def test_a_heading_is_told_from_a_row_only_when_the_gm_says_so():
    names = "Name;Trade\nAna;Pilot\nBo;Cook"
    assert brought(names) == "- Name, Trade\n- Ana, Pilot\n- Bo, Cook"
    assert brought(names, headed=True).splitlines()[::2] == [
        "| d2 | Name | Trade |",
        "| 1 | Ana | Pilot |",
    ]


def test_dice_in_a_row_become_rolls_unless_that_is_turned_off():
    rows = "2d6 pirates\n1d4x10 credits, [[d6]] of them false\nR2-D2 of D6 Station"
    assert brought(rows).splitlines() == [
        "- [[2d6]] pirates",
        "- [[1d4x10]] credits, [[d6]] of them false",
        "- R2-D2 of D6 Station",
    ]
    assert brought(rows, rolls=False).startswith("- 2d6 pirates")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CSV.replace("1-3", "03-Jan"), "Row 2 begins with the date “03-Jan”"),
        (
            workbook(["d6", "A"], [date(2024, 1, 3), "x"], [6, "y"]),
            "Row 2 begins with the date",
        ),
        (CSV.replace('armed"', "armed"), "Row 2 opens a quotation mark"),
        ("5;a\n6-9;b", "Write the dice above the first column"),
        ("A;Weight\nx;1\ny;often", "Row 3 has the weight “often”"),
        ("row\n" * 1001, "at most 1,000 rows"),
        (b"x" * (2**20 + 1), "larger than 1 MB"),
        (b"%PDF-1.4", "This is a document"),
        ('{"results": []}', "no table or list"),
        (b"\n\n", "no rows"),
        ("d6,Meeting", "no rows"),
        ("A;Weight\nx;900\ny;200", "add up to 1,000 at most"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, message):
    assert message in refusal(brought, content)


def test_a_file_becomes_a_secret_table_once_its_accents_are_confirmed(table):
    def send(**more):
        file = SimpleUploadedFile("Deep_space.csv", CSV.encode("mac_roman"))
        return table.post("gm", "import_random_table", file=file, **more)

    assert "Café (Mac Roman)" in text_of(send().text)
    assert not Article.objects.exists()
    send(encoding="mac_roman")
    made = Article.objects.get()
    assert (made.title, made.kind, made.audience) == ("Deep space", "table", "gm")
    assert draft(table, made.uid) == TABLE
    table.undo()
    assert not Article.standing(table.campaign).exists()


def test_a_refused_paste_is_kept(table):
    reply = table.post("gm", "import_random_table", pasted="Pirates")
    assert "Give the table a name." in reply.text
    assert "Pirates</textarea>" in reply.text
