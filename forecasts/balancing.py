"""Taking the advice of Balance it."""

from campaigns.log.write import Operation, gm_operation
from combat import encounters, roster
from combat.models import Combat
from combat.stage import load
from forecasts.questions import Question
from rules.core.text import Refusal, _

OUTDATED = _("Who is in this encounter has changed since. Balance it again.")


def still_fits(question: Question, combat: Combat) -> bool:
    """Adding the enemies makes it false, and undoing that makes it true again."""
    scene = load(combat).scene
    asked = {each["id"] for each in question["ships"] + question["people"]}
    return asked == {*scene.ships, *scene.people}


@gm_operation
def add_them(op: Operation, question: Question, count: int) -> None:
    combat = encounters.unfinished(op, question["combat"])
    if not still_fits(question, combat):
        raise Refusal(OUTDATED)
    roster.muster(op, combat, question["design"], "", count)
