from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel
from campaigns.web.rationing import rationed
from campaigns.web.responses import dialog, done, posted
from chronicle import panels, parts
from chronicle.forms import NoteForm
from chronicle.models import Note


@member_view
def page(request: MemberRequest, uid: str) -> HttpResponse:
    note = access.fetch(request, Note, uid)
    shown = Panel(panels.NOTE, panels.note, shared=True)
    return live_page(request, panels.NOTE, [shown], note, title=note.title)


@rationed
@gm_view
def write(request: MemberRequest, uid: str = "") -> HttpResponse:
    form = NoteForm(posted(request), access.fetch(request, Note, uid) if uid else None)
    return dialog(
        request,
        form,
        lambda: parts.write_note(request.write, uid, **form.own_values()),
        title=_("Note"),
        verb=_("Save"),
        other=uid and (_("Remove"), request.address("remove_note", uid)),
    )


@require_POST
@gm_view
def reveal(request: MemberRequest, uid: str) -> HttpResponse:
    parts.write_note(request.write, uid, secret=False)
    return done(request)


@require_POST
@gm_view
def remove(request: MemberRequest, uid: str) -> HttpResponse:
    parts.remove_note(request.write, uid)
    return done(request, request.address("chronicle"))
