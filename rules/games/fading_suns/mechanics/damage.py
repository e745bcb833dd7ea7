"""Damage dice against screens, and what lands at the round's end."""

from msgspec import Struct

from rules.core.events import Die, Note, Roll
from rules.core.text import Phrase, Term, Text, phrase, signed
from rules.dice import Dice
from rules.engine import edits
from rules.games.fading_suns import state
from rules.games.fading_suns.mechanics import codes
from rules.games.fading_suns.mechanics.ranges import RANGE_NAMES
from rules.games.fading_suns.state import CRIPPLED, STARSHIP, Play, Scene, Ship, Weapon, bearing

HIGHEST_SCORING = 4

POOL = phrase("suns.damage.pool", "({parts})")
CODE = phrase("suns.damage.code", "{weapon} {value}")
LESSER_TARGET = phrase("suns.damage.lesser", "{amount} on a lesser target")
EFFECT = phrase("suns.damage.effect", "{amount} effect")
AT_RANGE = phrase("suns.damage.range", "{amount} at {range}")
DAMAGED = phrase("suns.damaged", "{ship} takes damage")
CRIPPLES = phrase("suns.crippled", "{ship} is crippled, and its codes sink")
OUT = phrase("suns.out", "{ship} is out of action")
SINKING = phrase("suns.sinking", "Every code is at {amount}, down to 1 at the least")


class Blow(Struct, frozen=True):
    """What decides a hit's damage dice, before its effect dice."""

    weapon: str
    code: int
    lesser_bonus: int
    distance: int

    def dice(self, effect: int) -> int:
        return max(1, self.code + self.lesser_bonus + effect - self.distance)

    def parts(self, effect: int) -> tuple[Text, ...]:
        parts = [CODE(weapon=Term(self.weapon), value=self.code)]
        if self.lesser_bonus:
            parts.append(LESSER_TARGET(amount=f"+{self.lesser_bonus}"))
        if effect:
            parts.append(EFFECT(amount=f"+{effect}"))
        if self.distance:
            parts.append(AT_RANGE(amount=f"−{self.distance}", range=RANGE_NAMES[self.distance]))
        return tuple(parts)

    def roll(self, effect: int, dice: Dice, by: str, audience: str) -> Roll:
        rolled, wounds = scoring(dice, self.dice(effect), by)
        why = POOL(parts=self.parts(effect))
        return Roll(rolled, wounds, needed=why, label=state.DAMAGE, audience=audience)


def blow(ship: Ship, weapon: Weapon, distance: int, target_kind: str) -> Blow:
    """A starship's gun does half as much again, rounded down, to anything that is not one."""
    code = codes.damage(ship, weapon)
    outclassed = ship.blueprint.kind == STARSHIP and target_kind != STARSHIP
    return Blow(weapon.name, code, code // 2 if outclassed else 0, distance)


def scoring(dice: Dice, count: int, by: str) -> tuple[tuple[Die, ...], int]:
    """The dice with those that do not score struck out, and how many do."""
    rolled, score = [], 0
    for die in dice.roll(count, 6, by):
        if die.face <= HIGHEST_SCORING:
            score += 1
            rolled.append(die)
        else:
            rolled.append(Die(6, die.face, die.typed, dropped=True))
    return tuple(rolled), score


def vitality(scene: Scene, body: str) -> int:
    return scene.ships[body].hull.vitality


def changed(ship: Ship, after: int) -> Note:
    return Note(edits.CHANGED(what=state.VITALITY, before=ship.hull.vitality, after=after), ship.id)


def lose(play: Play, ship: Ship, wounds: int) -> tuple[Phrase, list[Note]]:
    """It gives what onlookers see of that, and the figures."""
    after = max(0, ship.hull.vitality - wounds)
    play.hull(ship.id, vitality=after)
    play.bearing(ship, scarred=True, crippled=after <= CRIPPLED)
    notes = [changed(ship, after)]
    if 0 < after <= CRIPPLED:
        return CRIPPLES, [*notes, Note(SINKING(amount=signed(codes.penalty(after))), ship.id)]
    return DAMAGED if after else OUT, notes


def land(play: Play) -> None:
    for ship in play.scene.ships.values():
        if wounds := bearing(play.scene, ship).wounds:
            play.bearing(ship, wounds=0)
            wording, notes = lose(play, ship, wounds)
            if ship.hull.vitality:
                play.tell(wording(ship=ship.named), *notes)


def hurt(play: Play, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]) -> None:
    """A ruling's damage lands at once."""
    ship = play.scene.ships[body]
    wording, notes = lose(play, ship, amount)
    play.tell(text, *working, *notes)
    if ship.hull.vitality and wording != DAMAGED:
        play.tell(wording(ship=ship.named))


def mend(play: Play, body: str, amount: int, text: Text, working: tuple[Roll | Note, ...]) -> None:
    ship = play.scene.ships[body]
    full, looks = ship.blueprint.vitality, bearing(play.scene, ship)
    after = min(full, ship.hull.vitality + amount)
    play.hull(body, vitality=after, mending=min(ship.hull.mending, full - after))
    scarred = looks.scarred and after < full
    play.bearing(ship, scarred=scarred, crippled=scarred and looks.crippled and after <= CRIPPLED)
    play.tell(text, *working, changed(ship, after))
