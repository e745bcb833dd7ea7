"""The usage die, which measures fuel and Essence."""

from msgspec.structs import replace

from rules.core.events import EVERYONE, Note, Roll
from rules.core.text import Text, _, phrase
from rules.dice import Dice
from rules.games.starships_d20.state import EMPTY, Play, Ship, Working

STEP_DOWN = {"d20": "d12", "d12": "d10", "d10": "d8", "d8": "d6", "d6": "d4", "d4": EMPTY}
LADDER = (EMPTY, *reversed(STEP_DOWN))

HOLDS = phrase("d20.fuel.holds", "fuel stays at {die}")
DROPS = phrase("d20.fuel.drops", "fuel {before} → {after}")
RUNS_DRY = phrase("d20.fuel.dry", "the tank is empty: the ship drifts")
AT_A_COST = phrase("d20.fuel.cost", "{move}, and fuel drops to {die}")
WITH_THE_LAST = phrase("d20.fuel.last", "{move} with the last of the fuel")
CHECKS = phrase("d20.fuel.checks", "fuel checks")
ADRIFT = _("The tank is empty, so the ship drifts")


def usage(die: str, dice: Dice, by: str, most: int = 1) -> tuple[str, Roll]:
    """Checks it up to `most` times, and stops when it steps down."""
    rolled = dice.roll(1, int(die[1:]), by)
    while len(rolled) < most and rolled[-1].face > 2:
        rolled += dice.roll(1, int(die[1:]), by)
    holds = rolled[-1].face > 2
    left = die if holds else STEP_DOWN[die]
    if len(rolled) > 1:
        return left, Roll(rolled, len(rolled), needed=CHECKS())
    return left, Roll(rolled, rolled[0].face, success=holds)


def burn(fuel: str, checks: int, dice: Dice, by: str) -> tuple[str, int, Working]:
    """What is left, how many checks were made before the tank emptied, and the working."""
    made, working = 0, list[Roll | Note]()
    while made < checks and fuel != EMPTY:
        before = fuel
        if fuel in STEP_DOWN:
            fuel, roll = usage(fuel, dice, by, checks - made)
            made += len(roll.dice)
            working.append(roll)
        else:
            fuel, made = EMPTY, made + 1
        if fuel == EMPTY:
            working.append(Note(RUNS_DRY()))
        else:
            working.append(
                Note(HOLDS(die=fuel) if fuel == before else DROPS(before=before, after=fuel))
            )
    return fuel, made, tuple(working)


def check(play: Play, ship: Ship, by: str, audience: str = EVERYONE) -> Working:
    left, _made, working = burn(play.hull(ship.id).fuel, 1, play.dice, by)
    play.hull(ship.id, fuel=left)
    return tuple(replace(step, audience=audience) for step in working)


def spend(play: Play, ship: Ship, by: str, move: Text, *notes: Note) -> None:
    """Checks fuel for a move, and tells of both."""
    working, left = check(play, ship, by), play.hull(ship.id).fuel
    if left != ship.hull.fuel:
        move = WITH_THE_LAST(move=move) if left == EMPTY else AT_A_COST(move=move, die=left)
    play.tell(move, *working, *notes)


def adrift(ship: Ship) -> Text | None:
    return ADRIFT if ship.hull.fuel == EMPTY else None


def chance_dry(fuel: str, checks: int) -> float:
    """That the tank is empty after so many checks."""
    if fuel not in STEP_DOWN:
        return float(fuel == EMPTY or checks > 0)
    chances = dict.fromkeys(LADDER, 0.0) | {fuel: 1.0}
    # Past this many, what remains is below a float's precision.
    for _check in range(min(checks, 500)):
        for die in LADDER[1:]:
            drops = chances[die] * 2 / int(die[1:])
            chances[die] -= drops
            chances[STEP_DOWN[die]] += drops
    return min(1.0, chances[EMPTY])


def dry_risk(fuel: str, checks: int) -> Text:
    chance = chance_dry(fuel, checks)
    if not chance:
        return _("the tank cannot run dry")
    if chance < 0.005:
        return _("under 1 in 100 that the tank runs dry")
    return _("{chance} in 100 that the tank runs dry", chance=round(chance * 100))


def risk(fuel: str) -> Text:
    """Of one check."""
    if fuel not in STEP_DOWN:
        return _("burns the last of the fuel")
    if STEP_DOWN[fuel] == EMPTY:
        return dry_risk(fuel, 1)
    chance = round(200 / int(fuel[1:]))
    return _("{chance} in 100 that fuel drops to {die}", chance=chance, die=STEP_DOWN[fuel])
