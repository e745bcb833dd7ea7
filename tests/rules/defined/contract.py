"""A definition offers only the actions that it has the parts for."""


def unreachable(ruleset):
    game = ruleset.definition
    ships = () if game.ships else ("repair", "wait", "cruise", "put", "resupply")
    return {*ships, *(() if game.fights.bands else ("close", "open"))}
