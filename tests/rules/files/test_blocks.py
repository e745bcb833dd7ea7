"""Pasted stat blocks."""

import pytest

from tests.rules.files.desk import designs_in, listed, problem_in, read

SPANISH = """Garduña
Nivel 21, Tamaño 4
Precio: 1.250.000 Créditos
Atributos: Pilotaje 8, Matriz 14, Artillería 12
Armamento: Lanza 1d10 (Piloto), Carga sónica 2d12 (Matriz, 3 unidades)
Torretas de arco (Artilleros) 1d8 x6, Láser quiebramundos (ver descripción)
Recursos: Estructura 63, Escudos 84, Blindaje 5, Combustible d12
Puestos a cubrir: 2 pilotos, 3 operadores de matriz, hasta 4 artilleros, 1 cocinero
Vieja y rencorosa.
Láser quiebramundos: Tarda en cargar.
Bodega falsa: Nadie la encuentra.
"""
NAMELESS = """Nivel 2, Tamaño 1
Precio: 900 Créditos
Atributos: Pilotaje 11, Matriz 6, Artillería 0
Recursos: Estructura 4, Escudos 2, Blindaje 0, Combustible 1
Puesto a cubrir: piloto
Sistema de invisibilidad: Gasta Combustible mientras dura.
"""
FRENCH = """Fantasy
Caraque : $$$ : Scale +4D
,Lente et ventrue.
,Type : Navigation(Mer),MNV : 0D
,Structure : 3D+1, Dep : 1D+2
Equip : 20 ou 24, Psg : 6, Cargo : 1 200T + 2 canots
Armes : Éperon 5D (CàC) 12 balistes 3D chacune 4 pierriers 2D+1 Portée : 5/15/40 peut tirer 25% des armes tout les 2 tours.
Moderne
Frelon,$$$$$,Scale +6D
,Type : Pilotage,MNV : 3D+1
Structure : 2D, Vit : 4D,Equipage : 1+2 robots, Passagers : 0
Cargo : Aucun, Arme : Canon (échelle standard) 3D (20/40/80)
Roquettes (6) : 4D 500m 1.5km 4km.
2 Torpilles 7D Portée: 12
"""  # noqa: E501


def figures(values, keys):
    return tuple(values[key] for key in keys.split())


def test_a_spanish_block_gives_every_figure():
    (design,) = designs_in(SPANISH)
    assert (design.name, design.price, design.ruleset) == ("Garduña", 1_250_000, "starships-d20")
    assert figures(design.stats, "level size piloting matrix gunnery") == (21, 4, 8, 14, 12)
    assert figures(design.stats, "structure shields armour fuel") == (63, 84, 5, "d12")
    assert figures(design.stats, "pilots operators gunners other_posts") == (2, 3, 4, "1 cocinero")
    assert [figures(each, "name damage post count shots") for each in design.weapons] == [
        ("Lanza", "1d10", "pilot", 1, 0),
        ("Carga sónica", "2d12", "matrix", 1, 3),
        ("Torretas de arco", "1d8", "gunner", 6, 0),
    ]
    assert design.description == "Vieja y rencorosa."
    assert design.stats["ability"] == "planet-breaker"
    assert design.stats["ability_text"] == "Bodega falsa: Nadie la encuentra."


def test_a_post_for_each_turret_follows_the_guns():
    assert designs_in(SPANISH.replace("hasta 4", "hasta 6"))[0].stats["gunners"] == 0


def test_a_nameless_block_gets_a_lasting_placeholder_and_a_warning():
    (alone,) = designs_in(NAMELESS)
    reading = read(SPANISH + NAMELESS + NAMELESS + NAMELESS.replace("900", "950"))
    names = [row.design.name for row in reading.rows]
    assert names[1] == alone.name
    assert len(set(names)) == 4
    assert listed(reading.warnings)[0].startswith("Line 12: This block has no name")
    assert "name" not in reading.rows[1].given
    assert alone.stats["ability"] == "fuel-cloak"


def test_french_blocks_give_every_figure():
    carrack, hornet = designs_in(FRENCH)
    assert (carrack.name, carrack.price, carrack.description) == (
        "Caraque",
        150_000,
        "Lente et ventrue.",
    )
    assert figures(carrack.stats, "genre skill speciality") == ("fantasy", "navigation", "Mer")
    codes = figures(carrack.stats, "scale structure manoeuvrability speed")
    assert codes == ("4D", "3D+1", "0D", "1D+2")
    room = figures(carrack.stats, "crew spare_crew passengers cargo carries")
    assert room == (20, 4, 6, 1_200_000, "2 canots")
    assert [figures(each, "name damage mount count long every") for each in carrack.weapons] == [
        ("Éperon", "5D", "melee", 1, "", 2),
        ("balistes", "3D", "turret", 12, "40", 2),
        ("pierriers", "2D+1", "turret", 4, "40", 2),
    ]
    assert carrack.weapons[1]["share"] == 25
    assert figures(hornet.stats, "genre drive robots cargo") == ("modern", "aircraft", 2, 0)
    assert [
        figures(each, "name scale ammunition short medium long") for each in hornet.weapons
    ] == [
        ("Canon", "0D", 0, "20", "40", "80"),
        ("Roquettes", "", 6, "500 m", "1.5 km", "4 km"),
        ("Torpilles", "", 2, "", "", "12"),
    ]


def test_a_table_may_hold_the_figures_as_printed():
    (design,) = designs_in(
        "Nom;Prix;Échelle;MNV;Cargo;Armes\n"
        "Guêpe;$$;+2d;1D+4;1,5 t;Dard 3D Portée 1/2/4 Pince 2D (CàC)"
    )
    assert (design.price, *figures(design.stats, "scale manoeuvrability cargo")) == (
        10_000,
        "2D",
        "2D+1",
        1500,
    )
    assert [figures(each, "name long") for each in design.weapons] == [("Dard", "4"), ("Pince", "")]


@pytest.mark.parametrize("text", [SPANISH, FRENCH], ids=["es", "fr"])
def test_spacing_and_surrounding_prose_change_nothing(text):
    untidy = "Estructura: lo que aguanta.\n" + text.replace(" ", "\u00a0 ").replace(
        "\n", " \r\n\r\n"
    )
    assert designs_in(untidy.encode("utf-16")) == designs_in(text)


@pytest.mark.parametrize(
    ("text", "right", "wrong", "problem"),
    [
        (SPANISH, "Matriz 14", "Matriz 41", "Line 4, Matriz: “41” is out of range"),
        (SPANISH, "Matriz 14", "Suerte 14", "Line 4, Suerte: A ship has no figure"),
        (SPANISH, "Matriz 14", "Matriz 1,4", "Line 4: “4” belongs to no figure"),
        (SPANISH, "Blindaje 5, ", "", "Line 1: This block does not give: Armour"),
        (SPANISH, "1.250.000", "mucho", "Line 3, Precio: “mucho Créditos” is not"),
        (SPANISH, "Nivel 21, ", "", "Line 1: This block does not give: Level"),
        (SPANISH + NAMELESS, "Nivel 2, ", "", "Line 12: This block does not give: Level"),
        (FRENCH, "3D+1, Dep", "trois, Dep", "Line 5, Structure: “trois” is not a dice code"),
        (FRENCH, "Vit : 4D,", "", "Line 9: This block does not give: Speed"),
        (FRENCH, " 7D", "", "Line 12, Arme: Weapon “Torpilles”, Damage"),
        (FRENCH, "(6)", "(6) (7)", "Line 12, Arme: “(7)” belongs to no weapon"),
        (FRENCH, ",Scale +6D", "", "Line 9: This block does not give: Scale"),
        (FRENCH, " : Scale +4D", "", "Line 4: This block does not give: Scale"),
    ],
)
def test_a_fault_names_its_line(text, right, wrong, problem):
    assert problem_in(text.replace(right, wrong)).startswith(problem)


@pytest.mark.parametrize("text", [SPANISH, FRENCH], ids=["es", "fr"])
def test_headings_bullets_and_bold_change_nothing(text):
    name, *lines = text.splitlines()
    marked = [f"## **{name}**", *(f"- **{each.replace(':', ':**', 1)}" for each in lines)]
    assert designs_in("\n".join(marked)) == designs_in(text)
