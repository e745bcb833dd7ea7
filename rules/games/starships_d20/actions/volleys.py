"""An enemy's fire. It makes no checks: every gun hits unless the pilot evades."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.events import Note, Shot
from rules.core.text import Phrase, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.engine.actions import Choice
from rules.games.starships_d20.actions.bombs import drop, launch_bomb, stock
from rules.games.starships_d20.actions.parts import aimed, enemy_move, gun_harm
from rules.games.starships_d20.mechanics import checks, sight
from rules.games.starships_d20.mechanics.armament import NO_WEAPONS, bombs_ready
from rules.games.starships_d20.mechanics.blueprint import bombs, guns
from rules.games.starships_d20.mechanics.damage import Salvo, escalation
from rules.games.starships_d20.mechanics.seats import Seat
from rules.games.starships_d20.mechanics.shots import land
from rules.games.starships_d20.state import Play, Scene, Ship, Working
from rules.games.starships_d20.state.design import Weapon

HITS = phrase("d20.enemy.hits", "{enemy} hits {target}")
BOMBS = phrase("d20.enemy.bombs", "{enemy} lands a bomb on {target}")
EVADES = phrase("d20.enemy.evaded", "{target} evades {enemy}")
GUNS = counted("d20.enemy.guns", "{count} gun hits unless evaded", "{count} guns hit unless evaded")


def run(scene: Scene, enemy: Ship, target: Ship, viewer: Viewer, *effects: Text) -> Choice:
    inputs, check = {"target": target.id}, checks.evasion(scene, target, enemy)
    if isinstance(check, Text):
        return Choice(inputs, target.named, Odds(1.0), (*effects, check))
    odds = check.odds(viewer)
    detail = (*effects, _("to evade: {working}", working=check.explained(viewer)))
    return Choice(inputs, target.named, Odds(1 - odds.chance, partial=odds.partial), detail)


def evades(play: Play, enemy: Ship, target: Ship, *notes: Note) -> tuple[bool, Working]:
    play.aim(enemy, target)
    evaded, working = checks.evade(play, target, enemy)
    if evaded:
        text, missed = (
            EVADES(enemy=enemy.named, target=target.named),
            Shot(enemy.id, target.id, False),
        )
        play.tell(text, *working, *notes, about=target.id, shot=missed)
    return evaded, working


def open_fire(
    play: Play, enemy: Ship, at: str, weapons: Iterable[Weapon], hits: Phrase, *notes: Note
) -> None:
    target = play.scene.ships[at]
    evaded, working = evades(play, enemy, target, *notes)
    if evaded:
        return
    salvo = Salvo(target, play.scene.options)
    for weapon in weapons:
        if salvo.hull.structure:
            salvo.roll(weapon.damage, play.dice, enemy.id, bonus=escalation(play.scene))
    text = hits(enemy=enemy.named, target=target.named)
    land(play, salvo, text, *working, *salvo.dice(), *salvo.notes(), *notes, by=enemy.id, about=at)


def cannot_fire(scene: Scene, seat: Seat) -> Text | None:
    if not guns(seat.ship.blueprint):
        return _("This ship has no guns")
    if seat.ship.hull.offline:
        return NO_WEAPONS
    return (
        None if sight.targets(scene, seat.ship) else _("Every ship has slipped out of its sights")
    )


def gun_runs(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    mounted = guns(seat.ship.blueprint).values()
    kinds = dict.fromkeys(gun.damage for gun in mounted)
    for target in sight.targets(scene, seat.ship):
        harms = (gun_harm(scene, each, target, viewer) for each in kinds)
        yield run(scene, seat.ship, target, viewer, GUNS(count=len(mounted)), *harms)


@enemy_move("fire", _("Open fire"), verb=_("Fire"), barred=cannot_fire, choices=gun_runs)
def fire(play: Play, seat: Seat, target: str) -> None:
    open_fire(play, seat.ship, target, guns(seat.ship.blueprint).values(), HITS)


def bomb_runs(scene: Scene, seat: Seat, viewer: Viewer) -> Iterator[Choice]:
    ready = bombs_ready(seat.ship)
    for key, bomb in ready.items():
        for target in sight.targets(scene, seat.ship):
            effects = (gun_harm(scene, bomb.damage, target, viewer), *stock(seat.ship, key))
            way, label = (
                run(scene, seat.ship, target, viewer, *effects),
                aimed(target, bomb, len(ready)),
            )
            yield replace(way, inputs=way.inputs | {"bomb": key}, label=label)


@enemy_move(
    "bomb",
    launch_bomb.label,
    verb=launch_bomb.verb,
    applies=launch_bomb.applies,
    barred=launch_bomb.barred,
    choices=bomb_runs,
)
def bomb(play: Play, seat: Seat, target: str, bomb: str) -> None:
    weapon = bombs(seat.ship.blueprint)[bomb]
    open_fire(play, seat.ship, target, [weapon], BOMBS, *drop(play, seat.ship, bomb))
