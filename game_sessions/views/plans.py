from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns import access
from campaigns.access import MemberRequest, gm_view
from campaigns.web.forms.base import Form
from campaigns.web.fragments import current_locale
from campaigns.web.responses import dialog, done, posted
from game_sessions import forms, panels, plans
from game_sessions.models import GameSession, PlanItem

View = Callable[[MemberRequest, str], HttpResponse]


def plan_view(view: View) -> Callable[..., HttpResponse]:
    """A page that is not live learns from the reply that its drawer has changed."""

    @wraps(view)
    def announcing(request: MemberRequest, uid: str) -> HttpResponse:
        reply = view(request, uid)
        return trigger_client_event(reply, "plan") if reply.status_code == 204 else reply

    return gm_view(announcing)


@gm_view
def drawer(request: MemberRequest) -> HttpResponse:
    campaign = request.campaign
    return HttpResponse(panels.DRAWER.draw(campaign, campaign, request.member, current_locale()))


@plan_view
def add(request: MemberRequest, uid: str) -> HttpResponse:
    form = forms.PlanForm(request, posted(request), access.fetch(request, GameSession, uid))
    return dialog(
        request,
        form,
        lambda: plans.add(request.write, uid, form.boxes),
        title=_("Add to the plan"),
        verb=_("Add"),
    )


@plan_view
def add_parcel(request: MemberRequest, uid: str) -> HttpResponse:
    access.fetch(request, GameSession, uid)
    form = forms.ParcelForm(request, posted(request))

    def save() -> str:
        box = {"text": form.cleaned_data["text"], "parcel": form.parcel}
        return plans.add(request.write, uid, [box])

    return dialog(request, form, save, title=_("A parcel of loot"), verb=_("Add"))


@plan_view
def edit(request: MemberRequest, uid: str) -> HttpResponse:
    item, data = access.fetch(request, PlanItem, uid), posted(request)
    form: Form = forms.BoxForm(data, initial={"text": item.text})
    if item.parcel and not item.pressed:
        form = forms.ParcelForm(request, data, item)

    def save() -> str:
        parcel = form.parcel if isinstance(form, forms.ParcelForm) else None
        return plans.edit(request.write, uid, form.cleaned_data["text"], parcel)

    return dialog(
        request,
        form,
        save,
        title=_("Change the plan"),
        verb=_("Save"),
        other=(_("Remove"), request.address("remove_box", uid)),
    )


@require_POST
@plan_view
def remove(request: MemberRequest, uid: str) -> HttpResponse:
    plans.remove(request.write, uid)
    return done(request)


@require_POST
@plan_view
def move_up(request: MemberRequest, uid: str) -> HttpResponse:
    plans.move_up(request.write, uid)
    return done(request)


@require_POST
@plan_view
def tick(request: MemberRequest, uid: str) -> HttpResponse:
    plans.tick(request.write, uid, request.http.POST.get("done") == "yes")
    return done(request)


@require_POST
@plan_view
def press(request: MemberRequest, uid: str) -> HttpResponse:
    fight = plans.press(request.write, uid)
    return done(request, request.address("combat", fight) if fight else None)
