"""The kinds of content. Sheets and machines keep copies, which later edits leave alone."""

from msgspec import Struct

from rules.core.text import Term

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


class Thing(Struct, frozen=True, kw_only=True):
    """Anything may lend an edge to one activity, and have one effect that the rules know."""

    id: str = ""
    name: str = ""
    text: str = ""
    # A key of EDGES, and the activity that it bears on.
    edge: str = ""
    on: str = "any"
    effect: str = ""

    @property
    def term(self) -> Term:
        return Term(self.name)


class Trait(Thing, frozen=True, kw_only=True):
    """Also a mutation, a wound or any other condition."""


class Item(Thing, frozen=True, kw_only=True):
    # A weapon group, an armour, or "gear".
    kind: str = "gear"
    size: int = 1
    # 0 means that it never wears out, or never runs out.
    wear: int = 0
    uses: int = 0
    room: int = 0
    # With no uses left it waits for a charge, instead of being gone.
    recharges: bool = False
    xenotech: bool = False
    hurts_titans: bool = False


class System(Thing, frozen=True, kw_only=True):
    """A machine's system or a kaiju's evolution. With damage, it is a weapon."""

    fits: str = MECHA
    slots: int = 1
    energy: int = 0
    damage: int = 0
    group: str = LIGHT_GUN


class Chassis(Thing, frozen=True, kw_only=True):
    kind: str = MECHA
    structure: int = 6
    energy: int = 4
    slots: int = 3
    crew: int = 1
    speed: int = 1
    titan: bool = True
    price: int = 0


class Enemy(Thing, frozen=True, kw_only=True):
    hp: int = 2
    weapon: str = ""
    group: str = LIGHT_MELEE
    armour: str = ""
    titan: bool = False
    hurts_titans: bool = False
