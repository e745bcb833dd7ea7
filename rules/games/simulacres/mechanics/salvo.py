"""A salvo runs: those who paid, then every other gun at once."""

from collections import defaultdict
from collections.abc import Iterable

from rules.core import events
from rules.core.scene import PARTY
from rules.core.text import counted, phrase
from rules.engine.play import Move
from rules.games.simulacres.mechanics import field, shots, stations, sways
from rules.games.simulacres.mechanics.harm import suffer
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.working import Working
from rules.games.simulacres.state import Body, Harm, Play, Scene, Shot

VOLLEY_HITS = counted(
    "simulacres.volley.hits",
    "{who} fires at {target} and hits for {harm}",
    "{who} fires {count} guns at {target} and hits with {hits}, for {harm}",
)
VOLLEY_MISSES = counted(
    "simulacres.volley.misses",
    "{who} fires at {target} and misses",
    "{who} fires {count} guns at {target} and misses with all",
)
TOO_LATE = phrase("simulacres.too_late", "{who} was too slow: the hit on {target} never lands")


def total(harms: Iterable[Harm]) -> Harm:
    points = breath = 0
    for each in harms:
        points, breath = points + each.points, breath + each.breath
    return Harm(points, breath)


def unattended(scene: Scene, guns: Iterable[Station]) -> list[Shot]:
    """Each gun takes its ship's chosen target, or else the best one that is in its arc."""
    fight = scene.fight
    salvo = list(fight.shots)
    for gun in guns:
        if gun.actor or stations.next_rank(fight, gun) != fight.rank:
            continue
        ship, left = scene.ships[gun.body], gun.barrels
        foes = shots.targets(scene, ship, gun.weapon, salvo)
        if chosen := fight.targets.get(ship.id):
            foes.sort(key=lambda foe: foe.id != chosen)
        for foe in foes:
            while left and shots.has_room(scene, ship, foe, salvo):
                salvo.append(Shot(gun.key, ship.id, foe.id))
                left -= 1
    return salvo[len(fight.shots) :]


def volley(play: Play, battery: list[tuple[Station, Shot]], target: Body) -> Harm:
    """All that one shooter has yet to roll against one target, as one line of the log."""
    steps: Working = []
    hits, tried = [], None
    for gun, shot in battery:
        if not tried or tried.station is not gun or sways.for_one_roll(tried.sways):
            tried = shots.attempt(play.scene, gun, target, shot.edges)
            steps.append(tried.note())
            play.use_up(tried.sways[len(shot.edges) :])
        harm, rolled = shots.fire(play.scene, tried, target, play.dice)
        steps += rolled
        hits += [harm] if harm else []
    gun, count = battery[0][0], len(battery)
    harm, who = total(hits), play.name(gun.body)
    if gun.person or (hits and harm == shots.MISS):
        text = shots.told(who, target, harm if hits else None)
    elif hits:
        dealt = shots.amount(target, harm)
        text = VOLLEY_HITS(who=who, target=target.named, count=count, hits=len(hits), harm=dealt)
    else:
        text = VOLLEY_MISSES(who=who, target=target.named, count=count)
    play.tell(text, *steps, shot=events.Shot(gun.body, target.id, bool(hits)))
    play.moves.append(Move(gun.body, range(len(play.events) - 1, len(play.events))))
    return harm


def wave(play: Play, guns: dict[str, Station], fired: list[Shot]) -> None:
    """Damage lands after every shot is rolled, so a ship that this destroys still fires.

    A hit that is rolled already needs no gun: it lands though its gunner has left.
    """
    standing = {body.id: body for body in field.bodies(play.scene)}
    harms: dict[str, list[Harm]] = defaultdict(list)
    volleys: dict[tuple[str, str], list[tuple[Station, Shot]]] = defaultdict(list)
    for shot in fired:
        if shot.target not in standing:
            continue
        shooter = play.scene.ships.get(shot.shooter) or play.scene.people.get(shot.shooter)
        if shooter and shooter.id not in standing:
            if shot.harm and shot.harm != shots.MISS:
                play.tell(TOO_LATE(who=shooter.named, target=play.name(shot.target)))
        elif shot.harm:
            harms[shot.target].append(shot.harm)
        elif shot.station in guns:
            volleys[shot.shooter, shot.target].append((guns[shot.station], shot))
    for (_shooter, uid), battery in volleys.items():
        harms[uid].append(volley(play, battery, standing[uid]))
    for uid in sorted(harms, key=lambda uid: standing[uid].side != PARTY):
        if (harm := total(harms[uid])) != shots.MISS:
            suffer(play, standing[uid], harm)
            if volleys and standing[uid].side == PARTY:
                # The log sums up the enemy's volleys with what they cost.
                shooter_id, told = play.moves.pop()
                play.moves.append(Move(shooter_id, range(told.start, len(play.events))))


def run(play: Play) -> None:
    guns = {each.key: each for each in stations.every(play.scene) if each.arm}
    chosen = play.scene.fight.shots
    if first := [shot for shot in chosen if shot.first]:
        wave(play, guns, first)
    if rest := [shot for shot in chosen if not shot.first] + unattended(play.scene, guns.values()):
        wave(play, guns, rest)
    play.fight(shots=())


def cut_short(play: Play) -> None:
    """The hits that were rolled land, and no other gun fires."""
    wave(play, {}, list(play.scene.fight.shots))
    play.fight(shots=())
