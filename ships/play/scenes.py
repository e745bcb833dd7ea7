"""The scene that the rules read between fights."""

from dataclasses import dataclass
from typing import Protocol

from campaigns import hooks, worlds
from campaigns.founding import house_rules
from campaigns.log.write import Operation
from campaigns.models import Campaign, Character
from rules.core.scene import ENEMY, PARTY, AnyScene, Scene, Setting
from rules.core.viewer import Viewer
from rules.engine.ruleset import AnyRuleset
from ships.models import Crew, Ship


@dataclass(frozen=True)
class Cast:
    """A scene, with the rows behind it."""

    ruleset: AnyRuleset
    ships: dict[str, Ship]
    characters: dict[str, Character]
    scene: AnyScene


class Stores(Protocol):
    """What a settlement lets the rules draw on."""

    def of(self, campaign: Campaign) -> dict[str, int]: ...

    def draw(self, op: Operation, before: dict[str, int], after: dict[str, int]) -> None: ...


STORES: list[Stores] = []


def setting_of(campaign: Campaign, ruleset: AnyRuleset, serial: int = 0) -> Setting:
    offered = (each.of(campaign) for each in STORES if ruleset.uses_stores)
    stored = {key: amount for each in offered for key, amount in each.items()}
    world = worlds.world_of(campaign, ruleset)
    return Setting(world, campaign.clock, stored, campaign.credits, serial)


class Party:
    """A view of the campaign's state, from which any number of scenes can be cast."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.characters = Character.of_the_party(campaign)
        self.ships = Ship.of_the_party(campaign)
        self.crew = [(row.character.uid, row.ship.uid, row.post) for row in Crew.serving(campaign)]
        self.engaged = {each: hooks.engaged(campaign, each) for each in campaign.rulesets}
        serial = campaign.revision + 1
        self.settings = {each.id: setting_of(campaign, each, serial) for each in campaign.rules}

    def cast(
        self,
        ruleset: AnyRuleset,
        viewer: Viewer,
        subject: Character | Ship | None = None,
        everyone: bool = False,
    ) -> Cast:
        """Those in play whom the viewer sees. Only the GM reaches into a fight.

        `everyone` takes in the bench too and leaves out the fights, as passing time does.
        """

        def within_reach(uid: str) -> bool:
            return viewer.sees(uid) and (
                uid not in self.engaged[ruleset.id] or (viewer.gm and not everyone)
            )

        characters = {
            each.uid: each
            for each in self.characters
            if within_reach(each.uid) and (each.active or everyone)
        }
        ships = {
            each.uid: each
            for each in self.ships
            if within_reach(each.uid) and each.ruleset == ruleset.id
        }
        if isinstance(subject, Character):
            characters[subject.uid] = subject
        elif subject and subject.ruleset == ruleset.id:
            ships[subject.uid] = subject
        berths: dict[str, dict[str, str]] = {uid: {} for uid in characters}
        for character, ship, post in self.crew:
            if character in characters and ship in ships:
                berths[character][ship] = post
        scene: AnyScene = Scene(
            None,
            {uid: each.vessel(PARTY if each.party else ENEMY) for uid, each in ships.items()},
            {uid: each.person(ruleset, berths=berths[uid]) for uid, each in characters.items()},
            house_rules(self.campaign, ruleset.id, ruleset.options_type),
            self.settings[ruleset.id],
        )
        return Cast(ruleset, ships, characters, scene)


def party_of(campaign: Campaign) -> Party:
    return campaign.state.once(Party, lambda: Party(campaign))
