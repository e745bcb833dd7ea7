"""The navigation AI, which fires every empty gun in one volley as the gunners finish."""

from msgspec.structs import replace

from rules.core.events import Event, Note, Roll
from rules.core.text import _, counted, phrase, signed
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20.blueprint import PILOT, Weapon, guns
from rules.games.starships_d20.damage import Salvo
from rules.games.starships_d20.fight import checks, sight
from rules.games.starships_d20.fight.actions import Seat, choice
from rules.games.starships_d20.fight.gunners import critical_factor, silenced
from rules.games.starships_d20.fight.shots import Shot, land, shot_at
from rules.games.starships_d20.state import (
    HOLD,
    Battle,
    Result,
    Ship,
    bearing,
    surprised,
    with_bearing,
)
from rules.legacy.moves import Choice, Inputs, Move

ORDERS = "direct-ai"
VOLLEY = counted(
    "d20.ai.volley",
    "The AI of {ship} fires {count} gun at {target}",
    "The AI of {ship} fires {count} guns at {target}",
)
TALLY = counted("d20.ai.tally", "hit", "hits")
EACH_NEEDS = phrase("d20.ai.needs", "each needed {target}+")
MODIFIED = phrase("d20.ai.modifier", "{amount} {origin}")
DOUBLED = counted(
    "d20.ai.doubled", "{count} critical counts double", "{count} criticals count double"
)
DIRECTS = phrase("d20.ai.directed", "{actor} turns the AI's guns on {target}")
STANDS_DOWN = phrase("d20.ai.holds", "{actor} tells the AI to hold fire")


def empty_guns(battle: Battle, ship: Ship) -> list[Weapon]:
    taken = {each.post for each in battle.crew(ship.id)} | set(bearing(battle, ship).fired)
    piloted = checks.holder(battle, ship, PILOT)
    return [
        gun
        for key, gun in guns(ship.blueprint).items()
        if key not in taken and not (gun.post == PILOT and piloted)
    ]


def shot(battle: Battle, ship: Ship, target: Ship) -> Shot:
    return shot_at(battle, ship, target, checks.fire(battle, ship, None, target))


def orders(seat: Seat, viewer: Viewer) -> Move:
    """Anyone aboard may give them at any time, and they take no action."""
    battle, ship, free = seat.battle, seat.ship, _("it takes no action")
    choices = [
        choice(shot(battle, ship, each), viewer, free, inputs={"target": each.id}, label=each.named)
        for each in sight.targets(battle, ship)
    ]
    choices.append(Choice({"target": HOLD}, _("Hold fire"), detail=(free,)))
    label = _("Direct the AI")
    return Move(ORDERS, label, label, tuple(choices), minor=True)


def direct(seat: Seat, inputs: Inputs) -> Result:
    actor, target = seat.person.named, seat.battle.ships.get(inputs["target"])
    text = DIRECTS(actor=actor, target=target.named) if target else STANDS_DOWN(actor=actor)
    return with_bearing(seat.battle, seat.ship, orders=inputs["target"]), [Event(text)]


def volley(battle: Battle, ship: Ship, dice: Dice) -> Result:
    ordered = bearing(battle, ship).orders
    busy = ship.id in battle.fight.acted or surprised(battle, ship) or silenced(battle, ship)
    seen, ready = sight.targets(battle, ship), empty_guns(battle, ship)
    if busy or ordered == HOLD or not (seen and ready):
        return battle, []
    target = next(
        (each for each in seen if each.id == ordered), sight.likeliest(battle, ship, seen)
    )
    aim, salvo = shot(battle, ship, target), Salvo(target, battle.options)
    rolls = [aim.attack.roll(dice)[0] for _gun in ready]
    evasion = aim.evade(dice)
    hits, doubled = [aim.hits(roll, evasion) for roll in rolls], 0
    for gun, roll, hit in zip(ready, rolls, hits, strict=True):
        if hit and salvo.hull.structure:
            times = critical_factor(battle) if roll.critical else 1
            salvo.roll(gun.damage, dice, "", times)
            doubled += times > 1
    working = tally(aim, rolls, hits)
    working += [evasion] if evasion else []
    working += salvo.dice()
    working += [Note(DOUBLED(count=doubled))] if doubled else []
    working += salvo.notes() if salvo.hits else []
    battle, following = land(with_bearing(battle, ship, target=target.id), salvo, dice)
    text = VOLLEY(ship=ship.named, count=len(ready), target=target.named)
    return battle, [Event(text, tuple(working)), *following]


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
        Note(aim.attack.basis),
        *(
            Note(MODIFIED(amount=signed(each.value), origin=each.origin), each.audience)
            for each in check.modifiers
            if each.value
        ),
    ]
