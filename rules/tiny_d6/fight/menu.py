"""Everything that one actor is offered, and spending their actions."""

from functools import partial

from msgspec.structs import replace

from rules.moves import Command
from rules.text import Text, _, phrase
from rules.tiny_d6 import health
from rules.tiny_d6.fight import attacks, boarding, bridge, field, movement, tactics, turns, units
from rules.tiny_d6.fight.offer import ALL, Offer, offer, way
from rules.tiny_d6.play import Play
from rules.tiny_d6.state import Table
from rules.tiny_d6.things import SHIP, UNITS
from rules.viewer import ALL_SEEING, Viewer

END = "pass"
PASSES = phrase("tiny.passes", "{who} ends their turn")


def end_turn(play: Play, actor: str) -> None:
    play.tell(PASSES(who=play.name(actor)))


def possible(table: Table, actor: str, viewer: Viewer) -> list[Offer]:
    person, machine = table.people.get(actor), field.machine_of(table, actor)
    if person and health.dying(person):
        run = partial(health.cling_to_life, uid=actor)
        ways = [way(run, _("A second failure is death"), test=health.death_save(person), worth=1)]
        return offer("save", _("Cling to life"), ways, cost=ALL)
    ending = offer(
        END, _("End turn"), [way(partial(end_turn, actor=actor), worth=0.1)], minor=True, cost=ALL
    )
    if field.is_passenger(table, actor):
        return bridge.seats(table, actor)
    if machine and field.stance(table, machine.id).escaping:
        return tactics.evade(table, actor) + ending
    found = attacks.offers(table, actor) + movement.offers(table, actor, viewer)
    if machine and machine.blueprint.kind == SHIP:
        found += boarding.offers(table, actor, viewer) + (
            bridge.roles(table, person, machine) if person else []
        )
    if machine and machine.blueprint.kind in UNITS:
        found += units.offers(table, machine)
    return ending + found + tactics.offers(table, actor) + bridge.seats(table, actor)


def barring(each: Offer, reason: Text) -> Offer:
    return replace(each, move=replace(each.move, choices=(), barred=reason), ways=())


def offers(table: Table, actor: str, viewer: Viewer) -> list[Offer]:
    if table.fight.chooser == actor:
        ways = [
            way(
                partial(turns.open_at, band=band),
                label=label,
                worth=1 + (band == field.NEAR),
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


def resolve(play: Play, command: Command) -> None:
    actor = command.actor
    chosen = next(
        each for each in offers(play.scene, actor, ALL_SEEING) if each.move.key == command.move
    )
    machine = field.machine_of(play.scene, actor)
    straining = (
        machine
        and field.in_agony(play.scene, machine)
        and command.move not in (END, "get-out", "save", "change-post")
    )
    left = field.actions_left(play.scene, actor)
    next(each for each in chosen.ways if each.choice.inputs == command.inputs).run(play)
    # Coming round, or out of agony, gives no fresh actions until the next turn.
    spend(play, actor, max(left, 3) if chosen.cost == ALL or straining else chosen.cost)
    if machine and straining and field.in_agony(play.scene, play.scene.ships[machine.id]):
        units.strain(play, actor, machine.id)


def default_move(table: Table, actor: str) -> Command:
    ways = [(each.move.key, one) for each in offers(table, actor, ALL_SEEING) for one in each.ways]
    key, best = max(ways, key=lambda pair: pair[1].worth)
    return Command(actor, key, best.choice.inputs)
