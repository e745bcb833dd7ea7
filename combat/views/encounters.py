from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import display, live_page
from campaigns.panels import LOG
from campaigns.web.responses import dialog, done, posted, posted_turn
from combat import cloning, encounters, panels, roster, spoils
from combat.builder import EncounterForm, EnemiesForm, PartyForm
from combat.forms import CloneForm, EndingForm, SpoilsForm
from combat.models import Combat
from combat.stage import load
from ships.play.views import offering


@member_view
def listing(request: MemberRequest) -> HttpResponse:
    return live_page(request, panels.LIST, [panels.ENCOUNTERS])


@member_view
def combat_page(request: MemberRequest, uid: str) -> HttpResponse:
    combat = access.fetch(request, Combat, uid)
    name = words.name(combat.name)
    shown = [*panels.FIGHT, *panels.UNDER_BOARD, LOG]
    under = [each.name for each in panels.UNDER_BOARD]
    return live_page(request, panels.PAGE, shown, combat, topic=uid, name=name, under_board=under)


@member_view
def on_display(request: MemberRequest, uid: str) -> HttpResponse:
    combat = access.fetch(request, Combat, uid)
    return display(
        request, [*panels.IN_VIEW, LOG], combat, name=words.name(combat.name), layout="fight"
    )


@gm_view
def prepare(request: MemberRequest) -> HttpResponse:
    form = EncounterForm(posted(request), request.campaign, request.http.GET.get("ruleset", ""))
    return dialog(
        request,
        form,
        lambda: roster.prepare(request.write, **form.cleaned_data),
        title=_("New encounter"),
        verb=_("Prepare"),
        then=lambda uid: reverse("combat", args=[request.campaign.slug, uid]),
    )


@gm_view
def add_enemies(request: MemberRequest, uid: str) -> HttpResponse:
    search = request.http.GET.get("q", "")
    form = EnemiesForm(posted(request), load(access.fetch(request, Combat, uid)), search)
    return dialog(
        request,
        form,
        lambda: roster.add_enemies(request.write, uid, **form.cleaned_data),
        title=_("Add enemies"),
        lead=_("Their figures stay hidden until you show them."),
        verb=_("Add"),
        template="combat/enemies.html",
        search=search,
    )


@gm_view
def add_party(request: MemberRequest, uid: str) -> HttpResponse:
    stage, form = load(access.fetch(request, Combat, uid)), PartyForm(posted(request))
    form.offer(request.campaign, stage.ruleset, stage)
    return dialog(
        request,
        form,
        lambda: roster.add_party(request.write, uid, **form.cleaned_data),
        title=_("Add from the party"),
        verb=_("Add"),
    )


@require_POST
@gm_view
def take_out(request: MemberRequest, uid: str, leaver: str) -> HttpResponse:
    roster.take_out(request.write, uid, leaver)
    return done(request)


@gm_view
def ruling(request: MemberRequest, uid: str, key: str) -> HttpResponse:
    found = encounters.find_ruling(load(access.fetch(request, Combat, uid)), key)
    return offering(request, found, lambda values: encounters.do(request.write, uid, key, values))


@require_POST
@gm_view
def begin(request: MemberRequest, uid: str) -> HttpResponse:
    encounters.begin(request.write, uid)
    page = reverse("combat", args=[request.campaign.slug, uid])
    return done(request, page if "go" in request.http.POST else None)


@require_POST
@gm_view
def discard(request: MemberRequest, uid: str) -> HttpResponse:
    encounters.discard(request.write, uid)
    return done(request, reverse("combats", args=[request.campaign.slug]))


@require_POST
@gm_view
def move_on(request: MemberRequest, uid: str) -> HttpResponse:
    encounters.move_on(request.write, uid, posted_turn(request))
    return done(request)


@gm_view
def end(request: MemberRequest, uid: str) -> HttpResponse:
    access.fetch(request, Combat, uid)
    form = EndingForm(posted(request))
    return dialog(
        request,
        form,
        lambda: encounters.end(request.write, uid, **form.cleaned_data),
        title=_("End the fight"),
        verb=_("End it"),
    )


@gm_view
def award(request: MemberRequest, uid: str) -> HttpResponse:
    form = SpoilsForm(posted(request), load(access.fetch(request, Combat, uid)))
    return dialog(
        request,
        form,
        lambda: spoils.award(request.write, uid, **form.cleaned_data),
        title=_("Spoils"),
        verb=_("Award"),
    )


@gm_view
def clone(request: MemberRequest, uid: str) -> HttpResponse:
    name = words.name(access.fetch(request, Combat, uid).name)
    form = CloneForm(posted(request), initial={"name": name})
    return dialog(
        request,
        form,
        lambda: cloning.clone(request.write, uid, **form.cleaned_data),
        title=_("Clone the encounter"),
        lead=_("The copy has fresh enemies, and only you see it until it begins."),
        verb=_("Clone"),
        then=lambda copy: reverse("combat", args=[request.campaign.slug, copy]),
    )
