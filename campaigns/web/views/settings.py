"""The GM's page: members, invitations and settings."""

from typing import Any

import segno
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import links
from campaigns import founding, membership, pictures
from campaigns.access import MemberRequest, gm_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Counter, Invitation, Member
from campaigns.models.campaign import Accent
from campaigns.web.forms.campaign import (
    InvitationForm,
    RemovalForm,
    RoleForm,
    SettingsForm,
    ruleset_choices,
)
from campaigns.web.forms.sheets import PictureForm
from campaigns.web.problems import problem
from campaigns.web.responses import dialog, done, posted

TEMPLATE = "campaigns/settings.html"


def table(panel: PanelContext[Campaign]) -> dict[str, Any]:
    campaign = panel.campaign
    return {
        "me": panel.member,
        "members": Member.seated(campaign),
        "invitations": Invitation.still_open().filter(campaign=campaign),
        "accents": Accent.choices,
        "counters": Counter.standing(campaign),
    }


@gm_view
def settings(request: MemberRequest) -> HttpResponse:
    return live_page(request, TEMPLATE, [Panel(TEMPLATE, table)])


@gm_view
def edit_settings(request: MemberRequest) -> HttpResponse:
    initial = {name: getattr(request.campaign, name) for name in SettingsForm.base_fields}
    form = SettingsForm(posted(request), initial=initial)
    own = (each.definition for each in request.campaign.own_games.values())
    form.set_choices("rulesets", ruleset_choices(own))
    form.track_changes()
    return dialog(
        request,
        form,
        lambda: founding.change_settings(request.write, **form.own_values()),
        title=_("Campaign settings"),
        verb=_("Save"),
        then=lambda _result: reverse("settings", args=[request.campaign.slug]),
    )


@gm_view
def change_cover(request: MemberRequest) -> HttpResponse:
    form = PictureForm(posted(request), request.http.FILES or None)
    if not request.campaign.cover:
        del form.fields["remove"]

    def save() -> str:
        upload = form.cleaned_data["picture"]
        data = upload and pictures.shrunk(upload, upload.size, pictures.SIDE)
        return pictures.change_cover(request.write, data)

    lead = _("Everyone sees it at the top of the home page. A wide picture works best.")
    return dialog(request, form, save, title=_("The cover"), lead=lead, verb=_("Save"))


@require_POST
@gm_view
def change_accent(request: MemberRequest) -> HttpResponse:
    if (accent := request.http.POST.get("accent")) not in Accent.values:
        return problem(request.http, _("Pick one of the colours."), 409)
    founding.change_settings(request.write, accent=accent)
    return done(request, request.address("settings"))


@gm_view
def invite(request: MemberRequest) -> HttpResponse:
    form = InvitationForm(posted(request))
    return dialog(
        request,
        form,
        lambda: membership.invite(request.write, **form.cleaned_data),
        title=_("Invite people"),
        verb=_("Make the link"),
        then=lambda uid: reverse("invitation", args=[request.campaign.slug, uid]),
    )


@require_POST
@gm_view
def offer_seat(request: MemberRequest, uid: str) -> HttpResponse:
    return done(
        request, request.address("invitation", membership.invite(request.write, "", 14, uid))
    )


@gm_view
def invitation(request: MemberRequest, uid: str) -> HttpResponse:
    found = get_object_or_404(Invitation.still_open(), campaign=request.campaign, uid=uid)
    link = links.absolute(request.http, found.get_absolute_url())
    code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", title=_("QR code"))
    template = "campaigns/invitation.html"
    return live_page(request, template, [], invitation=found, link=link, code=SafeString(code))


@require_POST
@gm_view
def revoke(request: MemberRequest, uid: str) -> HttpResponse:
    membership.revoke(request.write, uid)
    return done(request)


@gm_view
def remove_member(request: MemberRequest, uid: str) -> HttpResponse:
    member = get_object_or_404(Member.of(request.campaign), uid=uid)
    form = RemovalForm(posted(request))
    return dialog(
        request,
        form,
        lambda: membership.remove(request.write, uid, **form.cleaned_data),
        title=_("Remove %(name)s?") % {"name": member.name},
        lead=_("They lose access at once. Their characters go to the bench, in your hands."),
        verb=_("Remove"),
    )


@gm_view
def change_role(request: MemberRequest, uid: str) -> HttpResponse:
    member = get_object_or_404(Member.seated(request.campaign), uid=uid)
    form = RoleForm(posted(request), initial={"role": member.role})
    return dialog(
        request,
        form,
        lambda: membership.change_role(request.write, uid, **form.cleaned_data),
        title=member.name,
        lead=_("A co-GM sees every secret and every private note."),
        verb=_("Save"),
    )
