"""A ship's systems between fights: her checks, her special ability, and what passing time does."""

from functools import partial

from msgspec.structs import replace

from rules.core.events import Event, Note
from rules.core.text import Name, _, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.starships_d20 import armament, fields, fuel, lull, stealth
from rules.games.starships_d20 import blueprint as plans
from rules.games.starships_d20.destruction import LIFE_SUPPORT, has_engines
from rules.games.starships_d20.state import EMPTY, SYSTEMS, Crew, Hull, Ship, Table
from rules.games.starships_d20.ultraspace import NO_MATRIX
from rules.games.starships_d20.values import PAIRS, CrewCheck, crew_check, value_at
from rules.legacy.deeds import Deed, Done, Row, Section, Values

INTERVALS_TO_AN_HOUR = 6

CHECKS = phrase("d20.check", "{actor} checks {system} aboard {ship}")
WAITS = phrase("d20.lull.waits", "An Interval passes aboard {ship}")
AIR_RUNS_LOW = phrase("d20.lull.air", "The air runs low aboard {ship}")
AIR_FAILS = phrase("d20.lull.no_air", "Life support fails aboard {ship}")


def crew_of(table: Table, ship: Ship) -> list[Crew]:
    return [each for each in table.people.values() if ship.id in each.berths and not each.dead]


def check_aboard(table: Table, ship: Ship, work: str = plans.MATRIX) -> tuple[Name, CrewCheck]:
    """By whoever has that post, or else the pilot, or else the ship herself."""
    at_posts = (
        each
        for post in (work, plans.PILOT)
        for each in crew_of(table, ship)
        if plans.role(each.berths[ship.id]) == post and not each.hidden
    )
    person = next(at_posts, None)
    value = value_at(ship.blueprint, work, person.sheet if person else None)
    return (person or ship).named, crew_check(ship, person, value)


def plain_check(table: Table, ship: Ship, work: str, viewer: Viewer) -> Deed:
    """For whatever the story asks of her, such as a forced landing."""
    (actor, check), (key, system) = check_aboard(table, ship, work), PAIRS[work][0]
    barred = {
        plans.PILOT: fuel.ADRIFT if ship.hull.fuel == EMPTY else None,
        plans.MATRIX: NO_MATRIX if ship.hull.offline == SYSTEMS else None,
        plans.GUNNER: armament.NO_WEAPONS if ship.hull.offline else None,
    }[work]

    def run(values: Values, dice: Dice) -> Done:
        text = CHECKS(actor=actor, system=system, ship=ship.named)
        return Done(table, [Event(text, check.roll(dice))])

    odds, detail = check.odds(viewer), check.explained(viewer)
    return Deed(f"check-{key}", system, run, ship.id, odds=odds, detail=detail, barred=barred)


def elapse(ship: Ship, intervals: int) -> tuple[Hull, list[Event]]:
    hull, events = lull.recharge(ship)
    if hull.life_support:
        left = max(0, hull.life_support - intervals)
        hull = replace(hull, life_support=left)
        low = Event(AIR_RUNS_LOW(ship=ship.named), (Note(LIFE_SUPPORT(count=left)),))
        events.append(low if left else Event(AIR_FAILS(ship=ship.named)))
    return hull, events


def wait(table: Table, ship: Ship, values: Values, dice: Dice) -> Done:
    hull, events = elapse(ship, 1)
    if hull.cloaked:
        hull, burnt = stealth.feed_cloak(replace(ship, hull=hull), dice)
        events += burnt
    return Done(table.with_hull(ship.id, hull), [Event(WAITS(ship=ship.named)), *events])


def cloak(table: Table, ship: Ship, values: Values, dice: Dice) -> Done:
    if ship.hull.cloaked:
        hull, event = stealth.reappear(ship)
    else:
        hull, _rounds, event = stealth.vanish(ship, dice, "")
    return Done(table.with_hull(ship.id, hull), [event])


def sweep(table: Table, ship: Ship, values: Values, dice: Dice) -> Done:
    actor, check = check_aboard(table, ship)
    roll, basis = check.roll(dice)
    text = (stealth.SWEEPS if roll.success else stealth.NO_SWEEP)(actor=actor)
    return Done(table, [Event(text, (roll, basis), about=(ship.id,))])


def fire_beam(table: Table, ship: Ship, values: Values, dice: Dice) -> Done:
    hull, _damage, event = armament.discharge(ship, dice, "")
    return Done(table.with_hull(ship.id, hull), [event])


def ability(table: Table, ship: Ship, viewer: Viewer) -> Deed | None:
    kind, hull = ship.blueprint.ability, ship.hull
    if kind in (plans.CLOAK, plans.FUEL_CLOAK):
        label = stealth.UNCLOAK_LABEL if hull.cloaked else stealth.CLOAK_LABEL
        barred = None if hull.cloaked else stealth.cloak_barred(ship)
        return Deed("cloak", label, partial(cloak, table, ship), ship.id, barred=barred)
    if kind == plans.TERRITORIAL_SCAN:
        check, barred = check_aboard(table, ship)[1], NO_MATRIX if hull.offline == SYSTEMS else None
        run = partial(sweep, table, ship)
        return Deed(
            kind,
            stealth.SWEEP_LABEL,
            run,
            ship.id,
            odds=check.odds(viewer),
            detail=check.explained(viewer),
            barred=barred,
        )
    if kind == plans.PLANET_BREAKER:
        run, barred = partial(fire_beam, table, ship), armament.beam_barred(ship)
        return Deed(
            kind, armament.BEAM_LABEL, run, ship.id, detail=(fuel.risk(hull.fuel),), barred=barred
        )
    return None


def sections(table: Table, ship: Ship, viewer: Viewer) -> list[Section]:
    rows, kind = [], ship.blueprint.ability
    if has_engines(ship.hull) and not ship.hull.in_yard:
        works = [each for each in PAIRS if each != plans.GUNNER or plans.guns(ship.blueprint)]
        rows.append(
            Row(_("Checks"), deeds=tuple(plain_check(table, ship, each, viewer) for each in works))
        )
        if special := ability(table, ship, viewer):
            rows.append(Row(fields.ABILITIES[kind], fields.ABILITY_RULES[kind], deeds=(special,)))
    if ship.hull.cloaked or elapse(ship, 1)[1]:
        deed = Deed("interval", _("Wait an Interval"), partial(wait, table, ship), ship.id)
        rows.append(
            Row(_("Ten minutes"), _("Shields and special abilities recharge."), deeds=(deed,))
        )
    return [Section(_("Systems"), rows=tuple(rows))] if rows else []
