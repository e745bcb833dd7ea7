"""What the GM is offered for an enemy ship, which makes one move a round."""

from collections.abc import Iterable

from rules.core.events import Event
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20 import armament, fuel, stealth
from rules.games.starships_d20 import blueprint as plans
from rules.games.starships_d20.fight import beam, bombs, cloaks, jumps, ramming, sight, volleys
from rules.games.starships_d20.fight import enemy_helm as helm
from rules.games.starships_d20.state import (
    ENEMIES,
    FLEEING,
    Battle,
    Result,
    Ship,
    bearing,
    with_acted,
)
from rules.legacy.moves import Choice, Command, Move

FIRE, LINE_UP, PASS = "fire", "line-up", "pass"
MINOR = (PASS, LINE_UP, jumps.OpenJump.key, jumps.AbortJump.key)
HOLDS = phrase("d20.enemy.holds", "{enemy} holds fire")


def moves(battle: Battle, enemy: Ship, viewer: Viewer) -> list[Move]:
    waiting = None if battle.fight.phase == ENEMIES else _("Not until the enemy's phase")
    if enemy.id in battle.fight.acted:
        waiting = _("Already acted this round")
    found, ability, place = [], enemy.blueprint.ability, bearing(battle, enemy)

    def offer(
        key: str, label: Text, verb: Text, reason: Text | None, choices: Iterable[Choice]
    ) -> None:
        barred = waiting or reason
        found.append(Move(key, label, verb, () if barred else tuple(choices), barred, key in MINOR))

    if place.burning:
        offer(
            ramming.STOP,
            ramming.STOP_LABEL,
            ramming.STOP_VERB,
            None,
            [ramming.containing(battle, enemy)],
        )
    if place.lined_up:
        runs = volleys.ram_runs(battle, enemy, viewer)
        offer(ramming.RAM, _("Ram"), _("Ram"), helm.cannot_ram(battle, enemy), runs)
    runs = volleys.gun_runs(battle, enemy, viewer)
    offer(FIRE, _("Open fire"), _("Fire"), volleys.cannot_fire(battle, enemy), runs)
    if plans.bombs(enemy.blueprint):
        offer(
            bombs.BOMB,
            bombs.LABEL,
            bombs.VERB,
            bombs.barred(battle, enemy),
            volleys.bomb_runs(battle, enemy, viewer),
        )
    if ability == plans.PLANET_BREAKER:
        offer(
            ability,
            armament.BEAM_LABEL,
            beam.VERB,
            beam.barred(battle, enemy),
            beam.aims(battle, enemy),
        )
    if ability in (plans.CLOAK, plans.FUEL_CLOAK) and not sight.concealed(battle, enemy):
        label = stealth.CLOAK_LABEL
        offer(ability, label, label, stealth.cloak_barred(enemy), [cloaks.cloaking(enemy)])
    if enemy.hull.cloaked:
        offer(cloaks.UNCLOAK, stealth.UNCLOAK_LABEL, _("Uncloak"), None, [Choice()])
    if ability == plans.TERRITORIAL_SCAN:
        offer(
            ability, stealth.SWEEP_LABEL, _("Scan"), None, [Choice(detail=(cloaks.SWEEP_EFFECT,))]
        )
    flight = Choice(detail=(_("It is away after two rounds running"),))
    offer(FLEEING, _("Flee"), _("Flee"), helm.cannot_fly(battle, enemy), [flight])
    offer(PASS, _("Hold fire"), _("Hold fire"), None, [Choice()])
    if not place.lined_up:
        label, later = _("Line up to ram"), _("It holds fire now, and may ram next round")
        offer(LINE_UP, label, label, helm.cannot_fly(battle, enemy), [Choice(detail=(later,))])
    free = _("it takes no action")
    if place.portal:
        label = jumps.AbortJump.label
        offer(jumps.AbortJump.key, label, label, None, [Choice(detail=(free,))])
    else:
        label, hop = jumps.OpenJump.label, (helm.OPENING, free, fuel.risk(enemy.hull.fuel))
        offer(
            jumps.OpenJump.key, label, label, helm.cannot_jump(battle, enemy), [Choice(detail=hop)]
        )
    return found


def resolve(battle: Battle, enemy: Ship, command: Command, dice: Dice) -> Result:
    # A jump is its operator's work, so the guns go on firing.
    if command.move == jumps.OpenJump.key:
        return helm.force_jump(battle, enemy)
    if command.move == jumps.AbortJump.key:
        return jumps.give_up(battle, enemy)
    battle, inputs = with_acted(battle, enemy.id, ENEMIES), command.inputs
    match command.move:
        case "fire":
            guns = plans.guns(enemy.blueprint).values()
            return volleys.open_fire(battle, enemy, inputs["target"], guns, volleys.HITS, dice)
        case bombs.BOMB:
            battle, left = bombs.drop(battle, enemy, inputs["bomb"])
            bomb = plans.bombs(enemy.blueprint)[inputs["bomb"]]
            return volleys.open_fire(
                battle, enemy, inputs["target"], [bomb], volleys.BOMBS, dice, left
            )
        case plans.PLANET_BREAKER:
            return beam.unleash(battle, enemy, inputs, dice, enemy.id)
        case plans.CLOAK | plans.FUEL_CLOAK:
            return cloaks.cloak(battle, enemy, dice, enemy.id)
        case cloaks.UNCLOAK:
            return cloaks.uncloak(battle, enemy)
        case plans.TERRITORIAL_SCAN:
            return cloaks.sweep(battle, enemy, enemy.named)
        case ramming.STOP:
            return ramming.contain(battle, enemy, enemy.named)
        case "fleeing":
            return helm.flee(battle, enemy)
        case "line-up":
            return helm.line_up(battle, enemy)
        case ramming.RAM:
            return helm.ram(battle, enemy, battle.ships[inputs["target"]], dice)
    return battle, [Event(HOLDS(enemy=enemy.named))]
