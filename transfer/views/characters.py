import json
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaigns import access, words
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.models import Character
from campaigns.web.responses import dialog, posted
from transfer import arrivals, characters
from transfer.forms import CharacterFileForm
from transfer.views.replies import download


@member_view
def export(request: MemberRequest, uid: str) -> Any:
    character = access.editable(request, Character, uid)
    text = json.dumps(characters.exported(character, request.member), ensure_ascii=False, indent=2)
    return download(text.encode(), words.name(character.name), "json")


@gm_view
def bring_in(request: MemberRequest) -> HttpResponse:
    form = CharacterFileForm(request.campaign, posted(request), request.http.FILES or None)

    def admit() -> str:
        uid = arrivals.bring_in(request.write, **form.cleaned_data)
        if remarks := arrivals.remarks(request.campaign, uid):
            messages.info(request.http, " ".join(map(words.plain, remarks)))
        return uid

    return dialog(
        request,
        form,
        admit,
        title=_("Import a character"),
        lead=_(
            "This campaign plays %(rules)s. A sheet for any other rules stays behind. "
            "Traits and items of the other GM's making join your library."
        )
        % {"rules": ", ".join(each.name for each in request.campaign.rules)},
        verb=_("Import"),
        then=lambda uid: request.address("character", uid),
    )
