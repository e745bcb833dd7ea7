"""Searching, and copying out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns import access, words
from campaigns.access import MemberRequest, member_view
from campaigns.log.story import drawn_lines
from campaigns.models import Entry
from campaigns.prose.document import Block, from_afar
from campaigns.secrecy import secrets_of
from campaigns.web.problems import problem
from campaigns.web.rationing import rationed
from chronicle import forum
from chronicle.forms import SearchForm
from chronicle.models import Part, Post
from chronicle.search import Search
from combat.models import Combat
from enclave.models import Harvest


@rationed
@member_view
def search(request: MemberRequest) -> HttpResponse:
    form = SearchForm(request.http.GET or None)
    context: dict[str, Any] = {
        "campaign": request.campaign,
        "gm": request.member.is_gm,
        "form": form,
    }
    if form.is_valid() and (found := Search(request.member, form.cleaned_data["q"])).words:
        before = form.cleaned_data["before"]
        lines, earlier = found.log(before)
        context |= {
            "search": found,
            "groups": [] if before else found.groups(),
            "lines": drawn_lines(request.campaign, lines),
            "earlier": earlier,
        }
    return render(request.http, "chronicle/search.html", context)


class Copy(NamedTuple):
    title: str
    blocks: Iterable[Block]
    # Where a long scene goes on.
    onward: str = ""


def copy_of(request: MemberRequest, uid: str) -> Copy | None:
    """None of something that not every player may read."""
    public = secrets_of(request.campaign).public
    if Part.of(request.campaign).filter(uid=uid).exists():
        scene, first = access.fetch(request, Part, uid), request.http.GET.get("from")
        if scene.private:
            return None
        posts, onward = forum.public_posts(
            scene, access.fetch(request, Post, first) if first else None
        )
        story = (block for each in posts for block in forum.of_post(each, public))
        return Copy(scene.name, story, onward)
    if Harvest.of(request.campaign).filter(uid=uid).exists():
        harvest = access.fetch(request, Harvest, uid)
        title = _("Harvest %(number)s") % {"number": harvest.number}
        return Copy(title, forum.of_entries(harvest.report(), public))
    combat = access.fetch(request, Combat, uid)
    if combat.status == Combat.Status.DRAFT:
        return None
    entries = Entry.of(request.campaign).filter(topic=uid).select_related("member", "undone_by")
    blocks = forum.of_entries(entries.order_by("number").iterator(200), public)
    return Copy(words.name(combat.name), blocks)


@rationed
@member_view
def copy_out(request: MemberRequest, uid: str) -> HttpResponse:
    chosen = request.http.GET.get("as", "bbcode")
    if chosen not in forum.FORMATS:
        raise Http404
    if not (copy := copy_of(request, uid)):
        refusal = _("Not every player may read this, so it cannot be copied out.")
        return problem(request.http, refusal, 409)
    blocks, (_name, write) = [forum.heading(copy.title), *copy.blocks], forum.FORMATS[chosen]
    context = {
        "campaign": request.campaign,
        "gm": request.member.is_gm,
        "title": copy.title,
        "text": write(from_afar(blocks, request.http.build_absolute_uri("/"))),
        "formats": {key: name for key, (name, _write) in forum.FORMATS.items()},
        "chosen": chosen,
        "onward": copy.onward,
    }
    return render(request.http, "chronicle/copy.html", context)
