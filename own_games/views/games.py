"""A campaign's own games: their pages, and how they come and go."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns import founding, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign
from campaigns.web import confirming
from campaigns.web.forms.base import Form
from campaigns.web.rationing import rationed
from campaigns.web.responses import dialog, done, posted
from own_games import changes, previews, rulebook
from own_games.forms import GameFileForm, NewGameForm
from rules.core.text import Refusal, Term
from rules.defined import definition as d
from rules.defined import editing, files
from rules.defined.ruleset import ruleset_of
from transfer.views.replies import download

TEMPLATE = "own_games/game.html"


def shown_to(campaign: Campaign, id: str, gm: bool) -> Any:
    if not gm and id not in campaign.rulesets:
        raise Http404
    return changes.game_of(campaign, id)


@member_view
def page(request: MemberRequest, id: str) -> HttpResponse:
    name = shown_to(request.campaign, id, request.member.is_gm).name

    def contents(panel: PanelContext[Campaign]) -> dict[str, Any]:
        rules, gm = shown_to(panel.campaign, id, panel.viewer.gm), panel.viewer.gm
        return {
            "rules": rules,
            "sections": rulebook.sections(rules.game, gm),
            "on": id in panel.campaign.rulesets,
            "flies": rulebook.flies(rules.game),
            **previews.preview(rules, rules.new_sheet({}, None)),
        }

    panels = [Panel(TEMPLATE, contents, shared=True)]
    return live_page(request, TEMPLATE, panels, name=name, id=id)


@gm_view
def new(request: MemberRequest) -> HttpResponse:
    form, offered = NewGameForm(posted(request)), founding.on_offer()
    starts = [("new", _("Nothing"), _("An empty game, for you to give fields, checks and moves."))]
    starts += [(key, each.name, words.plain(Term(each.text))) for key, each in offered.items()]
    label = '<b>{}</b> <span class="help">{}</span>'
    form.set_choices("start", [(key, format_html(label, *rest)) for key, *rest in starts])

    def add() -> str:
        start, name = offered.get(form.cleaned_data["start"]), form.cleaned_data["name"]
        definition = start or d.blank("game")
        if name:
            definition = replace(definition, id=changes.free_id(request.campaign, name), name=name)
        return changes.add(request.write, definition, as_a_copy=True)

    return dialog(
        request,
        form,
        add,
        title=_("A game of your own"),
        lead=_("It is turned on at once, and you can change all of it."),
        verb=_("Add"),
        then=lambda id: request.address("own_game", id),
    )


@rationed
@gm_view
def bring_in(request: MemberRequest) -> HttpResponse:
    """One that replaces a game, or holds values that it does not use, is looked at first."""
    data = posted(request)
    form = GameFileForm(None if data is None else data.copy(), request.http.FILES or None)
    seen: dict[str, Any] = {}

    def add() -> str:
        definition, campaign = form.definition, request.campaign
        old = campaign.own_games.get(definition.id)
        if old and old.definition == definition and not request.repeated:
            messages.info(request.http, _("This campaign has that very game already."))
            return changes.add(request.write, definition)
        if old:
            seen["replaces"] = old.name
            seen["impact"] = previews.impact(campaign, old, ruleset_of(definition))
        if strays := list(files.strays(definition))[: files.SHOWN]:
            seen["strays"] = strays
        digest = confirming.digest([definition, seen])
        if seen and request.http.POST.get("shown") != digest and not request.repeated:
            form.data["carried"] = files.write(definition).decode()  # type: ignore[index]
            seen["digest"] = digest
            raise Refusal(editing.LOOK_FIRST)
        return changes.add(request.write, definition)

    return dialog(
        request,
        form,
        add,
        title=_("Import a game"),
        lead=_("Export, on a game's page, makes such a file."),
        verb=_("Import"),
        then=lambda id: request.address("own_game", id),
        template="own_games/import.html",
        seen=seen,
    )


@gm_view
def export(request: MemberRequest, id: str) -> Any:
    game = changes.game_of(request.campaign, id)
    return download(files.write(game.definition), game.name, "toml")


@gm_view
def remove(request: MemberRequest, id: str) -> HttpResponse:
    if request.repeated:
        return done(request, request.address("rules"))
    game = changes.game_of(request.campaign, id)
    return dialog(
        request,
        Form(posted(request)),
        lambda: changes.remove(request.write, id),
        title=_("Remove %(name)s?") % {"name": game.name},
        lead=_("Sheets and ships keep their values, and you can undo it."),
        verb=_("Remove"),
        then=lambda _result: request.address("rules"),
    )
