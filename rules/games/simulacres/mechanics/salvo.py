"""A salvo runs: those who paid, then every other gun at once."""

from collections import defaultdict
from collections.abc import Iterable

from rules.core.events import Note
from rules.core.scene import Person
from rules.core.text import counted, phrase
from rules.games.simulacres.mechanics import field, people, shots, stations
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.working import Working
from rules.games.simulacres.state import BREATH, LIFE, Body, Harm, Play, Scene, Shot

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
LOSES = phrase("simulacres.loses", "{target} loses {harm}")
LEFT = phrase("simulacres.left", "{points} left")
DESTROYED = phrase("simulacres.destroyed", "{target} loses {harm} and is destroyed")
FALLS = phrase("simulacres.falls", "{target} loses {harm} and falls")
STUNNED = phrase("simulacres.stunned", "{target} loses {harm} and passes out")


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


def volley(play: Play, guns: list[Station], target: Body) -> Harm:
    """All that one shooter has yet to roll against one target, as one line of the log."""
    steps: Working = []
    hits, tried = [], None
    for gun in guns:
        if not tried or tried.station is not gun:
            tried = shots.attempt(play.scene, gun, target)
            steps.append(tried.note())
        harm, rolled = shots.fire(play.scene, tried, target, play.dice)
        steps += rolled
        hits += [harm] if harm else []
    harm, who = total(hits), play.name(guns[0].body)
    if guns[0].person:
        text = shots.told(who, target, harm if hits else None)
    elif hits:
        dealt = shots.amount(target, harm)
        text = VOLLEY_HITS(
            who=who, target=target.named, count=len(guns), hits=len(hits), harm=dealt
        )
    else:
        text = VOLLEY_MISSES(who=who, target=target.named, count=len(guns))
    play.tell(text, *steps)
    return harm


def suffer(play: Play, target: Body, harm: Harm) -> None:
    if isinstance(target, Person):
        people.drain(play, target.id, LIFE, harm.points)
        people.drain(play, target.id, BREATH, harm.breath)
        left = people.left(play.sheet(target.id), LIFE)
        wording = LOSES if people.able(play.scene.people[target.id]) else STUNNED
    else:
        wording, left = LOSES, max(target.hull.shock - harm.points, 0)
        play.hull(target.id, shock=left)
    named, lost = target.named, shots.amount(target, harm)
    if left:
        note = Note(LEFT(points=shots.amount(target, Harm(left))), field.audience(target))
        play.tell(wording(target=named, harm=lost), note)
    else:
        play.tell((FALLS if shots.living(target) else DESTROYED)(target=named, harm=lost))


def wave(play: Play, guns: dict[str, Station], fired: list[Shot]) -> None:
    """Damage lands after every shot is rolled, so a ship that this destroys still fires.

    A hit that is rolled already needs no gun: it lands though its gunner has left.
    """
    standing = {body.id: body for body in field.bodies(play.scene)}
    harms: dict[str, list[Harm]] = defaultdict(list)
    volleys: dict[tuple[str, str], list[Station]] = defaultdict(list)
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
            volleys[shot.shooter, shot.target].append(guns[shot.station])
    for (_shooter, uid), battery in volleys.items():
        harms[uid].append(volley(play, battery, standing[uid]))
    for uid, taken in harms.items():
        if (harm := total(taken)) != shots.MISS:
            suffer(play, standing[uid], harm)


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
