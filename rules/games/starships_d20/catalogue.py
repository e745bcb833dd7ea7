from rules.engine import content
from rules.engine.design import Design

CATALOGUE = content.rows("rules.games.starships_d20", "designs", Design, ruleset="starships-d20")
