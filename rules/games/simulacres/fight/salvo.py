"""A salvo runs: those who paid, then every other gun at once."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.events import Event, Note
from rules.core.scene import Person
from rules.core.text import counted, phrase
from rules.dice import Dice
from rules.games.simulacres import people
from rules.games.simulacres.fight import field, shots, stations
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.fight.working import Working
from rules.games.simulacres.people import BREATH, LIFE
from rules.games.simulacres.state import Battle, Body, Harm, Result, Shot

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


def unattended(battle: Battle, guns: Iterable[Station]) -> list[Shot]:
    """Each gun takes its ship's chosen target, or else the best one that is in its arc."""
    fight = battle.fight
    salvo = list(fight.shots)
    for gun in guns:
        if gun.actor or stations.next_rank(fight, gun) != fight.rank:
            continue
        ship, left = battle.ships[gun.body], gun.barrels
        foes = shots.targets(battle, ship, gun.weapon, salvo)
        if chosen := fight.targets.get(ship.id):
            foes.sort(key=lambda foe: foe.id != chosen)
        for foe in foes:
            while left and shots.has_room(battle, ship, foe, salvo):
                salvo.append(Shot(gun.key, ship.id, foe.id))
                left -= 1
    return salvo[len(fight.shots) :]


def volley(battle: Battle, guns: list[Station], target: Body, dice: Dice) -> tuple[Harm, Event]:
    """All that one shooter has yet to roll against one target, as one line of the log."""
    steps: Working = []
    hits, tried = [], None
    for gun in guns:
        if not tried or tried.station is not gun:
            tried = shots.attempt(battle, gun, target)
            steps.append(tried.note())
        harm, rolled = shots.fire(battle, tried, target, dice)
        steps += rolled
        hits += [harm] if harm else []
    harm, who = total(hits), battle.actor(guns[0].body).named
    if guns[0].person:
        text = shots.told(who, target, harm if hits else None)
    elif hits:
        dealt = shots.amount(target, harm)
        text = VOLLEY_HITS(
            who=who, target=target.named, count=len(guns), hits=len(hits), harm=dealt
        )
    else:
        text = VOLLEY_MISSES(who=who, target=target.named, count=len(guns))
    return harm, Event(text, tuple(steps))


def suffer(battle: Battle, target: Body, harm: Harm) -> tuple[Battle, Event]:
    if isinstance(target, Person):
        sheet = people.drained(people.drained(target.sheet, LIFE, harm.points), BREATH, harm.breath)
        battle, left = people.with_sheet(battle, target, sheet), people.left(sheet, LIFE)
        wording = LOSES if people.able(battle.people[target.id]) else STUNNED
    else:
        wording, left = LOSES, max(target.hull.shock - harm.points, 0)
        battle = battle.with_hull(target.id, replace(target.hull, shock=left))
    named, lost = target.named, shots.amount(target, harm)
    if not left:
        return battle, Event(
            (FALLS if shots.living(target) else DESTROYED)(target=named, harm=lost)
        )
    note = Note(LEFT(points=shots.amount(target, Harm(left))), field.audience(target))
    return battle, Event(wording(target=named, harm=lost), (note,))


def wave(battle: Battle, guns: dict[str, Station], fired: list[Shot], dice: Dice) -> Result:
    """Damage lands after every shot is rolled, so a ship that this destroys still fires.

    A hit that is rolled already needs no gun: it lands though its gunner has left.
    """
    standing = {body.id: body for body in field.bodies(battle)}
    harms: dict[str, list[Harm]] = defaultdict(list)
    volleys: dict[tuple[str, str], list[Station]] = defaultdict(list)
    events = []
    for shot in fired:
        if shot.target not in standing:
            continue
        shooter = battle.ships.get(shot.shooter) or battle.people.get(shot.shooter)
        if shooter and shooter.id not in standing:
            if shot.harm and shot.harm != shots.MISS:
                target = standing[shot.target].named
                events.append(Event(TOO_LATE(who=shooter.named, target=target)))
        elif shot.harm:
            harms[shot.target].append(shot.harm)
        elif shot.station in guns:
            volleys[shot.shooter, shot.target].append(guns[shot.station])
    for (_shooter, uid), battery in volleys.items():
        harm, event = volley(battle, battery, standing[uid], dice)
        harms[uid].append(harm)
        events.append(event)
    for uid, taken in harms.items():
        if (harm := total(taken)) != shots.MISS:
            battle, event = suffer(battle, standing[uid], harm)
            events.append(event)
    return battle, events


def run(battle: Battle, crew: list[Station], dice: Dice) -> Result:
    guns, chosen = {each.key: each for each in crew if each.arm}, battle.fight.shots
    events: list[Event] = []
    if first := [shot for shot in chosen if shot.first]:
        battle, events = wave(battle, guns, first, dice)
    if rest := [shot for shot in chosen if not shot.first] + unattended(battle, guns.values()):
        battle, later = wave(battle, guns, rest, dice)
        events += later
    return battle, events


def cut_short(battle: Battle, dice: Dice) -> Result:
    """The hits that were rolled land, and no other gun fires."""
    battle, events = wave(battle, {}, list(battle.fight.shots), dice)
    return battle.with_fight(replace(battle.fight, shots=())), events
