"""What the GM judges by eye: distances, arcs of fire, and who has the legs in a chase."""

from functools import partial

from msgspec.structs import replace

from rules.core.events import Event
from rules.core.scene import ENEMY, PARTY, Vessel
from rules.core.text import Param, _, phrase
from rules.dice import Dice
from rules.engine import edits
from rules.engine.fields import Field, Number, Pick
from rules.games.simulacres import fields
from rules.games.simulacres.blueprint import barrels
from rules.games.simulacres.fight import field
from rules.games.simulacres.state import Battle, Body, pair
from rules.legacy.deeds import Deed, Done, Values

PLACES = phrase("simulacres.range.set", "The GM sets the range between {one} and {other}")
PENALTY = phrase("simulacres.range.penalty", "Distance to {other}")
IN_ARC = phrase("simulacres.range.arc", "Guns of {shooter} that bear on {target}")
SETS_CHASE = phrase("simulacres.chase.set", "The GM sets the terms of a chase")
AT_CLOSE = phrase("simulacres.range.close", "{penalty}, close")
AT_FAR = phrase("simulacres.range.far", "{penalty}, far")

QUARRY = Pick(
    "quarry",
    phrase("simulacres.chase.opening", "The fight opens with")(),
    (
        ("", phrase("simulacres.chase.none", "no chase")()),
        (PARTY, phrase("simulacres.chase.party", "the party running")()),
        (ENEMY, phrase("simulacres.chase.enemy", "the enemy running")()),
    ),
)
ESTIMATE = fields.modifier(
    "chase_modifier",
    phrase("simulacres.chase.modifier", "The party's advantage in a chase")(),
    _("For speed and anything else. The difference in handling is counted already."),
)


def step(distance: int) -> Param:
    wording = {field.CLOSE: AT_CLOSE, field.FAR: AT_FAR}.get(distance)
    return wording(penalty=-distance) if wording else -distance


def between(battle: Battle, enemy: Body, other: Body) -> list[tuple[Field, str, int | str]]:
    """Each field of one pair, with its key in the fight and its present value."""
    steps = tuple((str(each), step(each)) for each in range(field.FARTHEST + 1))
    gap = Pick(f"distance_{other.id}", PENALTY(other=other.named), steps)
    found: list[tuple[Field, str, int | str]] = [
        (gap, field.distance_key(enemy, other), str(field.distance(battle, enemy, other)))
    ]
    for name, shooter, target in (("fires", enemy, other), ("faces", other, enemy)):
        if isinstance(shooter, Vessel) and (guns := barrels(shooter.blueprint)):
            label = IN_ARC(shooter=shooter.named, target=target.named)
            key = pair(shooter.id, target.id)
            bearing = battle.fight.arcs.get(key, guns)
            found.append((Number(f"{name}_{other.id}", label, guns, most=guns), key, bearing))
    return found


def place(battle: Battle, enemy: Body, party: list[Body], values: Values, dice: Dice) -> Done:
    distances, arcs, events = dict(battle.fight.distances), dict(battle.fight.arcs), []
    for other in party:
        notes = []
        for asked, key, now in between(battle, enemy, other):
            if values.get(asked.key, now) != now:
                (distances if isinstance(asked, Pick) else arcs)[key] = int(values[asked.key])
                notes += edits.notes([asked], {asked.key: now}, values)
        if notes:
            events.append(Event(PLACES(one=enemy.named, other=other.named), tuple(notes)))
    return Done(battle.with_fight(replace(battle.fight, distances=distances, arcs=arcs)), events)


def range_deed(battle: Battle, enemy: Body, party: list[Body]) -> Deed:
    rows = [row for other in party for row in between(battle, enemy, other)]
    return Deed(
        f"range-{enemy.id}",
        _("Range: {enemy}", enemy=enemy.named),
        partial(place, battle, enemy, party),
        fields=tuple(asked for asked, _key, _now in rows),
        shown={asked.key: now for asked, _key, now in rows},
        detail=(_("The distance is a penalty to every shot between the two."),),
    )


def chase_deed(battle: Battle) -> Deed:
    asked: tuple[Field, ...] = (ESTIMATE,) if battle.fight.round else (QUARRY, ESTIMATE)
    shown = {each.key: getattr(battle.fight, each.key) for each in asked}

    def run(values: Values, dice: Dice) -> Done:
        notes = tuple(edits.notes(asked, shown, shown | values))
        events = [Event(SETS_CHASE(), notes)] if notes else []
        return Done(battle.with_fight(replace(battle.fight, **values)), events)

    return Deed("chase", _("Chase"), run, fields=asked, shown=shown)


def deeds(battle: Battle) -> list[Deed]:
    bodies = field.bodies(battle)
    party = [each for each in bodies if each.side == PARTY]
    found = [range_deed(battle, each, party) for each in bodies if party and each.side != PARTY]
    return [*found, chase_deed(battle)] if battle.ships else found
