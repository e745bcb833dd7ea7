"""The pass as a timeline of ranks, the distances, and the cards in a fight."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.display import Badge, Board, Card, Lane, Slot, Tone
from rules.scene import PARTY
from rules.simulacres import cards
from rules.simulacres.fight import field, passes, salvo, shots, stations
from rules.simulacres.fight.stations import Station
from rules.simulacres.people import COMBAT
from rules.simulacres.state import Battle, Body, Ship, pair
from rules.text import _, counted, signed
from rules.viewer import Viewer

# Beyond this many pairs, each enemy shows only its distance from the nearest of the party.
MOST_LANES = 6
GUNS_FIRE = counted("simulacres.timeline.guns", "{who} fires", "{who} fires {count} guns")
IN_ARC = counted("simulacres.lane.arc", "{who}: {count} gun in arc", "{who}: {count} guns in arc")


def entry(battle: Battle, station: Station, rank: int, guns: int, now: bool) -> Badge:
    body, who = battle.actor(station.body), battle.actor(station.person or station.body).named
    if not station.arm:
        text = _("{who} manoeuvres", who=who)
    elif station.arm.melee:
        text = _("{who} strikes", who=who)
    else:
        text = GUNS_FIRE(who=who, count=guns)
    if rank > station.free:
        text = _("{action}, on Speed", action=text)
    if stations.next_rank(battle.fight, station) < rank:
        return Badge(_("✓ {action}", action=text))
    tone: Tone = "accent" if body.side == PARTY else "bad"
    return Badge(_("▸ {action}", action=text), "warn") if now else Badge(text, tone)


def slot(battle: Battle, crew: list[Station], rank: int, due: list[Station]) -> Slot:
    fight = battle.fight
    acting = [each for each in crew if stations.actions(fight, each) >= rank]
    pilots = [each for each in acting if not each.arm]
    pilots.sort(key=lambda each: stations.precedence(fight, each))
    # A ship's stock and automatic guns share one entry.
    leaders: dict[str, Station] = {}
    guns: Counter[str] = Counter()
    for each in (*pilots, *(each for each in acting if each.arm)):
        group = each.key if each.person or not each.arm else each.body
        if group not in leaders or each in due:
            leaders[group] = each
        guns[group] += each.barrels
    now = rank == fight.rank
    entries = tuple(
        entry(battle, each, rank, guns[group], now and each in due)
        for group, each in leaders.items()
    )
    return Slot(_("Rank {rank}", rank=rank), entries, now)


def timeline(battle: Battle, viewer: Viewer) -> tuple[Slot, ...]:
    """Finished ranks drop off, so that the one in hand is always in view on a phone."""
    fight, due = battle.fight, passes.waiting(battle)
    crew = [each for each in stations.every(battle) if viewer.sees(each.body)]
    if not crew or passes.ending(battle):
        return ()
    top = max(stations.actions(fight, each) for each in crew)
    ranks = range(min(top, fight.rank or top), 0, -1)
    return tuple(slot(battle, crew, rank, due) for rank in ranks)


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
        arcs,
    )


def lanes(battle: Battle, viewer: Viewer) -> tuple[Lane, ...]:
    seen = [each for each in field.bodies(battle) if viewer.sees(each.id)]
    party = [each for each in seen if each.side == PARTY]
    rows = [[lane(battle, own, each) for own in party] for each in seen if each.side != PARTY]
    if len(rows) * len(party) > MOST_LANES:
        return tuple(min(row, key=lambda each: each.at) for row in rows)
    return tuple(each for row in rows for each in row)


def board(battle: Battle, viewer: Viewer) -> Board:
    return Board(lanes=lanes(battle, viewer), timeline=timeline(battle, viewer))


def standing(battle: Battle, ship: Ship, viewer: Viewer) -> Iterator[Badge]:
    fight = battle.fight
    if ship.id in fight.fled:
        yield Badge(_("Got away"))
    if ship not in field.bodies(battle):
        return
    for foe in field.foes(battle, ship):
        if evasion := field.net(fight.evasions, ship, foe):
            text = _("Fire from {foe} {amount}", foe=foe.named, amount=signed(-evasion))
            yield Badge(text, "good" if evasion > 0 else "bad")
        if aim := field.net(fight.aims, ship, foe):
            text = _("Aim at {foe} {amount}", foe=foe.named, amount=signed(aim))
            yield Badge(text, "good" if aim > 0 else "bad")
        if fight.targets.get(ship.id) == foe.id and viewer.is_in(ship.id):
            yield Badge(_("Guns directed at {foe}", foe=foe.named), "accent")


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
