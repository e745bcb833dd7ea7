"""The flow of a fight: phases, rounds, who is awaited, moves and the end.

A game declares its phases and its moves, and fills in the hooks. An actor is the id of a person,
or of a ship that acts as one.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, Generic

from msgspec import Struct, structs

from rules.core.conditions import Condition
from rules.core.display import Board, Card, Outcome, Progress
from rules.core.events import Note, Roll
from rules.core.scene import B, F, H, O, S, Scene
from rules.core.text import Phrase, Refusal, Term, Text, _, phrase
from rules.core.viewer import ALL_SEEING, Viewer
from rules.dice import Dice, ListedDice
from rules.engine.actions import NOT_OFFERED, Action, Actions, Command, Offer
from rules.engine.fields import Values
from rules.engine.play import ActionResult, Move, Play

WEARS_OFF = phrase("condition.wears_off", "{who}: {name} wears off")


class Phase(Struct, frozen=True):
    # What the fight's `phase` holds meanwhile.
    key: str | int
    label: Text
    # Those who have yet to act in it, in any order.
    waiting: Callable[[Any], Iterable[str]]
    # Takes the Play once nobody has. It may return the key of a phase to go to instead of the next.
    close: Callable[[Any], str | int | None] | None = None


class Ending(Struct, frozen=True):
    text: Text
    outcome: Outcome


class CombatRules(ABC, Generic[F, B, H, S, O]):
    # Built with no arguments, it is a fight that has not begun. It has a `round` and a `phase`.
    fight_type: type[F]
    play_type: type[Play[F, B, H, S, O]] = Play
    actions: Actions
    phases: tuple[Phase, ...]
    # In the order that they are offered.
    moves: tuple[Action, ...]
    round_begins: Phrase
    # The key of the move that ends a turn, which has a button of its own.
    passing = "pass"
    # The attributes of a hull that go back to their defaults when a fight ends.
    lapsing: tuple[str, ...] = ()
    # What `default_move` does, in a sentence or two, for a forecast's page.
    tactics: Text
    # What a point of a ruling's damage or healing is, for the GM who types it.
    points: Text

    # What a game must say.

    @abstractmethod
    def ending(self, scene: Scene[F, B, H, S, O]) -> Ending | None:
        """None until the fight has decided itself."""

    @abstractmethod
    def actors(self, scene: Scene[F, B, H, S, O]) -> list[str]:
        """Everyone still in the fight, whether or not it is their turn."""

    @abstractmethod
    def has_acted(self, scene: Scene[F, B, H, S, O], actor: str) -> bool: ...

    @abstractmethod
    def default_move(self, scene: Scene[F, B, H, S, O], actor: str) -> Command:
        """A sensible legal move for an awaited actor."""

    @abstractmethod
    def spend(self, play: Any, actor: str) -> None:
        """The actor did something that the rules do not cover."""

    @abstractmethod
    def board(self, scene: Scene[F, B, H, S, O], viewer: Viewer, eye: str = "") -> Board:
        """Ranges are measured from the actor `eye`, or else from one of the party."""

    @abstractmethod
    def health(self, scene: Scene[F, B, H, S, O], body: str) -> int | None:
        """In `points`. The log shows how each event changed it."""

    @abstractmethod
    def hurt(
        self, play: Any, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]
    ) -> None:
        """By a ruling, with all that follows by the rules. It tells `text` with its own notes."""

    @abstractmethod
    def mend(
        self, play: Any, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]
    ) -> None:
        """Likewise. It never goes past full, and never raises the dead."""

    @abstractmethod
    def card(self, scene: Scene[F, B, H, S, O], uid: str, viewer: Viewer) -> Card:
        """A ship's, or that of a person for whom `on_foot` holds."""

    # What it may say.

    def seat(self, scene: Scene[F, B, H, S, O], actor: str) -> Any:
        """Whoever acts, in the shape that the game's moves take."""
        return actor

    def offers(self, scene: Scene[F, B, H, S, O], actor: str, viewer: Viewer) -> list[Offer]:
        """The actor's moves, legal or barred, built only from what the viewer may know."""
        seat, phase = self.seat(scene, actor), scene.fight.phase
        timely = (each for each in self.moves if phase in each.phases or not each.phases)
        return [offer for each in timely for offer in each.offered(scene, seat, viewer)]

    def take_stock(self, play: Any) -> None:
        """Opens the fight, takes in newcomers and forgets leavers. It follows every move."""

    def new_round(self, play: Any) -> None:
        """Clears what lasts one round."""

    def forgo(self, play: Any, actor: str) -> None:
        """An awaited actor loses whatever is left of their turn."""
        self.spend(play, actor)

    def aftermath(self, play: Any) -> None:
        """What follows any fight, for the ships and people in this scene."""

    def rulings(self, scene: Scene[F, B, H, S, O]) -> list[Offer]:
        """The buttons with which the GM sets things, before the fight begins or while it runs."""
        return []

    def place(self, play: Any, body: str, band: str) -> None:
        """The GM drops a token on the band that has this key. It tells of that, or refuses."""
        raise Refusal(_("They cannot stand there."))

    def readied(self, play: Any, actor: str, expression: str) -> tuple[str, tuple[Text, ...]]:
        """A sheet's check that a ruling calls for, with what the fight adds to it, and why."""
        return expression, ()

    def status(self, scene: Scene[F, B, H, S, O], actor: str) -> Text | None:
        """A few words beside an actor's moves, such as how many actions they have left."""
        return None

    def has_sides(self, scene: Scene[F, B, H, S, O]) -> bool:
        """Whether anyone has someone to fight, so that it can begin."""
        return len({scene.actor(uid).side for uid in (*scene.ships, *scene.people)}) > 1

    def on_foot(self, scene: Scene[F, B, H, S, O], person: str) -> bool:
        return not scene.people[person].ship

    def deadlocked(self, scene: Scene[F, B, H, S, O]) -> bool:
        """Default moves can harm neither side, and no chase or track would decide it.

        A forecast then calls it a draw, whoever runs. It may read every hidden figure.
        """
        return False

    def unsealed(self, scene: Scene[F, B, H, S, O]) -> Scene[F, B, H, S, O]:
        """As it would be had the party not yet given the orders that even the GM may not see."""
        return scene

    def got_away(self, scene: Scene[F, B, H, S, O], ship: str) -> bool:
        """Asked of an enemy ship that is not lost, once the fight is over."""
        return ship not in self.actors(scene)

    # The flow.

    @cached_property
    def order(self) -> dict[object, int]:
        return {phase.key: place for place, phase in enumerate(self.phases)}

    def moment(self, scene: Scene[F, B, H, S, O]) -> tuple[int, int]:
        return scene.fight.round, self.order[scene.fight.phase]

    def bodies(self, scene: Scene[F, B, H, S, O]) -> list[str]:
        """The ships and the people on foot, in the fight or out of it. Each has a card."""
        return [*scene.ships, *(uid for uid in scene.people if self.on_foot(scene, uid))]

    def counts(self, scene: Scene[F, B, H, S, O], condition: Condition) -> bool:
        """Whether its `until` is a moment of this fight, and not of another that they are in."""
        return condition.fight == scene.setting.fight

    def rounds_left(self, scene: Scene[F, B, H, S, O], uid: str) -> dict[str, int]:
        """Of each of their conditions that this fight will end, by its key."""
        return {
            key: each.rounds_left(self.moment(scene))
            for key, each in scene.actor(uid).conditions.items()
            if each.until and self.counts(scene, each)
        }

    def wear_off(self, play: Play[F, B, H, S, O]) -> None:
        for group in (play.scene.ships, play.scene.people):
            for uid, each in group.items():
                for key, condition in each.conditions.items():
                    due = condition.until and condition.until <= self.moment(play.scene)
                    if due and self.counts(play.scene, condition):
                        play.lift(uid, key)
                        play.tell(WEARS_OFF(who=each.named, name=Term(condition.name)))

    def carry_on(self, play: Play[F, B, H, S, O]) -> str:
        """Runs whatever needs no decision. It gives the first of those awaited, if anyone is."""
        self.take_stock(play)
        while not self.ending(play.scene):
            for actor in self.phases[self.order[play.scene.fight.phase]].waiting(play.scene):
                return actor
            self.next_phase(play)
            self.wear_off(play)
        return ""

    def next_phase(self, play: Play[F, B, H, S, O]) -> None:
        place = self.order[play.scene.fight.phase]
        close = self.phases[place].close
        if close and (instead := close(play)) is not None:
            play.fight(phase=instead)
        elif place + 1 < len(self.phases):
            play.fight(phase=self.phases[place + 1].key)
        elif not self.ending(play.scene):
            self.next_round(play)

    def next_round(self, play: Play[F, B, H, S, O]) -> None:
        fight = play.fight(round=play.scene.fight.round + 1, phase=self.phases[0].key)
        self.new_round(play)
        play.tell(self.round_begins(round=fight.round))

    def resolve(self, play: Play[F, B, H, S, O], command: Command) -> None:
        """Carries out a move that is known to be legal."""
        self.actions[command.move](play, self.seat(play.scene, command.actor), **command.inputs)

    # What the apps call.

    def awaited(self, scene: Scene[F, B, H, S, O]) -> list[str]:
        if self.ending(scene):
            return []
        return list(dict.fromkeys(self.phases[self.order[scene.fight.phase]].waiting(scene)))

    def progress(self, scene: Scene[F, B, H, S, O]) -> Progress:
        fight, labels = scene.fight, tuple(each.label for each in self.phases)
        ending = structs.astuple(ended) if (ended := self.ending(scene)) else ()
        return Progress(fight.round, labels, self.order[fight.phase], *ending)

    def settle(self, scene: Scene[F, B, H, S, O], dice: Dice) -> ActionResult[F, B, H, S, O]:
        """A scene that is settled already stays as it is."""
        self.carry_on(play := self.play_type(scene, dice))
        return play

    def play(
        self, scene: Scene[F, B, H, S, O], command: Command, dice: Dice, viewer: Viewer = ALL_SEEING
    ) -> ActionResult[F, B, H, S, O]:
        """Makes a move and settles the fight, or refuses it and rolls nothing."""
        if command.actor not in self.actors(scene):
            raise Refusal(_("They are no longer in this fight."), code=NOT_OFFERED)
        offers = self.offers(scene, command.actor, viewer)
        if not (offer := next((each for each in offers if each.key == command.move), None)):
            raise Refusal(_("That move is not open to them now."), code=NOT_OFFERED)
        offer.admit({}, command.inputs)
        self.resolve(play := self.play_type(scene, dice), command)
        play.moves.append(Move(command.actor, range(len(play.events))))
        self.carry_on(play)
        return play

    def press(self, play: Play[F, B, H, S, O], offer: Offer, values: Values) -> None:
        """Carries out a button, in a fight or between fights."""
        values = offer.admit(values)
        self.actions[offer.action](play, offer.subject, **offer.choices[0].inputs | values)

    def rule(
        self, scene: Scene[F, B, H, S, O], ruling: Offer, values: Values, dice: Dice
    ) -> ActionResult[F, B, H, S, O]:
        self.press(play := self.play_type(scene, dice), ruling, values)
        self.carry_on(play)
        return play

    def spend_action(self, scene: Scene[F, B, H, S, O], actor: str) -> Scene[F, B, H, S, O]:
        self.spend(play := self.play_type(scene, ListedDice(())), actor)
        return play.scene

    def skip(self, scene: Scene[F, B, H, S, O], actor: str) -> Scene[F, B, H, S, O]:
        """Nobody is told, and the scene is left to be settled."""
        self.forgo(play := self.play_type(scene, ListedDice(())), actor)
        return play.scene

    def finish(self, scene: Scene[F, B, H, S, O], dice: Dice) -> ActionResult[F, B, H, S, O]:
        self.aftermath(play := self.play_type(scene, dice))
        for uid, ship in play.scene.ships.items() if self.lapsing else ():
            play.hull(uid, **{key: fresh(ship.hull.__class__)[key] for key in self.lapsing})
        return play


@cache
def fresh(hull_type: Any) -> Values:
    return {each.name: each.default for each in structs.fields(hull_type)}
