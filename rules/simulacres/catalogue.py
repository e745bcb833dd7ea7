"""Three ships from the source's example, and house designs and foes on every scale."""

from msgspec.structs import asdict

from rules.design import Design
from rules.ruleset import Foe
from rules.simulacres.arms import ARMS
from rules.simulacres.blueprint import Gun
from rules.simulacres.effects import HEAVY, HUMAN, SPACE
from rules.simulacres.fields import DESIGN, NATURES
from rules.simulacres.state import ROBOT, Sheet
from rules.simulacres.wording import NAMED
from rules.text import Term, _, shipped


def design(
    slug: str, name: str, price: int, figures: tuple[str | int, ...], description: str, *guns: Gun
) -> Design:
    """The figures are scale, shock points, absorption, handling, piloting, talent and Speed."""
    stats = dict(zip((field.key for field in DESIGN), figures, strict=True))
    weapons = tuple(map(asdict, guns))
    return Design(f"simulacres-{slug}", name, "simulacres", price, stats, weapons, description)


def foe(key: str, name: str, sheet: Sheet) -> Foe[Sheet]:
    weapon = NAMED(name=Term(ARMS[sheet.weapon].name))
    return Foe(key, name, (NATURES[sheet.nature], weapon, _("house figures")), sheet)


CANNON = shipped("Cannon")
TURRET = shipped("Turret")

CATALOGUE = (
    design(
        "fighter",
        shipped("Fighter"),
        12_000,
        (SPACE, 6, 0, 4, 10, 1, 1),
        shipped("No armour at all: its pilot stays alive by being elsewhere. House price."),
        Gun(CANNON, automatic=True, value=11),
    ),
    design(
        "pirate-ship",
        shipped("Pirate ship"),
        45_000,
        (SPACE, 12, 3, 4, 10, 2, 2),
        shipped("Quick, tough, and only as good as its crew. House price, handling and turrets."),
        Gun(TURRET, value=11, talent=2),
        Gun(TURRET, value=10, talent=1),
    ),
    design(
        "heavy-cruiser",
        shipped("Heavy cruiser"),
        400_000,
        (SPACE, 24, 6, 1, 11, 1, 0),
        shipped("It turns once a pass and hardly needs to. House price."),
        Gun(CANNON, 10, automatic=True),
    ),
    design(
        "interceptor",
        shipped("Needle interceptor"),
        16_000,
        (SPACE, 5, 0, 4, 11, 2, 1),
        shipped("A rapid gun for swatting fighters, wasted on armour. House design."),
        Gun(shipped("Pulse gun"), calibre="light", value=10, talent=2),
    ),
    design(
        "freighter",
        shipped("Tramp freighter"),
        28_000,
        (SPACE, 14, 2, 2, 9, 0, 1),
        shipped("A hold with an engine, and one turret for appearances. House design."),
        Gun(TURRET, value=9),
    ),
    design(
        "corvette",
        shipped("Customs corvette"),
        110_000,
        (SPACE, 16, 4, 2, 10, 1, 1),
        shipped("One great lance to make a point, two cannons to repeat it. House design."),
        Gun(shipped("Lance"), calibre="heavy", value=11, talent=1),
        Gun(CANNON, 2, automatic=True, value=9),
    ),
    design(
        "tank",
        shipped("Hover tank"),
        6_000,
        (HEAVY, 8, 2, 1, 9, 0, 0),
        shipped("Proof against small arms, and a speck to a starship. House design."),
        Gun(shipped("Main gun"), calibre="heavy", scale=HEAVY, value=9, talent=1),
        Gun(shipped("Machine gun"), scale=HUMAN, automatic=True, value=8),
    ),
    design(
        "speeder",
        shipped("Scout speeder"),
        900,
        (HUMAN, 8, 1, 3, 10, 1, 1),
        shipped("A saddle, a repulsor and a carbine bolted on in front. House design."),
        Gun(shipped("Carbine"), scale=HUMAN, automatic=True, value=9),
    ),
)

FOES = [
    foe("trooper", shipped("Trooper"), Sheet(combat=8, speed=0, armour=3)),
    foe(
        "sentry-robot",
        shipped("Sentry robot"),
        Sheet(ROBOT, combat=9, intelligence=5, life=6, weapon="stunner", armour=2),
    ),
    foe(
        "war-robot",
        shipped("War robot"),
        Sheet(ROBOT, combat=10, intelligence=6, life=12, weapon="rifle", armour=4, shield=3),
    ),
    foe(
        "android",
        shipped("Android assassin"),
        Sheet("android", combat=11, combat_talent=2, intelligence=11, speed=2, life=6),
    ),
    foe(
        "adept",
        shipped("Fallen adept"),
        Sheet(combat=11, combat_talent=1, speed=2, force=2, weapon="laser-sabre", shield=5),
    ),
]
