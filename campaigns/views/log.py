"""The chronicle, the ledger and undo."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import access, registry, treasury, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.forms.base import Form
from campaigns.forms.campaign import TreasuryForm, UndoForm
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.log import lines, paging, undo, unsaying
from campaigns.log.chain import chain
from campaigns.models import Campaign, Entry, LedgerLine
from campaigns.panels import TEMPLATE, log_context
from campaigns.rationing import rationed
from campaigns.responses import dialog, page_number, posted
from campaigns.secrecy import secrets_of
from rules.core.events import Event
from rules.core.viewer import ALL_SEEING, Viewer

LEDGER = "campaigns/treasury.html"
LEDGER_PAGE = 50
SHOWN_IN_A_REWIND = 50


@member_view
def chronicle(visit: Visit) -> HttpResponse:
    entries = Entry.of(visit.campaign)
    topic, before, about = (visit.request.GET.get(key, "") for key in ("topic", "before", "about"))
    if not f"0{topic}{before}".isalnum():
        raise Http404
    if about:
        entries = paging.about(visit.campaign, access.editable_sheet(visit, about).uid)
    if before:
        entries = entries.filter(number__lt=get_object_or_404(entries, uid=before).number)
    if topic:
        entries = entries.filter(topic=topic)

    def log(look: Look[Campaign]) -> dict[str, Any]:
        return log_context(paging.Pages(entries), look) | {"topic": topic, "about": about}

    story = [] if before else registry.CHRONICLE_PANELS
    context: dict[str, Any] = {"past": bool(before), "order": [panel.name for panel in story]}
    return live_page(visit, "campaigns/chronicle.html", [*story, Panel(TEMPLATE, log)], **context)


@rationed
@gm_view
def undo_entry(visit: Visit, uid: str) -> HttpResponse:
    entry = get_object_or_404(Entry.of(visit.campaign), uid=uid)
    form = UndoForm(posted(visit))
    if not form.is_bound:
        undo.check_undoable(entry)
    *later, _itself = chain(entry)
    return dialog(
        visit,
        form,
        lambda: undo.undo(
            visit.ticket, uid, visit.request.POST.get("also", "").split(), **form.cleaned_data
        ),
        title=_("Rewind to here?") if later else _("Undo this?"),
        verb=_("Rewind") if later else _("Undo"),
        template="campaigns/undo.html",
        line=lines.line(entry, ALL_SEEING),
        later=[each.uid for each in later],
        shown_lines=(lines.line(each, ALL_SEEING) for each in later[:SHOWN_IN_A_REWIND]),
        unshown=len(later[SHOWN_IN_A_REWIND:]),
    )


@member_view
def take_back(visit: Visit, uid: str) -> HttpResponse:
    entries = Entry.of(visit.campaign)
    entry = get_object_or_404(
        entries if visit.member.is_gm else entries.filter(member=visit.member), uid=uid
    )
    return dialog(
        visit,
        Form(posted(visit)),
        lambda: unsaying.take_back(visit.ticket, uid),
        title=_("Take this back?"),
        lead=_("Nobody can read it here any more. A copy sent to Discord stays there."),
        verb=_("Take back"),
        template="campaigns/undo.html",
        line=lines.line(entry, secrets_of(visit.campaign).viewer(visit.member)),
    )


def label(line: LedgerLine, viewer: Viewer) -> str:
    return words.html(line.text) if viewer.witnesses(Event(line.text)) else _("Entered by the GM")


@member_view
def ledger(visit: Visit) -> HttpResponse:
    page = page_number(visit)

    def accounts(look: Look[Campaign]) -> dict[str, Any]:
        every = LedgerLine.objects.filter(campaign=look.campaign).select_related("entry")
        found = list(every.order_by("-pk")[(page - 1) * LEDGER_PAGE : page * LEDGER_PAGE + 1])
        return {
            "lines": [(line, label(line, look.viewer)) for line in found[:LEDGER_PAGE]],
            "next_page": page + 1 if len(found) > LEDGER_PAGE else None,
        }

    return live_page(visit, LEDGER, [Panel(LEDGER, accounts)])


@gm_view
def adjust_treasury(visit: Visit) -> HttpResponse:
    form = TreasuryForm(posted(visit))

    def adjust() -> str:
        direction, amount, reason = (form.cleaned_data[name] for name in form.fields)
        return treasury.adjust(visit.ticket, direction * amount, reason)

    return dialog(visit, form, adjust, title=_("Move credits"), verb=_("Enter it"))
