"""Every folder here whose `ruleset` module has a RULESET."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

import rules
from rules.ruleset import AnyRuleset

# What a new campaign starts with. These are listed first.
DEFAULTS = ("tiny-d6", "starships-d20")

modules = [f"rules.{each.name}.ruleset" for each in iter_modules(rules.__path__) if each.ispkg]
found: dict[str, AnyRuleset] = {
    ruleset.id: ruleset
    for name in modules
    if find_spec(name)
    for ruleset in [import_module(name).RULESET]
}
RULESETS = {key: found[key] for key in (*DEFAULTS, *sorted(found))}
