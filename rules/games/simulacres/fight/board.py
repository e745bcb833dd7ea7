"""The pass as a timeline of ranks, the distances, and the cards in a fight."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.display import Badge, Board, Card, Lane, Slot, Token
from rules.core.scene import PARTY, Vessel
from rules.core.text import Param, _, counted
from rules.core.viewer import Viewer
from rules.games.simulacres import cards
from rules.games.simulacres.blueprint import size
from rules.games.simulacres.fight import field, manoeuvres, passes, salvo, shots, stations
from rules.games.simulacres.fight.manoeuvres import AIM, EVADE
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.people import COMBAT
from rules.games.simulacres.state import Battle, Body, Ship, pair
from rules.games.simulacres.wording import NAMED, listed

# Beyond this many pairs, each enemy shows only its distance from the nearest of the party.
MOST_LANES = 6
IN_ARC = counted("simulacres.lane.arc", "{who}: {count} gun in arc", "{who}: {count} guns in arc")


def entry(battle: Battle, station: Station, rank: int, now: bool) -> Badge:
    who = battle.actor(station.person or station.body)
    text = _("{who} (Speed)", who=who.named) if rank > station.free else NAMED(name=who.named)
    if stations.next_rank(battle.fight, station) < rank:
        return Badge(_("✓ {who}", who=text))
    if now:
        return Badge(_("▸ {who}", who=text), "warn")
    return Badge(text, "accent" if who.side == PARTY else "bad")


def slots(battle: Battle, crew: list[Station], rank: int, due: list[Station]) -> Iterator[Slot]:
    fight = battle.fight
    acting = [each for each in crew if stations.actions(fight, each) >= rank]
    pilots = [each for each in acting if not each.arm]
    pilots.sort(key=lambda each: stations.precedence(fight, each))
    # A ship's stock and automatic guns share one entry.
    guns: dict[str, Station] = {}
    for gun in (each for each in acting if each.arm):
        if (group := gun.person or gun.body) not in guns or gun in due:
            guns[group] = gun
    for step, label, listing in (
        ("manoeuvres", _("{rank} · Manoeuvres", rank=rank), pilots),
        ("salvo", _("{rank} · Salvo", rank=rank), list(guns.values())),
    ):
        now = (fight.rank, fight.step) == (rank, step)
        if listing:
            entries = tuple(entry(battle, each, rank, now and each in due) for each in listing)
            yield Slot(label, entries, now)


def timeline(battle: Battle, viewer: Viewer) -> tuple[Slot, ...]:
    """Finished ranks drop off, so that the one in hand is always in view on a phone."""
    fight, due = battle.fight, passes.waiting(battle)
    crew = [each for each in stations.every(battle) if viewer.sees(each.body)]
    if not crew:
        return ()
    top = fight.rank or max(stations.actions(fight, each) for each in crew)
    return tuple(slot for rank in range(top, 0, -1) for slot in slots(battle, crew, rank, due))


def lane(battle: Battle, own: Body, enemy: Body) -> Lane:
    arcs = tuple(
        IN_ARC(who=shooter.named, count=battle.fight.arcs[key])
        for shooter, target in ((own, enemy), (enemy, own))
        if (key := pair(shooter.id, target.id)) in battle.fight.arcs
    )
    return Lane(
        _("{one} to {other}", one=own.named, other=enemy.named),
        tuple(-each for each in range(field.FARTHEST + 1)),
        field.distance(battle, own, enemy),
        arcs or (_("distance, taken off each shot"),),
    )


def lanes(battle: Battle, viewer: Viewer) -> tuple[Lane, ...]:
    seen = [each for each in field.bodies(battle) if viewer.sees(each.id)]
    party = [each for each in seen if each.side == PARTY]
    rows = [[lane(battle, own, each) for own in party] for each in seen if each.side != PARTY]
    if len(rows) * len(party) > MOST_LANES:
        return tuple(min(row, key=lambda each: each.at) for row in rows)
    return tuple(each for row in rows for each in row)


def aftermath(battle: Battle, viewer: Viewer) -> Board:
    fighting, fled = field.bodies(battle), battle.fight.fled
    walkers = [each for each in battle.people.values() if not each.ship]
    everyone: list[Body] = [*battle.ships.values(), *walkers]
    tokens = tuple(
        Token(
            body.id,
            body.name,
            body.side,
            ring=int(body.id in fled),
            size=size(body.blueprint) if isinstance(body, Vessel) else 1,
            out=body not in fighting and body.id not in fled,
            on_foot=body in walkers,
            fleeing=body.id in fled,
        )
        for body in everyone
        if viewer.sees(body.id)
    )
    return Board((_("the field"), _("got away")), tokens)


def board(battle: Battle, viewer: Viewer) -> Board:
    if passes.ending(battle):
        return aftermath(battle, viewer)
    return Board(lanes=lanes(battle, viewer), timeline=timeline(battle, viewer))


def edge_badge(kind: str, advantage: int, foes: list[Body]) -> Badge:
    said: dict[str, Param] = {"foes": listed(foes), "amount": manoeuvres.to_hit(kind, advantage)}
    if kind == AIM:
        text = _("Aim at {foes}: {amount}", **said)
    else:
        text = _("Fire from {foes}: {amount}", **said)
    return Badge(text, "good" if advantage > 0 else "bad")


def standing(battle: Battle, ship: Ship, viewer: Viewer) -> Iterator[Badge]:
    if ship.id in battle.fight.fled:
        yield Badge(_("Got away"))
    if ship not in field.bodies(battle) or passes.ending(battle):
        return
    alike: dict[tuple[str, int], list[Body]] = defaultdict(list)
    for foe in field.foes(battle, ship):
        if battle.fight.targets.get(ship.id) == foe.id and viewer.is_in(ship.id):
            yield Badge(_("Guns directed at {foe}", foe=foe.named), "accent")
        for kind in (EVADE, AIM):
            if advantage := field.net(manoeuvres.edges(battle, kind), ship, foe):
                alike[kind, advantage].append(foe)
    yield from (edge_badge(kind, advantage, foes) for (kind, advantage), foes in alike.items())


def incoming(battle: Battle, body: Body) -> tuple[Badge, ...]:
    """The hits of this salvo that have yet to land."""
    seen = {foe.id for foe in field.foes(battle, body)}
    fired = [shot for shot in battle.fight.shots if shot.target == body.id and shot.shooter in seen]
    harm = salvo.total(shot.harm for shot in fired if shot.harm)
    if harm == shots.MISS:
        return ()
    return (Badge(_("{harm} incoming", harm=shots.amount(body, harm)), "warn"),)


def card(battle: Battle, uid: str, viewer: Viewer) -> Card:
    if ship := battle.ships.get(uid):
        found = cards.ship_card(ship, viewer, tuple(standing(battle, ship, viewer)))
    elif viewer.is_in(field.audience(person := battle.people[uid])):
        found = cards.person_card(person, (COMBAT,))
    else:
        found = cards.veiled_card(person)
    return replace(found, badges=found.badges + incoming(battle, battle.actor(uid)))
