"""The GM's edits to the cards, buildings and side events, and their own scores."""

from collections.abc import Mapping
from typing import Any

from campaigns.log.write import Operation, gm_operation
from campaigns.models.base import new_uid
from enclave import scores, settlement
from rules.core.events import GM
from rules.core.text import Refusal, Term, _, phrase
from rules.enclave.library import KINDS, OWN, next_key, shelved
from rules.engine.fields import Value
from rules.engine.packs import MOST_OWN

WRITES = phrase("enclave.library.written", "{who} writes in the enclave's library: {name}")
RESTORES = phrase("enclave.library.restored", "{who} restores the house version of {name}")


@gm_operation
def write(op: Operation, kind: str, key: str, values: Mapping[str, Value]) -> None:
    """With no key it is a new piece."""
    enclave = settlement.working_on(op)
    if key and key not in KINDS[kind].values(enclave.edits):
        raise Refusal(_("That is no longer in the library."))
    pack = enclave.edits.get(kind, {})
    if not key and sum(each.startswith(OWN) for each in pack) >= MOST_OWN:
        raise Refusal(_("The library holds at most {most} of each kind.", most=MOST_OWN))
    key = key or next_key(kind, pack, new_uid())
    if values:
        written = pack | {key: {**pack.get(key, {}), **values}}
        scores.save_edits(op, enclave, enclave.edits | {kind: written})
        name = KINDS[kind].values(enclave.edits)[key]["name"]
        if not op.events:
            op.tell(WRITES(who=op.who, name=Term(name)), audience=GM)


def shelve(op: Operation, kind: str, rows: list[dict[str, Any]], house: bool) -> None:
    """Rows from a table or from another campaign."""
    enclave = settlement.enclave_of(op.campaign)
    scores.save_edits(op, enclave, shelved(enclave.edits, kind, rows, house, new_uid()))


@gm_operation
def restore(op: Operation, kind: str, key: str) -> None:
    enclave = settlement.working_on(op)
    pack = enclave.edits.get(kind, {})
    if key not in pack or key.startswith(OWN):
        raise Refusal(_("That has no house version to go back to."))
    left = {each: values for each, values in pack.items() if each != key}
    op.update(enclave, edits=enclave.edits | {kind: left})
    name = KINDS[kind].values(enclave.edits)[key]["name"]
    op.tell(RESTORES(who=op.who, name=Term(name)), audience=GM)
