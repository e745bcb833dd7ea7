from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST

from accounts.middleware import from_script
from campaigns import access
from campaigns.access import Visit, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Look, Panel
from campaigns.rationing import rationed
from campaigns.responses import attempt, dialog, done, posted
from chronicle import panels, parts, posts
from chronicle.forms import EditForm, PartForm, PostForm
from chronicle.models import Part, Post


def scene_of(visit: Visit, uid: str) -> Part:
    if (part := access.fetch(visit, Part, uid)).kind != Part.Kind.SCENE:
        raise Http404
    return part


@gm_view
def begin(visit: Visit, kind: str) -> HttpResponse:
    if kind not in Part.Kind.values:
        raise Http404
    form = PartForm(visit, posted(visit), kind)
    return dialog(
        visit,
        form,
        lambda: parts.begin(visit.ticket, kind, **form.cleaned_data),
        title=str(Part.Kind(kind).label),
        verb=_("Begin"),
        then=lambda uid: visit.address("scene", uid) if kind == Part.Kind.SCENE else "",
    )


@gm_view
def change(visit: Visit, uid: str) -> HttpResponse:
    part = access.fetch(visit, Part, uid)
    form = PartForm(visit, posted(visit), part.kind, part)
    return dialog(
        visit,
        form,
        lambda: parts.change(visit.ticket, uid, **form.own_values()),
        title=part.title,
        verb=_("Save"),
        other=(_("Remove"), visit.address("remove_part", uid)),
    )


@require_POST
@gm_view
def remove(visit: Visit, uid: str) -> HttpResponse:
    parts.remove(visit.ticket, uid)
    return done(visit, visit.address("chronicle"))


@member_view
def scene_page(visit: Visit, uid: str) -> HttpResponse:
    scene, asked = scene_of(visit, uid), visit.request.GET.get("until")
    last = access.fetch(visit, Post, asked) if asked else None
    if last and panels.is_recent(last, visit.member):
        # Someone who follows a link to a post wants the replies too, and the box to answer in.
        return redirect(f"{last.scene.get_absolute_url()}#post-{last.uid}")
    until = last.pk if last else None

    def thread(look: Look[Part]) -> dict[str, Any]:
        return panels.thread_of(look, until)

    context: dict[str, Any] = {"scene": scene, "past": until, "form": PostForm(visit, None, scene)}
    return live_page(visit, panels.SCENE, [Panel(panels.SCENE, thread)], scene, **context)


@require_POST
@rationed
@member_view
def write(visit: Visit, uid: str) -> HttpResponse:
    form = PostForm(visit, visit.request.POST, scene_of(visit, uid))

    def send() -> str:
        return posts.write(visit.ticket, uid, **form.cleaned_data)

    if not from_script(visit.request):
        return dialog(visit, form, send, title=_("Your post"), verb=pgettext("verb", "Post"))
    if attempt(form, send)[0]:
        return done(visit)
    return render(visit.request, "campaigns/panels.html#inline_errors", {"form": form}, status=422)


@rationed
@member_view
def edit(visit: Visit, uid: str) -> HttpResponse:
    form = EditForm(posted(visit), initial={"text": access.editable(visit, Post, uid).text})
    return dialog(
        visit,
        form,
        lambda: posts.edit(visit.ticket, uid, **form.cleaned_data),
        title=_("Edit the post"),
        lead=_("Its rolls stay as they fell, even if you delete it."),
        verb=_("Save"),
        other=(_("Delete"), visit.address("delete_post", uid)),
    )


@require_POST
@member_view
def delete(visit: Visit, uid: str) -> HttpResponse:
    posts.edit(visit.ticket, uid, "")
    return done(visit)
