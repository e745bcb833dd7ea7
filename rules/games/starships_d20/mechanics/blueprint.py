"""The posts and guns that follow from a design's figures, and the formulas behind them."""

from collections.abc import Iterator
from functools import lru_cache

from rules.core.display import Post
from rules.core.scene import ABOARD
from rules.core.text import Text, _, phrase
from rules.dice import Dice
from rules.games.starships_d20.state.design import GUNNER, MATRIX, PILOT, Blueprint, Weapon

POST_NAMES = {
    PILOT: phrase("d20.post.pilot", "Pilot"),
    MATRIX: phrase("d20.post.matrix", "Matrix operator"),
    GUNNER: phrase("d20.post.gunner", "Turret"),
    ABOARD: phrase("d20.post.aboard", "Aboard"),
}
NUMBERED = phrase("d20.post.numbered", "{post} {number}")
CLOAK_ROUNDS, BEAM_DAMAGE = "1d6", "20d20"
STRUCTURE_DIE = {1: 4, 2: 4, 3: 6, 4: 6, 5: 8}


@lru_cache(maxsize=256)
def role(post: str) -> str:
    """gunner-3 is a gunner."""
    return post.partition("-")[0]


@lru_cache(maxsize=256)
def guns(blueprint: Blueprint) -> dict[str, Weapon]:
    """Every barrel but the bombs. A turret has the key of the post that works it."""
    found: dict[str, Weapon] = {}
    for post, prefix in ((PILOT, "cannon"), (GUNNER, GUNNER)):
        barrels = [
            weapon
            for weapon in blueprint.weapons
            if weapon.post == post
            for _n in range(weapon.count)
        ]
        found |= {f"{prefix}-{number}": weapon for number, weapon in enumerate(barrels, 1)}
    return found


@lru_cache(maxsize=256)
def bombs(blueprint: Blueprint) -> dict[str, Weapon]:
    racks = [weapon for weapon in blueprint.weapons if weapon.post == MATRIX]
    return {f"bomb-{number}": weapon for number, weapon in enumerate(racks, 1)}


@lru_cache(maxsize=256)
def posts(blueprint: Blueprint) -> dict[str, Post]:
    turrets = sum(weapon.count for weapon in blueprint.weapons if weapon.post == GUNNER)
    found = {}
    for kind, seats in (
        (PILOT, blueprint.pilots),
        (MATRIX, blueprint.operators),
        (GUNNER, blueprint.gunners or turrets),
    ):
        for number in range(1, seats + 1):
            name = POST_NAMES[kind]()
            label = name if seats == 1 else NUMBERED(post=name, number=number)
            found[f"{kind}-{number}"] = Post(f"{kind}-{number}", label)
    return found | {ABOARD: Post(ABOARD, POST_NAMES[ABOARD]())}


def size_for(level: int) -> int:
    return min(5, max(1, (level - 1) // 5))


def from_level(level: int, dice: Dice | None = None) -> dict[str, int]:
    """With dice the structure is rolled, and otherwise each level gives half the die."""
    size = size_for(level)
    sides = STRUCTURE_DIE[size]
    structure = sum(die.face for die in dice.roll(level, sides)) if dice else level * sides // 2
    return {"size": size, "structure": structure, "shields": level * size}


def warnings(blueprint: Blueprint) -> Iterator[Text]:
    level, size = blueprint.level, blueprint.size
    if size != size_for(level):
        yield _("Level {level} is usually size {size}.", level=level, size=size_for(level))
    if blueprint.structure != (usual := level * STRUCTURE_DIE[size] // 2):
        yield _("This level and size usually have structure {usual}.", usual=usual)
    if blueprint.shields != level * size:
        yield _("This level and size usually have shields {usual}.", usual=level * size)
    if size == 1 and len(posts(blueprint)) > 2:
        yield _("A ship of size 1 usually has one post.")
    if size > 1 and not blueprint.operators:
        yield _("A ship of size 2 or more usually has a matrix operator.")
    if any(weapon.shots and weapon.post != MATRIX for weapon in blueprint.weapons):
        yield _("Only a weapon fired from the matrix runs out.")
    if blueprint.fuel == "1":
        yield _("Fuel “1” is not a die: the tank is empty after its first fuel check.")
