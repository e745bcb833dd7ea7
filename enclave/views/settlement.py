"""The enclave's page, its scores, buildings and residents."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import display, live_page
from campaigns.panels import LOG
from campaigns.web.responses import dialog, done, posted
from enclave import buildings, entering, panels, residents, settlement
from enclave.forms.entering import EnteringForm
from enclave.forms.settlement import BuildingForm, EnclaveForm, NewBuildingForm, ResidentForm
from enclave.models import Building, Resident
from enclave.settlement import enclave_of


@member_view
def enclave_page(request: MemberRequest) -> HttpResponse:
    enclave = enclave_of(request.campaign)
    return live_page(
        request, "enclave/enclave.html", [*panels.PAGE, LOG], enclave, topic=enclave.uid
    )


@member_view
def on_display(request: MemberRequest) -> HttpResponse:
    enclave = enclave_of(request.campaign)
    shown = [each for each in panels.PAGE if each.name in ("standing", "card", "buildings")]
    return display(request, [*shown, LOG], enclave, name=words.name(enclave.name), layout="colony")


@gm_view
def override(request: MemberRequest) -> HttpResponse:
    form = EnclaveForm(posted(request), enclave_of(request.campaign))
    return dialog(
        request,
        form,
        lambda: settlement.override(request.write, **form.group_values(), **form.own_values()),
        title=_("Edit the enclave"),
        verb=_("Save"),
    )


@gm_view
def enter(request: MemberRequest) -> HttpResponse:
    form = EnteringForm(posted(request), request.campaign)
    return dialog(
        request,
        form,
        lambda: entering.enter(request.write, **form.entered()),
        title=_("Enter the enclave as it stands"),
        verb=_("Save"),
        figures=(form.now, form.initial["harvests"]),
        then=lambda _result: request.address("enclave"),
        template="enclave/entering.html",
    )


@gm_view
def add_building(request: MemberRequest) -> HttpResponse:
    form = NewBuildingForm(posted(request), enclave_of(request.campaign))
    return dialog(
        request,
        form,
        lambda: buildings.add(request.write, **form.cleaned_data),
        title=_("Add a building"),
        lead=_("Each building takes one resource die of upkeep at every harvest."),
        verb=_("Add"),
    )


@gm_view
def change_building(request: MemberRequest, uid: str) -> HttpResponse:
    form = BuildingForm(posted(request), access.fetch(request, Building, uid))
    return dialog(
        request,
        form,
        lambda: buildings.change(request.write, uid, **form.group_values(), **form.own_values()),
        title=_("Change the building"),
        verb=_("Save"),
        other=(_("Remove"), request.address("remove_building", uid)),
    )


@require_POST
@gm_view
def remove_building(request: MemberRequest, uid: str) -> HttpResponse:
    buildings.remove(request.write, uid)
    return done(request)


@require_POST
@member_view
def pay_upkeep(request: MemberRequest, uid: str) -> HttpResponse:
    buildings.pay_upkeep(request.write, uid)
    return done(request)


@member_view
def add_resident(request: MemberRequest) -> HttpResponse:
    form = ResidentForm(posted(request), enclave_of(request.campaign), request.member)
    return dialog(
        request,
        form,
        lambda: residents.add(request.write, **form.cleaned_data),
        title=_("Name a resident"),
        verb=_("Add"),
    )


@member_view
def change_resident(request: MemberRequest, uid: str) -> HttpResponse:
    resident = access.editable(request, Resident, uid)
    form = ResidentForm(posted(request), enclave_of(request.campaign), request.member, resident)
    return dialog(
        request,
        form,
        lambda: residents.change(request.write, uid, **form.own_values()),
        title=resident.name,
        verb=_("Save"),
        other=request.member.is_gm and (_("Remove"), request.address("remove_resident", uid)),
    )


@require_POST
@gm_view
def remove_resident(request: MemberRequest, uid: str) -> HttpResponse:
    residents.remove(request.write, uid)
    return done(request)


@require_POST
@gm_view
def mourn(request: MemberRequest, uid: str) -> HttpResponse:
    residents.change(request.write, uid, alive=False)
    return done(request)


@require_POST
@gm_view
def dismiss_offer(request: MemberRequest) -> HttpResponse:
    residents.dismiss(request.write, "death" in request.http.POST)
    return done(request)
