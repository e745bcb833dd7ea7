"""A character's tests and pools. Androids count as the living do, and robots have less."""

from typing import TypeVar

from msgspec.structs import replace

from rules.core.scene import Scene
from rules.games.simulacres.blueprint import Blueprint
from rules.games.simulacres.checks import BEST_TALENT, Check
from rules.games.simulacres.state import ROBOT, Character, Hull, Options, Sheet

F = TypeVar("F")

PILOTING, GUNNERY, COMBAT = TALENTS = ("piloting", "gunnery", "combat")
INTELLIGENCE = "intelligence"
LIFE, BREATH, PSYCHE = POOLS = ("life", "breath", "psyche")


def skill(sheet: Sheet, name: str) -> Check:
    if sheet.nature == ROBOT or name == INTELLIGENCE:
        value = sheet.combat if name in (GUNNERY, COMBAT) else sheet.intelligence
        return Check(value + sheet.modifier)
    bonus = sheet.boosts[name].bonus if name in sheet.boosts else 0
    return Check(
        getattr(sheet, name) + bonus + sheet.modifier,
        min(getattr(sheet, f"{name}_talent") + bonus, BEST_TALENT),
    )


def pools(sheet: Sheet) -> tuple[str, ...]:
    return (LIFE,) if sheet.nature == ROBOT else POOLS


def left(sheet: Sheet, pool: str) -> int:
    points: int = getattr(sheet, pool) - getattr(sheet, f"{pool}_lost")
    return max(points, 0) if pool in pools(sheet) else 0


def spare(sheet: Sheet, pool: str) -> int:
    """Nobody spends their last point."""
    return max(left(sheet, pool) - 1, 0)


def with_left(sheet: Sheet, pool: str, points: int) -> Sheet:
    return replace(sheet, **{f"{pool}_lost": getattr(sheet, pool) - max(points, 0)})


def drained(sheet: Sheet, pool: str, points: int) -> Sheet:
    return with_left(sheet, pool, left(sheet, pool) - points) if pool in pools(sheet) else sheet


def able(person: Character) -> bool:
    sheet = person.sheet
    awake = sheet.nature == ROBOT or sheet.breath > sheet.breath_lost
    return not person.dead and sheet.life > sheet.life_lost and awake


def with_sheet(
    scene: Scene[F, Blueprint, Hull, Sheet, Options], person: Character, sheet: Sheet
) -> Scene[F, Blueprint, Hull, Sheet, Options]:
    return scene.with_person(replace(person, sheet=sheet))
