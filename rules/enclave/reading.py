"""The words of a GM's tables of cards, buildings and side events."""

from rules.files.lexicon import Lexicon

SCORES = {
    "population": "población",
    "food": "comida, alimento, alimentos, nourriture, vivres",
    "madness": "locura, folie",
    "defence": "defense, defensa",
    "fuel": "combustible, carburant",
    "storage": "almacenamiento, almacén, stockage",
    "dice": "dados, dados de recurso, dados de recursos, dés, dés de ressource, dés de ressources",
    "threat": "amenaza, menace",
    "reserve": "reserva",
}

LEXICON = Lexicon(
    piece_headers=SCORES
    | {
        "damage": "edificios dañados, bâtiments endommagés",
        "start": "inicio, valor inicial, départ, valeur initiale",
        "maximum": "max, máximo",
        "change": "cambio, variación, variation",
        "cost": "coste, costo, coût",
        "workshop": "taller, atelier",
        "medical_bay": "enfermería, bahía médica, infirmerie",
        "expedition": "expedición",
        "item": "objeto, objet",
        "machine": "máquina",
        "setback": "failure, revés, contratiempo, fallo, revers, échec",
    },
    choices=SCORES,
)
