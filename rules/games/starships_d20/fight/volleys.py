"""An enemy's fire. It makes no checks: every gun hits unless the pilot evades."""

from collections.abc import Iterable, Iterator

from rules.core.events import Event, Note, Roll
from rules.core.text import Param, Phrase, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice, Odds
from rules.games.starships_d20 import armament
from rules.games.starships_d20.blueprint import Weapon, guns
from rules.games.starships_d20.damage import Salvo
from rules.games.starships_d20.fight import bombs, checks, ramming, sight
from rules.games.starships_d20.fight.actions import harm
from rules.games.starships_d20.fight.gunners import aimed
from rules.games.starships_d20.fight.shots import land
from rules.games.starships_d20.state import Battle, Result, Ship, bearing, with_bearing
from rules.legacy.moves import Choice, Inputs

HITS = phrase("d20.enemy.hits", "{enemy} hits {target}")
BOMBS = phrase("d20.enemy.bombs", "{enemy} lands a bomb on {target}")
EVADES = phrase("d20.enemy.evaded", "{target} evades {enemy}")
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


def gun_runs(battle: Battle, enemy: Ship, viewer: Viewer) -> Iterator[Choice]:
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


def ram_runs(battle: Battle, enemy: Ship, viewer: Viewer) -> Iterator[Choice]:
    for target in sight.targets(battle, enemy):
        damage = harm(battle, ramming.ram_damage(enemy, target), target, viewer)
        effects = (damage, _("it takes a quarter of that itself"))
        yield shot(battle, enemy, {"target": target.id}, target.named, effects, viewer)


def cannot_fire(battle: Battle, enemy: Ship) -> Text | None:
    if not guns(enemy.blueprint):
        return _("This ship has no guns")
    if enemy.hull.offline:
        return armament.NO_WEAPONS
    return None if sight.targets(battle, enemy) else _("Every ship has slipped out of its sights")


def evade(
    battle: Battle, enemy: Ship, target: Ship, dice: Dice
) -> tuple[bool, tuple[Roll | Note, ...]]:
    check = checks.evasion(battle, target, enemy)
    if isinstance(check, Text):
        return False, (Note(check),)
    roll, _basis = working = check.roll(dice)
    return bool(roll.success), working


def evaded_event(enemy: Ship, target: Ship, working: tuple[Roll | Note, ...]) -> Event:
    return Event(EVADES(enemy=enemy.named, target=target.named), working, about=(target.id,))


def open_fire(
    battle: Battle,
    enemy: Ship,
    at: str,
    weapons: Iterable[Weapon],
    hits: Phrase,
    dice: Dice,
    notes: tuple[Note, ...] = (),
) -> Result:
    target = battle.ships[at]
    if bearing(battle, enemy).target != at:
        battle = with_bearing(battle, enemy, target=at)
    evaded, working = evade(battle, enemy, target, dice)
    if evaded:
        return battle, [evaded_event(enemy, target, (*working, *notes))]
    salvo = Salvo(target, battle.options)
    for weapon in weapons:
        if salvo.hull.structure:
            salvo.roll(weapon.damage, dice, enemy.id)
    text = hits(enemy=enemy.named, target=target.named)
    event = Event(text, (*working, *salvo.dice(), *salvo.notes(), *notes), about=(at,))
    battle, following = land(battle, salvo, dice)
    return battle, [event, *following]
