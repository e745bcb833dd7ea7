"""What the GM judges by eye: distances, arcs of fire, and who has the legs in a chase."""

from msgspec.structs import asdict

from rules.core.scene import ENEMY, PARTY, Vessel
from rules.core.text import Param, _, phrase, signed
from rules.engine import distances, edits
from rules.engine.actions import Offer
from rules.engine.fields import Field, Number, Pick
from rules.games.simulacres.mechanics import field
from rules.games.simulacres.mechanics.blueprint import barrels
from rules.games.simulacres.state import Body, Play, Scene, action, pair

PLACES = phrase("simulacres.range.set", "The GM sets the range between {one} and {other}")
PUTS = phrase("simulacres.range.put", "The GM puts {one} at distance {penalty} from {other}")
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
ESTIMATE = Number(
    "chase_modifier",
    phrase("simulacres.chase.modifier", "The party's advantage in a chase")(),
    least=-20,
    most=20,
    help=_("For speed and anything else. The difference in handling is counted already."),
)


def step(distance: int) -> Param:
    wording = {field.CLOSE: AT_CLOSE, field.FAR: AT_FAR}.get(distance)
    return wording(penalty=-distance) if wording else -distance


def between(scene: Scene, enemy: Body, other: Body) -> list[tuple[Field, str, int | str]]:
    """Each field of one pair, with its key in the fight and its present value."""
    steps = tuple((str(each), step(each)) for each in range(field.FARTHEST + 1))
    gap = Pick(f"distance_{other.id}", PENALTY(other=other.named), steps)
    found: list[tuple[Field, str, int | str]] = [
        (gap, field.distance_key(enemy, other), str(field.distance(scene, enemy, other)))
    ]
    for name, shooter, target in (("fires", enemy, other), ("faces", other, enemy)):
        if isinstance(shooter, Vessel) and (guns := barrels(shooter.blueprint)):
            label = IN_ARC(shooter=shooter.named, target=target.named)
            key, bearing = pair(shooter.id, target.id), field.bearing(scene, shooter, target)
            found.append((Number(f"{name}_{other.id}", label, guns, most=guns), key, bearing))
    return found


def party(scene: Scene) -> list[Body]:
    return [each for each in field.bodies(scene) if each.side == PARTY]


@action("range")
def set_range(play: Play, enemy: str, **values: int | str) -> None:
    for other in party(play.scene):
        notes = []
        for asked, key, now in between(play.scene, play.scene.actor(enemy), other):
            if (value := values.get(asked.key, now)) != now:
                play.record("distances" if isinstance(asked, Pick) else "arcs", {key: int(value)})
                notes += edits.notes([asked], {asked.key: now}, values)
        if notes:
            play.tell(PLACES(one=play.name(enemy), other=other.named), *notes)


def place(play: Play, body: str, band: str) -> None:
    """A craft that had got away is back in the fight."""
    origin, distance = distances.dropped(play.scene, body, band)
    one, other = play.scene.actor(body), play.scene.actor(origin)
    play.record("distances", {field.distance_key(one, other): distance})
    play.fight(fled=tuple(each for each in play.scene.fight.fled if each != body))
    play.tell(PUTS(one=one.named, other=other.named, penalty=signed(-distance) if distance else 0))


def range_button(scene: Scene, enemy: Body) -> Offer:
    rows = [row for other in party(scene) for row in between(scene, enemy, other)]
    return set_range.button(
        enemy.id,
        _("Range: {enemy}", enemy=enemy.named),
        key=f"range-{enemy.id}",
        fields=tuple(asked for asked, _key, _now in rows),
        initial={asked.key: now for asked, _key, now in rows},
        detail=(_("The distance is a penalty to every shot between the two."),),
    )


@action("chase", _("Chase"))
def set_chase(play: Play, _subject: str, **values: int | str) -> None:
    before = asdict(play.scene.fight)
    if notes := edits.notes((QUARRY, ESTIMATE), before, asdict(play.fight(**values))):
        play.tell(SETS_CHASE(), *notes)


def offers(scene: Scene) -> list[Offer]:
    enemies = [each for each in field.bodies(scene) if each.side != PARTY] if party(scene) else []
    found = [range_button(scene, each) for each in enemies]
    asked: tuple[Field, ...] = (ESTIMATE,) if scene.fight.round else (QUARRY, ESTIMATE)
    terms = {each.key: getattr(scene.fight, each.key) for each in asked}
    return [*found, set_chase.button(fields=asked, initial=terms)] if scene.ships else found
