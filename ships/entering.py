"""A ship as she now is, after adventures that were played elsewhere."""

from collections.abc import Iterable

from msgspec.structs import replace

from accounts.columns import as_json
from campaigns import worlds
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from rules.core.chart import Position
from rules.core.text import Refusal, Term, _, phrase
from rules.engine.design import Design as Plans
from rules.engine.fields import Values, checked, defaults
from ships import fleet, shipyard, trade
from ships.market import NOT_LISTED, Market
from ships.models import Ship

ENTERED = phrase("ship.entered", "{who} enters {ship} ({design}) as she now is")


def in_library(campaign: Campaign) -> dict[str, Plans]:
    """The GM's own chassis, which no shipyard sells."""
    return {
        f"library:{design.slug}": design
        for rules in campaign.rules
        for design in rules.library.designs(worlds.world_of(campaign, rules))
    }


def design_of(campaign: Campaign, key: str) -> Plans | None:
    ware = Market(campaign, gm=True).find(key)
    return ware.plans if ware else in_library(campaign).get(key)


def as_new(campaign: Campaign, plans: Plans) -> Ship:
    """Not saved."""
    ship = Ship(campaign=campaign, ruleset=plans.ruleset, design=plans)
    ship.state = as_json(ship.rules.commission(ship.rules.blueprint(plans)))
    return ship


def equip(ship: Ship, plans: Plans, parts: Values) -> None:
    """The parts were asked about as the design has them, before any refit."""
    rules, world = ship.rules, worlds.world_of(ship.campaign, ship.rules)
    asked = rules.part_fields(as_new(ship.campaign, plans).vessel(), world)
    try:
        values = defaults(asked) | checked(asked, parts)
        ship.state = as_json(rules.with_parts(ship.vessel(), values, world))
    except Refusal as refusal:
        raise Refusal(refusal.reason, f"parts-{refusal.field}") from None


@gm_operation
def enter(
    op: Operation,
    key: str,
    name: str,
    hull: Values,
    design: Values,
    parts: Values,
    crew: Iterable[tuple[str, str]] = (),
    owner: str = "",
    place: str = "",
    secret: bool = False,
) -> str:
    """`crew` pairs characters with posts. What the three sets of figures leave out is as new."""
    if not (plans := design_of(op.campaign, key)):
        raise Refusal(NOT_LISTED, "design")
    if place and place not in worlds.chart_of(op.campaign).by_id:
        raise Refusal(_("That choice is no longer open. Pick another."), "place")
    draft = as_new(op.campaign, plans)
    notes = fleet.refigure(draft, hull, design)
    equip(draft, plans, parts)
    state = as_json(replace(draft.vessel().hull, position=Position(place)))
    ship = shipyard.launch(op, draft.design, name, state, secret=secret)
    op.tell(ENTERED(who=op.who, ship=ship.named, design=Term(plans.name)), *notes)
    if owner:
        trade.transfer(op, ship, trade.taker_called(op, owner))
    for character, post in crew:
        fleet.sign_on(op, ship.uid, character, post)
    return ship.uid
