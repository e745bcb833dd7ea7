"""The house content."""

from rules.core.text import shipped
from rules.engine import content
from rules.games.tiny_d6.things import Chassis, Enemy, Item, System, Trait

PACKAGE = "rules.games.tiny_d6"
TRAITS = content.rows(PACKAGE, "traits", Trait)
MUTATIONS = content.rows(PACKAGE, "mutations", Trait)
ITEMS = content.rows(PACKAGE, "items", Item)
SYSTEMS = content.rows(PACKAGE, "systems", System)
CHASSIS = content.rows(PACKAGE, "chassis", Chassis)
ENEMIES = content.rows(PACKAGE, "enemies", Enemy)
READY_MADE = {
    each["id"]: each["ready_made"] for each in content.read(PACKAGE, "chassis")["chassis"]
}
GRAVE_WOUND = Trait(id="grave-wound", name=shipped("Grave wound"), effect="less-hp")
