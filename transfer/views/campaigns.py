import json
import tempfile
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.views import founder_view, signed_in
from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.models import Character
from campaigns.responses import attempt
from transfer import characters
from transfer.archive import importing, writing
from transfer.forms import ArchiveForm
from transfer.views.files import download


@gm_view
def export(visit: Visit) -> Any:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    if warning := writing.export(visit.campaign, file):
        messages.warning(visit.request, words.plain(warning))
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{visit.campaign.slug}.starhold.zip")


@founder_view
def bring_in(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(*(request.POST, request.FILES) if request.method == "POST" else ())
    imported, campaign = attempt(
        form, lambda: importing.import_campaign(form.cleaned_data["file"], signed_in(request))
    )
    if imported:
        told = _("%(name)s is imported, with its schedule paused. Invite people to their seats.")
        messages.success(request, told % {"name": campaign.name})
        return redirect("settings", campaign.slug)
    return render(request, "transfer/campaign.html", {"form": form})


@member_view
def export_character(visit: Visit, uid: str) -> Any:
    character = access.editable(visit, Character, uid)
    text = json.dumps(characters.exported(character), ensure_ascii=False, indent=2)
    return download(text.encode(), f"{slugify(character.name) or 'character'}.json")
