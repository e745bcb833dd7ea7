"""What the GM makes of something that no rule covers: damage, healing and a condition."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import Condition, Count, key_of
from rules.core.events import Note, Roll
from rules.core.text import Term, Text, counted, phrase
from rules.dice import parse_amount
from rules.engine.combat import CombatRules
from rules.engine.play import AnyPlay

HURT = phrase("ruling.hurt", "{who} takes {amount} damage")
MENDED = phrase("ruling.mended", "{who} recovers up to {amount}")
AFFLICTED = phrase("ruling.afflicted", "{who}: {condition}, {lasting}")
WITH_EFFECT = phrase("ruling.with_effect", "{name} ({effect})")
ROUNDS = counted("ruling.rounds", "for {count} round", "for {count} rounds")
NEXT_ROLL = phrase("ruling.next_roll", "for their next roll")
THIS_FIGHT = phrase("ruling.this_fight", "for the rest of the fight")
UNTIL_LIFTED = phrase("ruling.until_lifted", "until the GM lifts it")


class Effect(Struct, frozen=True, omit_defaults=True):
    targets: tuple[str, ...] = ()
    # A number or plain dice, rolled once for all the targets.
    damage: str = ""
    healing: str = ""
    condition: Condition | None = None
    # Counted from when it takes effect.
    rounds: Count = 0


def lasting(condition: Condition, rounds: int) -> Text:
    if rounds:
        return ROUNDS(count=rounds)
    return NEXT_ROLL() if condition.once else THIS_FIGHT() if condition.fight else UNTIL_LIFTED()


def rolled(play: AnyPlay, dice: str, by: str) -> tuple[int, tuple[Roll | Note, ...]]:
    if not dice:
        return 0, ()
    roll = parse_amount(dice).roll(play.dice, by)
    return max(0, roll.total), (roll,) if roll.dice else ()


def impose(
    rules: CombatRules[Any, Any, Any, Any, Any], play: AnyPlay, effect: Effect, by: str
) -> None:
    """`by` rolls the amounts. A target that has left the fight meanwhile is passed over."""
    targets = [uid for uid in effect.targets if uid in rules.bodies(play.scene)]
    if not targets:
        return
    damage, blow = rolled(play, effect.damage, by)
    healing, care = rolled(play, effect.healing, by)
    for uid in targets:
        who = play.name(uid)
        if damage:
            rules.hurt(play, uid, damage, HURT(who=who, amount=damage), blow)
        elif effect.damage:
            play.tell(HURT(who=who, amount=0), *blow)
        if healing:
            rules.mend(play, uid, healing, MENDED(who=who, amount=healing), care)
        elif effect.healing:
            play.tell(MENDED(who=who, amount=0), *care)
        if condition := effect.condition:
            if effect.rounds:
                number, phase = rules.moment(play.scene)
                condition = replace(condition, until=(number + effect.rounds, phase))
            held = play.scene.actor(uid).conditions
            play.set_conditions(uid, held | {key_of(condition.name): condition})
            name = Term(condition.name)
            label = WITH_EFFECT(name=name, effect=condition.effect) if condition.effect else name
            play.tell(
                AFFLICTED(who=who, condition=label, lasting=lasting(condition, effect.rounds))
            )
