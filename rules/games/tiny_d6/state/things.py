"""The kinds of content. Sheets and machines keep copies, which later edits leave alone."""

from functools import cached_property
from typing import Annotated, Any, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

from rules.core.text import Term, Text, _, phrase
from rules.engine.fields import edited
from rules.games.tiny_d6.state import activities, vocabulary
from rules.games.tiny_d6.state.activities import Tests
from rules.games.tiny_d6.state.vocabulary import OUT_OF_REACH, USUAL

LIGHT_MELEE, HEAVY_MELEE, LIGHT_GUN, HEAVY_GUN = GROUPS = (
    "light-melee",
    "heavy-melee",
    "light-gun",
    "heavy-gun",
)
GUNS, HEAVY = (LIGHT_GUN, HEAVY_GUN), (HEAVY_MELEE, HEAVY_GUN)
ARMOURS = ("light-armour", "medium-armour", "heavy-armour")
SHIP, VEHICLE, MECHA, KAIJU = "ship", "vehicle", "mecha", "kaiju"
UNITS = (MECHA, KAIJU)
# The attributes that name an activity.
ON = ("on", "on2", "on3")

# The edge at adjacent, near and far. None is out of reach.
Ranges: TypeAlias = tuple[str | None, ...]
RANGES: dict[str, Ranges] = {
    LIGHT_MELEE: ("", None, None),
    HEAVY_MELEE: ("", "disadvantage", None),
    LIGHT_GUN: ("disadvantage", "", "disadvantage"),
    HEAVY_GUN: ("disadvantage", "", ""),
}

HURTS_TITANS, ATTACKS_AS = vocabulary.HURTS_TITANS, _("It attacks as")


def picked(label: Text, names: dict[str, Text], **options: Any) -> edited:
    """A form opens on the first of them, whatever the attribute's default."""
    return edited(label, choices=tuple(names.items()), default=None, **options)


DAMAGE = edited(
    phrase("tiny.weapon.damage", "Damage")(),
    most=20,
    help=_("At 0, a light weapon does 1 and a heavy one 2."),
)
ADJACENT = picked(phrase("tiny.weapon.adjacent", "Adjacent target")(), vocabulary.REACHES)
NEAR = picked(phrase("tiny.weapon.near", "Near target")(), vocabulary.REACHES)
FAR = picked(phrase("tiny.weapon.far", "Far target")(), vocabulary.REACHES)
# What an item or an enemy may state of its attacks.
STATED = ("damage", "adjacent", "near", "far")


class Thing(Struct, frozen=True, kw_only=True, dict=True):
    """Anything may lend an edge to one activity, and have one effect that the rules know."""

    id: str = ""
    name: Annotated[str, edited(_("Name"), required=True)] = ""
    text: Annotated[str, edited(_("Description, or a rule of your own"), long=True)] = ""
    # A key of EDGES, and the activity that it bears on.
    edge: str = ""
    on: str = "any"
    effect: str = ""

    @property
    def term(self) -> Term:
        return Term(self.name)

    @cached_property
    def edges(self) -> tuple[tuple[str, str], ...]:
        """Each with its activity."""
        return ((self.edge, self.on),) if self.edge else ()

    @cached_property
    def effects(self) -> tuple[str, ...]:
        return (self.effect,) if self.effect else ()

    @property
    def occasions(self) -> list[str]:
        """All that its form names, with an edge or without."""
        return [getattr(self, key) for key in ON if hasattr(self, key)]


class Trait(Thing, frozen=True, kw_only=True):
    """Also a mutation, a wound or any other condition. It may have three of each."""

    # Side by side and not in a list, since each is a column in a table.
    edge2: str = ""
    on2: str = "any"
    edge3: str = ""
    on3: str = "any"
    effect2: str = ""
    effect3: str = ""

    @cached_property
    def edges(self) -> tuple[tuple[str, str], ...]:
        pairs = ((self.edge, self.on), (self.edge2, self.on2), (self.edge3, self.on3))
        return tuple(dict.fromkeys(pair for pair in pairs if pair[0]))

    @cached_property
    def effects(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.effect, self.effect2, self.effect3)))


class Item(Thing, frozen=True, kw_only=True):
    kind: Annotated[str, picked(_("Kind"), vocabulary.ITEM_KINDS)] = "gear"
    damage: Annotated[int, DAMAGE] = 0
    adjacent: Annotated[str, ADJACENT] = USUAL
    near: Annotated[str, NEAR] = USUAL
    far: Annotated[str, FAR] = USUAL
    size: Annotated[int, edited(_("Size"), least=1, most=3)] = 1
    wear: Annotated[int, edited(_("Wear score"), most=6, help=_("0 never wears."))] = 0
    uses: Annotated[int, edited(_("Uses"), most=99, help=_("0 never runs out."))] = 0
    room: Annotated[int, edited(_("Room inside"), most=99)] = 0
    # With no uses left it waits for a charge, instead of being gone.
    recharges: Annotated[bool, edited(_("Its uses can be recharged"))] = False
    xenotech: Annotated[bool, edited(_("Xenotech: it cannot be repaired or crafted"))] = False
    hurts_titans: Annotated[bool, edited(HURTS_TITANS)] = False
    improvised: Annotated[bool, edited(_("Improvised: one die until it is learned"))] = False

    @property
    def tool_for(self) -> str:
        """The activity that it serves, if it is a tool."""
        return {"tools": "mechanics", "medkit": "medicine", "tool": self.on}.get(self.effect, "")

    @cached_property
    def hits_for(self) -> int:
        return self.damage or 1 + (self.kind in HEAVY)

    @cached_property
    def ranges(self) -> Ranges:
        return tuple(
            {USUAL: usual, "yes": "", OUT_OF_REACH: None}.get(own, own)
            for own, usual in zip(
                (self.adjacent, self.near, self.far), RANGES[self.kind], strict=True
            )
        )


class System(Thing, frozen=True, kw_only=True):
    """A machine's system or a kaiju's evolution. With damage, it is a weapon."""

    fits: Annotated[str, picked(_("It fits"), vocabulary.KINDS)] = MECHA
    slots: Annotated[int, edited(_("Slots"), most=9)] = 1
    energy: Annotated[int, edited(_("Energy per use"), most=20)] = 0
    damage: Annotated[int, edited(_("Damage"), most=20)] = 0
    group: Annotated[str, picked(ATTACKS_AS, vocabulary.GROUP_NAMES)] = LIGHT_GUN

    def __post_init__(self) -> None:
        # Machines hold copies of this house weapon from when only their own scale carried it.
        if self.name == "Harpoon cannon" and not (self.effect or self.id.startswith("own-")):
            force_setattr(self, "effect", "hurts-titans")


class Chassis(Thing, frozen=True, kw_only=True):
    kind: str = MECHA
    structure: int = 6
    energy: int = 4
    slots: int = 3
    crew: int = 1
    speed: int = 1
    titan: bool = True
    price: int = 0
    endurance: int = 0
    shape: str = ""


class Enemy(Trait, frozen=True, kw_only=True):
    hp: Annotated[int, edited(_("Hit points"), least=1, most=99)] = 2
    weapon: Annotated[str, edited(_("Its weapon"))] = ""
    group: Annotated[str, picked(ATTACKS_AS, vocabulary.GROUP_NAMES)] = LIGHT_MELEE
    damage: Annotated[int, DAMAGE] = 0
    adjacent: Annotated[str, ADJACENT] = USUAL
    near: Annotated[str, NEAR] = USUAL
    far: Annotated[str, FAR] = USUAL
    armour: Annotated[str, picked(_("Armour"), {"": _("None")} | vocabulary.ARMOUR_NAMES)] = ""
    titan: Annotated[bool, edited(vocabulary.TITAN_SCALE)] = False
    hurts_titans: Annotated[bool, edited(HURTS_TITANS)] = False


def reach(thing: Item | Enemy, armed: bool = True) -> list[tuple[object, Text]]:
    """Where it departs from its group."""
    names = vocabulary.REACHES
    return [
        (armed and thing.adjacent != USUAL, _("adjacent: {reach}", reach=names[thing.adjacent])),
        (armed and thing.near != USUAL, _("near: {reach}", reach=names[thing.near])),
        (armed and thing.far != USUAL, _("far: {reach}", reach=names[thing.far])),
    ]


def activity(tests: Tests, key: str) -> Text:
    label = activities.label_of(tests, key)
    return _("{test} (off the list)", test=label) if activities.is_off(tests, key) else label


def figures(thing: Thing, tests: Tests, brief: bool) -> list[tuple[object, Text]]:
    """Each with whether it applies."""
    match thing:
        case Item():
            return [
                (thing.kind != "gear", vocabulary.ITEM_KINDS[thing.kind]),
                (thing.kind in GROUPS, _("{damage} damage", damage=thing.hits_for)),
                *reach(thing, armed=thing.kind in GROUPS),
                (not thing.room, _("size {size}", size=thing.size)),
                (thing.room, _("holds {room}", room=thing.room)),
                (thing.hurts_titans, _("hurts titans")),
                (thing.xenotech, _("xenotech")),
                (thing.improvised, _("improvised")),
                (thing.effect == "tool", activity(tests, thing.on)),
            ]
        case System():
            return [
                (thing.damage and not brief, vocabulary.GROUP_NAMES[thing.group]),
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
                (True, vocabulary.GROUP_NAMES[thing.group]),
                (thing.damage, _("{damage} damage", damage=thing.damage)),
                *reach(thing),
                (thing.armour, vocabulary.ARMOUR_NAMES.get(thing.armour, _("None"))),
                (thing.titan, _("titan")),
                (thing.hurts_titans, _("hurts titans")),
            ]
    return []


def described(thing: Thing, tests: Tests, brief: bool = False) -> tuple[Text, ...]:
    """What the rules do with it."""
    parts = [text for applies, text in figures(thing, tests, brief) if applies]
    for edge, on in thing.edges:
        parts.append(
            _("{activity}: {edge}", activity=activity(tests, on), edge=vocabulary.EDGES[edge])
        )
    for effect in thing.effects:
        parts.append((vocabulary.ITEM_EFFECTS | vocabulary.SYSTEM_EFFECTS)[effect])
    return tuple(parts)
