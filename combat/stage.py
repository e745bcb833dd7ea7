"""A combat's rows, and the scene that the rules read from them."""

from dataclasses import dataclass
from typing import Any

import msgspec

from campaigns.founding import house_rules
from campaigns.models import Character, Member
from combat.models import Combat, Combatant
from rules.ruleset import AnyScene, CombatRules
from rules.scene import Person, Scene
from rules.viewer import Viewer
from ships.fleet import holds_post
from ships.models import Crew, Ship


@dataclass(frozen=True)
class Stage:
    combat: Combat
    ships: dict[str, Ship]
    characters: dict[str, Character]
    crew: list[Crew]
    scene: AnyScene

    @property
    def rules(self) -> CombatRules[Any, Any, Any, Any, Any]:
        return self.combat.rules.combat

    def player(self, actor: str) -> Member | None:
        """None for the GM's own, among them everyone on a ship that the players cannot see."""
        person = self.scene.people.get(actor)
        if not person or self.ships[person.ship].secret:
            return None
        player = self.characters[actor].player
        return None if not player or player.removed or player.is_gm else player

    def controls(self, member: Member, actor: str) -> bool:
        return member.is_gm or self.player(actor) == member

    def shows(self, actor: str, viewer: Viewer) -> bool:
        person = self.scene.people.get(actor)
        return viewer.sees(actor) and (not person or viewer.sees(person.ship))


def load(combat: Combat) -> Stage:
    ruleset, campaign = combat.rules, combat.campaign
    combatants = list(Combatant.in_(combat))
    by_pk = {each.ship.pk: each for each in combatants}
    crew = list(Crew.serving(campaign).filter(ship__in=by_pk))
    # Someone with posts on two of these ships is at the one that they took last.
    serving = {row.character.uid: row for row in crew if holds_post(row.character)}
    people = {
        uid: Person(
            uid,
            row.character.name,
            row.character.section(ruleset),
            by_pk[row.ship_id].side,
            by_pk[row.ship_id].ship.uid,
            row.post,
        )
        for uid, row in serving.items()
    }
    scene = Scene(
        msgspec.convert(combat.state, ruleset.combat.fight_type),
        {each.ship.uid: each.ship.vessel(each.side) for each in combatants},
        people,
        house_rules(campaign, ruleset.id, ruleset.options_type),
    )
    return Stage(
        combat,
        {each.ship.uid: each.ship for each in combatants},
        {uid: row.character for uid, row in serving.items()},
        [row for row in crew if serving.get(row.character.uid, row) is row],
        scene,
    )
