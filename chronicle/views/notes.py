from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import Visit, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel
from campaigns.rationing import rationed
from campaigns.responses import dialog, done, posted
from chronicle import panels, parts
from chronicle.forms import NoteForm
from chronicle.models import Note


@member_view
def page(visit: Visit, uid: str) -> HttpResponse:
    note = access.fetch(visit, Note, uid)
    shown = Panel(panels.NOTE, panels.note, shared=True)
    return live_page(visit, panels.NOTE, [shown], note, title=note.title)


@rationed
@gm_view
def write(visit: Visit, uid: str = "") -> HttpResponse:
    form = NoteForm(posted(visit), access.fetch(visit, Note, uid) if uid else None)
    return dialog(
        visit,
        form,
        lambda: parts.write_note(visit.ticket, uid, **form.own_values()),
        title=_("Note"),
        verb=_("Save"),
        other=uid and (_("Remove"), visit.address("remove_note", uid)),
    )


@require_POST
@gm_view
def reveal(visit: Visit, uid: str) -> HttpResponse:
    parts.write_note(visit.ticket, uid, secret=False)
    return done(visit)


@require_POST
@gm_view
def remove(visit: Visit, uid: str) -> HttpResponse:
    parts.remove_note(visit.ticket, uid)
    return done(visit, visit.address("chronicle"))
