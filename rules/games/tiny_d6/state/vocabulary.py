"""The activities, edges and effects that the rules know, and their names."""

from rules.core.scene import ENEMY, PARTY
from rules.core.text import _, phrase

ACTIVITIES = {
    "strength": phrase("tiny.strength", "Strength")(),
    "agility": phrase("tiny.agility", "Agility")(),
    "noticing": phrase("tiny.noticing", "Noticing")(),
    "stealth": phrase("tiny.stealth", "Stealth")(),
    "persuasion": phrase("tiny.persuasion", "Persuasion")(),
    "knowledge": phrase("tiny.knowledge", "Knowledge")(),
    "mechanics": phrase("tiny.mechanics", "Mechanics")(),
    "medicine": phrase("tiny.medicine", "Medicine")(),
    "hacking": phrase("tiny.hacking", "Hacking")(),
    "piloting": phrase("tiny.piloting", "Piloting")(),
    "save": phrase("tiny.save", "Saving throw")(),
}
OCCASIONS = ACTIVITIES | {
    "melee": _("Melee attacks"),
    "shooting": _("Shooting"),
    "radiation": _("Saves against radiation"),
    "ammunition": _("Ammunition rolls"),
    "boarding": _("Boarding"),
    "any": _("Every test"),
}
EDGES = {
    "": phrase("tiny.edge.none", "no advantage")(),
    "advantage": phrase("tiny.edge.advantage", "advantage")(),
    "disadvantage": phrase("tiny.edge.disadvantage", "disadvantage")(),
    "advantage+": phrase("tiny.edge.advantage_plus", "advantage+")(),
    "disadvantage+": phrase("tiny.edge.disadvantage_plus", "disadvantage+")(),
}
GROUP_NAMES = {
    "light-melee": phrase("tiny.group.light_melee", "Light melee")(),
    "heavy-melee": phrase("tiny.group.heavy_melee", "Heavy melee")(),
    "light-gun": phrase("tiny.group.light_gun", "Light guns")(),
    "heavy-gun": phrase("tiny.group.heavy_gun", "Heavy guns")(),
}
USUAL, OUT_OF_REACH = "usual", "no"
REACHES = {
    USUAL: phrase("tiny.reach.usual", "as its group")(),
    "yes": phrase("tiny.reach.yes", "in reach")(),
    "advantage": EDGES["advantage"],
    "disadvantage": EDGES["disadvantage"],
    OUT_OF_REACH: phrase("tiny.reach.no", "out of reach")(),
}
ARMOUR_NAMES = {
    "light-armour": _("Light armour"),
    "medium-armour": _("Medium armour"),
    "heavy-armour": _("Heavy armour"),
}
ITEM_KINDS = {"gear": _("Gear")} | GROUP_NAMES | ARMOUR_NAMES
KINDS = {"ship": _("Ship"), "vehicle": _("Vehicle"), "mecha": _("Mecha"), "kaiju": _("Kaiju")}
SIDES = {
    PARTY: phrase("tiny.side.party", "The party")(),
    ENEMY: phrase("tiny.side.enemy", "The enemy")(),
}
RANKS = {
    "": phrase("tiny.rank.player", "Player's character")(),
    "background": phrase("tiny.rank.background", "Background")(),
    "extra": phrase("tiny.rank.extra", "Extra")(),
    "cast": phrase("tiny.rank.cast", "Cast")(),
}

VITALITY = phrase("tiny.vitality_name", "Vitality")()
ENERGY = phrase("tiny.energy_name", "Energy")()
TITAN_SCALE = phrase("tiny.titan", "Titan scale")()
GM_EDGE = phrase("tiny.gm_edge", "Every test has")()

HURTS_TITANS = _("Its attacks can hurt titans")

NOTHING = {"": _("Nothing else")}
PERSONAL_EFFECTS = NOTHING | {
    "more-hp": _("+1 maximum hit point"),
    "less-hp": _("−1 maximum hit point"),
    "more-actions": _("One more action each turn"),
    "fewer-actions": _("One action fewer each turn"),
    "nimble": _("Evades with two dice"),
    "alert": _("+1 to the team's initiative"),
    "brute": _("+1 melee damage"),
    "porter": _("+5 carrying room"),
    "sound-sleeper": _("+1 hit point from each rest"),
    "light-armour": _("Can wear light armour"),
    "medium-armour": _("With light armour training, can wear medium"),
    "heavy-armour": _("With medium armour training, can wear heavy"),
}
ITEM_EFFECTS = PERSONAL_EFFECTS | {
    "tools": _("Tools for repairs and crafting"),
    "tool": _("A tool for that activity"),
    "materials": _("Materials for repairs and crafting"),
    "medkit": _("Supplies for treatment"),
    "heals": _("A use restores 1 hit point"),
    "purges": _("A use removes 1 radiation"),
    "reloads": _("A use restocks every gun"),
    "irradiates": _("Each use calls for a save against radiation"),
}
SYSTEM_EFFECTS = NOTHING | {
    "plating": _("A 5 or 6 takes 1 off each hit"),
    "nimble": _("Evades with two dice"),
    "regenerates": _("An action restores 1 vitality"),
    "generator": _("Recharges twice as fast"),
    "jump": _("Escapes even with no energy, and cruises four times as fast"),
    "hurts-titans": HURTS_TITANS,
    "stealthy": _("Advantage when ships spot each other"),
    "medical-bay": _("Treatment needs no supplies"),
    "workshop": _("A workshop for the party's machines"),
    "transforms": _("Has a second form"),
    "sub-form": _("Has a sub-form"),
    "combines": _("Can combine with other units"),
}
