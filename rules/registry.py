"""Every folder in `rules/games`, by the id of its `ruleset.RULESET`."""

from importlib import import_module
from pkgutil import iter_modules

from rules import games
from rules.engine.ruleset import AnyRuleset

# What a new campaign starts with, unless its founder picks another.
DEFAULT = "tiny-d6"
LISTED_FIRST = (DEFAULT, "starships-d20")

found: dict[str, AnyRuleset] = {
    ruleset.id: ruleset
    for each in iter_modules(games.__path__)
    for ruleset in [import_module(f"rules.games.{each.name}.ruleset").RULESET]
}
RULESETS = {key: found[key] for key in (*LISTED_FIRST, *sorted(found))}
