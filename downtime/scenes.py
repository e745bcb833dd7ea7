"""The scene that the rules read between fights, and saving what they make of any scene."""

from dataclasses import dataclass

from campaigns import registry, worlds
from campaigns.founding import house_rules
from campaigns.log.write import Operation, as_json
from campaigns.models import Campaign, Character
from enclave import stores
from rules.core.scene import ENEMY, PARTY, AnyScene, Scene, Setting
from rules.core.viewer import Viewer
from rules.engine.ruleset import AnyRuleset
from ships import fleet
from ships.models import Crew, Ship


@dataclass(frozen=True)
class Cast:
    """A scene, with the rows behind it."""

    ruleset: AnyRuleset
    ships: dict[str, Ship]
    characters: dict[str, Character]
    scene: AnyScene


def setting_of(campaign: Campaign, ruleset: AnyRuleset, serial: int = 0) -> Setting:
    stored = stores.of(campaign) if ruleset.uses_stores else {}
    world = worlds.world_of(campaign, ruleset)
    return Setting(world, campaign.clock, stored, campaign.credits, serial)


class Company:
    """The party as it stands, loaded once for any number of scenes."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.characters = Character.of_the_party(campaign)
        self.ships = Ship.of_the_party(campaign)
        self.crew = [(row.character.uid, row.ship.uid, row.post) for row in Crew.serving(campaign)]
        self.engaged = {each: registry.engaged(campaign, each) for each in campaign.rulesets}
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


def write_back(op: Operation, cast: Cast, scene: AnyScene) -> None:
    before = cast.scene
    for uid, vessel in scene.ships.items():
        if vessel.hull != before.ships[uid].hull:
            op.update(cast.ships[uid], state=as_json(vessel.hull))
    for uid in scene.people.keys() & before.people.keys():
        character, person, earlier = cast.characters[uid], scene.people[uid], before.people[uid]
        if person.sheet != earlier.sheet:
            op.update(character, state=character.state | {cast.ruleset.id: as_json(person.sheet)})
        if person.dead and not earlier.dead:
            op.update(character, status=Character.Status.DEAD)
        if person.post != earlier.post:
            fleet.seat(op, cast.ships[person.ship], character, person.post)
    if scene.setting.world != before.setting.world:
        worlds.store(op, cast.ruleset, scene.setting.world)
    if scene.setting.stores != before.setting.stores:
        stores.draw(op, before.setting.stores, scene.setting.stores)
