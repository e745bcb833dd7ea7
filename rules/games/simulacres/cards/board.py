"""The pass as a timeline of ranks, the distances, and the cards in a fight."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.display import Badge, Board, Card, Lane, Slot
from rules.core.scene import PARTY
from rules.core.text import Param, _, counted
from rules.core.viewer import Viewer
from rules.games.simulacres.cards import figures
from rules.games.simulacres.mechanics import field, passes, salvo, shots, stations
from rules.games.simulacres.mechanics.manoeuvres import AIM, EVADE, Manoeuvre
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.wording import NAMED, listed
from rules.games.simulacres.state import COMBAT, MANOEUVRES, SALVO, Body, Scene, Ship

# Beyond this many pairs, each enemy shows only its distance from the nearest of the party.
MOST_LANES = 6
IN_ARC = counted("simulacres.lane.arc", "{who}: {count} gun in arc", "{who}: {count} guns in arc")


def entry(scene: Scene, station: Station, rank: int, now: bool) -> Badge:
    who = scene.actor(station.hand)
    text = _("{who} (Speed)", who=who.named) if rank > station.free else NAMED(name=who.named)
    if stations.next_rank(scene.fight, station) < rank:
        return Badge(_("✓ {who}", who=text))
    if now:
        return Badge(_("▸ {who}", who=text), "warn")
    return Badge(text, "accent" if who.side == PARTY else "bad")


def slots(scene: Scene, crew: list[Station], rank: int, due: list[Station]) -> Iterator[Slot]:
    fight = scene.fight
    acting = [each for each in crew if stations.actions(fight, each) >= rank]
    pilots = [each for each in acting if not each.arm]
    pilots.sort(key=lambda each: stations.precedence(fight, each))
    # A ship's stock and automatic guns share one entry.
    guns: dict[str, Station] = {}
    for gun in (each for each in acting if each.arm):
        if gun.hand not in guns or gun in due:
            guns[gun.hand] = gun
    for phase, label, listing in (
        (MANOEUVRES, _("{rank} · Manoeuvres", rank=rank), pilots),
        (SALVO, _("{rank} · Salvo", rank=rank), list(guns.values())),
    ):
        now = (fight.rank, fight.phase) == (rank, phase)
        if listing:
            entries = tuple(entry(scene, each, rank, now and each in due) for each in listing)
            yield Slot(label, entries, now)


def timeline(scene: Scene, viewer: Viewer) -> tuple[Slot, ...]:
    """Finished ranks drop off, so that the one in hand is always in view on a phone."""
    fight, due = scene.fight, passes.due(scene)
    crew = [each for each in stations.every(scene) if viewer.sees(each.body)]
    if not crew:
        return ()
    top = fight.rank or max(stations.actions(fight, each) for each in crew)
    return tuple(slot for rank in range(top, 0, -1) for slot in slots(scene, crew, rank, due))


def lane(scene: Scene, own: Body, enemy: Body) -> Lane:
    arcs = tuple(
        IN_ARC(who=shooter.named, count=bearing)
        for shooter, target in ((own, enemy), (enemy, own))
        if (bearing := field.bearing(scene, shooter, target)) < field.guns(shooter)
    )
    return Lane(
        _("{one} to {other}", one=own.named, other=enemy.named),
        tuple(-each for each in range(field.FARTHEST + 1)),
        field.distance(scene, own, enemy),
        arcs or (_("distance, taken off each shot"),),
    )


def lanes(scene: Scene, viewer: Viewer) -> tuple[Lane, ...]:
    seen = [each for each in field.bodies(scene) if viewer.sees(each.id)]
    party = [each for each in seen if each.side == PARTY]
    rows = [[lane(scene, own, each) for own in party] for each in seen if each.side != PARTY]
    if len(rows) * len(party) > MOST_LANES:
        return tuple(min(row, key=lambda each: each.at) for row in rows)
    return tuple(each for row in rows for each in row)


def board(scene: Scene, viewer: Viewer, eye: str = "") -> Board:
    return Board(lanes=lanes(scene, viewer), timeline=timeline(scene, viewer))


def edge_badge(kind: Manoeuvre, advantage: int, foes: list[Body]) -> Badge:
    said: dict[str, Param] = {"foes": listed(foes), "amount": kind.to_hit(advantage)}
    if kind == AIM:
        text = _("Aim at {foes}: {amount}", **said)
    else:
        text = _("Fire from {foes}: {amount}", **said)
    return Badge(text, "good" if advantage > 0 else "bad")


def standing(scene: Scene, ship: Ship, viewer: Viewer) -> Iterator[Badge]:
    if ship.id in scene.fight.fled:
        yield Badge(_("Got away"))
    if ship not in field.bodies(scene) or passes.ending(scene):
        return
    alike: dict[tuple[Manoeuvre, int], list[Body]] = defaultdict(list)
    for foe in field.foes(scene, ship):
        if scene.fight.targets.get(ship.id) == foe.id and viewer.is_in(ship.id):
            yield Badge(_("Guns directed at {foe}", foe=foe.named), "accent")
        for kind in (EVADE, AIM):
            if advantage := field.net(kind.edges(scene), ship, foe):
                alike[kind, advantage].append(foe)
    yield from (edge_badge(kind, advantage, foes) for (kind, advantage), foes in alike.items())


def incoming(scene: Scene, body: Body) -> tuple[Badge, ...]:
    """The hits of this salvo that have yet to land."""
    seen = {foe.id for foe in field.foes(scene, body)}
    fired = [shot for shot in scene.fight.shots if shot.target == body.id and shot.shooter in seen]
    harm = salvo.total(shot.harm for shot in fired if shot.harm)
    if harm == shots.MISS:
        return ()
    return (Badge(_("{harm} incoming", harm=shots.amount(body, harm)), "warn"),)


def card(scene: Scene, uid: str, viewer: Viewer) -> Card:
    if ship := scene.ships.get(uid):
        found = figures.ship_card(ship, viewer)
        found = replace(found, badges=(*found.badges, *standing(scene, ship, viewer)))
    elif viewer.is_in(field.audience(person := scene.people[uid])):
        found = figures.person_card(person, (COMBAT,))
    else:
        found = figures.veiled_card(person)
    return replace(found, badges=found.badges + incoming(scene, scene.actor(uid)))
