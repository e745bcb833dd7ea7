from msgspec.structs import replace

from rules.forecasts import battle
from rules.registry import RULESETS

DESIGNS = {design.slug: design for each in RULESETS.values() for design in each.catalogue}
# A small armed craft of each ruleset.
SMALL = ["tiny-skiff", "light-fighter", "suns-fighter", "six-star-fighter", "simulacres-fighter"]


def design(slug, **stats):
    return replace(DESIGNS[slug], stats=DESIGNS[slug].stats | stats)


def unarmed(slug, **stats):
    return replace(design(slug, **stats), weapons=())


def duel(ours, theirs=None):
    ruleset = RULESETS[ours.ruleset]
    return ruleset, battle.standard(ruleset, [ours], [theirs or ours])
