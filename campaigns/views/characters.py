from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, characters, registry, talk
from campaigns.access import Visit, member_view
from campaigns.forms.base import Form
from campaigns.forms.sheets import CharacterForm, EnemyForm
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.models import Campaign, Character
from campaigns.panels import BELONGINGS, LOG, odds_of
from campaigns.responses import dialog, done, page_number, posted
from rules.core.display import Card, Figure
from rules.engine import edits
from rules.engine.ruleset import AnyRuleset

CREW, SHEET = "campaigns/crew.html", "campaigns/character.html"
ROSTER_PAGE = 20


def card_of(character: Character, ruleset: AnyRuleset) -> Card:
    person = character.person(ruleset)
    figures = tuple(
        Figure(field.label, edits.shown(field, value))
        for field in ruleset.sheet_fields
        if (value := getattr(person.sheet, field.key)) not in ("", False) or type(value) is int
    )
    return ruleset.sheet_card(person) or Card(ruleset.summary, figures=figures)


def roster_page(look: Look[Campaign], number: int) -> dict[str, Any]:
    state = look.campaign.state
    party = state.records(Character, archived=False, party=True)
    seen = [each for each in party if look.viewer.sees(each["uid"])]
    seen.sort(
        key=lambda c: (c["player_id"] != look.member.pk, c["status"] != Character.Status.ACTIVE)
    )
    page = state.instances(Character, seen[(number - 1) * ROSTER_PAGE : number * ROSTER_PAGE])
    return {
        "me": look.member,
        "characters": [(c, [card_of(c, r) for r in look.campaign.rules[:2]]) for c in page],
        "previous": number > 1 and f"page={number - 1}",
        "next": len(seen) > number * ROSTER_PAGE and f"page={number + 1}",
    }


@member_view
def crew(visit: Visit) -> HttpResponse:
    number = page_number(visit)

    def roster(look: Look[Campaign]) -> dict[str, Any]:
        return roster_page(look, number)

    return live_page(visit, CREW, [Panel(CREW, roster)])


def profile(look: Look[Character]) -> dict[str, Any]:
    character = look.subject
    editable = character.editable_by(look.member)
    checks = talk.sheet_checks(character) if editable and character.active else {}
    sections = [
        (
            ruleset,
            card_of(character, ruleset),
            [
                (key, check, odds_of(check.expression))
                for key, check in checks.items()
                if key.startswith(f"{ruleset.id}.")
            ],
        )
        for ruleset in look.campaign.rules
        if character.party or ruleset.id in character.state
    ]
    removable = characters.removable(character, look.member)
    return {
        "character": character,
        "editable": editable,
        "removable": removable,
        "sections": sections,
    }


@member_view
def character(visit: Visit, uid: str) -> HttpResponse:
    found = access.fetch(visit, Character, uid)
    panels = [Panel(SHEET, profile), *registry.CHARACTER_PANELS, BELONGINGS]
    order = [panel.name for panel in panels]
    return live_page(visit, SHEET, [*panels, LOG], found, name=found.name, order=order)


@member_view
def new_character(visit: Visit) -> HttpResponse:
    form = CharacterForm(visit, posted(visit))
    return dialog(
        visit,
        form,
        lambda: characters.create(visit.ticket, form.group_values(), **form.own_values()),
        title=_("New character"),
        verb=_("Create"),
        then=lambda uid: reverse("character", args=[visit.campaign.slug, uid]),
    )


@member_view
def edit_character(visit: Visit, uid: str) -> HttpResponse:
    found = access.editable(visit, Character, uid)
    form = (
        CharacterForm(visit, posted(visit), found)
        if found.party
        else EnemyForm(posted(visit), found)
    )
    return dialog(
        visit,
        form,
        lambda: characters.edit(visit.ticket, uid, form.group_values(), **form.own_values()),
        title=found.name,
        verb=_("Save"),
    )


@require_POST
@member_view
def claim(visit: Visit, uid: str) -> HttpResponse:
    characters.claim(visit.ticket, uid)
    return done(visit, reverse("character", args=[visit.campaign.slug, uid]))


@member_view
def remove_character(visit: Visit, uid: str) -> HttpResponse:
    if visit.repeated:
        return done(visit, visit.address("crew"))
    found = access.fetch(visit, Character, uid)
    if not characters.removable(found, visit.member):
        raise PermissionDenied
    return dialog(
        visit,
        Form(posted(visit)),
        lambda: characters.remove(visit.ticket, uid),
        title=_("Remove %(name)s?") % {"name": found.name},
        lead=_("Their sheet, notes and inventory go with them. The GM can undo it."),
        verb=_("Remove"),
        then=lambda _result: visit.address("crew"),
    )


@require_POST
@member_view
def roll_check(visit: Visit, uid: str) -> HttpResponse:
    talk.roll_from_sheet(visit.ticket, uid, visit.request.POST.get("check", ""))
    return done(visit)
