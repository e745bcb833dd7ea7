from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec import convert

from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.forms.sheets import EnemyForm
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.log.paging import Pages, about
from campaigns.panels import BELONGINGS, LOG, log_context
from campaigns.responses import dialog, done, page_number, posted
from rules.core.text import Text
from ships import cards, fleet, silhouette, trade
from ships.forms.fleet import OverrideForm, PostForm, ShipForm
from ships.models import Crew, Ship
from ships.panels import FLEET_PANELS, SHIP_PANELS, fleet_panel

SHIP = "ships/ship.html"


@member_view
def fleet_page(visit: Visit) -> HttpResponse:
    panels = [fleet_panel(page_number(visit)), *FLEET_PANELS]
    return live_page(visit, "ships/fleet.html", panels, order=[panel.name for panel in panels])


def vessel(look: Look[Ship]) -> dict[str, Any]:
    ship, owner = look.subject, look.subject.owner
    crew = Crew.aboard(look.campaign, [ship.pk])
    return {
        "ship": cards.ship_card(ship, crew, look.viewer),
        "design": cards.design_card(ship.plans),
        "party": ship.party,
        "berths": cards.berths(ship, crew, look.viewer),
        "busy": fleet.busy(ship),
        "laid_up": ship.rules.laid_up(ship.vessel()),
        "row": ship,
        "silhouette": silhouette.draw(ship.rules.outline(ship.rules.blueprint(ship.plans))),
        "owner": owner if owner and not owner.archived and look.viewer.sees(owner.uid) else None,
        "disposable": trade.may_dispose(look.member, ship),
        "renovations": convert(ship.renovations, list[Text]),
    }


def history(look: Look[Ship]) -> dict[str, Any]:
    uid = look.subject.uid
    pages = look.campaign.state.once((history, uid), lambda: Pages(about(look.campaign, uid)))
    context = log_context(pages, look)
    # The page's log may hold the same entries.
    lines = SafeString(context["lines"].replace('<li id="entry-', '<li id="past-'))
    return context | {"about": uid, "lines": lines}


@member_view
def ship_page(visit: Visit, uid: str) -> HttpResponse:
    ship = access.fetch(visit, Ship, uid)
    panels = [Panel(SHIP, vessel), *SHIP_PANELS, BELONGINGS, Panel(SHIP, history)]
    order = [panel.name for panel in panels]
    return live_page(visit, SHIP, [*panels, LOG], ship, name=words.name(ship.name), order=order)


@member_view
def edit_ship(visit: Visit, uid: str) -> HttpResponse:
    ship = access.editable(visit, Ship, uid)
    form = ShipForm(visit, posted(visit), ship) if ship.party else EnemyForm(posted(visit), ship)
    return dialog(
        visit,
        form,
        lambda: fleet.edit(visit.ticket, uid, **form.own_values()),
        title=words.name(ship.name),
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
        title=_("Override %(name)s") % {"name": words.name(ship.name)},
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
        title=_("Posts on %(name)s") % {"name": words.name(ship.name)},
        verb=_("Take the post"),
    )


@require_POST
@gm_view
def capture(visit: Visit, uid: str) -> HttpResponse:
    fleet.capture(visit.ticket, uid)
    return done(visit, reverse("ship", args=[visit.campaign.slug, uid]))
