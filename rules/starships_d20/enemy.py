"""Enemy ships make no checks: every gun hits unless the pilot evades."""

from rules.dice import Dice, Odds
from rules.events import Event, Note, Roll
from rules.moves import Choice, Command, Move
from rules.scene import PARTY
from rules.starships_d20 import checks
from rules.starships_d20.blueprint import PILOT, guns
from rules.starships_d20.damage import damage_roll, take_hit
from rules.starships_d20.state import (
    DEFENSIVE,
    EMPTY,
    ENEMIES,
    FLEEING,
    Battle,
    Result,
    Ship,
    bearing,
    fleet,
    surprised,
    with_acted,
    with_bearing,
)
from rules.text import Text, _, counted, phrase
from rules.viewer import Viewer

FIRE, HOLD = "fire", "pass"
HITS = phrase("d20.enemy.hits", "{enemy} hits {target}")
EVADES = phrase("d20.enemy.evaded", "{target} evades {enemy}")
HOLDS = phrase("d20.enemy.holds", "{enemy} holds fire")
RUNS = phrase("d20.enemy.runs", "{enemy} turns to run")
TOO_LARGE = phrase("d20.evade.too_large", "too large to evade")
CAUGHT = phrase("d20.evade.surprised", "caught off guard: no evading")
DRIFTING = phrase("d20.evade.drifting", "drifting: no evading")
NO_PILOT = phrase("d20.evade.no_pilot", "no pilot: no evading")
GUNS = counted("d20.enemy.guns", "{count} gun hits unless evaded", "{count} guns hit unless evaded")


def evasion(battle: Battle, ship: Ship, enemy: Ship) -> checks.CrewCheck | Text:
    """The pilot's check, or why there is none."""
    if ship.blueprint.size > 3:
        return TOO_LARGE()
    if surprised(battle, ship):
        return CAUGHT()
    if ship.hull.fuel == EMPTY:
        return DRIFTING()
    pilot = checks.holder(battle, ship, PILOT)
    return checks.evade(battle, ship, pilot, enemy) if pilot else NO_PILOT()


def targets(battle: Battle) -> list[Ship]:
    return [ship for ship in fleet(battle, PARTY) if bearing(battle, ship).stance != DEFENSIVE]


def shot(battle: Battle, enemy: Ship, target: Ship, viewer: Viewer) -> Choice:
    check, volley = evasion(battle, target, enemy), GUNS(count=len(guns(enemy.blueprint)))
    if isinstance(check, Text):
        return Choice({"target": target.id}, target.named, Odds(1.0), (volley, check))
    odds = check.odds(viewer)
    detail = (volley, _("to evade: {working}", working=check.explained(viewer)))
    hits = Odds(1 - odds.chance, partial=odds.partial)
    return Choice({"target": target.id}, target.named, hits, detail)


def out_of_turn(battle: Battle, enemy: Ship) -> Text | None:
    if enemy.id in battle.fight.acted:
        return _("Already acted this round")
    return None if battle.fight.phase == ENEMIES else _("Not until the enemy's phase")


def moves(battle: Battle, enemy: Ship, viewer: Viewer) -> list[Move]:
    waiting = out_of_turn(battle, enemy)
    no_fire = waiting
    if not guns(enemy.blueprint):
        no_fire = _("This ship has no guns")
    elif not waiting and not targets(battle):
        no_fire = _("Every ship has slipped out of its sights")
    shots = () if no_fire else tuple(shot(battle, enemy, each, viewer) for each in targets(battle))
    no_flight = waiting or (_("Its tank is empty") if enemy.hull.fuel == EMPTY else None)
    flight = Choice(detail=(_("It is away after two rounds running"),))
    return [
        Move(FIRE, _("Open fire"), _("Fire"), shots, no_fire),
        Move(FLEEING, _("Flee"), _("Flee"), () if no_flight else (flight,), no_flight),
        Move(HOLD, _("Hold fire"), _("Hold fire"), () if waiting else (Choice(),), waiting, True),
    ]


def default_move(battle: Battle, enemy: Ship) -> Command:
    """Keeps running if it has begun or has no guns. Otherwise it fires at the weakest ship."""
    if (bearing(battle, enemy).flight or not guns(enemy.blueprint)) and enemy.hull.fuel != EMPTY:
        return Command(enemy.id, FLEEING)
    if not guns(enemy.blueprint) or not targets(battle):
        return Command(enemy.id, HOLD)
    weakest = min(targets(battle), key=lambda ship: ship.hull.structure)
    return Command(enemy.id, FIRE, {"target": weakest.id})


def resolve(battle: Battle, enemy: Ship, command: Command, dice: Dice) -> Result:
    battle = with_acted(battle, enemy.id, ENEMIES)
    if command.move == HOLD:
        return battle, [Event(HOLDS(enemy=enemy.named))]
    if command.move == FLEEING:
        flight = bearing(battle, enemy).flight + 1
        battle = with_bearing(battle, enemy, stance=FLEEING, flight=flight, target="")
        return battle, [Event(RUNS(enemy=enemy.named))]
    target = battle.ships[command.inputs["target"]]
    return open_fire(with_bearing(battle, enemy, target=target.id), enemy, target, dice)


def open_fire(battle: Battle, enemy: Ship, target: Ship, dice: Dice) -> Result:
    names = {"enemy": enemy.named, "target": target.named}
    check = evasion(battle, target, enemy)
    working: list[Roll | Note] = []
    if isinstance(check, Text):
        working.append(Note(check))
    else:
        roll, basis = check.roll(dice)
        if roll.success:
            return battle, [Event(EVADES(**names), (roll, basis), about=(target.id,))]
        working += [roll, basis]
    hull = target.hull
    for gun in guns(enemy.blueprint).values():
        harm = damage_roll(gun, dice, enemy.id)
        hull, notes = take_hit(target, hull, harm.total, battle.options)
        working += [harm, *notes]
        if not hull.structure:
            break
    event = Event(HITS(**names), tuple(working), about=(target.id,))
    return battle.with_hull(target.id, hull), [event]
