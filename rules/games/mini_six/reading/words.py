from rules.games.mini_six.blueprint import FIXED, MELEE, TURRET

SCALE = "escala, échelle"
HEADERS = {
    "genre": "género",
    "price_class": "clase de precio, classe de prix",
    "skill": "type, tipo, habilidad, compétence",
    "speciality": "specialty, especialidad, spécialité",
    "scale": f"{SCALE}, taille",
    "structure": "body, estructura",
    "manoeuvrability": "mnv, maneuverability, maniobrabilidad, manœuvrabilité, maneuvrabilité",
    "speed": "move, velocidad, vitesse, vit, dep, dpm, déplacement",
    "shields": "escudos, boucliers, bouclier",
    "crew_skill": "habilidad de la tripulación, compétence de l'équipage",
    "wits": "intelligence, inteligencia",
    "skills": "habilidad propia, compétence propre",
    "drive": "clase, classe",
    "shape": "forma, forme, silhouette",
    "crew": "tripulación, équipage, equip",
    "spare_crew": "tripulación opcional, équipage facultatif",
    "passengers": "pasajeros, passagers, passager, psg",
    "cargo": "cargo (kg), carga, cargaison",
    "carries": "transporta, transporte",
}
WEAPON_HEADERS = {
    "damage": "daño, dégâts",
    "mount": "montaje, montage",
    "scale": SCALE,
    "count": "cantidad, quantité",
    "ammunition": "ammo, shots, munición, munitions",
    "share": "percent, porcentaje, pourcentage",
    "every": "cada, tous les",
    "range": "ranges, alcance, portée",
    "short": "corto, courte",
    "medium": "medio, moyenne",
    "long": "largo, longue",
}
GENRES = {
    "science-fiction": "science-fiction, sci-fi, sf, ciencia ficción",
    "modern": "modern, moderne, moderno",
    "fantasy": "fantasy, fantasía, fantastique",
}
CHOICES = GENRES | {
    "piloting": "pilot, pilotaje, pilotage",
    "driving": "drive, conducción, conduite",
    "navigation": "navegación",
    "command": "mando, commandement",
    "spacecraft": "nave espacial, vaisseau spatial, spatial",
    "aircraft": "aeronave, aéronef",
    "motorised": "motorized, motorizado, motorisé",
    "primitive": "primitivo, primitif",
    "ship": "nave, vaisseau",
    "ground": "terrestre",
    "walker": "andador, marcheur",
    "sail": "velero, voilier",
    FIXED: "pilot, fijo, fija, piloto, fixe, pilote",
    TURRET: "gunner, torreta, artillero, tourelle, artilleur",
    MELEE: "càc, corps à corps, cuerpo a cuerpo",
}
WEIGHTS = dict.fromkeys(("kg", "kilo", "kilos"), 1) | dict.fromkeys(
    ("t", "ton", "tons", "tonne", "tonnes", "tonelada", "toneladas"), 1000
)
