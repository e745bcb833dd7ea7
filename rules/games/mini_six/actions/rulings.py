"""What the GM sets by hand: a chase, a range, a part's damage and a weapon's ammunition."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.scene import ENEMY, PARTY
from rules.core.text import Param, Refusal, Term, _, phrase
from rules.engine.actions import Offer
from rules.engine.distances import dropped
from rules.engine.fields import Flag, Number, Pick
from rules.games.mini_six.mechanics import lengths, ranges
from rules.games.mini_six.mechanics.damage import damaged
from rules.games.mini_six.state.fight import CHASE, CLEAR, LONG, MEDIUM, POINT_BLANK, RANGES, SHORT
from rules.games.mini_six.state.scene import Play, Scene, Ship, action, place_of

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


CHASE_FIELDS = (
    Pick("quarry", _("Who runs"), ((ENEMY, _("The enemy")), (PARTY, _("The party")))),
    bands(SHORT, LONG),
    Flag(
        "decisive",
        _("Being caught ends it"),
        True,
        help=_("Otherwise the fight goes on at point blank."),
    ),
)


def set_chase(play: Play, quarry: str, decisive: bool) -> None:
    """Everyone takes the course that their side's part in it suggests."""
    places = {uid: replace(place, course="") for uid, place in play.scene.fight.places.items()}
    play.fight(quarry=quarry, decisive=decisive, places=places)


@action("start-chase", _("Start a chase"))
def start_chase(play: Play, _subject: str, quarry: str, range: int, decisive: bool) -> None:
    set_chase(play, quarry, decisive)
    play.fight(opening=range, ranges={}, distances={})
    play.tell(CHASES[quarry](range=RANGES[range]))


@action("end-chase", _("Call off the chase"))
def end_chase(play: Play, _subject: str) -> None:
    set_chase(play, "", False)
    play.tell(NO_CHASE())


@action("range", _("Set the range"))
def set_range(play: Play, _subject: str, pair: str, range: int) -> None:
    if pair:
        ship, other = map(play.name, pair.split("/"))
        ranges.set_range(play, pair, range)
        play.tell(ONE_RANGE(ship=ship, other=other, range=RANGES[range]))
    else:
        play.fight(opening=range, ranges={}, distances={})
        play.tell(ALL_RANGES(range=RANGES[range]))


def place(play: Play, body: str, band: str) -> None:
    origin, stop = dropped(play.scene, body, band)
    one, other = play.scene.ships[origin], play.scene.ships[body]
    if place_of(play.scene, other).left:
        raise Refusal(_("They are no longer in this fight."))
    set_range(play, "", pair=ranges.pair(one, other), range=stop)


@action("distance", _("Set the distance"))
def set_distance(play: Play, _subject: str, pair: str, distance: int, unit: int) -> None:
    for ship, other in measurable(play.scene):
        if pair in ("", key := ranges.pair(ship, other)):
            metres = distance * (unit or ranges.unit(ship, other) or 1)
            band = ranges.band_at(metres, ranges.track(ship, other))
            ranges.set_range(play, key, band, metres)
            far = ranges.apart(play.scene, ship, other, known=True) or RANGES[band]
            play.tell(ONE_RANGE(ship=ship.named, other=other.named, range=far))


def measurable(scene: Scene) -> list[tuple[Ship, Ship]]:
    return [each for each in ranges.pairs(scene.ships.values()) if ranges.track(*each)]


@action("part", _("Set a part's damage"))
def set_part(play: Play, _subject: str, part: str, lost: int, destroyed: bool) -> None:
    """It also ends any temporary effect on the part, and reloads it."""
    uid, part = part.split("/")
    ship = play.scene.ships[uid]
    hull, name = damaged(ship.hull, part, lost, destroyed), ship.blueprint.part_name(part)
    text = PART_SET(ship=ship.named, part=name, lost=lost)
    if destroyed:
        text = PART_RUINED(ship=ship.named, part=name)
    if play.scene.fight:
        place = place_of(play.scene, ship)
        knocks = tuple(each for each in place.knocks if each.part != part)
        shots = tuple(each for each in place.shots if each.weapon != part)
        play.place(ship, knocks=knocks, shots=shots)
    play.set_hull(ship.id, hull)
    play.tell(text, audience=uid)


@action("ammunition", _("Set ammunition"))
def set_ammunition(play: Play, _subject: str, weapon: str, left: int) -> None:
    uid, key = weapon.split("/")
    ship = play.scene.ships[uid]
    gun = ship.blueprint.weapon(key)
    left = min(left, gun.ammunition)
    play.hull(uid, spent={**ship.hull.spent, key: gun.ammunition - left})
    play.tell(LOADS(ship=ship.named, weapon=Term(gun.name), left=left), audience=uid)


def on_vehicles(ships: list[Ship]) -> Iterator[Offer]:
    def option(ship: Ship, part: str) -> tuple[str, Param]:
        name = ship.blueprint.part_name(part)
        label = _("{ship}: {part}", ship=ship.named, part=name) if len(ships) > 1 else name
        return f"{ship.id}/{part}", label

    every = tuple(option(ship, part) for ship in ships for part in ship.blueprint.parts)
    lost = Number("lost", _("Dice lost"), most=30, help=_("0 makes it whole and ready."))
    yield set_part.button(
        fields=(Pick("part", _("Part"), every), lost, Flag("destroyed", _("Destroyed")))
    )
    if guns := tuple(option(s, w.key) for s in ships for w in s.blueprint.weapons if w.ammunition):
        stock = (Pick("weapon", _("Weapon"), guns), Number("left", _("Shots left")))
        yield set_ammunition.button(fields=stock)


def between(pairs: list[tuple[Ship, Ship]]) -> Pick:
    named = (
        (ranges.pair(one, other), _("{one} and {other}", one=one.named, other=other.named))
        for one, other in pairs
    )
    return Pick("pair", _("Between"), (("", _("Everyone")), *named))


def distances(scene: Scene) -> Iterator[Offer]:
    if not (pairs := measurable(scene)):
        return
    units: tuple[tuple[str, Param], ...] = (("1", "m"), (str(lengths.KILOMETRE), "km"))
    if any(ranges.unit(*each) for each in pairs):
        units = (("0", scene.options.unit or _("As the weapons' ranges")), *units)
    far = Number("distance", _("Distance"), 1, most=999_999, help=_("0 is point blank."))
    yield set_distance.button(fields=(between(pairs), far, Pick("unit", _("Unit"), units)))


def offers(scene: Scene) -> list[Offer]:
    """Before it begins only the fight itself is saved, so parts are set on a vehicle's own page."""
    fight, ships = scene.fight, list(scene.ships.values())
    return [
        end_chase.button() if fight.quarry else start_chase.button(key=CHASE, fields=CHASE_FIELDS),
        set_range.button(fields=(between(ranges.pairs(ships)), bands(POINT_BLANK, CLEAR))),
        *distances(scene),
        *(on_vehicles(ships) if fight.order and ships else ()),
    ]
