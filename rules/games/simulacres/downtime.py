"""Between fights: repairs, the Force, the GM's hand on a sheet, and what time mends."""

from functools import partial
from typing import Any, TypeAlias

from msgspec.structs import replace

from rules.core.clock import span
from rules.core.events import EVERYONE, GM, Event, Note
from rules.core.scene import PARTY, Scene
from rules.core.text import Refusal, _, phrase
from rules.dice import Dice
from rules.engine import edits
from rules.engine.fields import Number
from rules.games.simulacres import fields, force, people
from rules.games.simulacres.blueprint import Blueprint
from rules.games.simulacres.people import BREATH, LIFE, PSYCHE
from rules.games.simulacres.state import ROBOT, Character, Hull, Options, Sheet, Ship
from rules.games.simulacres.wording import SHOCK_POINTS
from rules.legacy.deeds import OVERRIDE, Deed, Done, Row, Section, Values
from rules.legacy.yard import waiting

Life: TypeAlias = Scene[Any, Blueprint, Hull, Sheet, Options]

# The hours that each pool takes to regain a point.
RECOVERY = {LIFE: 24, BREATH: 1, PSYCHE: 7 * 24}

DOCKS = phrase("simulacres.repair.docks", "{ship} goes into the yard for {span}, to mend {points}")
BILL = phrase("simulacres.repair.bill", "Repairs to {ship}")
MENDED = phrase("simulacres.repair.mended", "{ship} regains {points}")
LEAVES_YARD = phrase("simulacres.repair.done", "{ship} regains {points} and leaves the yard")
RECOVERS = phrase("simulacres.recovers", "{who} recovers")
FADES = phrase("simulacres.force.fades", "The Force no longer raises {talent} for {who}")
OVERRIDES = phrase("simulacres.overrides", "The GM changes the figures of {who}")


def unpaid(ship: Ship) -> int:
    return max(ship.blueprint.shock - ship.hull.shock - ship.hull.mending, 0)


def bill(ship: Ship, points: int) -> int:
    """1% of the price for each point, rounded up."""
    return -(-ship.blueprint.price * points // 100)


def repair(scene: Life, ship: Ship, values: Values, dice: Dice) -> Done:
    points = values.get("points", unpaid(ship))
    hull = replace(ship.hull, mending=ship.hull.mending + points)
    amount = SHOCK_POINTS[ship.blueprint.scale](points=points)
    event = Event(DOCKS(ship=ship.named, span=span(points), points=amount))
    cost = bill(ship, points)
    credits = ((-cost, BILL(ship=ship.named)),) if cost else ()
    return Done(scene.with_hull(ship.id, hull), [event], credits=credits)


def yard(scene: Life, ship: Ship) -> Section:
    points, rows = unpaid(ship), []
    if ship.hull.mending:
        text = _("Ready in {span}", span=span(ship.hull.mending))
        wait = waiting(scene, ship.id, ship.hull.mending)
        rows.append(Row(_("In the yard"), text, deeds=(wait,)))
    if points:
        # Whether a destroyed craft can be raised at all is for the GM to say.
        by, run = ship.id if ship.hull.shock else GM, partial(repair, scene, ship)
        cost = bill(ship, points)
        short = _("The treasury cannot pay for it all") if cost > scene.setting.credits else None
        label = _("Repair for {cost} cr", cost=cost)
        deeds = [Deed("repair", label, run, by, barred=short, urgent=not short)]
        rate = _("Each point takes an hour and {cost} cr.", cost=bill(ship, 1))
        if points > 1:
            some = Number("points", fields.SHOCK, 1, least=1, most=points)
            deeds.append(Deed("repair-some", _("Repair part"), run, by, (some,), detail=(rate,)))
        amount = SHOCK_POINTS[ship.blueprint.scale](points=points)
        aside = "" if ship.hull.shock else _("Only the GM can have a destroyed craft rebuilt.")
        rows.append(Row(_("{points} to mend", points=amount), rate, aside, deeds=tuple(deeds)))
    return Section(_("Repairs"), rows=tuple(rows), empty=_("Nothing needs mending."))


def draw_on_the_force(scene: Life, person: Character, use: str, values: Values, dice: Dice) -> Done:
    sheet, event = force.draw(person, use)
    return Done(people.with_sheet(scene, person, sheet), [event])


def figures(sheet: Sheet) -> tuple[tuple[Number, ...], Values]:
    """What the GM can set that the sheet's own form does not hold, and its present values."""
    pools = people.pools(sheet)
    names = {LIFE: fields.SHOCK} if sheet.nature == ROBOT else fields.POOL_NAMES
    asked = [Number(pool, names[pool], most=999) for pool in pools]
    asked.append(fields.modifier("modifier", fields.GM_MODIFIER, _("On every test.")))
    shown = {pool: people.left(sheet, pool) for pool in pools}
    return tuple(asked), shown | {"modifier": sheet.modifier}


def override(scene: Life, person: Character, values: Values, dice: Dice) -> Done:
    sheet = replace(person.sheet, modifier=values.get("modifier", person.sheet.modifier))
    for pool in people.POOLS:
        if pool in values:
            if pool != BREATH and values[pool] > (full := getattr(sheet, pool)):
                raise Refusal(_("That is more than the full figure, {full}.", full=full), pool)
            sheet = people.with_left(sheet, pool, values[pool])
    notes = tuple(changes(person.sheet, sheet))
    audience = EVERYONE if person.side == PARTY else person.id
    events = [Event(OVERRIDES(who=person.named), notes, audience)] if notes else []
    return Done(people.with_sheet(scene, person, sheet), events)


def changes(before: Sheet, after: Sheet) -> list[Note]:
    asked, shown = figures(before)
    return edits.notes(asked, shown, figures(after)[1])


def personal(scene: Life, person: Character) -> list[Section]:
    sheet = person.sheet
    asked, shown = figures(sheet)
    setting = Deed(OVERRIDE, _("Override"), partial(override, scene, person), GM, asked, shown)
    found = [Section(_("SimulacreS figures"), deeds=(setting,), folded=True)]
    if uses := force.uses(sheet):
        barred = force.barred(sheet) if people.able(person) else _("They are in no state to")
        deeds = tuple(
            Deed(
                f"force-{use}",
                label,
                partial(draw_on_the_force, scene, person, use),
                person.id,
                barred=barred,
            )
            for use, label in uses.items()
        )
        row = Row(_("Level {level}", level=sheet.force), _("Each use costs 1 EP."))
        found.insert(0, Section(fields.FORCE, rows=(row,), deeds=deeds))
    return found


def rested(person: Character, start: int, hours: int) -> tuple[Sheet, list[Event]]:
    """Points come back as the clock passes each hour, midnight and week's end."""
    sheet, events = person.sheet, []
    for pool, period in RECOVERY.items():
        lost = getattr(sheet, pool) - people.left(sheet, pool)
        if sheet.nature != ROBOT and lost > 0:
            regained = (start + hours) // period - start // period
            sheet = people.drained(sheet, pool, -min(lost, regained))
    if notes := changes(person.sheet, sheet):
        events.append(Event(RECOVERS(who=person.named), tuple(notes)))
    boosts = {}
    for name, boost in sorted(sheet.boosts.items()):
        if boost.hours > hours:
            boosts[name] = replace(boost, hours=boost.hours - hours)
        else:
            events.append(Event(FADES(who=person.named, talent=fields.SKILLS[name])))
    return replace(sheet, boosts=boosts), events


def pass_time(scene: Life, hours: int) -> tuple[Life, list[Event]]:
    events = []
    for ship in scene.ships.values():
        if points := min(ship.hull.mending, hours):
            shock = min(ship.hull.shock + points, ship.blueprint.shock)
            hull = replace(ship.hull, shock=shock, mending=ship.hull.mending - points)
            amount = SHOCK_POINTS[ship.blueprint.scale](points=points)
            wording = MENDED if hull.mending else LEAVES_YARD
            events.append(Event(wording(ship=ship.named, points=amount)))
            scene = scene.with_hull(ship.id, hull)
    for person in scene.people.values():
        if not person.dead:
            sheet, told = rested(person, scene.setting.hour, hours)
            scene = people.with_sheet(scene, person, sheet)
            events += told
    return scene, events
