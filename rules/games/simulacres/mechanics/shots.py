"""One shot: whom it can reach, its test, and its damage across armour and scales."""

from collections.abc import Iterable

from rules.core.conditions import Sways
from rules.core.events import Modifier, Note
from rules.core.scene import Person
from rules.core.text import Name, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.dice.spread import Spread
from rules.games.simulacres import state
from rules.games.simulacres.mechanics import checks, field, sways, working
from rules.games.simulacres.mechanics.checks import Check
from rules.games.simulacres.mechanics.effects import SCALE_STEP, effect, scaled, steps_up
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.wording import COSTS, LIFE_POINTS, SHOCK_POINTS
from rules.games.simulacres.mechanics.working import Attempt, Working
from rules.games.simulacres.state import BREATH, HUMAN, ROBOT, Arm, Body, Harm, Scene, Shot

MISS = Harm()

HITS = phrase("simulacres.hits", "{who} hits {target} for {harm}")
MISSES = phrase("simulacres.misses", "{who} misses {target}")
GRAZES = phrase("simulacres.grazes", "{who} hits {target}, but does no harm")
DISTANCE = phrase("simulacres.distance", "distance")()
AIMED = phrase("simulacres.aimed", "aim")()
EVADED = phrase("simulacres.evaded", "evasion")()
DAMAGE = phrase("simulacres.damage", "Damage")()
WEAPON = phrase("simulacres.weapon_bonus", "weapon")()
DIVIDED = phrase("simulacres.scale.divided", "÷ {factor} for scale")
MULTIPLIED = phrase("simulacres.scale.multiplied", "× {factor} for scale")
BOTH = phrase("simulacres.both", "{points} and {breath}")


def living(body: Body) -> bool:
    return isinstance(body, Person) and body.sheet.nature != ROBOT


def amount(target: Body, harm: Harm) -> Text:
    unit = LIFE_POINTS if living(target) else SHOCK_POINTS[field.scale(target)]
    points = unit(points=harm.points)
    if not harm.breath:
        return points
    return BOTH(points=points, breath=COSTS[BREATH](points=harm.breath))


def told(who: Name, target: Body, harm: Harm | None) -> Text:
    if not harm:
        return MISSES(who=who, target=target.named)
    if harm == MISS:
        return GRAZES(who=who, target=target.named)
    return HITS(who=who, target=target.named, harm=amount(target, harm))


def has_room(scene: Scene, shooter: Body, target: Body, salvo: Iterable[Shot]) -> bool:
    """Whether one more of the shooter's guns can have the target in its arc."""
    bearing = field.bearing(scene, shooter, target)
    return bearing >= field.guns(shooter) or bearing > sum(
        each.shooter == shooter.id and each.target == target.id for each in salvo
    )


def modifiers(scene: Scene, shooter: Body, arm: Arm, target: Body) -> tuple[int, int, int]:
    """For distance, aim and evasion."""
    return (
        0 if arm.melee else -field.distance(scene, shooter, target),
        field.net(scene.fight.aims, shooter, target),
        -field.net(scene.fight.evasions, target, shooter),
    )


def targets(scene: Scene, shooter: Body, arm: Arm, salvo: Iterable[Shot]) -> list[Body]:
    """The best first: on a scale that the weapon can hurt, easiest to hit, already damaged."""
    found = [
        foe
        for foe in field.foes(scene, shooter)
        if has_room(scene, shooter, foe, salvo)
        and not (arm.melee and field.distance(scene, shooter, foe) > field.CLOSE)
    ]
    if len(found) > 1:
        found.sort(
            key=lambda foe: (
                max(steps_up(arm.scale, field.scale(foe)), 0),
                -sum(modifiers(scene, shooter, arm, foe)),
                not field.damaged(foe),
            )
        )
    return found


def attempt(scene: Scene, gun: Station, target: Body, edges: Sways = ()) -> Attempt:
    """`edges` were spent on this shot when it was declared."""
    shooter = scene.actor(gun.body)
    distance, aim, evasion = modifiers(scene, shooter, gun.weapon, target)
    terms = (distance, DISTANCE), (aim, AIMED), (evasion, EVADED)
    return working.attempt(shooter, gun, edges + sways.on(scene, gun), *terms)


def absorption(arm: Arm, target: Body) -> Modifier:
    if isinstance(target, Person):
        armour, shield = target.sheet.armour, target.sheet.shield
    else:
        armour, shield = target.blueprint.absorption, 0
    absorbed, origin = (shield, state.SHIELD) if arm.energy else (armour, state.ABSORPTION)
    return Modifier(-absorbed, origin, field.audience(target))


def bonuses(shooter: Body, arm: Arm) -> list[Modifier]:
    granted = 0 if isinstance(shooter, Person) else shooter.hull.damage_modifier
    return [
        Modifier(value, origin, field.audience(shooter))
        for value, origin in ((arm.bonus, WEAPON), (granted, state.GM_MODIFIER))
        if value
    ]


def columns(scene: Scene, arm: Arm, target: Body) -> tuple[str, ...]:
    if arm.scale != HUMAN:
        return (scene.options.column,)
    return (arm.column, arm.stuns) if arm.stuns and living(target) else (arm.column,)


def scale_notes(arm: Arm, target: Body) -> list[Text]:
    steps = steps_up(arm.scale, field.scale(target))
    return (
        [(DIVIDED if steps > 0 else MULTIPLIED)(factor=SCALE_STEP ** abs(steps))] if steps else []
    )


def fire(scene: Scene, tried: Attempt, target: Body, dice: Dice) -> tuple[Harm | None, Working]:
    """The harm is None for a miss."""
    arm, roll = tried.station.weapon, tried.roll(dice)
    if not roll.success:
        return None, [roll]
    margin = Modifier(roll.total, working.MARGIN, tried.audience)
    added = bonuses(scene.actor(tried.station.body), arm)
    absorbed = absorption(arm, target)
    read = working.effect_roll(dice, tried.station.actor, DAMAGE, margin, *added, absorbed)
    points = {column: effect(column, read.total) for column in columns(scene, arm, target)}
    notes = [working.READS(amount=each, column=column) for column, each in points.items()]
    steps = steps_up(arm.scale, field.scale(target))
    harm = Harm(*[scaled(each, steps) for each in points.values()])
    return harm, [roll, read, *map(Note, notes + scale_notes(arm, target))]


def spreads(scene: Scene, gun: Station, check: Check, target: Body, absorbed: bool) -> list[Spread]:
    """The chance of each amount of harm, for each column that a hit is read on."""
    arm = gun.weapon
    added = sum(each.value for each in bonuses(scene.actor(gun.body), arm))
    added += absorption(arm, target).value if absorbed else 0
    steps = steps_up(arm.scale, field.scale(target))
    return [checks.effects(check, column, added, steps) for column in columns(scene, arm, target)]


def prospect(scene: Scene, tried: Attempt, target: Body, viewer: Viewer) -> Text:
    """What a hit would do, as far as the viewer can tell."""
    known = viewer.is_in(field.audience(target))
    harms = spreads(scene, tried.station, tried.check, target, known)
    if not any(map(max, harms)):
        return _("It cannot harm this target")
    if (usual := Harm(*map(checks.usual, harms))) == MISS:
        return _("A hit will seldom harm this target")
    if known:
        return _("About {harm} a hit", harm=amount(target, usual))
    return _("About {harm} a hit, before any absorption", harm=amount(target, usual))
