"""The GM's extra fields and saved rolls."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access, extras
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.models import Counter
from campaigns.web.forms.sheets import CountForm, ExtraForm, TextForm
from campaigns.web.responses import dialog, done, posted


@member_view
def use(request: MemberRequest, uid: str, counter: str) -> HttpResponse:
    """Counts, writes or rolls, as the field is."""
    sheet, row = access.editable_sheet(request, uid), access.fetch(request, Counter, counter)
    if row.kind == Counter.Kind.ROLL and request.http.method == "POST":
        extras.roll(request.write, uid, counter)
        return done(request)
    if step := {"up": 1, "down": -1}.get(request.http.POST.get("step", "")):
        extras.count(request.write, uid, counter, step)
        return done(request)
    typed = row.kind == Counter.Kind.TEXT
    form = (TextForm if typed else CountForm)(posted(request), initial={"text": row.text_on(sheet)})
    service = extras.write if typed else extras.count
    return dialog(
        request,
        form,
        lambda: service(request.write, uid, counter, **form.cleaned_data),
        title=row.name,
        verb=_("Save") if typed else _("Apply"),
    )


@gm_view
def add(request: MemberRequest) -> HttpResponse:
    form = ExtraForm(posted(request))
    return dialog(
        request,
        form,
        lambda: extras.add(request.write, **form.cleaned_data),
        title=_("New field or roll"),
        verb=_("Add"),
    )


@gm_view
def change(request: MemberRequest, uid: str) -> HttpResponse:
    form = ExtraForm(posted(request), row := access.fetch(request, Counter, uid))
    return dialog(
        request,
        form,
        lambda: extras.change(request.write, uid, **form.cleaned_data),
        title=row.name,
        verb=_("Save"),
    )


@require_POST
@gm_view
def remove(request: MemberRequest, uid: str) -> HttpResponse:
    extras.remove(request.write, uid)
    return done(request)
