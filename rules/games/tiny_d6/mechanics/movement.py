"""Changing distance, chases and leaving the fight."""

from rules.core.scene import PARTY
from rules.core.text import Text, _, phrase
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


def handling(scene: Scene, ship: str, *more: str) -> Test:
    helm = field.holder(scene, ship, machines.HELM)
    return machines.operating(scene.ships[ship], helm, "piloting", *more)


def piloting(scene: Scene, ship: str, rival: str) -> Test:
    faster = scene.ships[ship].blueprint.speed > scene.ships[rival].blueprint.speed
    return handling(scene, ship).plus(ADVANTAGE if faster else "", FASTER())


def contest(own: Test, theirs: Test | None) -> Odds:
    """That the first succeeds and the second fails. One that is unknown is taken to be plain."""
    chance = own.odds().chance * (1 - (theirs or Test()).odds().chance)
    return Odds(chance, partial=theirs is None)


def chase(play: Play, ship: str, other: str, direction: int) -> None:
    flight = field.focused(play.scene, piloting(play.scene, ship, other))
    if flight.attempt(play, CHASE, CHASE, who=play.name(ship)):
        pursuit = piloting(play.scene, other, ship)
        if not pursuit.attempt(play, KEEPS_UP, FALLS_BEHIND, who=play.name(other)):
            step(play, ship, other, direction)


def chase_odds(scene: Scene, ship: str, other: str, known: bool) -> Odds:
    """Both speeds and the pursuer's systems count, and a player may know neither."""
    own = piloting(scene, ship, other) if known else handling(scene, ship)
    return contest(field.focused(scene, own), piloting(scene, other, ship) if known else None)


def heading(scene: Scene, body: str, other: str, go: str) -> int:
    here, there = field.stance(scene, body).place, field.stance(scene, other).place
    if here == there:
        return -1 if field.side_of(scene, body) == PARTY else 1
    return 1 if (there > here) == (go == "towards") else -1


def can_withdraw(scene: Scene, body: str, other: str) -> bool:
    place = field.stance(scene, body).place + heading(scene, body, other, "away")
    return abs(place) <= field.EDGE_OF_THE_FIELD


def is_chase(scene: Scene, body: str, other: str, go: str) -> bool:
    return go == "away" and field.kind(scene, body) == field.kind(scene, other) == SHIP


def groups(scene: Scene, body: str, among: list[str]) -> list[str]:
    """The first at each place, which names its group. A ship comes first, since it gives chase."""
    first: dict[int, str] = {}
    for each in sorted(among, key=lambda uid: field.kind(scene, uid) != SHIP):
        first.setdefault(field.stance(scene, each).place, each)
    return sorted(first.values(), key=lambda each: field.gap(scene, body, each))


def may_move(scene: Scene, seat: Seat) -> Text | None:
    """Why not."""
    if field.stance(scene, seat.body).grappled:
        return _("It is grappled")
    return may_steer(scene, seat)


def is_clear(scene: Scene, body: str) -> bool:
    """Far enough from every enemy to leave."""
    return not field.stance(scene, body).deck and all(
        field.band(scene, body, each) == field.FAR for each in field.opponents(scene, body)
    )


def leave(play: Play, body: str) -> None:
    play.stance(body, fled=True)
    play.tell(LEAVES(who=play.name(body)))
