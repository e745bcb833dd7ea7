"""Drawing, redrawing and choosing event cards."""

from campaigns.log.write import Operation, as_json, gm_operation
from enclave import settlement
from enclave.models import Enclave, settlement_of
from rules.enclave import harvest as rules
from rules.enclave.library import card_number
from rules.enclave.state import NAMES, WORKING, Working
from rules.events import GM
from rules.text import Refusal, Term, _, phrase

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
    op.events.append(event)
    did = {
        "number": card_number(position),
        "moved": {key: getattr(after.scores, key) - getattr(before.scores, key) for key in NAMES},
        "damaged": [each.id for each in after.buildings if each not in before.buildings],
    }
    op.update(enclave, card=as_json(deck[position]) | did)
    settlement.store(op, enclave, after)


def take_back(op: Operation, enclave: Enclave) -> None:
    if not (card := enclave.card):
        raise Refusal(_("No card has been drawn yet."))
    now, notes = settlement_of(enclave).changed(**{k: -v for k, v in card["moved"].items()})
    for building in filter(None, map(now.building, card["damaged"])):
        now = now.with_building(building, condition=WORKING)
    op.tell(TAKEN_BACK(who=op.who, title=Term(card["name"])), *notes)
    settlement.store(op, enclave, now)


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
        settlement.in_harvest(op, enclave, harvest)
    if when == INSTEAD:
        take_back(op, enclave)
    play(op, enclave, card)
