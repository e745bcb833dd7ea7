from rules.games.simulacres.actions.chase import ESCAPES
from tests.support.contract import first_verdict, rolls_in

# The order of play shows how many manoeuvres a pilot has, and who goes first.
PUBLIC = ("handling", "pilot_talent")


def deciding(move, events):
    if move == "flee":
        return rolls_in(events), events[0].text.key == ESCAPES.key
    # Stock gunners roll later, with the rest of the salvo.
    return first_verdict(move, events) if rolls_in(events) else None
