from tests.support.contract import rolls_in


def deciding(move, events):
    if move in ("close", "open", "declare"):
        # Orders roll nothing. test_chances.py checks the later rolls that they show.
        return None
    # The first chase or shot: its own d20, then the rival's or the evader's if there is one.
    own, *other = [roll for roll in rolls_in(events[:1]) if roll.success is not None]
    return [own, *other], own.total > sum(roll.total for roll in other)
