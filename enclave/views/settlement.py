"""The enclave's page, its scores, buildings and residents."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.live.pages import display, live_page
from campaigns.panels import LOG
from campaigns.responses import dialog, done, posted
from enclave import buildings, panels, residents, settlement
from enclave.forms.settlement import BuildingForm, EnclaveForm, NewBuildingForm, ResidentForm
from enclave.models import Building, Resident
from enclave.settlement import enclave_of


@member_view
def enclave_page(visit: Visit) -> HttpResponse:
    enclave = enclave_of(visit.campaign)
    return live_page(visit, "enclave/enclave.html", [*panels.PAGE, LOG], enclave, topic=enclave.uid)


@member_view
def on_display(visit: Visit) -> HttpResponse:
    enclave = enclave_of(visit.campaign)
    shown = [each for each in panels.PAGE if each.name in ("standing", "card", "buildings")]
    return display(visit, [*shown, LOG], enclave, name=words.name(enclave.name), layout="colony")


@gm_view
def override(visit: Visit) -> HttpResponse:
    form = EnclaveForm(posted(visit), enclave_of(visit.campaign))
    return dialog(
        visit,
        form,
        lambda: settlement.override(visit.ticket, **form.group_values(), **form.own_values()),
        title=_("Edit the enclave"),
        verb=_("Save"),
    )


@gm_view
def add_building(visit: Visit) -> HttpResponse:
    form = NewBuildingForm(posted(visit), enclave_of(visit.campaign))
    return dialog(
        visit,
        form,
        lambda: buildings.add(visit.ticket, **form.cleaned_data),
        title=_("Add a building"),
        lead=_("Each building takes one resource die of upkeep at every harvest."),
        verb=_("Add"),
    )


@gm_view
def change_building(visit: Visit, uid: str) -> HttpResponse:
    form = BuildingForm(posted(visit), access.fetch(visit, Building, uid))
    return dialog(
        visit,
        form,
        lambda: buildings.change(visit.ticket, uid, **form.group_values(), **form.own_values()),
        title=_("Change the building"),
        verb=_("Save"),
        other=(_("Remove"), visit.address("remove_building", uid)),
    )


@require_POST
@gm_view
def remove_building(visit: Visit, uid: str) -> HttpResponse:
    buildings.remove(visit.ticket, uid)
    return done(visit)


@require_POST
@member_view
def pay_upkeep(visit: Visit, uid: str) -> HttpResponse:
    buildings.pay_upkeep(visit.ticket, uid)
    return done(visit)


@member_view
def add_resident(visit: Visit) -> HttpResponse:
    form = ResidentForm(posted(visit), enclave_of(visit.campaign), visit.member)
    return dialog(
        visit,
        form,
        lambda: residents.add(visit.ticket, **form.cleaned_data),
        title=_("Name a resident"),
        verb=_("Add"),
    )


@member_view
def change_resident(visit: Visit, uid: str) -> HttpResponse:
    resident = access.editable(visit, Resident, uid)
    form = ResidentForm(posted(visit), enclave_of(visit.campaign), visit.member, resident)
    return dialog(
        visit,
        form,
        lambda: residents.change(visit.ticket, uid, **form.own_values()),
        title=resident.name,
        verb=_("Save"),
        other=visit.member.is_gm and (_("Remove"), visit.address("remove_resident", uid)),
    )


@require_POST
@gm_view
def remove_resident(visit: Visit, uid: str) -> HttpResponse:
    residents.remove(visit.ticket, uid)
    return done(visit)


@require_POST
@gm_view
def mourn(visit: Visit, uid: str) -> HttpResponse:
    residents.change(visit.ticket, uid, alive=False)
    return done(visit)


@require_POST
@gm_view
def dismiss_offer(visit: Visit) -> HttpResponse:
    residents.dismiss(visit.ticket, "death" in visit.request.POST)
    return done(visit)
