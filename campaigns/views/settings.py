"""The GM's page: members, invitations, counters and settings."""

from typing import Any

import segno
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import links
from campaigns import founding, membership, sheets
from campaigns.access import Visit, gm_view
from campaigns.forms.campaign import InvitationForm, RemovalForm, RoleForm, SettingsForm
from campaigns.forms.sheets import CounterForm
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Counter, Invitation, Member
from campaigns.responses import dialog, done, posted

TEMPLATE = "campaigns/settings.html"


def table(look: Look[Campaign]) -> dict[str, Any]:
    campaign = look.campaign
    return {
        "me": look.member,
        "members": Member.seated(campaign),
        "invitations": Invitation.still_open().filter(campaign=campaign),
        "counters": Counter.standing(campaign),
    }


@gm_view
def settings(visit: Visit) -> HttpResponse:
    return live_page(visit, TEMPLATE, [Panel(TEMPLATE, table)])


@gm_view
def edit_settings(visit: Visit) -> HttpResponse:
    initial = {name: getattr(visit.campaign, name) for name in SettingsForm.base_fields}
    form = SettingsForm(posted(visit), initial=initial)
    form.track_changes()
    return dialog(
        visit,
        form,
        lambda: founding.change_settings(visit.ticket, **form.own_values()),
        title=_("Campaign settings"),
        verb=_("Save"),
        then=lambda _result: reverse("settings", args=[visit.campaign.slug]),
    )


@gm_view
def invite(visit: Visit) -> HttpResponse:
    form = InvitationForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: membership.invite(visit.ticket, **form.cleaned_data),
        title=_("Invite people"),
        verb=_("Make the link"),
        then=lambda uid: reverse("invitation", args=[visit.campaign.slug, uid]),
    )


@require_POST
@gm_view
def offer_seat(visit: Visit, uid: str) -> HttpResponse:
    return done(visit, visit.address("invitation", membership.invite(visit.ticket, "", 14, uid)))


@gm_view
def invitation(visit: Visit, uid: str) -> HttpResponse:
    found = get_object_or_404(Invitation.still_open(), campaign=visit.campaign, uid=uid)
    link = links.absolute(visit.request, found.get_absolute_url())
    code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", title=_("QR code"))
    template = "campaigns/invitation.html"
    return live_page(visit, template, [], invitation=found, link=link, code=SafeString(code))


@require_POST
@gm_view
def revoke(visit: Visit, uid: str) -> HttpResponse:
    membership.revoke(visit.ticket, uid)
    return done(visit)


@gm_view
def remove_member(visit: Visit, uid: str) -> HttpResponse:
    member = get_object_or_404(Member.of(visit.campaign), uid=uid)
    form = RemovalForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: membership.remove(visit.ticket, uid, **form.cleaned_data),
        title=_("Remove %(name)s?") % {"name": member.name},
        lead=_("They lose access at once. Their characters go to the bench, in your hands."),
        verb=_("Remove"),
    )


@gm_view
def change_role(visit: Visit, uid: str) -> HttpResponse:
    member = get_object_or_404(Member.seated(visit.campaign), uid=uid)
    form = RoleForm(posted(visit), initial={"role": member.role})
    return dialog(
        visit,
        form,
        lambda: membership.change_role(visit.ticket, uid, **form.cleaned_data),
        title=member.name,
        lead=_("A co-GM sees every secret and every private note."),
        verb=_("Save"),
    )


@gm_view
def add_counter(visit: Visit) -> HttpResponse:
    form = CounterForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: sheets.add_counter(visit.ticket, **form.cleaned_data),
        title=_("New counter"),
        verb=_("Add"),
    )


@require_POST
@gm_view
def remove_counter(visit: Visit, uid: str) -> HttpResponse:
    sheets.remove_counter(visit.ticket, uid)
    return done(visit)
