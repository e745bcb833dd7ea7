import tempfile
from typing import IO, Any

import msgspec
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from accounts.middleware import from_script
from accounts.views import founder_view, signed_in
from campaigns import limits
from campaigns.access import MemberRequest, gm_view
from campaigns.jobs import background
from campaigns.models import Campaign, Job
from campaigns.web.responses import attempt
from rules.core.text import Refusal, Text
from transfer.archive import carrying, writing
from transfer.forms import ArchiveForm
from transfer.views.replies import download, refusing

# A log this short is written in a moment, so it needs no job.
EXPORTED_AT_ONCE = 1000


def archive_of(campaign: Campaign, file: IO[bytes]) -> FileResponse:
    return download(file, campaign.name, "starhold.zip")


def progress(request: HttpRequest, job: Job, template: str, **context: Any) -> HttpResponse:
    """A POST cancels it."""
    if request.method == "POST":
        background.cancel(job)
        return redirect(request.path)
    if from_script(request) and not job.pending:
        return HttpResponseClientRefresh()
    if job.status == Job.Status.FAILED:
        context["failure"] = msgspec.convert(job.result, Text)
    return render(request, template, {"job": job, **context})


@gm_view
def export(request: MemberRequest) -> Any:
    if request.campaign.revision > EXPORTED_AT_ONCE:
        job = carrying.start_export(request.campaign, signed_in(request.http))
        return redirect(request.address("campaign_export", job.uid))
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    writing.export(request.campaign, file)
    return archive_of(request.campaign, file)


@gm_view
def exporting(request: MemberRequest, uid: str) -> Any:
    own = Job.objects.filter(user=signed_in(request.http), key=request.campaign.pk)
    job = get_object_or_404(own, kind=carrying.EXPORT, uid=uid)
    if "download" not in request.http.GET:
        return progress(request.http, job, "transfer/exporting.html", exported=request.campaign)
    try:
        return archive_of(request.campaign, carrying.file_of(job).open("rb"))
    except FileNotFoundError:
        raise Refusal(carrying.GONE) from None


@founder_view
@refusing
def bring_in(request: HttpRequest) -> HttpResponse:
    background.check_room(user := signed_in(request))
    limits.check_campaigns(user)
    form = ArchiveForm(*(request.POST, request.FILES) if request.method == "POST" else ())
    started, job = attempt(form, lambda: carrying.start_import(form.cleaned_data["file"], user))
    if started:
        return redirect("campaign_import", job.uid)
    under_way = background.pending().filter(kind=carrying.IMPORT, user=user)
    return render(request, "transfer/campaign.html", {"form": form, "under_way": under_way})


def importing(request: HttpRequest, uid: str) -> HttpResponse:
    job = get_object_or_404(Job, kind=carrying.IMPORT, user=signed_in(request), uid=uid)
    return progress(request, job, "transfer/importing.html")
