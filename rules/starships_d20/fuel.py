"""The usage die."""

from rules.dice import Dice
from rules.events import Note, Roll
from rules.starships_d20.state import EMPTY
from rules.text import Text, _, phrase

STEP_DOWN = {"d20": "d12", "d12": "d10", "d10": "d8", "d8": "d6", "d6": "d4", "d4": EMPTY}

HOLDS = phrase("d20.fuel.holds", "fuel stays at {die}")
DROPS = phrase("d20.fuel.drops", "fuel {before} → {after}")
RUNS_DRY = phrase("d20.fuel.dry", "the tank is empty: the ship drifts")


def fuel_check(fuel: str, dice: Dice, by: str) -> tuple[str, tuple[Roll | Note, ...]]:
    if fuel not in STEP_DOWN:
        return EMPTY, (Note(RUNS_DRY()),)
    rolled = dice.roll(1, int(fuel[1:]), by)
    holds = rolled[0].face > 2
    roll = Roll(rolled, rolled[0].face, success=holds)
    if holds:
        return fuel, (roll, Note(HOLDS(die=fuel)))
    after = STEP_DOWN[fuel]
    return after, (roll, Note(RUNS_DRY() if after == EMPTY else DROPS(before=fuel, after=after)))


def risk(fuel: str) -> Text:
    if fuel not in STEP_DOWN:
        return _("burns the last of the fuel")
    chance = round(200 / int(fuel[1:]))
    if STEP_DOWN[fuel] == EMPTY:
        return _("{chance} in 100 that the tank runs dry", chance=chance)
    return _("{chance} in 100 that fuel drops to {die}", chance=chance, die=STEP_DOWN[fuel])
