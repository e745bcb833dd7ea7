"""Saving whatever the rules decided, in a fight or between fights."""

from collections.abc import Iterator

from accounts.columns import as_json
from campaigns import games, worlds
from campaigns.log.write import Operation
from campaigns.models import Campaign, Character
from rules.core.clock import span
from rules.core.scene import AnyScene
from rules.core.text import Term, phrase
from rules.core.viewer import ALL_SEEING
from rules.engine.play import AnyResult
from ships import fleet, shipyard
from ships.play.scenes import STORES, Cast, party_of

PASSES = phrase("clock.passes", "Time passes: {span}")


def apply(op: Operation, cast: Cast, result: AnyResult, *about: str) -> list[str]:
    """Returns the uids of the ships launched. Credits are as secret as those that it is `about`."""
    op.events += result.events
    save_scene(op, cast, result.scene)
    for amount, label in result.credits:
        op.credit(amount, label, *about)
    launched = []
    for each in result.launched:
        ship = shipyard.launch(op, each.design, each.name, as_json(each.hull))
        op.tell(shipyard.GRANTED(ship=ship.named, design=Term(each.design.name)))
        launched.append(ship.uid)
    if result.hours:
        pass_time(op, result.hours)
    return launched


def save_scene(op: Operation, cast: Cast, scene: AnyScene) -> None:
    before = cast.scene
    for uid, vessel in scene.ships.items():
        if vessel.hull != before.ships[uid].hull:
            op.update(cast.ships[uid], state=as_json(vessel.hull))
        if vessel.conditions != before.ships[uid].conditions:
            op.update(cast.ships[uid], conditions=vessel.conditions)
    for uid in scene.people.keys() & before.people.keys():
        character, person, earlier = cast.characters[uid], scene.people[uid], before.people[uid]
        if person.sheet != earlier.sheet:
            op.update(character, state=games.with_sheet(character, cast.ruleset, person.sheet))
        if person.conditions != earlier.conditions:
            op.update(character, conditions=person.conditions)
        if person.dead and not earlier.dead:
            op.update(character, status=Character.Status.DEAD)
        if person.post != earlier.post:
            fleet.seat(op, cast.ships[person.ship], character, person.post)
    if scene.setting.world != before.setting.world:
        worlds.store(op, cast.ruleset.id, scene.setting.world)
    if scene.setting.chart != before.setting.chart:
        worlds.store(op, worlds.CHART, scene.setting.chart)
    if scene.setting.stores != before.setting.stores:
        for stores in STORES:
            stores.draw(op, before.setting.stores, scene.setting.stores)


def consequences(campaign: Campaign, hours: int) -> Iterator[tuple[Cast, AnyResult]]:
    """One ruleset at a time, each cast afresh, since they share the characters' rows."""
    for ruleset in campaign.rules:
        cast = party_of(campaign).cast(ruleset, ALL_SEEING, everyone=True)
        yield cast, ruleset.pass_time(cast.scene, hours)


def pass_time(op: Operation, hours: int) -> None:
    op.tell(PASSES(span=span(hours)))
    for cast, result in consequences(op.campaign, hours):
        apply(op, cast, result)
    op.update(op.campaign, clock=op.campaign.clock + hours)
