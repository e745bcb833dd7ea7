from functools import partial

from msgspec.structs import replace

from rules.core.chart import Position
from rules.core.scene import ENEMY
from rules.engine.travel.voyages import CRUISES
from rules.games.starships_d20.actions import autogunner
from tests.support.chances import judging
from tests.support.contract import rolls_in
from tests.support.d20 import Battle, Voyage


def scenes():
    for fuel in ("d4", "d6"):
        yield Voyage(hull={"fuel": fuel}).scene
    yield Voyage(hull={"position": Position(astray="black-hole")}).scene
    yield Battle(ramming="lined-up", pace="brisk").pass_until("enemy").scene
    yield Battle("tethys").scene
    yield Battle("frigate", ("matrix-1",)).scene
    battle = Battle(posts=("pilot-1", "matrix-1"))
    gun = replace(battle.scene.ships["ship"].blueprint.weapons[0], count=1, post="gunner")
    yield battle.refit(navigation_ai=True, weapons=(gun,)).scene


def checks_in(events):
    return [each for each in rolls_in(events[:1]) if each.needed]


def unevaded(events):
    """An enemy makes no check: its chance is that of the evasion failing, if there is one."""
    return checks_in(events), events[0].text.key != "d20.enemy.evaded"


def hit(events):
    """Between the party's ships, the evasion is rolled too."""
    return checks_in(events), events[0].shot.hit


def arrival(events):
    return rolls_in(events), events[0].text.key == CRUISES.key


def ship_of(step, play):
    return play.scene.ships[step.scene.people[step.actor].ship]


def shields(step, dice):
    """Their only die is the fuel check, whose fall must make no difference."""
    ship = ship_of(step, play := step.resolve(dice))
    full = ship.hull.shields == ship.blueprint.shields
    return rolls_in(play.events), ship.hull.shields_up if "raise" in step.offer.key else full


def volley(step, dice):
    """An order to the AI rolls nothing until its volley. The chance is one gun's."""
    ship = ship_of(step, play := step.resolve(dice))
    if len(autogunner.empty_guns(play.scene, ship)) != 1:
        return None
    autogunner.volley(play, ship)
    checks = checks_in(play.events[1:])
    return (checks, checks[0].total == 1) if checks else None


def trial(step):
    key = step.offer.action
    if key in ("raise-shields", "restore-shields"):
        return partial(shields, step)
    if key == "direct-ai":
        return partial(volley, step)
    if step.actor and step.scene.actor(step.actor).side == ENEMY:
        return judging(step, unevaded)
    verdict = {"fire": hit, "bomb": hit, "cruise": arrival}.get(key)
    return judging(step, verdict) if verdict else judging(step)
