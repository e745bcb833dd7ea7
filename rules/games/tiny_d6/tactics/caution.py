"""When cover, hiding and holding the place are worth an action."""

from rules.engine.actions import Command
from rules.games.tiny_d6.actions import shelter, siege
from rules.games.tiny_d6.mechanics import (
    cover,
    crews,
    devastation,
    field,
    health,
    movement,
)
from rules.games.tiny_d6.mechanics.rolls import ADVANTAGE
from rules.games.tiny_d6.mechanics.seats import (
    Seat,
    may_steer,
    test_of,
)
from rules.games.tiny_d6.state import Scene
from rules.games.tiny_d6.state.things import RANGES

# Making and taking cover costs about three attacks and stops two hits in five, so it pays only in
# a fight with this many attacks still to come.
WORTH_MAKING_COVER = 8
# Repairs, first aid and shielding can keep pace with harm for ever, so they stop at this round. By
# then everyone has also seen whose armour their weapons cannot pierce.
LONG_FIGHT = 30


def drags_on(scene: Scene) -> bool:
    return scene.fight.round >= LONG_FIGHT


def seek_cover(scene: Scene, seat: Seat, foes: list[str], value: float) -> Command | None:
    """From those whose guns it would hinder. `value` is the damage of an attack given up."""
    body, ready = seat.body, cover.at_hand(scene, seat.body)

    def hindered(foe: str) -> bool:
        band, seen = field.band(scene, body, foe), field.stance(scene, foe)
        if not band or field.is_titan(scene, body) > field.is_titan(scene, foe):
            return False
        # Someone who has yet to attack is worth one action's caution, and no more.
        if not seen.attacks_as:
            return ready
        return (seen.ranges or RANGES[seen.attacks_as])[band] in ("", ADVANTAGE)

    gunners = [each for each in foes if hindered(each)]
    if not gunners or may_steer(scene, seat) or any(cover.shields(scene, body, e) for e in gunners):
        return None
    if any(not field.gap(scene, body, each) for each in foes) or not field.vitality(scene, body):
        return None
    if ready:
        group = [e for e in field.opponents(scene, body) if not field.gap(scene, e, gunners[0])]
        return Command(seat.id, "cover", {"other": movement.groups(scene, body, group)[0]})
    # The enemy's figures are unknown, so each is taken to be as tough as they are.
    attacks = field.vitality(scene, body) / value * len(gunners) / (1 + len(allies(scene, body)))
    if attacks >= WORTH_MAKING_COVER and shelter.could_make_cover(scene, seat):
        strong = test_of("strength", scene, seat).pool.count > 1
        return Command(seat.id, "make-cover") if strong else None
    return None


def allies(scene: Scene, body: str) -> list[str]:
    """Those who are on their feet."""
    side = field.side_of(scene, body)
    near = field.around(scene, body)
    return [
        each for each in near if field.side_of(scene, each) == side and field.is_up(scene, each)
    ]


def slip_away(scene: Scene, seat: Seat) -> Command | None:
    """Someone badly hurt ends their turn by hiding, if an ally can draw the fire."""
    body = seat.body
    if body not in scene.people or crews.actions_left(scene, body) > 1:
        return None
    sheet = scene.people[body].sheet
    if sheet.hp * 3 > health.max_hp(sheet) or field.stance(scene, body).concealed:
        return None
    exposed = any(not field.stance(scene, each).concealed for each in allies(scene, body))
    return Command(body, "hide") if exposed and not shelter.may_hide(scene, seat) else None


def holds_the_place(scene: Scene, seat: Seat) -> bool:
    return devastation.automatic(scene) and siege.at_the_place(scene, seat)


def would_defend(scene: Scene, seat: Seat) -> bool:
    """A failure costs a point, so only with the odds in favour, and never with the last one."""
    return (
        holds_the_place(scene, seat)
        and not siege.may_defend(scene, seat)
        and scene.fight.devastation > 1 - devastation.REACH
        and test_of("strength", scene, seat).odds().chance > 0.5
    )


def would_guard(scene: Scene, seat: Seat) -> bool:
    """Only if no hit would put them out at once, and nobody else is doing it."""
    if drags_on(scene) or not holds_the_place(scene, seat) or siege.may_guard(scene, seat):
        return False
    body = seat.body
    crushed = any(field.is_titan(scene, each) for each in field.opponents(scene, body))
    if field.vitality(scene, body) <= 2 or (crushed and not field.is_titan(scene, body)):
        return False
    return not any(field.stance(scene, each).guarding for each in allies(scene, body))
