"""The shape that every action of the crew takes."""

from abc import ABC, abstractmethod

from msgspec import Struct

from rules.dice import Dice
from rules.moves import Choice, Inputs
from rules.starships_d20.checks import CrewCheck
from rules.starships_d20.state import Battle, Bearing, Crew, Result, Ship, bearing
from rules.text import Param, Text, _
from rules.viewer import Viewer

ADRIFT = _("The tank is empty, so the ship drifts")


class Seat(Struct, frozen=True):
    """One person on one ship, at this moment of the battle."""

    battle: Battle
    person: Crew
    ship: Ship

    @property
    def bearing(self) -> Bearing:
        return bearing(self.battle, self.ship)


def seat_of(battle: Battle, actor: str) -> Seat:
    person = battle.people[actor]
    return Seat(battle, person, battle.ships[person.ship])


class Action(ABC):
    key: str
    phase: str
    label: Text
    verb: Text

    @abstractmethod
    def barred(self, seat: Seat) -> Text | None:
        """Why not, supposing that it is this person's turn."""

    @abstractmethod
    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]: ...

    @abstractmethod
    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result: ...


def choice(
    check: CrewCheck, viewer: Viewer, effect: Text, inputs: Inputs | None = None, label: Param = ""
) -> Choice:
    return Choice(inputs or {}, label, check.odds(viewer), (*check.explained(viewer), effect))
