import json
import tempfile
from typing import IO, Any

import msgspec
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRefresh

from accounts.middleware import from_script
from accounts.views import founder_view, signed_in
from campaigns import access, chores, limits
from campaigns.access import Visit, gm_view, member_view
from campaigns.models import Campaign, Character, Chore
from campaigns.responses import attempt
from rules.core.text import Refusal, Text
from transfer import characters
from transfer.archive import carrying, writing
from transfer.forms import ArchiveForm
from transfer.views.replies import download, refusing

# A log this short is written in a moment, so it needs no chore.
EXPORTED_AT_ONCE = 1000


def archive_of(campaign: Campaign, file: IO[bytes]) -> FileResponse:
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{campaign.slug}.starhold.zip")


def progress(request: HttpRequest, chore: Chore, template: str, **context: Any) -> HttpResponse:
    """A POST cancels it."""
    if request.method == "POST":
        chores.cancel(chore)
        return redirect(request.path)
    if from_script(request) and not chore.pending:
        return HttpResponseClientRefresh()
    if chore.status == Chore.Status.FAILED:
        context["failure"] = msgspec.convert(chore.result, Text)
    return render(request, template, {"chore": chore, **context})


@gm_view
def export(visit: Visit) -> Any:
    if visit.campaign.revision > EXPORTED_AT_ONCE:
        chore = carrying.start_export(visit.campaign, signed_in(visit.request))
        return redirect(visit.address("campaign_export", chore.uid))
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    writing.export(visit.campaign, file)
    return archive_of(visit.campaign, file)


@gm_view
def exporting(visit: Visit, uid: str) -> Any:
    own = Chore.objects.filter(user=signed_in(visit.request), key=visit.campaign.pk)
    chore = get_object_or_404(own, kind=carrying.EXPORT, uid=uid)
    if "download" not in visit.request.GET:
        return progress(visit.request, chore, "transfer/exporting.html", exported=visit.campaign)
    try:
        return archive_of(visit.campaign, carrying.file_of(chore).open("rb"))
    except FileNotFoundError:
        raise Refusal(carrying.GONE) from None


@founder_view
@refusing
def bring_in(request: HttpRequest) -> HttpResponse:
    chores.check_room(user := signed_in(request))
    limits.check_campaigns(user)
    form = ArchiveForm(*(request.POST, request.FILES) if request.method == "POST" else ())
    started, chore = attempt(form, lambda: carrying.start_import(form.cleaned_data["file"], user))
    if started:
        return redirect("campaign_import", chore.uid)
    under_way = chores.pending().filter(kind=carrying.IMPORT, user=user)
    return render(request, "transfer/campaign.html", {"form": form, "under_way": under_way})


def importing(request: HttpRequest, uid: str) -> HttpResponse:
    chore = get_object_or_404(Chore, kind=carrying.IMPORT, user=signed_in(request), uid=uid)
    return progress(request, chore, "transfer/importing.html")


@member_view
def export_character(visit: Visit, uid: str) -> Any:
    character = access.editable(visit, Character, uid)
    text = json.dumps(characters.exported(character), ensure_ascii=False, indent=2)
    return download(text.encode(), f"{slugify(character.name) or 'character'}.json")
