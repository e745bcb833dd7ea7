"""The words of Fading Suns in files."""

from rules.fading_suns.blueprint import GUNNER, LESSER, PILOT, STARSHIP
from rules.files.lexicon import Lexicon

LEXICON = Lexicon(
    headers={
        "speed": "velocidad, vitesse",
        "manoeuvrability": "maneuverability, maniobrabilidad, maniobralidad, maniabilité",
        "screens": "pantallas, écrans",
        "vitality": "vitalidad, vitalité",
        "crew": "tripulación, équipage",
        "passengers": "pasajeros, passagers",
        "cargo": "carga, capacidad de carga, cargaison, soute",
        "endurance": "autonomía, autonomie",
        "kind": "type, tipo",
    },
    weapon_headers={
        "fire_control": "control, control de fuego, contrôle de tir, conduite de tir",
        "damage": "daño, dégâts",
        "post": "puesto, poste",
        "count": "cantidad, quantité",
    },
    choices={
        STARSHIP: "ship, nave, nave estelar, nave espacial, vaisseau, vaisseau spatial",
        LESSER: "nave menor, vehículo, véhicule, petit appareil",
        PILOT: "piloto, pilote",
        GUNNER: "artillero, artilleros, artilleur, artilleurs, canonnier, canonniers",
    },
    units={
        "cargo": dict.fromkeys(("t", "ton", "tons", "tonne", "tonnes", "tonelada", "toneladas"), 1),
        "endurance": dict.fromkeys(("day", "days", "dia", "dias", "jour", "jours"), 1),
    },
    weapon_needs=("damage",),
    weapon_shows=("fire_control", "post"),
)
