from rules.games.starships_d20 import blueprint as plans

HEADERS = {
    "level": "nivel, niveau",
    "size": "tamaño, taille",
    "piloting": "pilotaje, pilotage",
    "matrix": "matriz, matrice",
    "gunnery": "artillería, artillerie",
    "structure": "estructura",
    "shields": "shield, escudos, escudo, boucliers, bouclier",
    "armour": "armor, blindaje, blindage, armure",
    "fuel": "combustible, carburant",
    "posts": "puestos, puestos a cubrir, puesto a cubrir, postes, postes à pourvoir",
    "pilots": "pilotos, pilotes",
    "operators": "operadores, operadores de matriz, opérateurs, opérateurs de matrice",
    "gunners": "artilleros, artilleurs, canonniers",
    "other_posts": "otros puestos, autres postes",
    "jump_range": "alcance de salto, portée de saut",
    "navigation_ai": "ia de navegación, ia de navigation",
    "ability": "habilidad, habilidad especial, capacité, capacité spéciale",
    "ability_text": "otras habilidades, autres capacités",
}
WEAPON_HEADERS = {
    "damage": "daño, dégâts",
    "post": "puesto, poste",
    "count": "cantidad, quantité",
    "shots": "shot, unit, units, bombs, unidad, unidades, disparos, unité, unités, tirs",
}
POSTS = {
    plans.PILOT: "pilot, pilots, piloto, pilotos, pilote, pilotes",
    plans.MATRIX: "operator, operators, matrix operator, matrix operators, matriz, operador, "
    "operadores, operador de matriz, operadores de matriz, matrice, opérateur, opérateurs, "
    "opérateur de matrice, opérateurs de matrice",
    plans.GUNNER: "gunner, gunners, artillero, artilleros, artilleur, artilleurs, canonnier, "
    "canonniers",
}
ABILITIES = {
    plans.CLOAK: "sistema de invisibilidad, invisibilidad, invisibilité",
    plans.FUEL_CLOAK: "invisibilidad con combustible, invisibilité à carburant",
    plans.AIMING_AID: "ayuda al apuntado, aide à la visée",
    plans.RADAR_IMMUNITY: "inmune al radar, immunité au radar",
    plans.TERRITORIAL_SCAN: "escaneo territorial, balayage territorial",
    plans.PLANET_BREAKER: "láser quiebramundos, laser brise-monde",
}
CHOICES = POSTS | ABILITIES | {f"d{sides}": f"1d{sides}" for sides in (4, 6, 8, 10, 12, 20)}
