from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST

from accounts.middleware import from_script
from campaigns import access
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.live.pages import live_page
from campaigns.live.screens import Panel, PanelContext
from campaigns.prose import linking
from campaigns.web.rationing import rationed
from campaigns.web.responses import attempt, dialog, done, posted
from chronicle import panels, parts, posts
from chronicle.forms import EditForm, PartForm, PostForm
from chronicle.models import Part, Post


def scene_of(request: MemberRequest, uid: str) -> Part:
    if (part := access.fetch(request, Part, uid)).kind != Part.Kind.SCENE:
        raise Http404
    return part


@gm_view
def begin(request: MemberRequest, kind: str) -> HttpResponse:
    if kind not in Part.Kind.values:
        raise Http404
    form = PartForm(request, posted(request), kind)
    return dialog(
        request,
        form,
        lambda: parts.begin(request.write, kind, **form.cleaned_data),
        title=str(Part.Kind(kind).label),
        verb=_("Begin"),
        then=lambda uid: request.address("scene", uid) if kind == Part.Kind.SCENE else "",
    )


@gm_view
def change(request: MemberRequest, uid: str) -> HttpResponse:
    part = access.fetch(request, Part, uid)
    form = PartForm(request, posted(request), part.kind, part)
    return dialog(
        request,
        form,
        lambda: parts.change(request.write, uid, **form.own_values()),
        title=part.name,
        verb=_("Save"),
        other=(_("Remove"), request.address("remove_part", uid)),
    )


@require_POST
@gm_view
def remove(request: MemberRequest, uid: str) -> HttpResponse:
    parts.remove(request.write, uid)
    return done(request, request.address("chronicle"))


@member_view
def scene_page(request: MemberRequest, uid: str) -> HttpResponse:
    scene, asked = scene_of(request, uid), request.http.GET.get("until")
    last = access.fetch(request, Post, asked) if asked else None
    if last and panels.is_recent(last, request.member):
        # Someone who follows a link to a post wants the replies too, and the box to answer in.
        return redirect(f"{last.scene.get_absolute_url()}#post-{last.uid}")
    until = last.pk if last else None

    def thread(panel: PanelContext[Part]) -> dict[str, Any]:
        return panels.thread_of(panel, until)

    context: dict[str, Any] = {
        "scene": scene,
        "past": until,
        "form": PostForm(request, None, scene),
    }
    return live_page(request, panels.SCENE, [Panel(panels.SCENE, thread)], scene, **context)


@require_POST
@rationed
@member_view
def write(request: MemberRequest, uid: str) -> HttpResponse:
    form = PostForm(request, request.http.POST, scene_of(request, uid))

    def send() -> str:
        return posts.write(request.write, uid, **form.cleaned_data)

    if not from_script(request.http):
        return dialog(request, form, send, title=_("Your post"), verb=pgettext("verb", "Post"))
    if attempt(form, send)[0]:
        return done(request)
    return render(request.http, "campaigns/panels.html#inline_errors", {"form": form}, status=422)


@rationed
@member_view
def edit(request: MemberRequest, uid: str) -> HttpResponse:
    post, member = access.editable(request, Post, uid), request.member
    form = EditForm(posted(request), initial={"text": linking.masked(post, member, post.text)})
    unmasked = partial(linking.unmasked, post, member, post.text)
    return dialog(
        request,
        form,
        lambda: posts.edit(request.write, uid, unmasked(form.cleaned_data["text"])),
        title=_("Edit the post"),
        lead=_("Its rolls stay as they fell, even if you delete it."),
        verb=_("Save"),
        other=(_("Delete"), request.address("delete_post", uid)),
    )


@require_POST
@member_view
def delete(request: MemberRequest, uid: str) -> HttpResponse:
    posts.edit(request.write, uid, "")
    return done(request)
