"""A character's tests and pools. Androids count as the living do, and robots have less."""

from rules.games.simulacres.mechanics.checks import Check
from rules.games.simulacres.state import (
    BEST_TALENT,
    COMBAT,
    GUNNERY,
    INTELLIGENCE,
    LIFE,
    POOLS,
    ROBOT,
    Character,
    Play,
    Sheet,
)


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


def set_left(play: Play, uid: str, pool: str, points: int) -> None:
    play.sheet(uid, **{f"{pool}_lost": getattr(play.sheet(uid), pool) - max(points, 0)})


def drain(play: Play, uid: str, pool: str, points: int) -> None:
    if pool in pools(sheet := play.sheet(uid)):
        set_left(play, uid, pool, left(sheet, pool) - points)


def able(person: Character) -> bool:
    sheet = person.sheet
    awake = sheet.nature == ROBOT or sheet.breath > sheet.breath_lost
    return not person.dead and sheet.life > sheet.life_lost and awake
