"""Deadlines and the limits of unattended play, under any ruleset. The caller supplies the time."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Struct

from rules.core.scene import PARTY, AnyScene
from rules.core.text import Name, _, phrase
from rules.dice import SeededDice
from rules.engine.actions import Command, Inputs, Offer
from rules.engine.fields import edited, fields_of
from rules.engine.ruleset import AnyRuleset

KEY = "by-post"
SATURDAY = 5
# Where each combatant has a turn of their own, a round has as many.
MOST_PHASES = 26


class Options(Struct, frozen=True):
    lethal: Annotated[
        bool,
        edited(
            phrase("by_post.option.lethal", "Unattended play may kill, destroy and end")(),
            help=_(
                "Otherwise it stops short of a character's death, a ship's loss or the "
                "enclave's fall."
            ),
        ),
    ] = False
    idle_rounds: Annotated[
        int,
        edited(
            phrase(
                "by_post.option.idle_rounds", "Rounds with no human move before a fight pauses"
            )(),
            least=1,
            most=99,
            help=_("So that a table on holiday does not come back to find it all over."),
        ),
    ] = 3


OPTION_FIELDS = fields_of(Options)


def deadline(start: datetime, length: timedelta, weekends_of: ZoneInfo | None = None) -> datetime:
    """With a time zone, its Saturdays and Sundays do not count."""
    while weekends_of:
        local = start.astimezone(weekends_of)
        weekend = local.weekday() >= SATURDAY
        days = (7 if weekend else SATURDAY) - local.weekday()
        turning = datetime.combine(local.date() + timedelta(days), time(), weekends_of).astimezone(
            UTC
        )
        if not weekend:
            if start + length <= turning:
                break
            length -= turning - start
        start = turning
    return start + length


def rest_of_round(ruleset: AnyRuleset, scene: AnyScene) -> Iterator[AnyScene]:
    """This phase and those to come, as they would be if nobody did anything."""
    rules, dice = ruleset.combat, SeededDice(0)
    number = rules.progress(scene).round
    for _phase in range(MOST_PHASES):
        progress = rules.progress(scene)
        if progress.result or progress.round != number:
            return
        yield scene
        for actor in rules.awaited(scene):
            scene = rules.skip(scene, actor)
        scene = rules.settle(scene, dice).scene


def nearest(moves: list[Offer], actor: str, key: str, inputs: Inputs) -> Command | None:
    """The move as it was ordered or, if its target has gone, the likeliest that is most like it."""
    for move in moves:
        if move.key == key and not move.barred:
            best = max(
                move.choices,
                key=lambda each: (
                    len(each.inputs.items() & inputs.items()),
                    each.odds.chance if each.odds else 0,
                ),
            )
            return Command(actor, key, best.inputs)
    return None


def casualty(ruleset: AnyRuleset, before: AnyScene, after: AnyScene) -> Name | None:
    """A character or ship of the party's that this would kill or destroy."""
    for uid, person in before.people.items():
        if person.side == PARTY and not person.dead and after.people[uid].dead:
            return person.named
    for uid, ship in before.ships.items():
        if ship.side == PARTY and not ruleset.lost(ship) and ruleset.lost(after.ships[uid]):
            return ship.named
    return None
