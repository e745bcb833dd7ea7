from rules.engine import content
from rules.engine.design import Design

CATALOGUE = content.rows("rules.games.mini_six", "designs", Design, ruleset="mini-six")
