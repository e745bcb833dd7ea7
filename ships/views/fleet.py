import re
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, conditions, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.log.paging import Pages, about
from campaigns.panels import JOTTINGS, LOG, log_context
from campaigns.web.forms.sheets import EnemyForm
from campaigns.web.fragments import Slot
from campaigns.web.responses import dialog, done, page_number, posted
from ships import cards, entering, fleet, likenesses, trade
from ships.forms.entering import EnteringForm
from ships.forms.fleet import OverrideForm, PostForm, ShipForm
from ships.models import Crew, Ship
from ships.panels import fleet_panel
from ships.play.panels import CLOCK, SHEET, YARD

SHIP = "ships/ship.html"


@member_view
def fleet_page(request: MemberRequest) -> HttpResponse:
    panels = [fleet_panel(page_number(request)), CLOCK, YARD]
    return live_page(request, "ships/fleet.html", panels, order=[panel.name for panel in panels])


def vessel(panel: PanelContext[Ship]) -> dict[str, Any]:
    ship, owner = panel.subject, panel.subject.owner
    crew = Crew.aboard(panel.campaign, [ship.pk])
    return {
        "ship": cards.ship_card(ship, crew, panel.viewer),
        "design": cards.design_card(ship.design, "", ship.rules),
        "party": ship.party,
        "berths": cards.berths(ship, crew, panel.viewer),
        "busy": fleet.busy(ship),
        "laid_up": ship.rules.laid_up(ship.vessel()),
        "picture": likenesses.of_ship(ship),
        "owner": owner if owner and not owner.archived and panel.viewer.sees(owner.uid) else None,
        "disposable": trade.may_dispose(panel.member, ship),
        "renovations": ship.renovations,
        "held": conditions.shown(ship.conditions),
    }


def history(panel: PanelContext[Ship]) -> dict[str, Any]:
    uid = panel.subject.uid
    pages = panel.campaign.state.once((history, uid), lambda: Pages(about(panel.campaign, uid)))
    context = log_context(pages, panel)
    # The page's log may hold the same entries.
    lines = re.sub('(<li|<details) id="(entry-)?', r'\1 id="past-', context["lines"].html)
    return context | {"about": uid, "lines": Slot(SafeString(lines))}


VESSEL = Panel(SHIP, vessel, lasting=True, besides=likenesses.illustrated)
HISTORY = Panel(SHIP, history, plain=True, lasting=True)


@member_view
def ship_page(request: MemberRequest, uid: str) -> HttpResponse:
    ship = access.fetch(request, Ship, uid)
    panels: list[Panel[Any]] = [VESSEL, SHEET, JOTTINGS, HISTORY]
    order = [panel.name for panel in panels]
    return live_page(request, SHIP, [*panels, LOG], ship, name=words.name(ship.name), order=order)


@member_view
def edit_ship(request: MemberRequest, uid: str) -> HttpResponse:
    ship = access.editable(request, Ship, uid)
    form = (
        ShipForm(request, posted(request), ship) if ship.party else EnemyForm(posted(request), ship)
    )
    return dialog(
        request,
        form,
        lambda: fleet.edit(request.write, uid, **form.own_values()),
        title=words.name(ship.name),
        verb=_("Save"),
    )


@gm_view
def override(request: MemberRequest, uid: str) -> HttpResponse:
    ship = access.fetch(request, Ship, uid)
    form = OverrideForm(posted(request), ship)
    return dialog(
        request,
        form,
        lambda: fleet.override(request.write, uid, **form.group_values()),
        title=_("Override %(name)s") % {"name": words.name(ship.name)},
        verb=_("Save"),
    )


@gm_view
def enter(request: MemberRequest) -> HttpResponse:
    form = EnteringForm(posted(request), request.campaign, posted(request) or request.http.GET)
    return dialog(
        request,
        form,
        lambda: entering.enter(request.write, **form.entered()),
        title=_("Enter a ship as she now is"),
        verb=_("Add her to the fleet"),
        then=lambda uid: request.address("ship", uid),
        template="ships/entering.html",
    )


@member_view
def assign(request: MemberRequest, uid: str) -> HttpResponse:
    ship = access.fetch(request, Ship, uid)
    form = PostForm(request, posted(request), ship)
    return dialog(
        request,
        form,
        lambda: fleet.assign(
            request.write, uid, *(form.cleaned_data[name] for name in form.fields)
        ),
        title=_("Posts on %(name)s") % {"name": words.name(ship.name)},
        verb=_("Take the post"),
    )


@require_POST
@gm_view
def capture(request: MemberRequest, uid: str) -> HttpResponse:
    fleet.capture(request.write, uid)
    return done(request, reverse("ship", args=[request.campaign.slug, uid]))
