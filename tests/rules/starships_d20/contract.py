from tests.support.contract import first_verdict


def deciding(move, events):
    # Shields always go up. The only die is the fuel check.
    return None if move == "raise-shields" else first_verdict(move, events)
