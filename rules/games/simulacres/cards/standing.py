"""A card in a fight. Its badges are short enough for a token, and its lines name the foes."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from rules.core.display import Badge, Card, Figure
from rules.core.text import _, counted
from rules.core.viewer import Viewer
from rules.games.simulacres.cards import figures
from rules.games.simulacres.mechanics import field, passes, salvo, shots
from rules.games.simulacres.mechanics.manoeuvres import AIM, EVADE
from rules.games.simulacres.mechanics.wording import listed
from rules.games.simulacres.state import COMBAT, Body, Scene, Ship

IN_ARC = counted("simulacres.in_arc", "{count} gun in arc", "{count} guns in arc")
# A released key, which no page uses now.
counted("simulacres.lane.arc", "{who}: {count} gun in arc", "{who}: {count} guns in arc")


def alike(foes: list[Body], figure: Callable[[Body], int]) -> list[tuple[int, list[Body]]]:
    """The foes that share each figure, the highest first."""
    found: dict[int, list[Body]] = defaultdict(list)
    for foe in foes:
        found[figure(foe)].append(foe)
    return sorted(found.items(), reverse=True)


def standing(scene: Scene, ship: Ship, viewer: Viewer) -> Iterator[Badge | Figure]:
    if ship.id in scene.fight.fled:
        yield Badge(_("Got away"), "accent")
    if ship not in field.bodies(scene) or passes.ending(scene):
        return
    foes = field.foes(scene, ship)
    for won, group in alike(foes, partial(field.net, scene.fight.evasions, ship)):
        if won > 0:
            yield Badge(_("Evading {amount}", amount=EVADE.to_hit(won)), "good")
        elif won:
            yield Badge(_("Exposed {amount}", amount=EVADE.to_hit(won)), "bad")
        if won:
            yield Figure(_("Fire from {foes}", foes=listed(group)), EVADE.to_hit(won))
    for won, group in alike(foes, partial(field.net, scene.fight.aims, ship)):
        if won:
            yield Badge(_("Aim {amount}", amount=AIM.to_hit(won)), "good" if won > 0 else "bad")
            yield Figure(_("Aim at {foes}", foes=listed(group)), AIM.to_hit(won))
    for guns, group in alike(foes, partial(field.bearing, scene, ship)):
        if guns < field.guns(ship):
            yield Badge(IN_ARC(count=guns), "accent")
            yield Figure(_("Guns that bear on {foes}", foes=listed(group)), guns)
    for foe in foes:
        if scene.fight.targets.get(ship.id) == foe.id and viewer.is_in(ship.id):
            yield Badge(_("Guns directed at {foe}", foe=foe.named), "accent")


def incoming(scene: Scene, body: Body) -> tuple[Badge, ...]:
    """The hits of this salvo that have yet to land."""
    seen = {foe.id for foe in field.foes(scene, body)}
    fired = [shot for shot in scene.fight.shots if shot.target == body.id and shot.shooter in seen]
    harm = salvo.total(shot.harm for shot in fired if shot.harm)
    if harm == shots.MISS:
        return ()
    return (Badge(_("{harm} incoming", harm=shots.amount(body, harm)), "warn"),)


def card(scene: Scene, uid: str, viewer: Viewer) -> Card:
    more: list[Badge | Figure] = []
    if ship := scene.ships.get(uid):
        found, more = figures.ship_card(ship, viewer), [*standing(scene, ship, viewer)]
    elif viewer.is_in(field.audience(person := scene.people[uid])):
        found = figures.person_card(person, (COMBAT,))
    else:
        found = figures.veiled_card(person)
    badges = [each for each in more if isinstance(each, Badge)]
    return replace(
        found,
        badges=(*incoming(scene, scene.actor(uid)), *found.badges, *badges),
        lines=(*found.lines, *(each for each in more if isinstance(each, Figure))),
    )
