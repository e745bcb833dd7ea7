"""Whoever makes a move, and who and what is within their reach."""

from collections.abc import Callable

from msgspec import Struct

from rules.core.text import Name, Text, phrase
from rules.engine.actions import Choice
from rules.games.tiny_d6.mechanics import crews, field, health, machines
from rules.games.tiny_d6.mechanics.rolls import Test, trying
from rules.games.tiny_d6.state import Character, Play, Scene, Ship
from rules.games.tiny_d6.state.things import SHIP

GETS_OUT = phrase("tiny.gets_out", "{who} gets out of {machine}")


class Seat(Struct, frozen=True):
    """An actor as they were when the move began."""

    id: str
    named: Name
    # None for a machine that the GM runs.
    person: Character | None
    # None for someone on foot.
    machine: Ship | None
    body: str

    @property
    def owner(self) -> str:
        """Whose weapons they use. In combined units it may not be the body."""
        return self.machine.id if self.machine else self.id

    @property
    def kind(self) -> str:
        return self.machine.blueprint.kind if self.machine else ""


def seat_of(scene: Scene, actor: str) -> Seat:
    person, machine = scene.people.get(actor), field.machine_of(scene, actor)
    return Seat(actor, scene.actor(actor).named, person, machine, field.body_of(scene, actor))


def test_of(activity: str, scene: Scene, seat: Seat) -> Test:
    if seat.machine:
        return field.focused(scene, machines.operating(seat.machine, seat.person, activity))
    return field.focused(scene, trying(scene.people[seat.id], activity))


def fills(role: str, scene: Scene, seat: Seat) -> bool:
    return seat.kind == SHIP and not crews.may_act_as(scene, seat.id, role)


def rolling(test_of: Callable[[Scene, Seat], Test]) -> Callable[..., list[Choice]]:
    """The choices of a move that has only one, which is to roll this test."""
    return lambda scene, seat, _viewer: [test_of(scene, seat).choice()]


def may_steer(scene: Scene, seat: Seat) -> Text | None:
    """Why not."""
    return crews.may_work(scene, seat.id, machines.HELM) if seat.machine else None


def can_reach(scene: Scene, helper: Character, other: Character) -> bool:
    """In the same machine, or side by side on foot."""
    if other.side != helper.side or other.dead or (other.hidden and other is not helper):
        return False
    body, theirs = field.body_of(scene, helper.id), field.body_of(scene, other.id)
    if body != helper.id or theirs != other.id:
        return body == theirs
    own, there = field.stance(scene, body), field.stance(scene, theirs)
    return (own.deck, own.place) == (there.deck, there.place) and field.present(scene, theirs)


def dying_near(scene: Scene, helper: Character) -> list[Character]:
    return [
        each
        for each in scene.people.values()
        if not each.sheet.hp and health.dying(each) and can_reach(scene, helper, each)
    ]


def can_get_in(scene: Scene, person: Character) -> bool:
    if person.ship not in scene.ships or not field.on_foot(scene, person):
        return False
    body, deck = field.body_of(scene, person.ship), field.stance(scene, person.id).deck
    if deck == person.ship and (foes := field.opponents(scene, person.id)):
        # The last defender cannot leave the deck to the boarders.
        return len(field.around(scene, person.id)) > len(foes) and field.present(scene, body)
    decks = (person.ship, field.stance(scene, person.ship).grappled)
    beside = deck in decks if deck else not field.gap(scene, person.id, body)
    return beside and field.present(scene, body)


def step_out(play: Play, actor: str) -> None:
    machine = play.scene.people[actor].ship
    place = play.stance(field.body_of(play.scene, actor)).place
    play.stance(actor, afoot=True, place=place, deck="", suppressing="")
    play.tell(GETS_OUT(who=play.name(actor), machine=play.name(machine)))
