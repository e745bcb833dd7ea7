from functools import partial

from msgspec.structs import replace

from rules.core.scene import ENEMY, PARTY
from rules.dice.codes import code_of
from rules.engine.fields import DiceCode
from rules.games.mini_six.mechanics import chase
from rules.games.mini_six.ruleset import RULESET
from rules.games.mini_six.state.fight import CHASE, CLOSE, DODGING, FLEE, KEEP, MEDIUM, POINT_BLANK
from rules.games.mini_six.state.hull import Hull
from tests.rules.mini_six.support import fight, person, vehicle
from tests.support.chances import judging
from tests.support.contract import rolls_in

PUBLIC = ("scale",)
BY_TOTAL = True
ROLLED_LATER = (CLOSE, KEEP, FLEE)
POOR = {"manoeuvrability": "0D+1", "crew_skill": "1D"}


def scenes():
    """Poor crews in slow craft, as a contest of large pools has too many falls to follow."""
    least = {each.key: each.least for each in RULESET.sheet_fields if isinstance(each, DiceCode)}
    novice = replace(person(), sheet=RULESET.new_sheet(least, None))
    for speed, band, state in (
        (1, POINT_BLANK, {}),
        (2, MEDIUM, {"quarry": ENEMY}),
        (2, MEDIUM, {"quarry": ENEMY, "phase": CHASE}),
        (4, MEDIUM, {"quarry": PARTY, "phase": CHASE}),
    ):
        ours = vehicle("ours", "star-fighter", speed=code_of(speed), **POOR)
        theirs = vehicle("theirs", "star-fighter", speed=code_of(1), **POOR)
        scene = fight(ours, theirs, novice, band=band, stance=DODGING)
        yield scene.with_fight(replace(scene.fight, **state))
    yield fight("galleon", "galleon", person("ann", "gunner-2"), person("bo", "gunner-1"))
    adrift = Hull(lost={"propulsion": 3}, destroyed=("propulsion",))
    yield fight(*(vehicle(uid, "automaton", adrift) for uid in ("ours", "theirs")))


def race(step, dice):
    """A course rolls nothing until the round's chase, which is decided once both have rolled."""
    chase.run(play := step.resolve(dice))
    ship = step.ruleset.combat.seat(step.scene, step.actor).ship.id
    wins = {each.key for each in (chase.CLOSES, chase.OPENS, chase.CATCHES, chase.HOLDS)}
    won = any(e.text.key in wins and e.text.params["ship"].id == ship for e in play.events)
    return rolls_in(play.events), won


def attack(events):
    """The attack and any dodge. With a salvo's order, the attack has the last verdict."""
    rolls = rolls_in(events[:1])
    verdicts = [each.success for each in rolls if each.success is not None]
    return (rolls, verdicts[-1]) if verdicts else None


def trial(step):
    if step.offer.action in (CLOSE, KEEP, FLEE, CHASE):
        return len(step.scene.ships) == 2 and partial(race, step)
    return judging(step, attack)
