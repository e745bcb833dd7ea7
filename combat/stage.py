"""A combat's rows, and the scene that the rules read from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile
from typing import Any

import msgspec

from campaigns.founding import house_rules
from campaigns.models import Campaign, Character, Member
from combat.models import Combat, Combatant, Intent
from rules.core.scene import Scene
from rules.engine.combat import CombatRules
from ships.fleet import holds_post
from ships.models import Crew, Ship
from ships.play.scenes import Cast, setting_of


@dataclass(frozen=True)
class Stage(Cast):
    combat: Combat
    crew: list[Crew]

    @property
    def rules(self) -> CombatRules[Any, Any, Any, Any, Any]:
        return self.ruleset.combat

    @cached_property
    def awaited(self) -> list[str]:
        return self.rules.awaited(self.scene)

    @property
    def unmanned(self) -> list[Ship]:
        """The party's ships with nobody aboard."""
        return [each for uid, each in self.ships.items() if each.party and not self.scene.crew(uid)]

    def sheet(self, uid: str) -> Character | Ship:
        return self.characters.get(uid) or self.ships[uid]

    def body_of(self, actor: str) -> str:
        """The ship or the person on foot whose token stands for them."""
        aboard = actor in self.scene.people and not self.rules.on_foot(self.scene, actor)
        return self.scene.people[actor].ship if aboard else actor

    def players(self, actor: str) -> list[Member]:
        """Their own player, then whoever has borrowed them, who may be a GM.

        Empty for the GM's own, among them everyone on a ship that the players cannot see.
        """
        person = self.scene.people.get(actor)
        if not person or person.hidden or actor not in self.characters:
            return []
        character = self.characters[actor]
        present = (each for each in (character.player, character.borrower) if each and each.present)
        return list(dropwhile(lambda each: each.is_gm, present))

    def player(self, actor: str) -> Member | None:
        return next(iter(self.players(actor)), None)

    def controls(self, member: Member, actor: str) -> bool:
        return member.is_gm or member in self.players(actor)

    def plans(self, actor: str, number: int, intents: Iterable[Intent]) -> list[Intent]:
        """Theirs for that round, as they are tried: the queue, then the newest standing order.

        A borrower's end with the loan.
        """
        own = [
            each
            for each in intents
            if each.character.uid == actor
            and each.lasts(number)
            and (not each.member or self.controls(each.member, actor))
        ]
        return sorted(own, key=lambda each: (each.repeats, -each.pk if each.repeats else each.pk))


def takes_the_field(character: Character) -> bool:
    """The dead stay where they fell. An enemy fights even while it is secret."""
    benched = character.status == Character.Status.BENCHED
    return not benched and not (character.party and character.secret)


def load(combat: Combat) -> Stage:
    ruleset, campaign = combat.rules, combat.campaign
    combatants = Combatant.in_(combat)
    ships = {each.ship.uid: each.ship for each in combatants if each.ship}
    sides = {each.sheet.uid: each.side for each in combatants}
    characters = {
        each.character.uid: each.character
        for each in combatants
        if each.character and takes_the_field(each.character)
    }
    people = {uid: each.person(ruleset, side=sides[uid]) for uid, each in characters.items()}

    by_pk = {each.pk: each for each in ships.values()}
    crew = Crew.aboard(campaign, list(by_pk))
    # Someone with posts on two of these ships is at the one that they took last.
    serving = {row.character.uid: row for row in crew if holds_post(row.character)}
    for uid, row in serving.items():
        ship, characters[uid] = by_pk[row.ship_id], row.character
        people[uid] = row.character.person(
            ruleset, side=sides[ship.uid], ship=ship.uid, post=row.post, hidden=ship.secret
        )
    scene = Scene(
        msgspec.convert(combat.state, ruleset.combat.fight_type),
        {uid: each.vessel(sides[uid]) for uid, each in ships.items()},
        people,
        house_rules(campaign, ruleset.id, ruleset.options_type),
        setting_of(campaign, ruleset, fight=combat.uid),
    )
    shown = [row for row in crew if serving.get(row.character.uid, row) is row]
    return Stage(ruleset, ships, characters, scene, combat, shown)


def engaged(campaign: Campaign, ruleset: str, besides: Combat | None = None) -> set[str]:
    """The uids of every ship and character in a running fight under these rules."""
    fights = [each for each in Combat.under_way(campaign) if each.ruleset == ruleset]
    rows = [row for fight in fights if fight != besides for row in Combatant.in_(fight)]
    crew = Crew.aboard(campaign, (row.ship_id for row in rows if row.ship_id))
    serving = {row.character.uid for row in crew if holds_post(row.character)}
    return serving | {row.sheet.uid for row in rows}
