from typing import Any

from msgspec.structs import replace

from rules.core.events import EVERYONE, Event, Note, Roll
from rules.core.scene import PARTY
from rules.core.text import Name, Text
from rules.dice import Dice
from rules.games.tiny_d6.rolls import Rolled, Test
from rules.games.tiny_d6.state import Fight, Gear, Hull, Sheet, Stance, Table, World, without
from rules.legacy.deeds import Launch

NEWCOMER = Stance()


class Play:
    """One move in the making. Each change replaces the scene, so the caller's stays as it was."""

    def __init__(self, scene: Table, dice: Dice) -> None:
        self.scene = scene
        self.dice = dice
        self.events: list[Event] = []
        self.launched: list[Launch] = []

    def tell(
        self, text: Text, *working: Roll | Note, about: str = "", audience: str = EVERYONE
    ) -> None:
        self.events.append(Event(text, working, audience, (about,) if about else None))

    def roll(self, test: Test) -> Rolled:
        """It spends their focus, and keeps an enemy's traits and systems to those who know them."""
        if test.focus:
            self.stance(test.by, focus="")
        return test.roll(self.dice, self.audience(test.by))

    def name(self, uid: str) -> Name:
        return self.scene.actor(uid).named

    def audience(self, uid: str) -> str:
        """The party's figures are open to the table, and an enemy's are not."""
        return EVERYONE if self.scene.actor(uid).side == PARTY else uid

    def sheet(self, uid: str, **changes: Any) -> Sheet:
        """This and the four below apply the changes, if any, and return the result."""
        person = self.scene.people[uid]
        if changes:
            self.scene = self.scene.with_person(
                replace(person, sheet=replace(person.sheet, **changes))
            )
        return self.scene.people[uid].sheet

    def hull(self, uid: str, **changes: Any) -> Hull:
        if changes:
            self.scene = self.scene.with_hull(uid, replace(self.scene.ships[uid].hull, **changes))
        return self.scene.ships[uid].hull

    def fight(self, **changes: Any) -> Fight:
        if changes:
            self.scene = self.scene.with_fight(replace(self.scene.fight, **changes))
        return self.scene.fight

    def stance(self, uid: str, **changes: Any) -> Stance:
        stances = self.scene.fight.stances
        if changes:
            stances = {**stances, uid: replace(stances.get(uid, NEWCOMER), **changes)}
            self.scene = replace(self.scene, fight=replace(self.scene.fight, stances=stances))
        return stances.get(uid, NEWCOMER)

    def world(self, **changes: Any) -> World:
        setting = self.scene.setting
        world: World = replace(setting.world, **changes)
        self.scene = replace(self.scene, setting=replace(setting, world=world))
        return world

    def gear(self, uid: str, key: str, **changes: Any) -> Gear:
        carried = self.sheet(uid).gear
        return self.sheet(uid, gear={**carried, key: replace(carried[key], **changes)}).gear[key]

    def lose_gear(self, uid: str, key: str) -> None:
        self.sheet(uid, gear=without(self.sheet(uid).gear, key))

    def take_from_stores(self, score: str) -> None:
        setting = self.scene.setting
        stores = {**setting.stores, score: setting.stores[score] - 1}
        self.scene = replace(self.scene, setting=replace(setting, stores=stores))
