"""Tables and JSON as people save them."""

import datetime
import io
import json
import unicodedata
import zipfile

import pytest

from rules.core.text import Refusal
from rules.files import limits
from rules.files.folding import fold
from tests.rules.files.desk import (
    FLEET,
    HEADER,
    KESTREL,
    designs_in,
    listed,
    problem_in,
    read,
    said,
    workbook,
)

SPANISH = (
    "Astilleros del sur;;\r\n;;\r\n"
    "PRECIO; Nombre ;nivel;TAMAÑO;Pilotaje;Matriz;Artillería;Estructura;Escudos;Blindaje;"
    "Combustible;Armamento\r\n"
    "7.000; Cernícalo ;4;1;12;9;10;8;4;1;1D8;Aguijón D4 (Piloto)\r\n\r\n"
    "81 000 créditos;Bastión;19;3;8;13;9;57;57;4;D12;"
    "Mortero (Artilleros) 1d8 ×2 Mina 2d6 (Matriz, 3 unidades)\r\n"
)
FRENCH = (
    SPANISH.replace(
        SPANISH.split("\r\n")[2],
        "Prix;Nom;Niveau;Taille;Pilotage;Matrice;Artillerie;"
        "Structure;Boucliers;Blindage;Carburant;Armes",
    )
    .replace("Artilleros", "artilleurs")
    .replace(";", "\t")
)


def refusal(file, ruleset=""):
    with pytest.raises(Refusal) as caught:
        read(file, ruleset)
    return said(caught.value.reason)


def test_folding_drops_case_accents_and_ligatures():
    assert [fold(each) for each in ("Cañón", "Éclaireur", "CŒUR", "ﬁn", "Straße")] == [
        "canon",
        "eclaireur",
        "coeur",
        "fin",
        "strasse",
    ]


def test_a_clean_table_gives_complete_designs():
    kestrel, bastion = read(FLEET).rows
    assert (said(bastion.place), bastion.status, bastion.design.slug) == ("Row 3", "", "")
    assert (bastion.design.ruleset, bastion.design.price) == ("starships-d20", 81_000)
    assert bastion.design.weapons == (
        {"name": "Mortero", "damage": "1d8", "post": "gunner", "count": 2, "shots": 0},
        {"name": "Mina", "damage": "2d6", "post": "matrix", "count": 1, "shots": 3},
    )
    assert [row.design.stats["operators"] for row in (kestrel, bastion)] == [0, 1]
    assert kestrel.given == set(HEADER.split(","))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", [SPANISH, FRENCH], ids=["es", "fr"])
def test_a_saved_table_reads_as_the_clean_one(text, encoding):
    assert designs_in(text.encode(encoding)) == designs_in(FLEET)
    assert read(text.encode(encoding)).warnings == []


@pytest.mark.parametrize(
    "price",
    [
        "7.000",
        "7,000",
        "7 000",
        "7\u202f000",
        "7.000,00",
        "7,000.00",
        "7000.0",
        "7000 cr",
        "７０００",
    ],
)
def test_thousands_may_be_grouped(price):
    assert designs_in(f"name;level;price\nA;1;{price}")[0].price == 7000


@pytest.mark.parametrize("price", ["5E+09", "5e9", "5.00E+09", "0,5E+10", "5.000000e+09"])
def test_a_number_may_have_an_exponent(price):
    assert designs_in(f"name;level;price\nA;1;{price}")[0].price == 5_000_000_000


def test_what_a_formulas_arithmetic_leaves_over_is_no_fraction():
    assert designs_in(json.dumps({"name": "A", "level": 1, "price": 700 * 1.1}))[0].price == 770


def test_a_terminals_colours_and_tabs_stay_out_of_a_name():
    assert designs_in("name,level\n\x1b[32mLong\tDrift\x1b[0m,2")[0].name == "Long Drift"


def test_accents_stored_apart_from_their_letters_are_joined():
    assert designs_in(unicodedata.normalize("NFD", FLEET)) == designs_in(FLEET)


def test_markdown_tables_are_read_among_prose():
    reading = read(
        "Our fleet, by name, level and so on:\n\n"
        "| **Name** | Level | Description |\n|:--|--:|---|\n"
        "\x1b[1m| *Kite* | 6 | Fast \\| cheap.<br>Old. |\n| [Wren](wren.md) | x | |\n\n"
        "And on land:\n\nName | MNV | Cost | Weapons\n--- | --- | --- | ---\n"
        "Buggy | 2D | \\$\\$ | Gun (3D), Range: 1/2/4\n"
    )
    kite, buggy = (row.design for row in reading.rows)
    assert (kite.name, kite.stats["level"], kite.description) == ("Kite", 6, "Fast | cheap.\nOld.")
    assert (buggy.price, buggy.weapons[0]["long"]) == (10_000, "4")
    assert listed(reading.problems)[0].startswith("Row 6, column Level: “x”")


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        *(
            ("Precio", each, "not a whole number")
            for each in ("7,5", "70.00.0", "0.500", "7.000.00", "1,234.567", "7k", "7E-03", "x")
        ),
        ("Precio", "1,23457E+11", "has rounded this"),
        ("Precio", "-5", "out of range"),
        ("Precio", str(10**15 + 1), "out of range"),
        ("Pilotaje", "21", "from 0 to 20"),
        ("Combustible", "d7", "not one of: d4, d6"),
        ("IA de navegación", "quizá", "neither yes nor no"),
        ("Descripción", "a" * 2001, "2000 fit"),
        ("Fuente", "a" * 201, "200 fit"),
        ("Fuente", "a\0b", "null"),
        ("Slug", "peñón", "not a slug"),
        ("Estado", "vendida", "not one of: draft"),
        ("Reglas", "chess", "not one of: tiny-d6"),
        ("Version", "2", "version 2"),
        ("Armas", "Láser (piloto)", "Damage: This is missing"),
        ("Armas", "Láser 1d6 (cocinero)", "“cocinero” does not say"),
        ("Armas", "Láser 1d6 (piloto", "no partner"),
        ("Armas", "Láser 1d6 x51", "from 1 to 50"),
        ("Armas", "2 Láseres 1d6", "Write x2"),
        ("Armas", "Láser 1d6 2d6", "one figure too many"),
        ("Armas", "Láser 1d6, " * 21, "at most 20"),
    ],
)
def test_a_bad_cell_is_named_and_its_row_refused(column, cell, cause):
    reading = read(f"Flota\n\nNombre;Nivel;{column}\nMala;1;{cell}\n")
    (problem,) = listed(reading.problems)
    assert problem.startswith(f"Row 4, column {column}: ")
    assert cause in problem
    assert reading.rows == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (KESTREL.upper(), "The name “CERNÍCALO” is also here: Row 2"),
        (KESTREL.replace("7000", "7,000"), "beyond the last column"),
        (KESTREL.replace("Cernícalo", " "), "cannot be empty"),
        ("Cazas ligeros", "no figures"),
    ],
)
def test_a_bad_row_leaves_the_good_ones(row, cause):
    assert cause in problem_in(f"{FLEET}{row}")
    assert len(read(f"{FLEET}{row}").rows) == 2


def test_code_fences_and_a_row_of_totals_are_no_designs():
    assert designs_in(f"```csv\n{FLEET}Total,23,4,88000\n```\n") == designs_in(FLEET)


def test_totals_may_stand_under_the_slugs_and_a_ship_may_be_called_total():
    reading = read("slug,name,level,price\ntotal,Total,2,5\nTotal,,2,5 cr")
    assert [row.design.name for row in reading.rows] == ["Total"]
    assert listed(reading.warnings) == ["Row 3: This is a row of totals, so it is left out."]


def test_a_name_broken_over_two_lines_is_one_line():
    (design,) = designs_in('name,level,description\n"Long \r\n Drift",2,"One.\nTwo."')
    assert (design.name, design.description) == ("Long Drift", "One.\nTwo.")


def test_a_row_with_several_problems_is_refused_once():
    reading = read("name,level,size\nA,x,y\nB,1,1\nB,1,1\nTotal,2,2")
    assert (len(reading.problems), reading.refused) == (3, 2)


def test_slugs_tell_namesakes_apart_and_cannot_repeat():
    table = "slug,name,level\na,Twin,1\nb,Twin,2\na,Other,3"
    assert problem_in(table) == "Row 4: The slug “a” is also here: Row 2."


def test_two_columns_for_one_figure_must_agree():
    assert problem_in("name,level,nivel\nA,1,2").startswith("Row 2, column nivel: “level” gives")


def test_unknown_columns_and_empty_figures_are_warnings():
    reading = read("name,level,size,colour\nA,3,,red\nB,4,1,blue")
    assert listed(reading.warnings) == [
        "Row 1, column colour: No figure has this name here, so it is left out.",
        "Row 2: Left empty, so a new design takes the default: Size.",
    ]
    assert reading.rows[0].given == {"name", "level"}


def test_a_price_list_states_only_prices():
    (row,) = read("slug,price\ntethys,9000", "starships-d20").rows
    assert (row.design.slug, row.design.price, row.given) == ("tethys", 9000, {"price"})


def test_an_empty_cell_clears_what_can_be_empty():
    assert read("name,level,weapons,source\nA,1,,").rows[0].given >= {"weapons", "source"}


def test_the_ruleset_comes_from_a_column_then_the_fields_then_the_argument():
    def ruleset(table, argument=""):
        return designs_in(table, argument)[0].ruleset

    assert ruleset("name,speed,règles\nA,2,Fading Suns", "tiny-d6") == "fading-suns"
    assert ruleset("nom,points de choc,maniabilité\nA,8,3", "tiny-d6") == "simulacres"
    assert ruleset("nombre,pantallas\nA,2") == "fading-suns"
    assert ruleset("nombre,energía\nA,2") == "tiny-d6"
    assert ruleset("nom,MNV\nA,2D") == "mini-six"
    assert ruleset("name,speed\nA,2", "tiny-d6") == "tiny-d6"
    assert "could be for any of" in problem_in("name,speed\nA,2")
    assert "not Tiny D6" in listed(read(FLEET, "tiny-d6").warnings)[0]
    assert "not one of" in refusal(FLEET, "chess")


def test_every_sheet_of_a_workbook_is_read():
    file = workbook(
        Notas=[["Precios de marzo"]],
        Cazas=[["Flota"], [], [None, "Nombre", "Nivel", "Precio"], [None, 747, 4.0, 7000]],
        Soles=[["Nom", "Écrans"], ["Aube", 2], ["Nuit", datetime.date(2030, 1, 2)], ["Midi", 2.5]],
    )
    reading = read(file)
    assert [(row.design.name, row.design.ruleset) for row in reading.rows] == [
        ("747", "starships-d20"),
        ("Aube", "fading-suns"),
    ]
    date, fraction = listed(reading.problems)
    assert date.startswith("Sheet Soles, row 3, column Écrans: The spreadsheet made a date")
    assert "“2.5” is not a whole number" in fraction
    assert listed(reading.warnings)[0].startswith("Sheet Notas: ")


def test_json_is_checked_entry_by_entry():
    good = {"name": "A", "stats": {"level": 3}, "weapons": [{"name": "Gun", "damage": "1d6"}]}
    entries = [good, good | {"version": 2}, 7, good | {"price": True}, good | {"weapons": [3]}]
    reading = read(json.dumps(entries))
    assert [row.given for row in reading.rows] == [{"name", "level", "weapons"}]
    assert [said(each.place) for each in reading.problems] == [
        "Entry 2",
        "Entry 3",
        "Entry 4, field price",
        "Entry 5, field weapons",
    ]
    assert "version 2" in said(reading.problems[0].cause)
    assert designs_in(json.dumps(good)) == designs_in(json.dumps({"designs": [good]}))


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
        if name.startswith("xl/"):
            archive.writestr("[Content_Types].xml", "")
    return file.getvalue()


UNREADABLE = {
    "No design": lambda: b"",
    "No design was": lambda: HEADER,
    "No design was found": lambda: "Dear GM,\nhere are my ships.",
    "Row 4 opens a quotation": lambda: FLEET + '"Abierta,1\n' + KESTREL,
    "line 2, column 1": lambda: '[{"name": "A"},\n',
    "“name” twice": lambda: '[{"name": "A", "name": "B"}]',
    "nested too deeply": lambda: "[" * 100_000,
    "encoding is unclear": lambda: bytes(range(256)),
    "is a document": lambda: b"%PDF-1.4\n\xe2\xe3",
    "is a document.": lambda: zipped("word/document.xml", ""),
    "old XLS": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "ZIP or ODS": lambda: zipped("ships.csv", FLEET),
    "damaged": lambda: workbook(A=[["name"]])[:-200],
    "larger than 5 MB": lambda: b" " * (limits.MOST_BYTES + 1),
    "more than 10000 rows": lambda: "name,level\n" + "A,1\n" * (limits.MOST_ROWS + 1),
    "than 10000 rows": lambda: json.dumps([{}] * (limits.MOST_ROWS + 1)),
    "unpacks to": lambda: zipped("xl/worksheets/sheet1.xml", bytes(40 * limits.MEGABYTE)),
    "unpacks to more": lambda: zipped("xl/styles.xml", "<xf/>" * 100_000),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_refused_whole(cause):
    assert cause in refusal(UNREADABLE[cause]())
