"""One shot: whom it can reach, its test, and its damage across armour and scales."""

from collections.abc import Iterable

from rules.core.events import Modifier, Note
from rules.core.scene import Person
from rules.core.text import Name, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.simulacres import checks, fields
from rules.games.simulacres.arms import Arm
from rules.games.simulacres.effects import SCALE_STEP, effect, scaled, steps_up
from rules.games.simulacres.fight import field, working
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.fight.working import Attempt, Working
from rules.games.simulacres.people import BREATH
from rules.games.simulacres.state import ROBOT, Battle, Body, Harm, Shot, pair
from rules.games.simulacres.wording import COSTS, LIFE_POINTS, SHOCK_POINTS

MISS = Harm()

HITS = phrase("simulacres.hits", "{who} hits {target} for {harm}")
MISSES = phrase("simulacres.misses", "{who} misses {target}")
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
    return HITS(who=who, target=target.named, harm=amount(target, harm))


def has_room(battle: Battle, shooter: Body, target: Body, salvo: Iterable[Shot]) -> bool:
    """Whether one more of the shooter's guns can have the target in its arc."""
    bearing = battle.fight.arcs.get(pair(shooter.id, target.id))
    return bearing is None or bearing > sum(
        each.shooter == shooter.id and each.target == target.id for each in salvo
    )


def modifiers(battle: Battle, shooter: Body, arm: Arm, target: Body) -> tuple[int, int, int]:
    """For distance, aim and evasion."""
    return (
        0 if arm.melee else -field.distance(battle, shooter, target),
        field.net(battle.fight.aims, shooter, target),
        -field.net(battle.fight.evasions, target, shooter),
    )


def targets(battle: Battle, shooter: Body, arm: Arm, salvo: Iterable[Shot]) -> list[Body]:
    """The best first: on a scale that the weapon can hurt, easiest to hit, already damaged."""
    found = [
        foe
        for foe in field.foes(battle, shooter)
        if has_room(battle, shooter, foe, salvo)
        and not (arm.melee and field.distance(battle, shooter, foe) > field.CLOSE)
    ]
    if len(found) > 1:
        found.sort(
            key=lambda foe: (
                max(steps_up(arm.scale, field.scale(foe)), 0),
                -sum(modifiers(battle, shooter, arm, foe)),
                not field.damaged(foe),
            )
        )
    return found


def attempt(battle: Battle, gun: Station, target: Body) -> Attempt:
    shooter = battle.actor(gun.body)
    distance, aim, evasion = modifiers(battle, shooter, gun.weapon, target)
    return working.attempt(shooter, gun, (distance, DISTANCE), (aim, AIMED), (evasion, EVADED))


def absorption(arm: Arm, target: Body) -> Modifier:
    if isinstance(target, Person):
        armour, shield = target.sheet.armour, target.sheet.shield
    else:
        armour, shield = target.blueprint.absorption, 0
    absorbed, origin = (shield, fields.SHIELD) if arm.energy else (armour, fields.ABSORPTION)
    return Modifier(-absorbed, origin, field.audience(target))


def bonuses(shooter: Body, arm: Arm) -> list[Modifier]:
    granted = 0 if isinstance(shooter, Person) else shooter.hull.damage_modifier
    return [
        Modifier(value, origin, field.audience(shooter))
        for value, origin in ((arm.bonus, WEAPON), (granted, fields.GM_MODIFIER))
        if value
    ]


def scale_note(steps: int) -> Text:
    return (DIVIDED if steps > 0 else MULTIPLIED)(factor=SCALE_STEP ** abs(steps))


def fire(battle: Battle, tried: Attempt, target: Body, dice: Dice) -> tuple[Harm | None, Working]:
    """The harm is None for a miss."""
    gun, roll = tried.station, tried.roll(dice)
    if not roll.success:
        return None, [roll]
    arm = gun.weapon
    read = working.effect_roll(
        dice,
        tried.by,
        DAMAGE,
        Modifier(roll.total, working.MARGIN, tried.audience),
        *bonuses(battle.actor(gun.body), arm),
        absorption(arm, target),
    )
    steps = steps_up(arm.scale, field.scale(target))
    columns = (arm.column, arm.stuns) if arm.stuns and living(target) else (arm.column,)
    points = [effect(column, read.total) for column in columns]
    shown: Working = [roll, read]
    for column, each in zip(columns, points, strict=True):
        shown.append(Note(working.READS(amount=each, column=column)))
    if steps:
        shown.append(Note(scale_note(steps)))
    return Harm(*[scaled(each, steps) for each in points]), shown


def prospects(battle: Battle, tried: Attempt, target: Body, viewer: Viewer) -> tuple[Text, ...]:
    """What a hit would do, as far as the viewer can tell."""
    arm = tried.station.weapon
    absorbed = absorption(arm, target)
    known = viewer.is_in(absorbed.audience)
    added = sum(each.value for each in bonuses(battle.actor(tried.station.body), arm))
    added += absorbed.value if known else 0
    steps = steps_up(arm.scale, field.scale(target))
    points = checks.effects(tried.check, arm.column, added, steps)
    stuns = arm.stuns and living(target)
    breath = checks.effects(tried.check, arm.stuns, added, steps) if stuns else {0: 1.0}
    scale = (scale_note(steps),) if steps else ()
    if not max(*points, *breath):
        return (_("It cannot harm this target"), *scale)
    usual = Harm(checks.usual(points), checks.usual(breath))
    if usual == MISS:
        return (_("A hit will seldom harm this target"), *scale)
    if known:
        return (_("About {harm} a hit", harm=amount(target, usual)), *scale)
    return (_("About {harm} a hit, before any absorption", harm=amount(target, usual)), *scale)
