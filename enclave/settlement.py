"""Loading the enclave, saving what the rules make of it, and the GM's overrides."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from msgspec.structs import replace

from accounts.columns import as_json
from campaigns import access
from campaigns.log.news import RENAMES, News, of_figures
from campaigns.log.write import Operation, gm_operation
from campaigns.models import Campaign
from enclave.models import Building, Enclave, Harvest, Resident, settlement_of
from rules.core.events import Event, Note
from rules.core.text import Text, _, phrase, stock_name
from rules.enclave import ledger
from rules.enclave.state import DAMAGED, Scores, Settlement
from rules.engine import edits
from rules.engine.fields import Value
from ships.models import Ship
from world.models import Article

NAME = stock_name("The enclave")
OVERRIDES = phrase("enclave.overridden", "{who} changes {enclave}")
FALLS = phrase("enclave.falls", "{enclave} has fallen. No more harvests will come.")
HOUSED = phrase("enclave.housed", "{ship} houses the enclave")
MOVES_OUT = phrase("enclave.moves_out", "No ship houses {subject} any more")
UNHOUSED = phrase("enclave.unhoused", "no ship houses it")


def found_if_wanted(op: Operation) -> None:
    asked = op.campaign.has_enclave and any(isinstance(row, Campaign) for row in op.touched)
    if asked and not Enclave.standing(op.campaign).exists():
        op.create(Enclave, name=NAME, state=Scores())


def find(campaign: Campaign) -> Enclave | None:
    return next(iter(Enclave.all_in(campaign)), None) if campaign.has_enclave else None


def enclave_of(campaign: Campaign) -> Enclave:
    if not (enclave := find(campaign)):
        raise Http404
    return enclave


def working_on(op: Operation) -> Enclave:
    enclave = enclave_of(op.campaign)
    op.entry.topic = enclave.uid
    return enclave


def unhoused(ship: Ship) -> Text | None:
    """The warning for whoever parts with her."""
    enclave = find(ship.campaign)
    if not enclave or enclave.ship_id != ship.pk:
        return None
    return _("She houses the enclave, which will have no ship until the GM gives it another.")


def housed(ship: Ship | None) -> Note:
    return Note(HOUSED(ship=ship.named), ship.uid) if ship else Note(UNHOUSED())


def in_report(op: Operation, harvest: Harvest) -> None:
    op.file_under(harvest, "report")


def store_buildings(op: Operation, enclave: Enclave, settlement: Settlement) -> bool:
    """Whether one was damaged in which somebody named works."""
    rows, struck = {row.uid: row for row in enclave.buildings()}, []
    for building in settlement.buildings:
        row, values = rows.get(building.id), as_json(building)
        del values["id"]
        if not row:
            last = max((each.position for each in enclave.buildings()), default=0)
            op.create(Building, uid=building.id, enclave=enclave, position=last + 1, **values)
        elif building != row.standing_as:
            struck += [row] if building.condition == DAMAGED != row.condition else []
            op.update(row, **values)
    return bool(struck) and living(enclave).filter(building__in=struck).exists()


def living(enclave: Enclave) -> QuerySet[Resident]:
    return Resident.listed(enclave.campaign).exclude(person__status=Article.Status.DEAD)


def store(op: Operation, enclave: Enclave, settlement: Settlement, event: Event) -> None:
    """Saves what the event did, and tells it."""
    by_buildings = ledger.by_buildings(settlement_of(enclave), settlement)
    op.events.append(replace(event, working=(*event.working, *by_buildings)))
    growth = settlement.scores.population - enclave.state.population
    lost = growth < 0 or settlement.scores.people < enclave.state.people
    op.update(enclave, state=settlement.scores)
    if store_buildings(op, enclave, settlement) or (lost and living(enclave).exists()):
        op.update(enclave, bereaved=True)
    if growth > 0:
        op.update(enclave, grown=True)
    if settlement.fallen and growth:
        op.update(enclave, next_harvest=None, next_hour=None)
        if harvest := enclave.unfinished():
            op.update(harvest, step="", waiting="", deadline=None, after=ledger.totals(settlement))
        op.tell(FALLS(enclave=enclave.named))


@gm_operation
def override(op: Operation, /, scores: dict[str, Value], **changed: Any) -> None:
    enclave = working_on(op)
    now = settlement_of(enclave)
    after = now.with_values(scores)
    notes = edits.notes(now.fields, now.values, after.values)
    if "ship" in changed:
        changed["ship"] = access.fetch(op, Ship, changed["ship"]) if changed["ship"] else None
    news, vague = News(op, enclave, changed), OVERRIDES(who=op.who, enclave=enclave.named)
    news.say("name", RENAMES)
    news.say("ship", {True: HOUSED, False: MOVES_OUT}, ship=enclave.ship and enclave.ship.named)
    news.rest(vague)
    if notes:
        event = of_figures(op, enclave.named, vague, notes)
        store(op, enclave, after, event)
