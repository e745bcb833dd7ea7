from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.views import admin_view
from campaigns import lifecycle
from campaigns.log.write import WriteRequest
from campaigns.models import Campaign
from campaigns.web.forms.base import Form, Line
from hosting import manual, oversight

PAGE = 50


class TransferForm(Form):
    username = Line(label=_("The new founder's username"), max_length=150)

    def clean_username(self) -> User:
        name = self.cleaned_data["username"]
        if not (user := User.objects.filter(username__iexact=name, is_active=True).first()):
            raise forms.ValidationError(_("No account has that username."))
        return user


@admin_view
def status(request: HttpRequest) -> HttpResponse:
    page = Paginator(oversight.campaigns(), PAGE).get_page(request.GET.get("page"))
    context = {
        "campaigns": [
            (each, sum(filter(None, (each.log_size, each.picture_size, each.post_size))))
            for each in page
        ],
        "previous": page.has_previous() and f"page={page.number - 1}",
        "next": page.has_next() and f"page={page.number + 1}",
    }
    return render(request, "hosting/status.html", oversight.status() | context)


@admin_view
def transfer(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = get_object_or_404(lifecycle.extant(), slug=slug)
    form = TransferForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        write = WriteRequest(campaign.pk, None, even_if_archived=True)
        oversight.transfer(write, form.cleaned_data["username"])
        return redirect("status")
    return render(request, "hosting/transfer.html", {"form": form, "name": campaign.name})


@require_POST
@admin_view
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, slug=slug, deleted=None)
    lifecycle.archive(WriteRequest(campaign.pk, None), "reopen" not in request.POST)
    return redirect("status")


@login_not_required
def manual_page(request: HttpRequest, name: str = "playing") -> HttpResponse:
    if name not in manual.pages():
        raise Http404
    context = {"pages": manual.pages().items(), "title": manual.pages()[name]}
    return render(request, "hosting/manual.html", context | {"html": manual.html(name)})
