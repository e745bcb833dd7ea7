from rules.ruleset import AnyRuleset
from rules.starships_d20.ruleset import StarshipsD20

RULESETS: dict[str, AnyRuleset] = {ruleset.id: ruleset for ruleset in (StarshipsD20(),)}
