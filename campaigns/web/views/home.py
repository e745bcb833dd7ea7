"""Pages outside any one campaign."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.views import founder_view, signed_in
from campaigns import founding, membership, words
from campaigns.log.write import WriteRequest
from campaigns.models import Invitation, Member
from campaigns.web.forms.campaign import NewCampaignForm
from campaigns.web.problems import problem
from campaigns.web.responses import attempt
from rules.core.text import Refusal


@founder_view
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    founded, campaign = attempt(
        form, lambda: founding.found(signed_in(request), **form.cleaned_data)
    )
    if founded:
        return redirect(campaign)
    return render(request, "campaigns/new.html", {"form": form})


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    seats = Member.objects.filter(user=request.user.pk or 0, removed=None, campaign__deleted=None)
    issued = Invitation.objects.filter(token=token).select_related("campaign").first()
    seat = seats.filter(campaign=issued.campaign).first() if issued else None
    if issued and seat and not membership.moves_seat(issued, seat):
        return redirect(issued.campaign)
    invitation = Invitation.still_open().filter(token=token).select_related("campaign").first()
    if not invitation:
        message = _("This invitation has expired or been revoked. Ask the GM for a new one.")
        return problem(request, message, 404)
    campaign = invitation.campaign
    if not request.user.is_authenticated:
        request.session[membership.SESSION_KEY] = token
        return render(request, "campaigns/join.html", {"invitation": invitation})
    # Someone who signed in or up from this very invitation has said yes already.
    agreed = request.session.pop(membership.SESSION_KEY, None) == token or request.method == "POST"
    if not agreed:
        return render(request, "campaigns/join.html", {"invitation": invitation})
    try:
        membership.join(WriteRequest(campaign.pk, None), signed_in(request), token)
    except Refusal as refusal:
        return problem(request, words.plain(refusal.reason), 409)
    return redirect(campaign)
