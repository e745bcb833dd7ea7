"""The items and incomplete machines that side events bring back."""

from accounts.columns import as_json
from campaigns import belongings
from campaigns.log.write import Operation
from campaigns.models import Character, Item
from enclave import settlement
from enclave.models import Enclave, settlement_of
from rules.core.events import Event
from rules.core.text import Term, phrase
from ships import shipyard
from ships.market import Market

# For a machine of a kind that the campaign's rulesets do not have.
SCRAP_DICE = 2
FINDS = phrase("outing.item", "{who} brings back: {item}")
TOWS = phrase("outing.machine", "They bring back an incomplete machine: {ship}")
STRIPS = phrase("outing.stripped", "They bring back a wreck, good only for its parts")


def give(op: Operation, character: Character, item: str) -> None:
    op.tell(FINDS(who=character.named, item=Term(item)))
    if len(character.inventory) < belongings.MOST_ITEMS:
        belongings.receive(op, character, belongings.with_figures(op.campaign, Item(item, 1, "")))


def bring_home(
    op: Operation, enclave: Enclave, carrier: Character | None, item: str, machine: str
) -> None:
    if item and carrier:
        give(op, carrier, item)
    if not machine:
        return
    if ware := Market(op.campaign, gm=True).find(machine):
        ruleset, plans = op.campaign.ruleset(ware.plans.ruleset), ware.plans
        hull = as_json(ruleset.derelict(ruleset.blueprint(plans)))
        ship = shipyard.launch(op, plans, plans.name, hull)
        op.tell(TOWS(ship=ship.named))
    else:
        after, notes = settlement_of(enclave).changed(dice=SCRAP_DICE)
        settlement.store(op, enclave, after, Event(STRIPS(), notes))
