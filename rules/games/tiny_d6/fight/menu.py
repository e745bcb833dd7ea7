"""Everything that one actor is offered, and spending their actions."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.core.text import Text, _, phrase
from rules.core.viewer import ALL_SEEING, Viewer
from rules.games.tiny_d6 import health
from rules.games.tiny_d6.fight import (
    aid,
    attacks,
    boarding,
    bridge,
    field,
    movement,
    suppression,
    tactics,
    turns,
    units,
)
from rules.games.tiny_d6.fight.offer import ALL, Offer, offer, way
from rules.games.tiny_d6.play import Play
from rules.games.tiny_d6.state import Table
from rules.games.tiny_d6.things import SHIP, UNITS
from rules.legacy.moves import Command

END = "pass"
PASSES = phrase("tiny.passes", "{who} ends their turn")


def end_turn(play: Play, actor: str) -> None:
    play.tell(PASSES(who=play.name(actor)))


# Forecasts make these moves thousands of times, so they run without building the menu.
USUAL: dict[str, Callable[..., None]] = {
    "attack": attacks.attack,
    "move": movement.move,
    "escape": movement.escape,
    "leave": movement.slip_away,
    "reload": tactics.reload,
    "distance": turns.pick_distance,
    END: end_turn,
}
COSTS = {END: ALL, "leave": ALL, "distance": 0}


def possible(table: Table, actor: str, viewer: Viewer) -> list[Offer]:
    person, machine = table.people.get(actor), field.machine_of(table, actor)
    if person and health.dying(person):
        run = partial(health.cling_to_life, uid=actor)
        ways = [way(run, _("A second failure is death"), test=health.death_save(person))]
        return offer("save", _("Cling to life"), ways, cost=ALL)
    ending = offer(END, _("End turn"), [way(partial(end_turn, actor=actor))], minor=True, cost=ALL)
    if field.is_passenger(table, actor):
        return (
            bridge.seats(table, actor)
            + boarding.crossing(table, actor)
            + aid.offers(table, actor)
            + ending
        )
    if machine and field.stance(table, machine.id).escaping:
        return tactics.evade(table, actor) + ending
    found = (
        aid.offers(table, actor)
        + attacks.offers(table, actor)
        + movement.offers(table, actor, viewer)
    )
    if machine and machine.blueprint.kind == SHIP:
        found += boarding.offers(table, actor, viewer) + (
            bridge.roles(table, person, machine) if person else []
        )
    if machine and machine.blueprint.kind in UNITS:
        found += units.offers(table, machine)
    found += tactics.offers(table, actor) + bridge.seats(table, actor)
    # The first open move gets the bright button, which ending the turn should not.
    return sorted(ending + found, key=lambda each: each.move.minor)


def barring(each: Offer, reason: Text) -> Offer:
    return replace(each, move=replace(each.move, choices=(), barred=reason), ways=())


def offers(table: Table, actor: str, viewer: Viewer) -> list[Offer]:
    if table.fight.chooser == actor:
        ways = [
            way(
                partial(turns.pick_distance, actor=actor, band=str(band)),
                label=label,
                band=str(band),
            )
            for band, label in enumerate(field.BANDS)
        ]
        return offer("distance", _("Pick the distance"), ways, cost=0)
    left, found = field.actions_left(table, actor), possible(table, actor, viewer)
    if not turns.in_turn(table, actor):
        return [barring(each, _("Not until your side's turn")) for each in found]
    if not left:
        return [barring(each, _("No actions left this turn")) for each in found]
    return [
        barring(each, _("It takes two actions")) if left < each.cost < ALL else each
        for each in found
    ]


def spend(play: Play, actor: str, cost: int) -> None:
    play.stance(actor, spent=play.stance(actor).spent + cost)


def carry_out(play: Play, command: Command) -> int:
    """Returns its cost."""
    if run := USUAL.get(command.move):
        run(play, command.actor, **command.inputs)
        return COSTS.get(command.move, 1)
    every = offers(play.scene, command.actor, ALL_SEEING)
    chosen = next(each for each in every if each.move.key == command.move)
    next(each for each in chosen.ways if each.choice.inputs == command.inputs).run(play)
    return chosen.cost


def resolve(play: Play, command: Command) -> None:
    actor, machine = command.actor, field.machine_of(play.scene, command.actor)
    straining = (
        machine
        and field.in_agony(play.scene, machine)
        and command.move not in (END, "get-out", "save", "change-post", "help", "use")
    )
    cost = carry_out(play, command)
    if kind := suppression.KINDS.get(command.move):
        suppression.draw_fire(play, field.body_of(play.scene, actor), kind)
    if cost == ALL or straining:
        # Coming round, or out of agony, gives no fresh actions until the next turn.
        play.stance(actor, spent=field.allowance(play.scene, actor) + play.stance(actor).extra)
    else:
        spend(play, actor, cost)
    if machine and straining and field.in_agony(play.scene, play.scene.ships[machine.id]):
        units.strain(play, actor, machine.id)
