import json
import re
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns import words
from campaigns.log.lines import shown_roll
from rules.core.text import Refusal
from rules.core.viewer import ALL_SEEING
from rules.dice import SystemDice, parse, parse_faces, roll_typed


class Command(BaseCommand):
    help = "Rolls an expression of the dice box, such as 2d6+1, 4D+2 vs 15 or va 14."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("expression", nargs="+")
        parser.add_argument("--dice", help="The faces of real dice, such as 3,4.")
        parser.add_argument("--json", action="store_true")

    def run_from_argv(self, argv: list[str]) -> None:
        # argparse would take -1d6 for a flag.
        super().run_from_argv([re.sub(r"^-(?=[\d(dD])", "−", each) for each in argv])

    def handle(self, *args: Any, expression: list[str], dice: str | None, **options: Any) -> None:
        try:
            parsed = parse(" ".join(expression))
            check = parsed.check
            roll = (
                check.roll(SystemDice()) if dice is None else roll_typed(check, parse_faces(dice))
            )
        except Refusal as refusal:
            raise CommandError(words.plain(refusal.reason)) from None
        odds = check.odds()
        if options["json"]:
            result = {
                "faces": roll.faces,
                "total": roll.total,
                "success": roll.success,
                "critical": roll.critical if odds else None,
                "fumble": roll.fumble if odds else None,
                "chance": round(odds.chance, 12) if odds else None,
                "estimate": odds.estimate if odds else None,
                "label": parsed.label,
            }
            self.stdout.write(json.dumps(result))
            return
        faces = " ".join(f"({die.face})" if die.dropped else str(die.face) for die in roll.dice)
        parts = [f"{parsed.source}: [{faces}] = {roll.total}", shown_roll(roll, ALL_SEEING).text]
        if odds:
            about = "about " if odds.estimate else ""
            parts += ["success" if roll.success else "failure", f"chance {about}{odds.chance:.1%}"]
        self.stdout.write(" · ".join(filter(None, [*parts, parsed.label])))
