"""What the GM sets by hand: a chase, a range, a part's damage and a weapon's ammunition."""

from functools import partial

from msgspec.structs import replace

from rules.core.events import Event
from rules.core.scene import ENEMY, PARTY
from rules.core.text import Param, Term, _, phrase
from rules.dice import Dice
from rules.engine.fields import Flag, Number, Pick
from rules.games.mini_six.blueprint import parts
from rules.games.mini_six.damage import worn
from rules.games.mini_six.repairs import mended
from rules.games.mini_six.state import (
    CLEAR,
    LONG,
    MEDIUM,
    POINT_BLANK,
    SHORT,
    Anywhere,
    Battle,
    Ship,
    pair,
    place_of,
    with_fight,
    with_hull,
    with_place,
)
from rules.games.mini_six.vocabulary import RANGES, part_name
from rules.legacy.deeds import Deed, Done, Values

CHASES = {
    PARTY: phrase("six.gm.chase.party", "A chase begins, with the party ahead: {range}"),
    ENEMY: phrase("six.gm.chase.enemy", "A chase begins, with the party behind: {range}"),
}
NO_CHASE = phrase("six.gm.chase.over", "The chase turns into a fight")
ALL_RANGES = phrase("six.gm.ranges", "The GM sets every range: {range}")
ONE_RANGE = phrase("six.gm.range", "The GM sets the range between {ship} and {other}: {range}")
PART_SET = phrase("six.gm.part", "The GM sets the dice lost by a part of {ship}: {part}, {lost}")
PART_RUINED = phrase("six.gm.part_destroyed", "The GM destroys a part of {ship}: {part}")
LOADS = phrase("six.gm.ammunition", "The GM sets the shots left on {ship}: {weapon}, {left}")


def bands(nearest: int, furthest: int) -> Pick:
    choices = tuple((str(band), RANGES[band]) for band in range(nearest, furthest + 1))
    return Pick("range", _("Range"), choices, str(MEDIUM))


def set_chase(battle: Battle, quarry: str, decisive: bool) -> Battle:
    """Everyone takes the course that their side's part in it suggests."""
    places = {uid: replace(place, course="") for uid, place in battle.fight.places.items()}
    return with_fight(battle, quarry=quarry, decisive=decisive, places=places)


def chase_deed(battle: Battle) -> Deed:
    def start(values: Values, dice: Dice) -> Done:
        band, quarry = int(values["range"]), values["quarry"]
        after = with_fight(set_chase(battle, quarry, values["decisive"]), opening=band, ranges={})
        return Done(after, [Event(CHASES[quarry](range=RANGES[band]))])

    def stop(values: Values, dice: Dice) -> Done:
        return Done(set_chase(battle, "", False), [Event(NO_CHASE())])

    if battle.fight.quarry:
        return Deed("end-chase", _("Call off the chase"), stop)
    fields = (
        Pick("quarry", _("Who runs"), ((ENEMY, _("The enemy")), (PARTY, _("The party")))),
        bands(SHORT, LONG),
        Flag(
            "decisive",
            _("Being caught ends it"),
            True,
            help=_("Otherwise the fight goes on at point blank."),
        ),
    )
    return Deed("chase", _("Start a chase"), start, fields=fields)


def range_deed(battle: Battle) -> Deed:
    pairs = {
        pair(one, other): (one.named, other.named)
        for one in battle.ships.values()
        for other in battle.ships.values()
        if one.side == PARTY and other.side != PARTY
    }

    def run(values: Values, dice: Dice) -> Done:
        band, key = int(values["range"]), values["pair"]
        if not key:
            after = with_fight(battle, opening=band, ranges={})
            return Done(after, [Event(ALL_RANGES(range=RANGES[band]))])
        text = ONE_RANGE(ship=pairs[key][0], other=pairs[key][1], range=RANGES[band])
        return Done(with_fight(battle, ranges={**battle.fight.ranges, key: band}), [Event(text)])

    named = ((key, _("{one} and {other}", one=a, other=b)) for key, (a, b) in pairs.items())
    fields = (Pick("pair", _("Between"), (("", _("Everyone")), *named)), bands(POINT_BLANK, CLEAR))
    return Deed("range", _("Set the range"), run, fields=fields)


def set_part(scene: Anywhere, values: Values, dice: Dice) -> Done:
    """It also ends any temporary effect on the part, and reloads it."""
    uid, part = values["part"].split("/")
    ship, lost = scene.ships[uid], values["lost"]
    hull, name = mended(ship.hull, part), part_name(ship.blueprint, part)
    text = PART_SET(ship=ship.named, part=name, lost=lost)
    if values["destroyed"]:
        hull = worn(replace(hull, lost={**hull.lost, part: max(0, lost - 1)}), part, ruined=True)
        text = PART_RUINED(ship=ship.named, part=name)
    elif lost:
        hull = replace(hull, lost={**hull.lost, part: lost})
    if scene.fight:
        place = place_of(scene, ship)
        knocks = tuple(each for each in place.knocks if each.part != part)
        shots = tuple(each for each in place.shots if each.weapon != part)
        scene = with_place(scene, ship, knocks=knocks, shots=shots)
    return Done(scene.with_hull(uid, hull), [Event(text, audience=uid)])


def set_ammunition(scene: Anywhere, values: Values, dice: Dice) -> Done:
    uid, key = values["weapon"].split("/")
    ship = scene.ships[uid]
    weapon = next(each for each in ship.blueprint.weapons if each.key == key)
    left = min(values["left"], weapon.ammunition)
    scene = with_hull(scene, ship, spent={**ship.hull.spent, key: weapon.ammunition - left})
    text = LOADS(ship=ship.named, weapon=Term(weapon.name), left=left)
    return Done(scene, [Event(text, audience=uid)])


def on_vehicles(scene: Anywhere, ships: list[Ship]) -> list[Deed]:
    def option(ship: Ship, part: str) -> tuple[str, Param]:
        name = part_name(ship.blueprint, part)
        label = _("{ship}: {part}", ship=ship.named, part=name) if len(ships) > 1 else name
        return f"{ship.id}/{part}", label

    every = tuple(option(ship, part) for ship in ships for part in parts(ship.blueprint))
    guns = tuple(option(s, w.key) for s in ships for w in s.blueprint.weapons if w.ammunition)
    fields = (
        Pick("part", _("Part"), every),
        Number("lost", _("Dice lost"), most=30, help=_("0 makes it whole and ready.")),
        Flag("destroyed", _("Destroyed")),
    )
    found = [Deed("part", _("Set a part's damage"), partial(set_part, scene), fields=fields)]
    if guns:
        stock = (Pick("weapon", _("Weapon"), guns), Number("left", _("Shots left")))
        run = partial(set_ammunition, scene)
        found.append(Deed("ammunition", _("Set ammunition"), run, fields=stock))
    return found


def in_a_fight(battle: Battle) -> list[Deed]:
    """Before it begins only the fight itself is saved, so parts are set on a vehicle's own page."""
    ships = list(battle.ships.values()) if battle.fight.order else []
    return [chase_deed(battle), range_deed(battle), *(on_vehicles(battle, ships) if ships else ())]
