from itertools import accumulate

from msgspec.structs import replace

from rules.games.mini_six.mechanics.pools import PURPOSES
from tests.support.contract import rolls_in

PUBLIC = ("scale",)
TRIES = 20


def deciding(move, events):
    """Contests and large pools have too many paths. test_chances.py checks those by icepool."""
    if not move.startswith("fire-"):
        return None
    rolls = rolls_in(events[:1])
    aim = next(each for each in rolls if each.label.params["purpose"] != PURPOSES["salvo"])
    if rolls != [aim] or sum(not die.wild for die in aim.dice) > 3:
        return None
    if aim.success and aim.needed:
        # Once the dice have reached a fixed number, the rest of an explosion cannot matter.
        totals = accumulate(aim.faces, initial=aim.total - sum(aim.faces))
        enough = sum(total < aim.needed.params["target"] for total in totals)
        aim = replace(aim, dice=aim.dice[:enough])
    return [aim], aim.success
