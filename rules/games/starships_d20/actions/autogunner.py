"""The navigation AI, which fires every empty gun in one volley as the gunners finish."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core import events
from rules.core.events import Note, Roll
from rules.core.scene import PARTY
from rules.core.text import _, counted, phrase, signed
from rules.core.viewer import Viewer
from rules.engine.actions import Choice
from rules.games.starships_d20.actions.parts import FREE, choice_at
from rules.games.starships_d20.mechanics import checks, sight
from rules.games.starships_d20.mechanics.blueprint import guns
from rules.games.starships_d20.mechanics.damage import Salvo, escalation
from rules.games.starships_d20.mechanics.seats import Seat, silenced
from rules.games.starships_d20.mechanics.shots import Shot, critical_factor, land, shot_at
from rules.games.starships_d20.state import Play, Scene, Ship, action, bearing, fighting, surprised
from rules.games.starships_d20.state.design import PILOT, Weapon
from rules.games.starships_d20.state.fight import HOLD

VOLLEY = counted(
    "d20.ai.volley",
    "The AI of {ship} fires {count} gun at {target}",
    "The AI of {ship} fires {count} guns at {target}",
)
SCORES = counted(
    "d20.ai.scores", "{volley} and scores {count} hit", "{volley} and scores {count} hits"
)
MISSES = phrase("d20.ai.misses", "{volley} and misses")
TALLY = counted("d20.ai.tally", "hit", "hits")
EACH_NEEDS = phrase("d20.ai.needs", "each needed {target}+")
MODIFIED = phrase("d20.ai.modifier", "{amount} {origin}")
DOUBLED = counted(
    "d20.ai.doubled", "{count} critical counts double", "{count} criticals count double"
)
DIRECTS = phrase("d20.ai.directed", "{actor} turns the AI's guns on {target}")
STANDS_DOWN = phrase("d20.ai.holds", "{actor} tells the AI to hold fire")


def empty_guns(scene: Scene, ship: Ship) -> list[Weapon]:
    taken = {each.post for each in scene.crew(ship.id)} | set(bearing(scene, ship).fired)
    piloted = checks.holder(scene, ship, PILOT)
    return [
        gun
        for key, gun in guns(ship.blueprint).items()
        if key not in taken and not (gun.post == PILOT and piloted)
    ]


def shot(scene: Scene, ship: Ship, target: Ship) -> Shot:
    return shot_at(scene, ship, target, checks.fire(scene, ship, None, target))


def has_an_edge(aim: Shot) -> bool:
    return any(each.condition.once for each in aim.attack.sways)


def orders(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    for each in sight.targets(scene, seat.ship):
        aim = shot(scene, seat.ship, each)
        several = has_an_edge(aim) and len(empty_guns(scene, seat.ship)) > 1
        caveat = (_("the edge and this chance are the first gun's alone"),) if several else ()
        yield choice_at(each, aim, viewer, *caveat, FREE)
    yield Choice({"target": HOLD}, _("Hold fire"), detail=(FREE,))


def directable(scene: Scene, seat: Seat) -> object:
    return seat.ship.blueprint.navigation_ai and empty_guns(scene, seat.ship)


@action(
    "direct-ai",
    _("Direct the AI"),
    verb=_("Direct"),
    minor=True,
    applies=directable,
    choices=orders,
)
def direct(play: Play, seat: Seat, target: str) -> None:
    """Anyone aboard may, at any time."""
    actor, ship = seat.person.named, play.scene.ships.get(target)
    play.bearing(seat.ship, orders=target)
    play.tell(DIRECTS(actor=actor, target=ship.named) if ship else STANDS_DOWN(actor=actor))


def volleys(play: Play) -> None:
    for uid, ship in play.scene.ships.items():
        automatic = ship.blueprint.navigation_ai and ship.side == PARTY
        if automatic and fighting(play.scene, play.scene.ships[uid]):
            volley(play, play.scene.ships[uid])


def volley(play: Play, ship: Ship) -> None:
    scene, dice, ordered = play.scene, play.dice, bearing(play.scene, ship).orders
    busy = ship.id in scene.fight.acted or surprised(scene, ship) or silenced(scene, ship)
    seen, ready = sight.targets(scene, ship), empty_guns(scene, ship)
    if busy or ordered == HOLD or not (seen and ready):
        return
    target = next((each for each in seen if each.id == ordered), sight.likeliest(scene, ship, seen))
    aim, salvo = shot(scene, ship, target), Salvo(target, scene.options)
    rolls = [aim.attack.roll(play)]
    rest = shot(play.scene, play.scene.ships[ship.id], target) if has_an_edge(aim) else aim
    rolls += [rest.attack.roll(play) for _gun in ready[1:]]
    evasion, evading = aim.evade(play)
    hits, doubled = [aim.hits(roll, evasion) for roll in rolls], 0
    for gun, roll, hit in zip(ready, rolls, hits, strict=True):
        if hit and salvo.hull.structure:
            times = critical_factor(scene) if roll.critical else 1
            salvo.roll(gun.damage, dice, "", times, escalation(scene))
            doubled += times > 1
    alike = len(rolls) if rest is aim else 1
    working = tally(aim, rolls[:alike], hits[:alike])
    working += tally(rest, rolls[alike:], hits[alike:]) if rolls[alike:] else []
    working += evading
    working += salvo.dice()
    working += [Note(DOUBLED(count=doubled))] if doubled else []
    working += salvo.notes() if salvo.hits else []
    play.aim(ship, target)
    fires = VOLLEY(ship=ship.named, count=len(ready), target=target.named)
    if any(hits):
        land(play, salvo, SCORES(volley=fires, count=sum(hits)), *working, by=ship.id)
    else:
        play.tell(MISSES(volley=fires), *working, shot=events.Shot(ship.id, target.id, False))


def tally(aim: Shot, rolls: list[Roll], hits: list[bool]) -> list[Roll | Note]:
    """Every check on one line, with the misses struck out."""
    faces = tuple(
        replace(die, dropped=die.dropped or not hit)
        for roll, hit in zip(rolls, hits, strict=True)
        for die in roll.dice
    )
    check = aim.attack.check
    return [
        Roll(faces, sum(hits), needed=TALLY(count=sum(hits))),
        Note(EACH_NEEDS(target=20 - check.value)),
        *aim.attack.notes,
        *(
            Note(MODIFIED(amount=signed(each.value), origin=each.origin), each.audience)
            for each in check.modifiers
            if each.value
        ),
    ]
