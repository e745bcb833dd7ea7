"""What the GM can set in a fight: ranges, and the damage that has yet to land."""

from rules.core.events import GM
from rules.core.scene import PARTY
from rules.core.text import Refusal, _, phrase
from rules.engine.actions import Offer
from rules.engine.distances import dropped
from rules.engine.fields import Number, Pick
from rules.games.fading_suns.mechanics import ranges
from rules.games.fading_suns.mechanics.ranges import RANGE_NAMES
from rules.games.fading_suns.state import APART, Play, Scene, Ship, action, bearing

EVERY_PAIR = "all"

SETS_ALL = phrase("suns.gm.ranges", "The GM puts every pair at {range}")
SETS_PAIR = phrase("suns.gm.range", "The GM sets the range of {ship} and {rival}: {range}")
SETS_WOUNDS = phrase("suns.gm.wounds", "The GM sets the damage due to {ship}: {before} → {after}")


def keyed_pairs(scene: Scene) -> dict[str, tuple[Ship, Ship]]:
    return {f"{ship.id}:{rival.id}": (ship, rival) for ship, rival in ranges.pairs(scene)}


@action("range", _("Set the range"))
def set_range(play: Play, _subject: str, pair: str, range: int) -> None:
    scene, name = play.scene, RANGE_NAMES[range]
    if pair == EVERY_PAIR:
        for ship, rival in ranges.pairs(scene):
            if ranges.between(scene, ship, rival) != APART:
                ranges.set_range(play, ship, rival, range)
        play.fight(opening=range)
        return play.tell(SETS_ALL(range=name))
    return set_pair(play, *keyed_pairs(scene)[pair], range)


def set_pair(play: Play, ship: Ship, rival: Ship, distance: int) -> None:
    for each in (ship, rival) if ranges.between(play.scene, ship, rival) == APART else ():
        play.bearing(each, fled=False)
    ranges.set_range(play, ship, rival, distance)
    play.tell(SETS_PAIR(ship=ship.named, rival=rival.named, range=RANGE_NAMES[distance]))


def place(play: Play, body: str, band: str) -> None:
    """A ship that is dropped out of contact is the one that got away."""
    origin, distance = dropped(play.scene, body, band)
    moved, other = play.scene.ships[body], play.scene.ships[origin]
    if not moved.hull.vitality:
        raise Refusal(_("They are no longer in this fight."))
    ship, rival = (moved, other) if moved.side == PARTY else (other, moved)
    set_pair(play, ship, rival, distance)
    if distance == APART:
        play.bearing(moved, fled=True)


@action("wounds", _("Change the damage due"))
def set_wounds(play: Play, _subject: str, ship: str, wounds: int) -> None:
    hit = play.scene.ships[ship]
    before = bearing(play.scene, hit).wounds
    play.tell(SETS_WOUNDS(ship=hit.named, before=before, after=wounds), audience=GM)
    play.bearing(hit, wounds=wounds)


def offers(scene: Scene) -> list[Offer]:
    pairs = [
        (key, _("{ship} – {rival}", ship=ship.named, rival=rival.named))
        for key, (ship, rival) in keyed_pairs(scene).items()
    ]
    distances = tuple((str(each), RANGE_NAMES[each]) for each in range(APART))
    asked = (
        Pick("pair", _("Between"), ((EVERY_PAIR, _("Every pair, and any newcomer")), *pairs)),
        Pick("range", _("Range"), distances, str(scene.fight.opening)),
    )
    found = [set_range.button(fields=asked)]
    hit = [each for each in scene.ships.values() if bearing(scene, each).wounds]
    if hit:
        ships = Pick("ship", _("Ship"), tuple((each.id, each.named) for each in hit))
        wounds = Number("wounds", _("Vitality to lose at the round's end"))
        found.append(set_wounds.button(fields=(ships, wounds)))
    return found
