"""The story event that closes the period between two harvests."""

from campaigns.log.write import Operation, gm_operation
from enclave import settlement
from enclave.models import Enclave
from rules.events import EVERYONE, GM, Note
from rules.text import Refusal, _, phrase

SET = phrase("story.set", "The period will close with: {name}")
DROPPED = phrase("story.dropped", "{who} drops the story event")
TOLD = phrase("story.told", "The period closes: {name}")
TEXT = phrase("story.text", "{text}")


def told(enclave: Enclave) -> bool:
    return bool(enclave.story and enclave.story["told"])


@gm_operation
def set_to(op: Operation, name: str, text: str = "", secret: bool = False) -> None:
    """With no name there is none."""
    enclave = settlement.working_on(op)
    story = {"name": name, "text": text, "secret": secret, "told": False}
    op.update(enclave, story=story if name else None)
    if op.touched and name:
        op.tell(SET(name=name), audience=GM if secret else EVERYONE)
    elif op.touched:
        op.tell(DROPPED(who=op.who), audience=GM)


def narrate(op: Operation, enclave: Enclave) -> None:
    if (story := enclave.story) and not story["told"]:
        notes = [Note(TEXT(text=story["text"]))] if story["text"] else []
        op.tell(TOLD(name=story["name"]), *notes)
        op.update(enclave, story=story | {"told": True, "secret": False})


@gm_operation
def tell(op: Operation) -> None:
    narrate(op, settlement.working_on(op))
    if not op.events:
        raise Refusal(_("There is no story event to tell."))


def close_the_period(op: Operation, enclave: Enclave) -> None:
    narrate(op, enclave)
    op.update(enclave, story=None)
