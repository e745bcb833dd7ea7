"""The party's ships that have nobody aboard, and the posts that a latecomer can take."""

from typing import NamedTuple

from campaigns.models import Character, Member
from combat.encounters import fighting_elsewhere
from combat.stage import Stage
from rules.core.scene import ABOARD
from rules.core.viewer import Viewer
from ships import fleet


class Berth(NamedTuple):
    ship: str
    name: str
    unmanned: bool
    # The first that is empty.
    post: str


def has_a_latecomer(stage: Stage, member: Member) -> bool:
    own = Character.all_in(stage.combat.campaign, party=True, player_id=member.pk)
    absent = (each for each in own if fleet.holds_post(each) and each.uid not in stage.scene.people)
    return any(not fighting_elsewhere(stage.combat, [each]) for each in absent)


def berths(stage: Stage, member: Member, viewer: Viewer) -> list[Berth]:
    """A player with nobody in the fight is offered any ship, and others only the empty ones."""
    people, found = stage.scene.people, []
    taking_part = member.is_gm or any(member in stage.players(each) for each in people)
    for uid, ship in stage.ships.items():
        held = {each.post for each in stage.scene.crew(uid)}
        wanted = ship.party and viewer.sees(uid) and not (held and taking_part)
        if wanted and not stage.ruleset.lost(stage.scene.ships[uid]):
            post = next((key for key in fleet.posts(ship) if key not in held), ABOARD)
            found.append(Berth(uid, ship.name, not held, post))
    return found if found and (member.is_gm or has_a_latecomer(stage, member)) else []
