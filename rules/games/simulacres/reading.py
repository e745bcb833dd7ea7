"""The words of SimulacreS in files."""

from rules.files.lexicon import Lexicon
from rules.games.simulacres.effects import HEAVY, HUMAN, SPACE

SCALE = "escala, échelle"

LEXICON = Lexicon(
    headers={
        "scale": SCALE,
        "shock": "shock points, choque, puntos de choque, choc, points de choc, pc",
        "absorption": "absorción",
        "handling": "maniobrabilidad, manejo, maniabilité",
        "piloting": "pilotaje, pilotage",
        "pilot_talent": "talent, talento, talento del piloto, talent du pilote",
        "speed": "rapidez, rapidité",
    },
    weapon_headers={
        "count": "cantidad, quantité",
        "calibre": "caliber",
        "scale": SCALE,
        "automatic": "auto, automático, automática, automatique, automatiques",
        "value": "valor, valeur",
        "talent": "talento",
    },
    choices={
        SPACE: "espacial, spatial, spatiale",
        # Both a scale and a calibre.
        HEAVY: "pesado, pesada, lourd, lourde",
        HUMAN: "humano, humana, humain, humaine",
        "light": "ligero, ligera, léger, légère",
        "normal": "normale",
    },
    weapon_shows=("value",),
)
