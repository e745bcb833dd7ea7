"""Each check in a fight, with every modifier and its origin."""

from rules.core.events import EVERYONE, Modifier
from rules.core.text import Text, phrase
from rules.games.starships_d20 import fields
from rules.games.starships_d20.blueprint import AIMING_AID, GUNNER, MATRIX, PILOT
from rules.games.starships_d20.fight import sight
from rules.games.starships_d20.state import (
    DEFENSIVE,
    EMPTY,
    FLEEING,
    NEWCOMER,
    OFFENSIVE,
    Battle,
    Crew,
    Ship,
    bearing,
    surprised,
)
from rules.games.starships_d20.values import VALUE, CrewCheck, crew_check, value_at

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


def holder(battle: Battle, ship: Ship, work: str) -> Crew | None:
    for each in battle.people.values():
        if each.ship == ship.id and each.post.startswith(work):
            return each
    return None


def operator(battle: Battle, ship: Ship) -> Crew | None:
    """Whoever makes the Matrix checks that take no action."""
    return holder(battle, ship, MATRIX) or holder(battle, ship, PILOT)


def at_work(
    battle: Battle,
    ship: Ship,
    person: Crew | None,
    work: str,
    modifiers: tuple[Modifier, ...] = (),
    advantage: bool = False,
    disadvantage: bool = False,
) -> CrewCheck:
    fight, value = battle.fight, value_at(ship.blueprint, work, person.sheet if person else None)
    if person and fight.bearings.get(ship.id, NEWCOMER).rallied_for == fight.round:
        modifiers += (Modifier(1, RALLIED),)
    return crew_check(ship, person, value, modifiers, advantage, disadvantage)


def superiority(battle: Battle, ship: Ship, enemy: Ship) -> tuple[Modifier, ...]:
    measure = battle.options.superior
    if measure == "none":
        return ()
    penalty = min(0, getattr(ship.blueprint, measure) - getattr(enemy.blueprint, measure))
    # A level is a hidden figure, so that modifier is listed even at 0: its absence would tell.
    if measure == "level":
        return (Modifier(penalty, SUPERIOR, audience=enemy.id),)
    return (Modifier(penalty, SUPERIOR, enemy.id if enemy.hidden else EVERYONE),) if penalty else ()


def gunnery(
    battle: Battle,
    ship: Ship,
    person: Crew | None,
    extra: tuple[Modifier, ...] = (),
    on_radar: bool = True,
) -> CrewCheck:
    place = bearing(battle, ship)
    modifiers = []
    if place.stance in BY_STANCE:
        modifiers.append(Modifier(2 if place.stance == OFFENSIVE else -2, BY_STANCE[place.stance]))
    if on_radar and ship.blueprint.ability == AIMING_AID:
        modifiers.append(Modifier(2, AIMED))
    elif on_radar and place.locked:
        modifiers.append(Modifier(2, LOCKED))
    return at_work(battle, ship, person, GUNNER, (*modifiers, *extra))


def fire(battle: Battle, ship: Ship, person: Crew | None, enemy: Ship) -> CrewCheck:
    extra = superiority(battle, ship, enemy)
    return gunnery(battle, ship, person, extra, not sight.off_radar(battle, enemy))


def suppress(battle: Battle, ship: Ship, person: Crew, enemy: Ship) -> CrewCheck:
    extra = (Modifier(2, SUPPRESSING),)
    return gunnery(battle, ship, person, extra, not sight.off_radar(battle, enemy))


def evasion(battle: Battle, ship: Ship, enemy: Ship) -> CrewCheck | Text:
    """The pilot's check, or why there is none."""
    if ship.blueprint.size > 3:
        return TOO_LARGE
    if surprised(battle, ship):
        return CAUGHT
    if ship.hull.fuel == EMPTY:
        return DRIFTING
    if not (pilot := holder(battle, ship, PILOT)):
        return NO_PILOT
    place = bearing(battle, ship)
    modifiers = superiority(battle, ship, enemy)
    if place.stance == OFFENSIVE:
        modifiers += (Modifier(-2, BY_STANCE[OFFENSIVE]),)
    if place.suppressed.get(enemy.id):
        modifiers += (Modifier(2, SUPPRESSING),)
    return at_work(battle, ship, pilot, PILOT, modifiers, advantage=place.stance == FLEEING)


def rally(battle: Battle, ship: Ship, person: Crew) -> CrewCheck:
    presence = person.sheet.presence
    return crew_check(ship, person, (presence, VALUE(attribute=fields.PRESENCE, value=presence)))
