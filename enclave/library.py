"""The GM's edits to the cards, buildings and side events."""

from collections.abc import Mapping

from campaigns.log.write import Operation, gm_operation
from enclave import settlement
from rules.core.events import GM
from rules.core.text import Refusal, Term, _, phrase
from rules.enclave.library import KINDS, OWN, next_key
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
    key = key or next_key(pack)
    if values:
        op.update(
            enclave, edits=enclave.edits | {kind: pack | {key: {**pack.get(key, {}), **values}}}
        )
        name = KINDS[kind].values(enclave.edits)[key]["name"]
        op.tell(WRITES(who=op.who, name=Term(name)), audience=GM)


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
