"""The story event that closes the period between two harvests."""

from msgspec.structs import replace

from campaigns.log.write import Operation, gm_operation
from enclave import outings, settlement
from enclave.models import Enclave, Story
from rules.core.events import EVERYONE, GM, Note
from rules.core.text import Refusal, _, phrase

SET = phrase("story.set", "The period will close with: {name}")
DROPPED = phrase("story.dropped", "{who} drops the story event")
TOLD = phrase("story.told", "The period closes: {name}")
TEXT = phrase("story.text", "{text}")


@gm_operation
def set_to(op: Operation, name: str, text: str = "", secret: bool = False) -> None:
    """With no name there is none."""
    enclave = settlement.working_on(op)
    if enclave.story_told:
        raise Refusal(_("The story event has closed this period."))
    story = Story(name, text, secret, told=False)
    op.update(enclave, story=story if name else None)
    if not op.touched:
        return
    if name:
        op.tell(SET(name=name), audience=GM if secret else EVERYONE)
    else:
        op.tell(DROPPED(who=op.who), audience=GM)


def close_the_period(op: Operation, enclave: Enclave) -> None:
    outings.send_off_the_waiting(op, enclave)
    if (story := enclave.story) and not story.told:
        notes = [Note(TEXT(text=story.text))] if story.text else []
        op.tell(TOLD(name=story.name), *notes)
        op.update(enclave, story=replace(story, told=True, secret=False))


@gm_operation
def tell(op: Operation) -> None:
    enclave = settlement.working_on(op)
    if not enclave.story or enclave.story_told:
        raise Refusal(_("There is no story event to tell."))
    close_the_period(op, enclave)
