from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.views import admin_view
from campaigns import lifecycle
from campaigns.forms.base import Form, Line
from campaigns.log.write import Ticket
from campaigns.models import Campaign
from hosting import oversight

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
        ticket = Ticket(campaign.pk, None, even_if_archived=True)
        oversight.transfer(ticket, form.cleaned_data["username"])
        return redirect("status")
    return render(request, "hosting/transfer.html", {"form": form, "name": campaign.name})


@require_POST
@admin_view
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, slug=slug, deleted=None)
    lifecycle.archive(Ticket(campaign.pk, None), "reopen" not in request.POST)
    return redirect("status")
