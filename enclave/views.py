from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import Visit, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.panels import LOG
from campaigns.responses import dialog, done, posted, posted_turn
from enclave import harvests, panels, settlement
from enclave.forms import BuildingForm, EnclaveForm, NewBuildingForm, ScheduleForm
from enclave.models import Building
from enclave.settlement import enclave_of


@member_view
def enclave_page(visit: Visit) -> HttpResponse:
    enclave = enclave_of(visit.campaign)
    return live_page(visit, panels.TEMPLATE, [*panels.PAGE, LOG], enclave, topic=enclave.uid)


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
def schedule(visit: Visit) -> HttpResponse:
    form = ScheduleForm(posted(visit), enclave_of(visit.campaign))
    return dialog(
        visit,
        form,
        lambda: harvests.schedule(visit.ticket, **form.cleaned_data),
        title=_("Harvest schedule"),
        lead=_("Each harvest runs by itself, whether or not anyone is watching."),
        verb=_("Save"),
    )


@require_POST
@gm_view
def run_now(visit: Visit) -> HttpResponse:
    harvests.run_now(visit.ticket, posted_turn(visit))
    return done(visit)


@require_POST
@gm_view
def pause(visit: Visit) -> HttpResponse:
    harvests.pause(visit.ticket, "resume" not in visit.request.POST)
    return done(visit)


@gm_view
def add_building(visit: Visit) -> HttpResponse:
    form = NewBuildingForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: settlement.add_building(visit.ticket, **form.cleaned_data),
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
        lambda: settlement.change_building(
            visit.ticket, uid, **form.group_values(), **form.own_values()
        ),
        title=_("Change the building"),
        verb=_("Save"),
        template="enclave/building.html",
        uid=uid,
    )


@require_POST
@gm_view
def remove_building(visit: Visit, uid: str) -> HttpResponse:
    settlement.remove_building(visit.ticket, uid)
    return done(visit)


@require_POST
@member_view
def pay_upkeep(visit: Visit, uid: str) -> HttpResponse:
    settlement.pay_upkeep(visit.ticket, uid)
    return done(visit)
