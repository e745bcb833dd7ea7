"""Notes and the picture, on any kind of sheet."""

from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import access, hooks, pictures, sheets
from campaigns.access import MemberRequest, member_view
from campaigns.models import Character, Picture
from campaigns.prose import linking
from campaigns.secrecy import secrets_of
from campaigns.web.forms.sheets import NotesForm, PictureForm, PortraitForm
from campaigns.web.responses import dialog, posted


@member_view
def notes(request: MemberRequest, uid: str) -> HttpResponse:
    sheet, member = access.editable_sheet(request, uid), request.member
    form = NotesForm(posted(request), linking.masked(sheet, member, sheet.notes))
    theirs: list[str] = []

    def save() -> str:
        try:
            return sheets.write_notes(request.write, uid, **form.cleaned_data)
        except sheets.NotesMoved as moved:
            # They are about to be shown the other version, so the next save may replace it.
            theirs.append(linking.masked(sheet, member, moved.latest))
            form.data["replacing"] = theirs[0]  # type: ignore[index]
            raise

    template = "campaigns/notes.html"
    return dialog(
        request, form, save, title=_("Notes"), verb=_("Save"), template=template, theirs=theirs
    )


@member_view
def change_picture(request: MemberRequest, uid: str) -> HttpResponse:
    sheet = access.editable_sheet(request, uid)
    sent = posted(request), request.http.FILES or None
    form = PortraitForm(*sent, sheet) if isinstance(sheet, Character) else PictureForm(*sent)
    if not sheet.picture:
        del form.fields["remove"]

    def save() -> str:
        upload = form.cleaned_data["picture"]
        if not upload and (seed := form.cleaned_data.get("look")):
            return pictures.choose_face(request.write, uid, seed)
        return pictures.change(request.write, uid, upload and pictures.shrunk(upload, upload.size))

    return dialog(request, form, save, title=sheet.name, verb=_("Save"))


@member_view
def picture(request: MemberRequest, uid: str) -> HttpResponse:
    holders = (
        each
        for model in hooks.SHEETS
        for each in model.standing(request.campaign).filter(picture=uid)
    )
    # An enemy's sheet is closed to the players, but not their face.
    viewer = secrets_of(request.campaign).viewer(request.member)
    if uid != request.campaign.cover and not any(viewer.sees(each.uid) for each in holders):
        raise Http404
    return pictures.served(get_object_or_404(Picture.of(request.campaign), uid=uid).data)


@member_view
def face(request: MemberRequest, uid: str) -> HttpResponse:
    """For a line of the log, which is drawn once and outlasts any one picture."""
    seen = secrets_of(request.campaign).viewer(request.member).sees(uid)
    rows = (model.of(request.campaign).filter(uid=uid).first() for model in hooks.SHEETS)
    if not seen or not (sheet := next(filter(None, rows), None)):
        raise Http404
    return HttpResponseRedirect(sheet.likeness, headers={"Cache-Control": "private, max-age=600"})
