"""Bombs, which the matrix steers."""

from rules.core.events import Event, Note
from rules.core.text import Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20.armament import NO_WEAPONS, bombs_left, bombs_ready
from rules.games.starships_d20.blueprint import MATRIX, bombs
from rules.games.starships_d20.fight import checks, sight
from rules.games.starships_d20.fight.actions import NO_TARGET, Seat, choice, harm
from rules.games.starships_d20.fight.gunners import aimed, attack, critical_factor
from rules.games.starships_d20.fight.operators import MatrixAction
from rules.games.starships_d20.fight.shots import Shot, shot_at
from rules.games.starships_d20.state import Battle, Result, Ship, with_hull
from rules.legacy.moves import Choice, Inputs

BOMB = "bomb"
HITS = phrase("d20.bomb.hits", "{actor} lands a bomb on {target}")
MISSES = phrase("d20.bomb.misses", "{actor} sends a bomb wide of {target}")
LEFT = counted("d20.bomb.left", "{count} bomb left", "{count} bombs left")
LABEL, VERB = _("Launch a bomb"), _("Launch")


def barred(battle: Battle, ship: Ship) -> Text | None:
    if ship.hull.offline:
        return NO_WEAPONS
    if not bombs_ready(ship):
        return _("No bombs are left")
    return None if sight.guidable(battle, ship) else NO_TARGET


def stock(ship: Ship, key: str) -> tuple[Text, ...]:
    left = bombs_left(ship)
    return (LEFT(count=left[key]),) if key in left else ()


def drop(battle: Battle, ship: Ship, key: str) -> tuple[Battle, tuple[Note, ...]]:
    dropped = ship.hull.bombs_dropped
    battle = with_hull(battle, ship, bombs_dropped=dropped | {key: dropped.get(key, 0) + 1})
    return battle, tuple(Note(text, ship.id) for text in stock(battle.ships[ship.id], key))


class LaunchBomb(MatrixAction):
    key = BOMB
    label = LABEL
    verb = VERB

    def applies(self, seat: Seat) -> bool:
        return bool(bombs(seat.ship.blueprint)) and super().applies(seat)

    def barred(self, seat: Seat) -> Text | None:
        return barred(seat.battle, seat.ship)

    def shot(self, seat: Seat, target: Ship) -> Shot:
        penalty = checks.superiority(seat.battle, seat.ship, target)
        check = checks.at_work(seat.battle, seat.ship, seat.person, MATRIX, penalty)
        return shot_at(seat.battle, seat.ship, target, check)

    def choices(self, seat: Seat, viewer: Viewer) -> list[Choice]:
        ready = bombs_ready(seat.ship)
        return [
            choice(
                self.shot(seat, target),
                viewer,
                harm(seat.battle, bomb.damage, target, viewer, critical_factor(seat.battle)),
                *stock(seat.ship, key),
                inputs={"target": target.id, "bomb": key},
                label=aimed(target, bomb, len(ready)),
            )
            for key, bomb in ready.items()
            for target in sight.guidable(seat.battle, seat.ship)
        ]

    def resolve(self, seat: Seat, inputs: Inputs, dice: Dice) -> Result:
        target, bomb = (
            seat.battle.ships[inputs["target"]],
            bombs(seat.ship.blueprint)[inputs["bomb"]],
        )
        battle, left = drop(seat.battle, seat.ship, inputs["bomb"])
        battle, hit, working, following = attack(
            seat, battle, target, self.shot(seat, target), bomb.damage, dice
        )
        text = (HITS if hit else MISSES)(actor=seat.person.named, target=target.named)
        return battle, [Event(text, (*working, *left)), *following]
