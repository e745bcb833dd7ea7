from rules.engine import content
from rules.engine.design import Design

CATALOGUE = content.rows("rules.games.simulacres", "designs", Design, ruleset="simulacres")

from msgspec import convert

from rules.core.text import Term, _
from rules.engine.capabilities import Foe
from rules.games.simulacres.arms import ARMS
from rules.games.simulacres.fields import NATURES
from rules.games.simulacres.state import Sheet
from rules.games.simulacres.wording import NAMED


def foe(key: str, name: str, sheet: Sheet) -> Foe[Sheet]:
    weapon = NAMED(name=Term(ARMS[sheet.weapon].name))
    return Foe(key, name, (NATURES[sheet.nature], weapon, _("house figures")), sheet)


FOES = [
    foe(e["id"], e["name"], convert(e["sheet"], Sheet))
    for e in content.read("rules.games.simulacres", "foes")["foes"]
]
