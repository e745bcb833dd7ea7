"""What an edit to the library does to the GM's own scores."""

from campaigns.log.write import Operation
from enclave.models import Enclave, settlement_of
from rules.core.text import Refusal, _, phrase
from rules.enclave.library import KINDS, MOST_SCORES, SCORES, Edits, own_scores
from rules.files.folding import bare
from rules.files.pieces import glossary_of

GAINED = phrase("enclave.score.gained", "{enclave} gains a score: {score}, at {value}")
RENAMED = phrase("enclave.score.renamed", "The score {before} is now called {score}")
DROPPED = phrase("enclave.score.dropped", "{enclave} no longer keeps a score: {score}")


def check(before: Edits, after: Edits) -> None:
    """A score's name heads a column in tables of cards, so no other column may have it."""
    known, every = (own_scores(each, out_of_play_too=True) for each in (before, after))
    if len(own_scores(after)) > MOST_SCORES:
        raise Refusal(_("An enclave has at most {most} scores of your own.", most=MOST_SCORES))
    columns = [field for kind in KINDS.values() if kind is not SCORES for field in kind.fields]
    for score in (each for each in every if each not in known):
        name, word = score.name, bare(score.name)
        if not word:
            raise Refusal(_("“{name}” needs a letter or a digit.", name=name), "name")
        if glossary_of(columns).key(name) or sum(bare(each.name) == word for each in every) > 1:
            raise Refusal(_("The enclave already uses the name “{name}”.", name=name), "name")
        if score.bounded(score.start) != score.start:
            raise Refusal(_("“{name}” cannot start above its maximum.", name=name), "start")


def save_edits(op: Operation, enclave: Enclave, edits: Edits) -> None:
    check(enclave.edits, edits)
    before = {each.id: each for each in enclave.own}
    op.update(enclave, edits=edits)
    now = settlement_of(enclave)
    # Stored at once, so that undoing a score also undoes whatever has moved it since.
    new = {each.id: each.start for each in now.own if each.id not in now.scores.own}
    op.update(enclave, state=now.with_values(new).scores)
    for score in now.own:
        if not (was := before.pop(score.id, None)):
            op.tell(GAINED(enclave=enclave.named, score=score.label, value=now.value(score)))
        elif was.name != score.name:
            op.tell(RENAMED(before=was.label, score=score.label))
    for score in before.values():
        op.tell(DROPPED(enclave=enclave.named, score=score.label))
