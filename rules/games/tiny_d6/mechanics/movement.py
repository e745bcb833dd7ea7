"""Changing distance, chases and leaving the fight."""

from collections.abc import Iterator
from math import prod

from rules.core.scene import PARTY
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.games.tiny_d6.mechanics import field, machines, shots
from rules.games.tiny_d6.mechanics.rolls import ADVANTAGE, Test
from rules.games.tiny_d6.mechanics.seats import Seat, may_steer
from rules.games.tiny_d6.state import Play, Scene
from rules.games.tiny_d6.state.things import SHIP

CLOSES = phrase("tiny.closes", "{who} closes on {other}: {band}")
WITHDRAWS = phrase("tiny.withdraws", "{who} draws away from {other}: {band}")
FASTER = phrase("tiny.faster", "the faster ship")
CHASE = phrase("tiny.chase", "{who} tries to shake off pursuit")
KEEPS_UP = phrase("tiny.chase.keeps_up", "{who} keeps up")
FALLS_BEHIND = phrase("tiny.chase.behind", "{who} falls behind")
LEAVES = phrase("tiny.leaves", "{who} gets away")


def step(play: Play, body: str, other: str, direction: int) -> None:
    before = field.gap(play.scene, body, other)
    play.stance(body, place=play.stance(body).place + direction, cover=False, concealed=False)
    wording = CLOSES if field.gap(play.scene, body, other) < before else WITHDRAWS
    band = field.BANDS[field.band(play.scene, body, other)]
    play.tell(wording(who=play.name(body), other=play.name(other), band=band))
    shots.draw_fire(play, body, "move")


def handling(scene: Scene, who: str, *more: str) -> Test:
    """`who` is the person who steers, or a ship, for whom her helm rolls."""
    ship = field.body_of(scene, who)
    hand = scene.people.get(who) or field.holder(scene, ship, machines.HELM)
    return machines.operating(scene.ships[ship], hand, "piloting", *more)


def piloting(scene: Scene, who: str, *rivals: str) -> Test:
    speed = scene.ships[field.body_of(scene, who)].blueprint.speed
    faster = all(speed > scene.ships[each].blueprint.speed for each in rivals)
    return handling(scene, who).plus(ADVANTAGE if faster else "", FASTER())


def contest(own: Test, *theirs: Test | None) -> Odds:
    """That the first succeeds and the rest fail. One that is unknown is taken to be plain."""
    chance = own.odds().chance * prod(1 - (each or Test()).odds().chance for each in theirs)
    return Odds(chance, partial=None in theirs)


def pursuers(scene: Scene, body: str, direction: int) -> list[str]:
    """The ships that a ship would draw away from, and that are free to follow."""
    if field.kind(scene, body) != SHIP:
        return []
    here = field.stance(scene, body).place
    return [
        each
        for each in field.targets(scene, body)
        for own in [field.stance(scene, each)]
        if field.kind(scene, each) == SHIP
        and (here - own.place) * direction >= 0
        and not (own.grappled or own.escaping)
    ]


def chase(play: Play, seat: Seat, other: str, direction: int) -> None:
    """She draws away only if none of them keeps up."""
    scene, ship, rivals = play.scene, seat.body, pursuers(play.scene, seat.body, direction)
    flight = field.focused(scene, piloting(scene, seat.id, *rivals))
    if flight.attempt(play, CHASE, CHASE, who=play.name(ship)):
        kept_up = [
            piloting(scene, each, ship).attempt(play, KEEPS_UP, FALLS_BEHIND, who=play.name(each))
            for each in rivals
        ]
        if not any(kept_up):
            step(play, ship, other, direction)


def chase_odds(scene: Scene, seat: Seat, rivals: list[str], viewer: Viewer) -> Odds:
    """Every speed and the pursuers' systems count, and a player may know none of them."""
    known = all(map(viewer.is_in, rivals))
    own = piloting(scene, seat.id, *rivals) if known else handling(scene, seat.id)
    theirs = [piloting(scene, each, seat.body) if viewer.is_in(each) else None for each in rivals]
    return contest(field.focused(scene, own), *theirs)


def heading(scene: Scene, body: str, other: str, go: str) -> int:
    here, there = field.stance(scene, body).place, field.stance(scene, other).place
    if here == there:
        return -1 if field.side_of(scene, body) == PARTY else 1
    return 1 if (there > here) == (go == "towards") else -1


def can_withdraw(scene: Scene, body: str, other: str) -> bool:
    place = field.stance(scene, body).place + heading(scene, body, other, "away")
    return abs(place) <= field.EDGE_OF_THE_FIELD


def groups(scene: Scene, body: str, among: list[str]) -> list[str]:
    """The first at each place, which names its group. A ship comes first, since it gives chase."""
    first: dict[int, str] = {}
    for each in sorted(among, key=lambda uid: field.kind(scene, uid) != SHIP):
        first.setdefault(field.stance(scene, each).place, each)
    return sorted(first.values(), key=lambda each: field.gap(scene, body, each))


def headings(scene: Scene, body: str) -> Iterator[tuple[str, str]]:
    """Towards any group, and away from a hostile one."""
    hostile = groups(scene, body, field.targets(scene, body))
    held = {field.stance(scene, each).place for each in hostile}
    friends = [
        each
        for each in field.around(scene, body)
        if field.side_of(scene, each) == field.side_of(scene, body)
        and field.stance(scene, each).place not in held
    ]
    for other in hostile + groups(scene, body, friends):
        if field.gap(scene, body, other):
            yield other, "towards"
        if other in hostile and can_withdraw(scene, body, other):
            yield other, "away"


def may_move(scene: Scene, seat: Seat) -> Text | None:
    """Why not."""
    if field.stance(scene, seat.body).grappled:
        return _("It is grappled")
    return may_steer(scene, seat)


def can_escape(scene: Scene, ship: str) -> bool:
    return bool(field.energy(scene, ship) or machines.fitted(scene.ships[ship].hull, "jump"))


def is_clear(scene: Scene, body: str) -> bool:
    """Far enough from every enemy to leave."""
    return not field.stance(scene, body).deck and all(
        field.band(scene, body, each) == field.FAR for each in field.opponents(scene, body)
    )


def leave(play: Play, body: str) -> None:
    play.stance(body, fled=True)
    play.tell(LEAVES(who=play.name(body)))
