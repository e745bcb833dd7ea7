"""Drawing, redrawing and choosing event cards."""

from msgspec.structs import asdict

from campaigns.log.write import Operation, gm_operation
from enclave import settlement
from enclave.models import DrawnCard, Enclave, settlement_of
from rules.core.events import GM, Event, Note
from rules.core.text import Refusal, Term, _, phrase
from rules.enclave import harvest as rules
from rules.enclave.library import card_number
from rules.enclave.state import DAMAGED, WORKING, Settlement, Working

TAKEN_BACK = phrase("enclave.card.taken_back", "{who} takes back the card {title}")
STACKED = phrase("enclave.card.stacked", "{who} picks the next harvest's card: {title}")
UNSTACKED = phrase("enclave.card.unstacked", "{who} leaves the next harvest's card to the dice")
NOW, INSTEAD, NEXT = "now", "instead", "next"


def play(op: Operation, enclave: Enclave, chosen: str = "") -> None:
    """The chosen card if it is in the deck, and otherwise the dice's."""
    deck, before = enclave.library.deck, settlement_of(enclave)
    ids, drawn = [card.id for card in deck], Working()
    if not deck:
        return
    if chosen in ids:
        position = ids.index(chosen)
    else:
        position, drawn = rules.draw(deck, op.dice)
    after, event = rules.play_card(before, deck[position], op.dice, drawn)
    card = DrawnCard(
        **asdict(deck[position]),
        number=card_number(position),
        moved={key: after.values[key] - value for key, value in before.values.items()},
        damaged=[each.id for each in after.buildings if each not in before.buildings],
    )
    op.update(enclave, card=card)
    settlement.store(op, enclave, after, event)


def taken_back(enclave: Enclave) -> tuple[Term, Settlement, tuple[Note, ...]]:
    """Those whom the card brought may since have died, so it never takes the last of the people."""
    if not (card := enclave.card):
        raise Refusal(_("No card has been drawn yet."))
    now, back = settlement_of(enclave), {key: -moved for key, moved in card.moved.items()}
    back["population"] = max(back["population"], min(0, 1 - now.scores.population))
    now, notes = now.changed(**back)
    for building in filter(None, map(now.building, card.damaged)):
        if building.condition == DAMAGED:
            now = now.with_building(building, condition=WORKING)
    return card.term, now, notes


def fatal(enclave: Enclave, population: int) -> list[Term]:
    """The cards that would leave none of these people."""
    deck = enclave.library.deck
    worst = (each.term for each in deck if 0 < population <= -each.effects.get("population", 0))
    return list(dict.fromkeys(worst))


@gm_operation
def draw(op: Operation, when: str = NOW, card: str = "") -> None:
    enclave = settlement.working_on(op)
    deck = {each.id: each for each in enclave.library.deck}
    if not deck or card not in ("", *deck):
        raise Refusal(_("That card is not in the deck."), "card")
    if when == NEXT:
        op.update(enclave, next_card=card)
        text = STACKED(who=op.who, title=deck[card].term) if card else UNSTACKED(who=op.who)
        op.tell(text, audience=GM)
        return
    if harvest := enclave.unfinished():
        settlement.in_report(op, harvest)
    if when == INSTEAD:
        title, left, notes = taken_back(enclave)
        settlement.store(op, enclave, left, Event(TAKEN_BACK(who=op.who, title=title), notes))
    play(op, enclave, card)
