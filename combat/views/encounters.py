from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import Visit, gm_view, member_view
from campaigns.live.pages import display, live_page
from campaigns.panels import LOG
from campaigns.responses import dialog, done, posted, posted_turn
from combat import cloning, encounters, panels, roster, spoils
from combat.forms import CloneForm, EncounterForm, EndingForm, EnemiesForm, PartyForm, SpoilsForm
from combat.models import Combat
from combat.stage import load
from downtime.views import offering


@member_view
def listing(visit: Visit) -> HttpResponse:
    return live_page(visit, panels.LIST, [panels.ENCOUNTERS])


@member_view
def combat_page(visit: Visit, uid: str) -> HttpResponse:
    combat = access.fetch(visit, Combat, uid)
    name = words.name(combat.name)
    return live_page(visit, panels.PAGE, [*panels.FIGHT, LOG], combat, topic=uid, name=name)


@member_view
def on_display(visit: Visit, uid: str) -> HttpResponse:
    combat, shared = (
        access.fetch(visit, Combat, uid),
        [each for each in panels.FIGHT if each.shared],
    )
    return display(visit, [*shared, LOG], combat, name=words.name(combat.name), layout="fight")


@gm_view
def prepare(visit: Visit) -> HttpResponse:
    form = EncounterForm(posted(visit), visit.campaign)
    return dialog(
        visit,
        form,
        lambda: roster.prepare(visit.ticket, **form.cleaned_data),
        title=_("New encounter"),
        verb=_("Prepare"),
        then=lambda uid: reverse("combat", args=[visit.campaign.slug, uid]),
    )


@gm_view
def add_enemies(visit: Visit, uid: str) -> HttpResponse:
    search = visit.request.GET.get("q", "")
    form = EnemiesForm(posted(visit), access.fetch(visit, Combat, uid), search)
    return dialog(
        visit,
        form,
        lambda: roster.add_enemies(visit.ticket, uid, **form.cleaned_data),
        title=_("Add enemies"),
        lead=_("Their figures stay hidden until you show them."),
        verb=_("Add"),
        template="combat/enemies.html",
        search=search,
    )


@gm_view
def add_party(visit: Visit, uid: str) -> HttpResponse:
    stage, form = load(access.fetch(visit, Combat, uid)), PartyForm(posted(visit))
    form.offer(visit.campaign, [stage.ruleset], [*stage.ships, *stage.characters])
    return dialog(
        visit,
        form,
        lambda: roster.add_party(visit.ticket, uid, **form.cleaned_data),
        title=_("Add from the party"),
        verb=_("Add"),
    )


@require_POST
@gm_view
def take_out(visit: Visit, uid: str, leaver: str) -> HttpResponse:
    roster.take_out(visit.ticket, uid, leaver)
    return done(visit)


@gm_view
def deed(visit: Visit, uid: str, key: str) -> HttpResponse:
    found = encounters.find_deed(load(access.fetch(visit, Combat, uid)), key)
    return offering(visit, found, lambda values: encounters.do(visit.ticket, uid, key, values))


@require_POST
@gm_view
def begin(visit: Visit, uid: str) -> HttpResponse:
    encounters.begin(visit.ticket, uid)
    page = reverse("combat", args=[visit.campaign.slug, uid])
    return done(visit, page if "go" in visit.request.POST else None)


@require_POST
@gm_view
def discard(visit: Visit, uid: str) -> HttpResponse:
    encounters.discard(visit.ticket, uid)
    return done(visit, reverse("combats", args=[visit.campaign.slug]))


@require_POST
@gm_view
def move_on(visit: Visit, uid: str) -> HttpResponse:
    encounters.move_on(visit.ticket, uid, posted_turn(visit))
    return done(visit)


@gm_view
def end(visit: Visit, uid: str) -> HttpResponse:
    access.fetch(visit, Combat, uid)
    form = EndingForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: encounters.end(visit.ticket, uid, **form.cleaned_data),
        title=_("End the fight"),
        verb=_("End it"),
    )


@gm_view
def award(visit: Visit, uid: str) -> HttpResponse:
    form = SpoilsForm(posted(visit), load(access.fetch(visit, Combat, uid)))
    return dialog(
        visit,
        form,
        lambda: spoils.award(visit.ticket, uid, **form.cleaned_data),
        title=_("Spoils"),
        verb=_("Award"),
    )


@gm_view
def clone(visit: Visit, uid: str) -> HttpResponse:
    name = words.name(access.fetch(visit, Combat, uid).name)
    form = CloneForm(posted(visit), initial={"name": name})
    return dialog(
        visit,
        form,
        lambda: cloning.clone(visit.ticket, uid, **form.cleaned_data),
        title=_("Clone the encounter"),
        lead=_("The copy has fresh enemies, and only you see it until it begins."),
        verb=_("Clone"),
        then=lambda copy: reverse("combat", args=[visit.campaign.slug, copy]),
    )
