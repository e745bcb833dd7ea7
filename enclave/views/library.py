"""The GM's page of cards, buildings, side events and scores."""

from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import words
from campaigns.access import MemberRequest, gm_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.web.responses import dialog, done, posted
from enclave import library
from enclave.forms.play import PieceForm
from enclave.models import Enclave
from enclave.panels.between import stakes
from enclave.settlement import enclave_of
from rules.core.text import Text
from rules.enclave.library import HIDDEN, KINDS, OWN, SCORES, Kind, card_number, own_scores
from rules.enclave.pieces import Piece, SideEvent
from rules.enclave.state import described

TEMPLATE = "enclave/library.html"


def listed(enclave: Enclave, kind: Kind) -> list[dict[str, Any]]:
    numbers = {card: card_number(at) for at, card in enumerate(c.id for c in enclave.library.deck)}
    own, every = enclave.own, {e.id: e for e in own_scores(enclave.edits, out_of_play_too=True)}

    def effects(piece: Piece) -> tuple[Text, ...]:
        if kind is SCORES:
            return every[piece.id].terms(every[piece.id].change)
        return stakes(piece, own) if isinstance(piece, SideEvent) else described(piece.effects, own)

    return [
        {
            "piece": piece,
            "number": numbers.get(key, "") if kind.key == "cards" else "",
            "effects": effects(piece),
            "hidden": values[HIDDEN],
            "house": key not in enclave.edits.get(kind.key, {}),
        }
        for key, values in kind.values(enclave.edits).items()
        for piece in [kind.piece(key, values)]
    ]


def packs(panel: PanelContext[Enclave]) -> dict[str, Any]:
    return {"kinds": [(kind, listed(panel.subject, kind)) for kind in KINDS.values()]}


@gm_view
def page(request: MemberRequest) -> HttpResponse:
    return live_page(request, TEMPLATE, [Panel(TEMPLATE, packs)], enclave_of(request.campaign))


@gm_view
def write(request: MemberRequest, kind: str, key: str = "") -> HttpResponse:
    enclave = enclave_of(request.campaign)
    edits = enclave.edits
    if kind not in KINDS or (key and key not in KINDS[kind].values(edits)):
        raise Http404
    values = KINDS[kind].values(edits).get(key, {})
    form = PieceForm(posted(request), enclave, KINDS[kind], values)
    edited = key in edits.get(kind, {}) and not key.startswith(OWN)
    return dialog(
        request,
        form,
        lambda: library.write(request.write, kind, key, form.taken()),
        title=words.plain(KINDS[kind].title),
        verb=_("Save"),
        other=edited
        and (_("Restore the house version"), request.address("restore_piece", kind, key)),
    )


@require_POST
@gm_view
def restore(request: MemberRequest, kind: str, key: str) -> HttpResponse:
    library.restore(request.write, kind, key)
    return done(request)
