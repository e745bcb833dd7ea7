"""The chronicle, the ledger and undo."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import access, treasury, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live import screens
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.log import lines, paging, undo, unsaying
from campaigns.log.chain import chain
from campaigns.log.story import strand
from campaigns.models import Campaign, Entry, LedgerLine
from campaigns.panels import LOG, log_context, pages_of
from campaigns.secrecy import secrets_of
from campaigns.web.forms.base import Form
from campaigns.web.forms.campaign import TreasuryForm, UndoForm
from campaigns.web.rationing import rationed
from campaigns.web.responses import dialog, page_number, posted
from rules.core.events import Event
from rules.core.viewer import ALL_SEEING, Viewer

LEDGER = "campaigns/treasury.html"
LEDGER_PAGE = 50
SHOWN_IN_A_REWIND = 50


@member_view
def chronicle(request: MemberRequest) -> HttpResponse:
    entries = Entry.of(request.campaign)
    topic, before, about = (request.http.GET.get(key, "") for key in ("topic", "before", "about"))
    if not f"0{topic}{before}".isalnum():
        raise Http404
    if about:
        entries = paging.about(request.campaign, access.editable_sheet(request, about).uid)
    if before:
        entries = entries.filter(number__lt=get_object_or_404(entries, uid=before).number)

    def log(panel: PanelContext[Campaign]) -> dict[str, Any]:
        found = strand(topic, panel.chosen).among(entries)
        pages = paging.Pages(found) if before or about else pages_of(panel, topic)
        return log_context(pages, panel) | {"topic": topic, "about": about}

    story = [] if before else screens.CHRONICLE_PANELS
    context: dict[str, Any] = {"past": bool(before), "order": [each.name for each in story]}
    return live_page(
        request, "campaigns/chronicle.html", [*story, replace(LOG, context=log)], **context
    )


@rationed
@gm_view
def undo_entry(request: MemberRequest, uid: str) -> HttpResponse:
    entry = get_object_or_404(Entry.of(request.campaign), uid=uid)
    form = UndoForm(posted(request))
    if not form.is_bound:
        undo.check_undoable(entry)
    *later, _itself = chain(entry)
    return dialog(
        request,
        form,
        lambda: undo.undo(
            request.write, uid, request.http.POST.get("also", "").split(), **form.cleaned_data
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
def take_back(request: MemberRequest, uid: str) -> HttpResponse:
    entries = Entry.of(request.campaign)
    entry = get_object_or_404(
        entries if request.member.is_gm else entries.filter(member=request.member), uid=uid
    )
    return dialog(
        request,
        Form(posted(request)),
        lambda: unsaying.take_back(request.write, uid),
        title=_("Take this back?"),
        lead=_("Nobody can read it here any more. Any copy on Discord is removed."),
        verb=_("Take back"),
        template="campaigns/undo.html",
        line=lines.line(entry, secrets_of(request.campaign).viewer(request.member)),
    )


def label(line: LedgerLine, viewer: Viewer) -> str:
    return words.html(line.label) if viewer.witnesses(Event(line.label)) else _("Entered by the GM")


@member_view
def ledger(request: MemberRequest) -> HttpResponse:
    page = page_number(request)

    def accounts(panel: PanelContext[Campaign]) -> dict[str, Any]:
        every = LedgerLine.objects.filter(campaign=panel.campaign).select_related("entry")
        found = list(every.order_by("-pk")[(page - 1) * LEDGER_PAGE : page * LEDGER_PAGE + 1])
        return {
            "lines": [(line, label(line, panel.viewer)) for line in found[:LEDGER_PAGE]],
            "next_page": page + 1 if len(found) > LEDGER_PAGE else None,
        }

    return live_page(request, LEDGER, [Panel(LEDGER, accounts)])


@gm_view
def adjust_treasury(request: MemberRequest) -> HttpResponse:
    form = TreasuryForm(posted(request))

    def adjust() -> str:
        direction, amount, reason = (form.cleaned_data[name] for name in form.fields)
        return treasury.adjust(request.write, direction * amount, reason)

    return dialog(request, form, adjust, title=_("Move credits"), verb=_("Enter it"))
