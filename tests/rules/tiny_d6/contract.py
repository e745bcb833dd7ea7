from tests.support.contract import first_verdict, rolls_in


def deciding(move, events):
    rolls = rolls_in(events)
    if move == "search":
        # Communications tries again.
        return rolls, rolls[-1].success
    if move in ("move", "grapple"):
        # A contest: the other helm rolls only if this one succeeds.
        return rolls[: 1 + rolls[0].success], rolls[0].success and not rolls[1].success
    return first_verdict(move, events)
