"""Dice: where faces come from, the checks that read them, and the dice box's language."""

from rules.dice.check import Check, Odds
from rules.dice.parser import BadExpression, Expression, parse, parse_amount
from rules.dice.sources import Dice, FacesNeeded, ListedDice, SeededDice, SystemDice
from rules.dice.typed import parse_faces, roll_typed

__all__ = [
    "BadExpression",
    "Check",
    "Dice",
    "Expression",
    "FacesNeeded",
    "ListedDice",
    "Odds",
    "SeededDice",
    "SystemDice",
    "parse",
    "parse_amount",
    "parse_faces",
    "roll_typed",
]
