"""What the GM can set in a fight: ranges, and the damage that has yet to land."""

from functools import partial

from rules.deeds import Deed, Done, Values
from rules.dice import Dice
from rules.events import GM, Event
from rules.fading_suns import ranges
from rules.fading_suns.ranges import RANGE_NAMES
from rules.fading_suns.state import APART, Battle, Ship, bearing, with_bearing, with_fight
from rules.fields import Number, Pick
from rules.text import _, phrase

EVERY_PAIR = "all"

SETS_ALL = phrase("suns.gm.ranges", "The GM puts every pair at {range}")
SETS_PAIR = phrase("suns.gm.range", "The GM sets the range of {ship} and {rival}: {range}")
SETS_WOUNDS = phrase("suns.gm.wounds", "The GM sets the damage due to {ship}: {before} → {after}")


def keyed_pairs(battle: Battle) -> dict[str, tuple[Ship, Ship]]:
    return {f"{ship.id}:{rival.id}": (ship, rival) for ship, rival in ranges.pairs(battle)}


def set_range(battle: Battle, values: Values, _dice: Dice) -> Done:
    distance = int(values["range"])
    if values["pair"] != EVERY_PAIR:
        ship, rival = keyed_pairs(battle)[values["pair"]]
        if ranges.between(battle, ship, rival) == APART:
            battle = with_bearing(with_bearing(battle, ship, fled=False), rival, fled=False)
        text = SETS_PAIR(ship=ship.named, rival=rival.named, range=RANGE_NAMES[distance])
        return Done(ranges.with_range(battle, ship, rival, distance), [Event(text)])
    for ship, rival in list(ranges.pairs(battle)):
        if ranges.between(battle, ship, rival) != APART:
            battle = ranges.with_range(battle, ship, rival, distance)
    return Done(
        with_fight(battle, opening=distance), [Event(SETS_ALL(range=RANGE_NAMES[distance]))]
    )


def set_wounds(battle: Battle, values: Values, _dice: Dice) -> Done:
    ship, wounds = battle.ships[values["ship"]], values["wounds"]
    text = SETS_WOUNDS(ship=ship.named, before=bearing(battle, ship).wounds, after=wounds)
    return Done(with_bearing(battle, ship, wounds=wounds), [Event(text, audience=GM)])


def deeds(battle: Battle) -> list[Deed]:
    pairs = [
        (key, _("{ship} – {rival}", ship=ship.named, rival=rival.named))
        for key, (ship, rival) in keyed_pairs(battle).items()
    ]
    distances = tuple((str(each), RANGE_NAMES[each]) for each in range(APART))
    asked = (
        Pick("pair", _("Between"), ((EVERY_PAIR, _("Every pair, and any newcomer")), *pairs)),
        Pick("range", _("Range"), distances, str(battle.fight.opening)),
    )
    found = [Deed("range", _("Set the range"), partial(set_range, battle), fields=asked)]
    hit = [each for each in battle.ships.values() if bearing(battle, each).wounds]
    if hit:
        ships = Pick("ship", _("Ship"), tuple((each.id, each.named) for each in hit))
        wounds = Number("wounds", _("Vitality to lose at the round's end"))
        run = partial(set_wounds, battle)
        found.append(Deed("wounds", _("Change the damage due"), run, fields=(ships, wounds)))
    return found
