"""The scene that the rules read between fights."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from campaigns import hooks, worlds
from campaigns.founding import house_rules
from campaigns.log.write import Operation
from campaigns.models import Campaign, Character
from campaigns.state.current import Rows
from campaigns.state.records import Record, derived
from rules.core.scene import ENEMY, PARTY, AnyScene, Scene, Setting
from rules.core.viewer import ALL_SEEING, Viewer
from rules.engine.ruleset import AnyRuleset
from rules.engine.travel.charting import Sighting
from ships.models import Crew, Ship


@dataclass(frozen=True)
class Cast:
    """A scene, with the rows behind it."""

    ruleset: AnyRuleset
    ships: Mapping[str, Ship]
    characters: Mapping[str, Character]
    scene: AnyScene


class Stores(Protocol):
    """What a settlement lets the rules draw on."""

    def of(self, campaign: Campaign) -> dict[str, int]: ...

    def draw(self, op: Operation, before: dict[str, int], after: dict[str, int]) -> None: ...


STORES: list[Stores] = []


def setting_of(
    campaign: Campaign, ruleset: AnyRuleset, serial: int = 0, fight: str = ""
) -> Setting:
    offered = (each.of(campaign) for each in STORES if ruleset.uses_stores)
    stored = {key: amount for each in offered for key, amount in each.items()}
    world = worlds.world_of(campaign, ruleset)
    return Setting(
        world, campaign.clock, stored, campaign.credits, serial, worlds.chart_of(campaign), fight
    )


class Party:
    """A view of the campaign's state, from which any number of scenes can be cast."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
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

        state = self.campaign.state
        engaged = self.engaged[ruleset.id]
        # A ship in a fight is shown with her crew, and all her buttons are barred.
        fighting = isinstance(subject, Ship) and subject.uid in engaged
        kept_out = () if fighting or (viewer.gm and not everyone) else engaged

        def within_reach(record: Record) -> bool:
            return viewer.sees(record["uid"]) and record["uid"] not in kept_out

        people = [
            each
            for each in state.records(Character, archived=False, party=True)
            if within_reach(each) and (everyone or each["status"] == Character.Status.ACTIVE)
        ]
        fleet = state.records(Ship, archived=False, party=True, ruleset=ruleset.id)
        fleet = [each for each in fleet if within_reach(each)]
        if isinstance(subject, Character):
            people += state.by_key(Character, [subject.pk])
        elif subject and subject.ruleset == ruleset.id:
            fleet += state.by_key(Ship, [subject.pk])
        characters, ships = Rows(state, Character, people), Rows(state, Ship, fleet)
        persons = {
            each["uid"]: derived(Character, each, Character.person, ruleset) for each in people
        }
        for character, ship, post in self.crew:
            if character in persons and ship in ships.records:
                berths = persons[character].berths | {ship: post}
                persons[character] = replace(persons[character], berths=berths)
        scene: AnyScene = Scene(
            None,
            {
                e["uid"]: derived(Ship, e, Ship.vessel, PARTY if e["party"] else ENEMY)
                for e in fleet
            },
            persons,
            house_rules(self.campaign, ruleset.id, ruleset.options_type),
            self.settings[ruleset.id],
        )
        return Cast(ruleset, ships, characters, scene)

    def fleet(self, viewer: Viewer) -> list[Sighting]:
        """Every ruleset's ships that the viewer sees, whether or not they are in a fight."""
        found = []
        for ruleset in self.campaign.rules:
            seen = self.cast(ruleset, ALL_SEEING).scene
            found += [each for uid, each in ruleset.afloat(seen).items() if viewer.sees(uid)]
        return found


def party_of(campaign: Campaign) -> Party:
    return campaign.state.once(Party, lambda: Party(campaign))
