"""What any action of a defined game can do to someone: move a gauge, or give a condition."""

from typing import ClassVar

from msgspec.structs import replace

from rules.core.conditions import Condition, key_of
from rules.core.events import Note, Roll
from rules.core.text import Term, Text, phrase
from rules.defined import definition as d
from rules.defined.checks import with_modifiers
from rules.defined.definition import Stat, Status
from rules.defined.figures import Figures
from rules.defined.game import Game
from rules.defined.state import Blueprint, Fight, Hull, Options, Sheet, label
from rules.dice.formulas import Amount
from rules.engine import play, rulings
from rules.engine.edits import CHANGED

IS_OUT = phrase("own.is_out", "{who} is out of the fight")
IS_DEAD = phrase("own.is_dead", "{who} dies")
IS_WRECKED = phrase("own.is_wrecked", "{who} is destroyed")
NOW = phrase("own.now", "{who}: {change}")
LIFTED = phrase("own.lifted", "{who} is rid of {condition}")
UNTIL_LIFTED = phrase("own.until_lifted", "until it is lifted")


class Play(play.Play[Fight, Blueprint, Hull, Sheet, Options]):
    # Each game has a subclass that sets it.
    game: ClassVar[Game]

    def figures(self, uid: str, item: str = "") -> Figures:
        figures = self.game.of(self.scene, uid)
        return figures.carried[item] if item else figures

    def rolled(self, amount: Amount, by: str, what: Text, audience: str) -> tuple[int, list[Roll]]:
        if isinstance(amount, int):
            return amount, []
        total, dice = amount.evaluate(self.dice, by)
        return total, [with_modifiers(Roll(dice, total, label=what, audience=audience), amount)]

    def mark(self, uid: str, gauge: Stat, harm: int, item: str = "") -> Note | None:
        """Harm below 0 restores. It gives a note of the change, if there is one."""
        figures = self.figures(uid, item)
        most = max(figures.most(gauge), gauge is self.game.health(figures.sheet))
        before = max(0, min(most, figures.marks.get(gauge.key, 0)))
        if (after := max(0, min(most, before + harm))) == before:
            return None
        marks = {key: n for key, n in (figures.marks | {gauge.key: after}).items() if n}
        if uid in self.scene.ships and item:
            self.hull(uid, weapon_marks=self.hull(uid).weapon_marks | {item: marks})
        elif uid in self.scene.ships:
            mending = self.hull(uid).mending
            if gauge is self.game.health(d.SHIPS):
                mending = min(mending, after)
            self.hull(uid, marks=marks, mending=mending)
        elif item:
            gear = self.sheet(uid).gear
            self.sheet(uid, gear=gear | {item: replace(gear[item], marks=marks)})
        else:
            self.sheet(uid, marks=marks)
        before, after = (each if gauge.fills else most - each for each in (before, after))
        return Note(CHANGED(what=label(gauge.name), before=before, after=after), self.audience(uid))

    def announce(self, uid: str, change: Note | None, *working: Roll | Note) -> None:
        if change:
            text = NOW(who=self.name(uid), change=change.text)
            self.tell(text, *working, audience=change.audience)

    def is_gone(self, uid: str) -> bool:
        if person := self.scene.people.get(uid):
            return person.dead
        return self.game.arena(d.SHIPS).fatal and self.game.left(self.figures(uid)) == 0

    def toll(self, uid: str, was: Figures) -> None:
        """Tells if they have just fallen."""
        game, now, who = self.game, self.figures(uid), self.name(uid)
        if game.arena(now.sheet).fatal and game.left(now) == 0 != game.left(was):
            if uid in self.scene.people:
                self.person(uid, dead=True)
            self.tell((IS_DEAD if uid in self.scene.people else IS_WRECKED)(who=who))
        elif self.scene.fight and game.is_out(now) and not game.is_out(was):
            self.tell(IS_OUT(who=who))

    def timed(self, condition: Condition, status: Status) -> Condition:
        """With its rounds, if it has any, counted from now."""
        if status.lasts != d.ROUNDS or not (fight := self.scene.fight):
            return replace(condition, fight="", until=None)
        until = fight.round + status.rounds, fight.turn
        return replace(condition, fight=self.scene.setting.fight, until=until)

    def impose(self, uid: str, status: Status) -> None:
        condition = self.timed(self.game.condition(status), status)
        for key in self.game.keys_of(self.scene, uid, status):
            self.lift(uid, key)
        self.set_conditions(
            uid, self.scene.actor(uid).conditions | {key_of(status.name): condition}
        )
        self.tell(
            rulings.AFFLICTED(who=self.name(uid), condition=Term(status.name), lasting=span(status))
        )

    def relieve(self, uid: str, status: Status) -> None:
        for key in self.game.keys_of(self.scene, uid, status):
            self.lift(uid, key)
            self.tell(LIFTED(who=self.name(uid), condition=Term(status.name)))

    def outlast(self, uid: str) -> None:
        """They have rolled. One that sways rolls against them waits for such a roll instead."""
        for key, held, status in list(self.game.held(self.scene, uid)):
            if held.once and not (status.edge_against or status.modifier_against):
                self.lift(uid, key)


def span(status: Status) -> Text:
    spans = {d.ROLL: rulings.NEXT_ROLL(), d.FIGHT: rulings.THIS_FIGHT(), d.LIFTED: UNTIL_LIFTED()}
    return spans.get(status.lasts) or rulings.ROUNDS(count=status.rounds)
