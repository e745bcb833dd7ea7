from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import Visit, gm_view, member_view
from campaigns.forms.sheets import EnemyForm
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.panels import BELONGINGS, LOG
from campaigns.responses import dialog, done, posted
from ships import cards, fleet
from ships.forms import OverrideForm, PostForm, ShipForm
from ships.models import Crew, Ship
from ships.panels import FLEET_PANELS, SHIP_PANELS

SHIP = "ships/ship.html"


@member_view
def fleet_page(visit: Visit) -> HttpResponse:
    return live_page(
        visit, "ships/fleet.html", FLEET_PANELS, order=[panel.name for panel in FLEET_PANELS]
    )


def vessel(look: Look[Ship]) -> dict[str, Any]:
    ship = look.subject
    crew = list(Crew.serving(look.campaign).filter(ship=ship))
    return {
        "ship": cards.ship_card(ship, crew, look.viewer),
        "design": cards.design_card(ship.plans),
        "party": ship.party,
        "berths": cards.berths(ship, crew, look.viewer),
        "busy": fleet.busy(ship),
        "me": look.member,
    }


@member_view
def ship_page(visit: Visit, uid: str) -> HttpResponse:
    ship = access.fetch(visit, Ship, uid)
    panels = [Panel(SHIP, vessel), *SHIP_PANELS, BELONGINGS]
    order = [panel.name for panel in panels]
    return live_page(visit, SHIP, [*panels, LOG], ship, name=ship.name, order=order)


@member_view
def edit_ship(visit: Visit, uid: str) -> HttpResponse:
    ship = access.editable(visit, Ship, uid)
    form = ShipForm(visit, posted(visit), ship) if ship.party else EnemyForm(posted(visit), ship)
    return dialog(
        visit,
        form,
        lambda: fleet.edit(visit.ticket, uid, **form.own_values()),
        title=ship.name,
        verb=_("Save"),
    )


@gm_view
def override(visit: Visit, uid: str) -> HttpResponse:
    ship = access.fetch(visit, Ship, uid)
    form = OverrideForm(posted(visit), ship)
    return dialog(
        visit,
        form,
        lambda: fleet.override(visit.ticket, uid, **form.group_values()),
        title=_("Override %(name)s") % {"name": ship.name},
        verb=_("Save"),
    )


@member_view
def assign(visit: Visit, uid: str) -> HttpResponse:
    ship = access.fetch(visit, Ship, uid)
    form = PostForm(visit, posted(visit), ship)
    return dialog(
        visit,
        form,
        lambda: fleet.assign(visit.ticket, uid, *(form.cleaned_data[name] for name in form.fields)),
        title=_("Posts on %(name)s") % {"name": ship.name},
        verb=_("Take the post"),
    )


@require_POST
@gm_view
def remove_ship(visit: Visit, uid: str) -> HttpResponse:
    fleet.remove(visit.ticket, uid)
    return done(visit, reverse("fleet", args=[visit.campaign.slug]))


@require_POST
@gm_view
def capture(visit: Visit, uid: str) -> HttpResponse:
    fleet.capture(visit.ticket, uid)
    return done(visit, reverse("ship", args=[visit.campaign.slug, uid]))
