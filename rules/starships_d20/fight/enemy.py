"""Enemy ships make no checks: every gun hits unless the pilot evades."""

from collections.abc import Iterable, Iterator

from rules.dice import Dice, Odds
from rules.events import Event, Note, Roll
from rules.moves import Choice, Command, Inputs, Move
from rules.starships_d20 import armament, fuel, stealth
from rules.starships_d20 import blueprint as plans
from rules.starships_d20.blueprint import Weapon, guns
from rules.starships_d20.damage import Salvo
from rules.starships_d20.fight import beam, bombs, checks, cloaks, ramming, sight
from rules.starships_d20.fight.actions import harm
from rules.starships_d20.fight.gunners import aimed
from rules.starships_d20.fight.shots import land
from rules.starships_d20.state import (
    EMPTY,
    ENEMIES,
    FLEEING,
    Battle,
    Result,
    Ship,
    bearing,
    with_acted,
    with_bearing,
)
from rules.text import Param, Phrase, Text, _, counted, phrase
from rules.viewer import Viewer

FIRE, PASS = "fire", "pass"
HITS = phrase("d20.enemy.hits", "{enemy} hits {target}")
BOMBS = phrase("d20.enemy.bombs", "{enemy} lands a bomb on {target}")
EVADES = phrase("d20.enemy.evaded", "{target} evades {enemy}")
HOLDS = phrase("d20.enemy.holds", "{enemy} holds fire")
RUNS = phrase("d20.enemy.runs", "{enemy} turns to run")
GUNS = counted("d20.enemy.guns", "{count} gun hits unless evaded", "{count} guns hit unless evaded")


def shot(
    battle: Battle,
    enemy: Ship,
    inputs: Inputs,
    label: Param,
    effects: tuple[Text, ...],
    viewer: Viewer,
) -> Choice:
    check = checks.evasion(battle, battle.ships[inputs["target"]], enemy)
    if isinstance(check, Text):
        return Choice(inputs, label, Odds(1.0), (*effects, check))
    odds = check.odds(viewer)
    detail = (*effects, _("to evade: {working}", working=check.explained(viewer)))
    return Choice(inputs, label, Odds(1 - odds.chance, partial=odds.partial), detail)


def volleys(battle: Battle, enemy: Ship, viewer: Viewer) -> Iterator[Choice]:
    mounted = guns(enemy.blueprint).values()
    for target in sight.targets(battle, enemy):
        kinds = dict.fromkeys(gun.damage for gun in mounted)
        effects = (
            GUNS(count=len(mounted)),
            *(harm(battle, each, target, viewer) for each in kinds),
        )
        yield shot(battle, enemy, {"target": target.id}, target.named, effects, viewer)


def bomb_runs(battle: Battle, enemy: Ship, viewer: Viewer) -> Iterator[Choice]:
    ready = armament.bombs_ready(enemy)
    for key, bomb in ready.items():
        for target in sight.guidable(battle, enemy):
            effects = (harm(battle, bomb.damage, target, viewer), *bombs.stock(enemy, key))
            inputs = {"target": target.id, "bomb": key}
            yield shot(battle, enemy, inputs, aimed(target, bomb, len(ready)), effects, viewer)


def cannot_fire(battle: Battle, enemy: Ship) -> Text | None:
    if not guns(enemy.blueprint):
        return _("This ship has no guns")
    if enemy.hull.offline:
        return armament.NO_WEAPONS
    return None if sight.targets(battle, enemy) else _("Every ship has slipped out of its sights")


def cannot_flee(battle: Battle, enemy: Ship) -> Text | None:
    if battle.fight.chase:
        return _("The chase decides who gets away")
    return fuel.ADRIFT if enemy.hull.fuel == EMPTY else None


def moves(battle: Battle, enemy: Ship, viewer: Viewer) -> list[Move]:
    waiting = None if battle.fight.phase == ENEMIES else _("Not until the enemy's phase")
    if enemy.id in battle.fight.acted:
        waiting = _("Already acted this round")
    found, ability = [], enemy.blueprint.ability

    def offer(
        key: str, label: Text, verb: Text, reason: Text | None, choices: Iterable[Choice]
    ) -> None:
        barred = waiting or reason
        found.append(Move(key, label, verb, () if barred else tuple(choices), barred, key == PASS))

    if bearing(battle, enemy).burning:
        offer(
            ramming.STOP,
            ramming.STOP_LABEL,
            ramming.STOP_VERB,
            None,
            [ramming.containing(battle, enemy)],
        )
    offer(
        FIRE, _("Open fire"), _("Fire"), cannot_fire(battle, enemy), volleys(battle, enemy, viewer)
    )
    if plans.bombs(enemy.blueprint):
        offer(
            bombs.BOMB,
            bombs.LABEL,
            bombs.VERB,
            bombs.barred(battle, enemy),
            bomb_runs(battle, enemy, viewer),
        )
    if ability == plans.PLANET_BREAKER:
        offer(
            ability,
            armament.BEAM_LABEL,
            beam.VERB,
            beam.barred(battle, enemy),
            beam.aims(battle, enemy),
        )
    if ability in (plans.CLOAK, plans.FUEL_CLOAK) and not sight.concealed(battle, enemy):
        label = stealth.CLOAK_LABEL
        offer(ability, label, label, stealth.cloak_barred(enemy), [cloaks.cloaking(enemy)])
    if enemy.hull.cloaked:
        offer(cloaks.UNCLOAK, stealth.UNCLOAK_LABEL, _("Uncloak"), None, [Choice()])
    if ability == plans.TERRITORIAL_SCAN:
        offer(
            ability, stealth.SWEEP_LABEL, _("Scan"), None, [Choice(detail=(cloaks.SWEEP_EFFECT,))]
        )
    flight = Choice(detail=(_("It is away after two rounds running"),))
    offer(FLEEING, _("Flee"), _("Flee"), cannot_flee(battle, enemy), [flight])
    offer(PASS, _("Hold fire"), _("Hold fire"), None, [Choice()])
    return found


def default_move(battle: Battle, enemy: Ship) -> Command:
    """Keeps running if it has begun or cannot shoot. Bombs and special weapons wait for the GM."""
    place = bearing(battle, enemy)
    if place.burning:
        return Command(enemy.id, ramming.STOP)
    armed = guns(enemy.blueprint) and not enemy.hull.offline
    if (place.flight or not armed) and not cannot_flee(battle, enemy):
        return Command(enemy.id, FLEEING)
    if armed and (seen := sight.targets(battle, enemy)):
        weakest = min(seen, key=lambda ship: ship.hull.structure)
        return Command(enemy.id, FIRE, {"target": weakest.id})
    if enemy.blueprint.ability == plans.TERRITORIAL_SCAN and sight.hiding(battle, enemy):
        return Command(enemy.id, plans.TERRITORIAL_SCAN)
    return Command(enemy.id, PASS)


def resolve(battle: Battle, enemy: Ship, command: Command, dice: Dice) -> Result:
    battle, inputs = with_acted(battle, enemy.id, ENEMIES), command.inputs
    match command.move:
        case "fire":
            return open_fire(
                battle, enemy, inputs["target"], guns(enemy.blueprint).values(), HITS, dice
            )
        case bombs.BOMB:
            battle, left = bombs.drop(battle, enemy, inputs["bomb"])
            bomb = plans.bombs(enemy.blueprint)[inputs["bomb"]]
            return open_fire(battle, enemy, inputs["target"], [bomb], BOMBS, dice, left)
        case plans.PLANET_BREAKER:
            return beam.unleash(battle, enemy, inputs, dice, enemy.id)
        case plans.CLOAK | plans.FUEL_CLOAK:
            return cloaks.cloak(battle, enemy, dice, enemy.id)
        case cloaks.UNCLOAK:
            return cloaks.uncloak(battle, enemy)
        case plans.TERRITORIAL_SCAN:
            return cloaks.sweep(battle, enemy, enemy.named)
        case ramming.STOP:
            return ramming.contain(battle, enemy, enemy.named)
        case "fleeing":
            flight = bearing(battle, enemy).flight + 1
            battle = with_bearing(battle, enemy, stance=FLEEING, flight=flight, target="")
            return battle, [Event(RUNS(enemy=enemy.named))]
    return battle, [Event(HOLDS(enemy=enemy.named))]


def open_fire(
    battle: Battle,
    enemy: Ship,
    at: str,
    weapons: Iterable[Weapon],
    hits: Phrase,
    dice: Dice,
    notes: tuple[Note, ...] = (),
) -> Result:
    battle, target = with_bearing(battle, enemy, target=at), battle.ships[at]
    names = {"enemy": enemy.named, "target": target.named}
    check = checks.evasion(battle, target, enemy)
    working: tuple[Roll | Note, ...]
    if isinstance(check, Text):
        working = (Note(check),)
    else:
        roll, _basis = working = check.roll(dice)
        if roll.success:
            return battle, [Event(EVADES(**names), (*working, *notes), about=(at,))]
    salvo = Salvo(target, battle.options)
    for weapon in weapons:
        if salvo.hull.structure:
            salvo.roll(weapon.damage, dice, enemy.id)
    event = Event(hits(**names), (*working, *salvo.dice(), *salvo.notes(), *notes), about=(at,))
    battle, following = land(battle, salvo, dice)
    return battle, [event, *following]
