"""The activities, edges and effects that the rules know, and their names."""

from rules.core.text import Text, _, phrase
from rules.games.tiny_d6.things import HEAVY, Chassis, Enemy, Item, System, Thing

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
ARMOUR_NAMES = {
    "light-armour": _("Light armour"),
    "medium-armour": _("Medium armour"),
    "heavy-armour": _("Heavy armour"),
}
KINDS = {"ship": _("Ship"), "vehicle": _("Vehicle"), "mecha": _("Mecha"), "kaiju": _("Kaiju")}
RANKS = {
    "": phrase("tiny.rank.player", "Player's character")(),
    "background": phrase("tiny.rank.background", "Background")(),
    "extra": phrase("tiny.rank.extra", "Extra")(),
    "cast": phrase("tiny.rank.cast", "Cast")(),
}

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
    "jump": _("Escapes without draining all its energy"),
    "stealthy": _("Advantage when ships spot each other"),
    "medical-bay": _("Treatment needs no supplies"),
    "workshop": _("A workshop for the party's machines"),
    "transforms": _("Has a second form"),
    "sub-form": _("Has a sub-form"),
    "combines": _("Can combine with other units"),
}


def figures(thing: Thing, brief: bool) -> list[tuple[object, Text]]:
    """Each with whether it applies."""
    match thing:
        case Item():
            kind = (GROUP_NAMES | ARMOUR_NAMES).get(thing.kind, _("Gear"))
            return [
                (thing.kind != "gear", kind),
                (thing.kind in GROUP_NAMES, _("{damage} damage", damage=1 + (thing.kind in HEAVY))),
                (not thing.room, _("size {size}", size=thing.size)),
                (thing.room, _("holds {room}", room=thing.room)),
                (thing.hurts_titans, _("hurts titans")),
                (thing.xenotech, _("xenotech")),
            ]
        case System():
            return [
                (thing.damage and not brief, GROUP_NAMES[thing.group]),
                (thing.damage, _("{damage} damage", damage=thing.damage)),
                (thing.energy, _("{energy} energy", energy=thing.energy)),
                (thing.slots != 1 and not brief, _("{slots} slots", slots=thing.slots)),
            ]
        case Chassis():
            sizes = _(
                "vitality {structure}, energy {energy}, slots {slots}, speed {speed}, crew {crew}",
                structure=thing.structure,
                energy=thing.energy,
                slots=thing.slots,
                speed=thing.speed,
                crew=thing.crew,
            )
            return [(True, sizes), (thing.titan, _("titan"))]
        case Enemy():
            return [
                (True, _("{hp} HP", hp=thing.hp)),
                (True, GROUP_NAMES[thing.group]),
                (thing.armour, ARMOUR_NAMES.get(thing.armour, _("None"))),
                (thing.titan, _("titan")),
                (thing.hurts_titans, _("hurts titans")),
            ]
    return []


def described(thing: Thing, brief: bool = False) -> tuple[Text, ...]:
    """What the rules do with it."""
    parts = [text for applies, text in figures(thing, brief) if applies]
    if thing.edge:
        parts.append(_("{activity}: {edge}", activity=OCCASIONS[thing.on], edge=EDGES[thing.edge]))
    if thing.effect:
        parts.append((ITEM_EFFECTS | SYSTEM_EFFECTS)[thing.effect])
    return tuple(parts)
