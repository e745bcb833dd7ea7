"""A token's card, putting a token somewhere, and the backdrop."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.middleware import from_script
from campaigns import access, conditions, pictures, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.models import Picture
from campaigns.secrecy import secrets_of
from campaigns.web.forms.sheets import PictureForm
from campaigns.web.responses import dialog, done, posted
from combat import encounters, settings
from combat.models import Combat
from combat.panels import board
from combat.stage import load
from ships import cards


@member_view
def card(request: MemberRequest, uid: str, body: str) -> HttpResponse:
    stage, member = load(access.fetch(request, Combat, uid)), request.member
    rules, scene, viewer = stage.rules, stage.scene, secrets_of(request.campaign).viewer(member)
    if body not in board.in_sight(stage, viewer):
        raise Http404
    row, drawn = stage.sheet(body), rules.card(scene, body, viewer)
    running, eye = stage.combat.running, request.http.GET.get("eye", "")
    awaited = rules.awaited(scene) if running else []
    aboard = [each.id for each in scene.crew(body) if viewer.sees(each.id)]
    eye = eye if eye in rules.actors(scene) else ""
    bands = rules.board(scene, viewer, eye).bands if member.is_gm and running else ()
    side = scene.actor(body).side
    context = {
        "frame": "bare.html" if from_script(request.http) else "campaigns/form_page.html",
        "campaign": request.campaign,
        "gm": member.is_gm,
        "combat": stage.combat,
        "title": words.name(row.name),
        "row": row,
        "uid": body,
        "card": drawn,
        "ship": body in stage.ships
        and cards.ship_card(stage.ships[body], stage.crew, viewer, drawn),
        "held": board.held(stage, body),
        "crew_held": [
            (stage.sheet(each), held) for each in aboard if (held := board.held(stage, each))
        ],
        "own": conditions.may_sway(member, row),
        "edges": conditions.on_offer([stage.ruleset]),
        "awaited": awaited,
        "acted": [each for each in aboard if rules.has_acted(scene, each)],
        "hands": [stage.sheet(e) for e in (body, *aboard) if e in awaited and member.is_gm],
        "eye": eye,
        "bands": [
            e for e in bands if e.takes(side) and all(token.id != body for token in e.tokens)
        ],
        "removable": body in stage.ships or not scene.people[body].ship,
    }
    return render(request.http, "combat/card.html", context)


@require_POST
@gm_view
def place(request: MemberRequest, uid: str) -> HttpResponse:
    given = (request.http.POST.get(name, "") for name in ("body", "band", "eye"))
    encounters.place(request.write, uid, *given)
    return done(request)


@gm_view
def change_backdrop(request: MemberRequest, uid: str) -> HttpResponse:
    form = PictureForm(posted(request), request.http.FILES or None)
    if not access.fetch(request, Combat, uid).backdrop:
        del form.fields["remove"]

    def save() -> str:
        upload = form.cleaned_data["picture"]
        data = upload and pictures.shrunk(upload, upload.size, pictures.SIDE)
        return settings.change_backdrop(request.write, uid, data)

    lead = _("It lies behind the tokens, a little darkened. Everyone sees it.")
    return dialog(request, form, save, title=_("The backdrop"), lead=lead, verb=_("Save"))


@member_view
def backdrop(request: MemberRequest, uid: str, picture: str) -> HttpResponse:
    if access.fetch(request, Combat, uid).backdrop != picture:
        raise Http404
    return pictures.served(get_object_or_404(Picture.of(request.campaign), uid=picture).data)
