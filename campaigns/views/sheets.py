"""Notes, inventory, counters and the picture, on any kind of sheet."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import access, pictures, registry, sheets
from campaigns.access import Visit, member_view
from campaigns.forms.sheets import ChangeItemForm, CountForm, ItemForm, NotesForm, PictureForm
from campaigns.models import Counter, Picture
from campaigns.responses import dialog, done, posted


@member_view
def notes(visit: Visit, uid: str) -> HttpResponse:
    form = NotesForm(posted(visit), access.editable_sheet(visit, uid).notes)
    theirs: list[str] = []

    def save() -> str:
        try:
            return sheets.write_notes(visit.ticket, uid, **form.cleaned_data)
        except sheets.NotesMoved as moved:
            # They are about to be shown the other version, so the next save may replace it.
            form.data["replacing"] = moved.latest  # type: ignore[index]
            theirs.append(moved.latest)
            raise

    template = "campaigns/notes.html"
    return dialog(
        visit, form, save, title=_("Notes"), verb=_("Save"), template=template, theirs=theirs
    )


@member_view
def add_item(visit: Visit, uid: str) -> HttpResponse:
    access.editable_sheet(visit, uid)
    form = ItemForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: sheets.add_item(visit.ticket, uid, **form.cleaned_data),
        title=_("Add to the inventory"),
        verb=_("Add"),
    )


@member_view
def change_item(visit: Visit, uid: str, item: str) -> HttpResponse:
    inventory = access.editable_sheet(visit, uid).inventory
    if item not in inventory and not posted(visit):
        raise Http404
    form = ChangeItemForm(posted(visit), initial=inventory.get(item))
    form.track_changes()
    return dialog(
        visit,
        form,
        lambda: sheets.change_item(visit.ticket, uid, item, **form.own_values()),
        title=_("Change the item"),
        verb=_("Save"),
    )


@member_view
def count(visit: Visit, uid: str, counter: str) -> HttpResponse:
    access.editable_sheet(visit, uid)
    step = {"up": 1, "down": -1}.get(visit.request.POST.get("step", ""))
    if step:
        sheets.count(visit.ticket, uid, counter, step)
        return done(visit)
    form = CountForm(posted(visit))
    return dialog(
        visit,
        form,
        lambda: sheets.count(visit.ticket, uid, counter, **form.cleaned_data),
        title=access.fetch(visit, Counter, counter).name,
        verb=_("Apply"),
    )


@member_view
def change_picture(visit: Visit, uid: str) -> HttpResponse:
    sheet = access.editable_sheet(visit, uid)
    form = PictureForm(posted(visit), visit.request.FILES or None)
    if not sheet.picture:
        del form.fields["remove"]

    def save() -> str:
        upload = form.cleaned_data["picture"]
        return pictures.change(visit.ticket, uid, upload and pictures.shrunk(upload, upload.size))

    return dialog(visit, form, save, title=sheet.name, verb=_("Save"))


@member_view
def picture(visit: Visit, uid: str) -> HttpResponse:
    holders = (
        each
        for model in registry.SHEETS
        for each in model.standing(visit.campaign).filter(picture=uid)
    )
    if not any(each.visible_to(visit.member) for each in holders):
        raise Http404
    return pictures.served(get_object_or_404(Picture.of(visit.campaign), uid=uid).data)
