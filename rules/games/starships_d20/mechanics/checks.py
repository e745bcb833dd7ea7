"""Each check in a fight, with every modifier and its origin."""

from rules.core.events import EVERYONE, Modifier, Note
from rules.core.scene import ENEMY
from rules.core.text import Text, phrase
from rules.games.starships_d20 import state
from rules.games.starships_d20.mechanics.values import VALUE, CrewCheck, crew_check, value_at
from rules.games.starships_d20.state import (
    Character,
    Play,
    Scene,
    Ship,
    Working,
    bearing,
    surprised,
)
from rules.games.starships_d20.state.design import AIMING_AID, GUNNER, MATRIX, PILOT
from rules.games.starships_d20.state.fight import DEFENSIVE, FLEEING, NEWCOMER, OFFENSIVE

BY_STANCE = {
    OFFENSIVE: phrase("d20.modifier.offensive", "offensive")(),
    DEFENSIVE: phrase("d20.modifier.defensive", "defensive")(),
}
LOCKED = phrase("d20.modifier.locked", "locked on")()
AIMED = phrase("d20.modifier.aiming_aid", "aiming aid")()
SUPPRESSING = phrase("d20.modifier.suppressing", "suppressing fire")()
RALLIED = phrase("d20.modifier.rallied", "rallied")()
SUPERIOR = phrase("d20.modifier.superior", "superior enemy")()
TOO_LARGE = phrase("d20.evade.too_large", "too large to evade")()
CAUGHT = phrase("d20.evade.surprised", "caught off guard: no evading")()
DRIFTING = phrase("d20.evade.drifting", "drifting: no evading")()
NO_PILOT = phrase("d20.evade.no_pilot", "no pilot: no evading")()


def holder(scene: Scene, ship: Ship, work: str) -> Character | None:
    for each in scene.people.values():
        if each.ship == ship.id and each.post.startswith(work):
            return each
    return None


def operator(scene: Scene, ship: Ship) -> Character | None:
    """Whoever makes the Matrix checks that take no action."""
    return holder(scene, ship, MATRIX) or holder(scene, ship, PILOT)


def at_work(
    scene: Scene,
    ship: Ship,
    person: Character | None,
    work: str,
    modifiers: tuple[Modifier, ...] = (),
    advantage: bool = False,
    disadvantage: bool = False,
) -> CrewCheck:
    fight, value = scene.fight, value_at(ship.blueprint, work, person.sheet if person else None)
    if person and fight.bearings.get(ship.id, NEWCOMER).rallied_for == fight.round:
        modifiers += (Modifier(1, RALLIED),)
    return crew_check(ship, person, value, modifiers, advantage, disadvantage)


def superiority(scene: Scene, ship: Ship, enemy: Ship) -> tuple[Modifier, ...]:
    measure = scene.options.superior
    if measure == "none":
        return ()
    penalty = min(0, getattr(ship.blueprint, measure) - getattr(enemy.blueprint, measure))
    # A level is a hidden figure, so that modifier is listed even at 0: its absence would tell.
    if measure == "level":
        return (Modifier(penalty, SUPERIOR, audience=enemy.id),)
    return (Modifier(penalty, SUPERIOR, enemy.id if enemy.hidden else EVERYONE),) if penalty else ()


def gunnery(
    scene: Scene, ship: Ship, person: Character | None, extra: tuple[Modifier, ...] = ()
) -> CrewCheck:
    place = bearing(scene, ship)
    modifiers = []
    if place.stance in BY_STANCE:
        modifiers.append(Modifier(2 if place.stance == OFFENSIVE else -2, BY_STANCE[place.stance]))
    if ship.blueprint.ability == AIMING_AID:
        modifiers.append(Modifier(2, AIMED))
    elif place.locked:
        modifiers.append(Modifier(2, LOCKED))
    return at_work(scene, ship, person, GUNNER, (*modifiers, *extra))


def fire(scene: Scene, ship: Ship, person: Character | None, enemy: Ship) -> CrewCheck:
    return gunnery(scene, ship, person, superiority(scene, ship, enemy))


def suppress(scene: Scene, ship: Ship, person: Character) -> CrewCheck:
    return gunnery(scene, ship, person, (Modifier(2, SUPPRESSING),))


def evasion(scene: Scene, ship: Ship, enemy: Ship) -> CrewCheck | Text:
    """The pilot's check, or why there is none."""
    if ship.blueprint.size > 3:
        return TOO_LARGE
    if surprised(scene, ship):
        return CAUGHT
    if ship.hull.fuel == state.EMPTY:
        return DRIFTING
    if not (pilot := holder(scene, ship, PILOT)):
        return NO_PILOT
    place = bearing(scene, ship)
    modifiers = superiority(scene, ship, enemy)
    if place.stance == OFFENSIVE:
        modifiers += (Modifier(-2, BY_STANCE[OFFENSIVE]),)
    if place.suppressed.get(enemy.id):
        modifiers += (Modifier(2, SUPPRESSING),)
    check = at_work(scene, ship, pilot, PILOT, modifiers, advantage=place.stance == FLEEING)
    return check.against(enemy) if enemy.conditions and enemy.side == ENEMY else check


def evade(play: Play, ship: Ship, enemy: Ship) -> tuple[bool, Working]:
    check = evasion(play.scene, ship, enemy)
    if isinstance(check, Text):
        return False, (Note(check),)
    roll = check.roll(play)
    return bool(roll.success), (roll, *check.notes)


def rally(ship: Ship, person: Character) -> CrewCheck:
    presence = person.sheet.presence
    return crew_check(ship, person, (presence, VALUE(attribute=state.PRESENCE, value=presence)))
