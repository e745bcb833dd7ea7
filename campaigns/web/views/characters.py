from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaigns import access, characters, conditions, games, talk, veterans, worlds
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.likeness import Likeness, Rolls, arranged, likeness_of
from campaigns.live import screens
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Character, Member
from campaigns.panels import JOTTINGS, LOG
from campaigns.state.records import derived
from campaigns.web.forms.base import Form
from campaigns.web.forms.sheets import CharacterForm, EnemyForm
from campaigns.web.forms.veterans import VeteranForm
from campaigns.web.fragments import fragment
from campaigns.web.responses import dialog, done, page_number, posted
from rules.engine.ruleset import AnyRuleset

CREW, SHEET = "campaigns/crew.html", "campaigns/character.html"
ROSTER_PAGE = 20
# A longer biography is folded.
SHORT_BIOGRAPHY = 300


def leading(character: Character, panel: PanelContext[Any]) -> list[tuple[AnyRuleset, Likeness]]:
    """Their games, those with health first. Traits are for their own player and the GM."""
    found = []
    (record,) = panel.campaign.state.by_key(Character, [character.pk])
    for ruleset in games.played(character, panel.viewer):
        likeness = derived(Character, record, likeness_of, ruleset)
        if character.editable_by(panel.member):
            sheet = derived(Character, record, Character.person, ruleset).sheet
            own = ruleset.careers.marks(sheet, worlds.world_of(panel.campaign, ruleset))
            likeness = replace(likeness, marks=(*own, *likeness.marks))
        found.append((ruleset, likeness))
    return sorted(found, key=lambda each: not each[1].state.gauges)


def at_a_glance(likeness: Likeness) -> SafeString:
    return fragment(f"{SHEET}#glance", state=likeness.state, marks=likeness.marks)


def roster(panel: PanelContext[Campaign]) -> dict[str, Any]:
    state, number = panel.campaign.state, int(panel.chosen)
    party = state.records(Character, archived=False, party=True)
    seen = [each for each in party if panel.viewer.sees(each["uid"])]
    seen.sort(
        key=lambda c: (c["player_id"] != panel.member.pk, c["status"] != Character.Status.ACTIVE)
    )
    page = state.instances(Character, seen[(number - 1) * ROSTER_PAGE : number * ROSTER_PAGE])
    return {
        "me": panel.member,
        "characters": [
            (
                each,
                games.posts_of(each, panel.viewer),
                [(rules.name, at_a_glance(likeness)) for rules, likeness in leading(each, panel)],
            )
            for each in page
        ],
        "several": len(panel.campaign.rulesets) > 1,
        "previous": number > 1 and f"page={number - 1}",
        "next": len(seen) > number * ROSTER_PAGE and f"page={number + 1}",
    }


def players(panel: PanelContext[Campaign]) -> dict[str, Any]:
    return {"me": panel.member, "members": panel.campaign.state.rows(Member, removed=None)}


def seats_on_offer(campaign: Campaign) -> tuple[bool, ...]:
    """Nobody can ask for an empty seat's characters while its link is out."""
    return tuple(each.offered for each in campaign.state.rows(Member, user_id=None))


@member_view
def crew(request: MemberRequest) -> HttpResponse:
    number = str(page_number(request))
    listed = Panel(CREW, roster, lasting=True, besides=seats_on_offer, chosen=number)
    panels = [listed, *screens.CREW_PANELS, Panel(CREW, players), LOG]
    return live_page(request, CREW, panels, order=[each.name for each in screens.CREW_PANELS])


def rolls_of(character: Character, ruleset: AnyRuleset, likeness: Likeness) -> list[Rolls]:
    """The checks as they would be rolled now, with their odds."""
    checks = {
        key: talk.readied(character, check)[0]
        for key, check in talk.sheet_checks(character).items()
        if key.startswith(f"{ruleset.id}.")
    }
    return arranged(checks, likeness.figures)


def profile(panel: PanelContext[Character]) -> dict[str, Any]:
    character = panel.subject
    editable = character.editable_by(panel.member)
    removable = characters.removable(character, panel.member)
    return {
        "character": character,
        "editable": editable,
        "removable": removable and not characters.must_stay(character, panel.member),
        "posts": games.posts_of(character, panel.viewer),
        "held": conditions.shown(character.conditions),
        "edges": editable
        and character.active
        and conditions.on_offer(games.played(character, panel.viewer)),
        "several": len(panel.campaign.rulesets) > 1,
        "long_story": len(character.biography) > SHORT_BIOGRAPHY,
        "games": [
            {
                "ruleset": ruleset,
                "glance": at_a_glance(likeness),
                "figures": likeness.figures,
                "rolls": editable and character.active and rolls_of(character, ruleset, likeness),
            }
            for ruleset, likeness in leading(character, panel)
        ],
    }


def other_games(panel: PanelContext[Character]) -> dict[str, Any] | None:
    character = panel.subject
    found = character.editable_by(panel.member) and games.unplayed(character, panel.viewer)
    return {"character": character, "rulesets": found} if found else None


PROFILE = Panel(SHEET, profile, lasting=True, besides=seats_on_offer)
OTHER_GAMES = Panel(SHEET, other_games, lasting=True)


@member_view
def character(request: MemberRequest, uid: str) -> HttpResponse:
    found = access.fetch(request, Character, uid)
    panels = [PROFILE, *screens.CHARACTER_PANELS, JOTTINGS, OTHER_GAMES]
    order = [panel.name for panel in panels]
    return live_page(request, SHEET, [*panels, LOG], found, name=found.name, order=order)


@member_view
def new_character(request: MemberRequest) -> HttpResponse:
    form = CharacterForm(request, posted(request))
    return dialog(
        request,
        form,
        lambda: characters.create(request.write, form.group_values(), **form.own_values()),
        title=_("New character"),
        verb=_("Create"),
        then=lambda uid: reverse("character", args=[request.campaign.slug, uid]),
    )


@member_view
def edit_character(request: MemberRequest, uid: str) -> HttpResponse:
    found = access.editable(request, Character, uid)
    form = (
        CharacterForm(request, posted(request), found)
        if found.party
        else EnemyForm(posted(request), found)
    )
    return dialog(
        request,
        form,
        lambda: characters.edit(request.write, uid, form.group_values(), **form.own_values()),
        title=found.name,
        verb=_("Save"),
    )


@member_view
def take_up(request: MemberRequest, uid: str, key: str) -> HttpResponse:
    found = access.editable(request, Character, uid)
    if not (ruleset := next((each for each in request.campaign.rules if each.id == key), None)):
        raise Http404
    form, world = Form(posted(request)), worlds.world_of(request.campaign, ruleset)
    form.add_group(key, "", ruleset.starting_fields(world), {})
    return dialog(
        request,
        form,
        lambda: characters.take_up(request.write, uid, key, form.group_values()),
        title=_("%(name)s takes up %(rules)s") % {"name": found.name, "rules": ruleset.name},
        lead=_("Their other games stay as they are."),
        verb=_("Make the sheet"),
    )


@require_POST
@member_view
def claim(request: MemberRequest, uid: str) -> HttpResponse:
    characters.claim(request.write, uid)
    return done(request, reverse("character", args=[request.campaign.slug, uid]))


@member_view
def remove_character(request: MemberRequest, uid: str) -> HttpResponse:
    if request.repeated:
        return done(request, request.address("crew"))
    found = characters.to_remove(request, uid)
    return dialog(
        request,
        Form(posted(request)),
        lambda: characters.remove(request.write, uid),
        title=_("Remove %(name)s?") % {"name": found.name},
        lead=_("Their sheet, notes and inventory go with them. The GM can undo it."),
        verb=_("Remove"),
        then=lambda _result: request.address("crew"),
    )


@require_POST
@member_view
def roll_check(request: MemberRequest, uid: str) -> HttpResponse:
    talk.roll_from_sheet(request.write, uid, request.http.POST.get("check", ""))
    return done(request)


@gm_view
def enter_veteran(request: MemberRequest) -> HttpResponse:
    form, again = VeteranForm(request, posted(request)), "another" in request.http.POST

    def save() -> str:
        sections, additions = form.group_values(), form.additions
        uid = veterans.enter(request.write, sections, additions=additions, **form.own_values())
        if again:
            said = _("%(name)s is in the crew.") % {"name": form.cleaned_data["name"]}
            messages.success(request.http, said)
        return uid

    return dialog(
        request,
        form,
        save,
        title=_("Enter a veteran"),
        lead=_("A character as they now are. Nothing is rolled, and nothing is paid for."),
        verb=_("Save"),
        then=lambda uid: request.http.path if again else request.address("character", uid),
        template="campaigns/veteran.html",
    )
