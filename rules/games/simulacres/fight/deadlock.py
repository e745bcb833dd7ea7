"""A fight in which the luckiest shot of every gun would still do nothing."""

from rules.games.simulacres import checks
from rules.games.simulacres.checks import Check
from rules.games.simulacres.effects import MANOEUVRE_COLUMN, steps_up
from rules.games.simulacres.fight import field, manoeuvres, shots, stations, working
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.state import Battle, Body


def best_aim(battle: Battle, gun: Station) -> int:
    if not (ship := battle.ships.get(gun.body)):
        return 0
    pilot = stations.aboard(battle, ship)[0]
    check = working.attempt(ship, pilot).check
    best = max(checks.effects(check, MANOEUVRE_COLUMN, 2 * max(manoeuvres.RISKS)))
    return best * (pilot.most if battle.options.manoeuvres == "add" else 1)


def can_harm(battle: Battle, gun: Station, target: Body) -> bool:
    arm, shooter = gun.weapon, battle.actor(gun.body)
    own = working.attempt(shooter, gun).check
    check = Check(own.value + best_aim(battle, gun), own.talent, own.automatic)
    added = sum(
        each.value for each in (*shots.bonuses(shooter, arm), shots.absorption(arm, target))
    )
    steps = steps_up(arm.scale, field.scale(target))
    columns = (arm.column, arm.stuns) if arm.stuns and shots.living(target) else (arm.column,)
    return any(max(checks.effects(check, column, added, steps)) for column in columns)


def holds(battle: Battle) -> bool:
    return not battle.fight.quarry and not any(
        can_harm(battle, gun, foe)
        for gun in stations.every(battle)
        if gun.arm
        for foe in field.foes(battle, battle.actor(gun.body))
    )
