"""The shape that every action of the crew takes."""

from abc import ABC, abstractmethod

from msgspec import Struct

from rules.core.text import Param, Text, _
from rules.core.viewer import Viewer
from rules.dice import Dice, parse_amount
from rules.games.starships_d20.fight import checks
from rules.games.starships_d20.fight.shots import Shot
from rules.games.starships_d20.state import NEWCOMER, Battle, Bearing, Crew, Result, Ship
from rules.games.starships_d20.values import CrewCheck
from rules.legacy.moves import Choice, Inputs

NO_TARGET = _("No ship is in its sights")


class Seat(Struct, frozen=True):
    """One person on one ship, at this moment of the battle."""

    battle: Battle
    person: Crew
    ship: Ship
    bearing: Bearing

    def check(self, work: str) -> CrewCheck:
        return checks.at_work(self.battle, self.ship, self.person, work)


def seat_of(battle: Battle, actor: str) -> Seat:
    person = battle.people[actor]
    ship = battle.ships[person.ship]
    return Seat(battle, person, ship, battle.fight.bearings.get(ship.id, NEWCOMER))


class Action(ABC):
    key: str
    phases: tuple[str, ...]
    label: Text
    verb: Text
    # Never shown as the obvious next move.
    drastic = False

    def applies(self, seat: Seat) -> bool:
        """If not, it is left off the list, where a barred action would be explained."""
        return True

    @abstractmethod
    def barred(self, seat: Seat) -> Text | None:
        """Why not, supposing that it is this person's turn."""

    @abstractmethod
    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]: ...

    @abstractmethod
    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result: ...


def choice(
    check: CrewCheck | Shot,
    viewer: Viewer,
    *effects: Text,
    inputs: Inputs | None = None,
    label: Param = "",
) -> Choice:
    return Choice(inputs or {}, label, check.odds(viewer), (*check.explained(viewer), *effects))


def harm(battle: Battle, damage: str, target: Ship, viewer: Viewer, times: int = 1) -> Text:
    """`times` is the most that a critical can multiply it by."""
    blunt = parse_amount(damage).highest() * times <= target.blueprint.armour
    bare_shields = battle.options.armour != "everything" and target.hull.shields_up
    if viewer.is_in(target.id) and blunt and not (bare_shields and target.hull.shields):
        return _("{damage} damage cannot pierce its armour", damage=damage)
    return _("{damage} damage", damage=damage)
