"""Searching, and copying out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns import access, words
from campaigns.access import Visit, member_view
from campaigns.models import Entry
from campaigns.panels import drawn_lines
from campaigns.rationing import rationed
from campaigns.responses import problem
from campaigns.secrecy import secrets_of
from chronicle import forum
from chronicle.forms import SearchForm
from chronicle.models import Part, Post
from chronicle.search import Search
from combat.models import Combat
from enclave.models import Harvest


@rationed
@member_view
def search(visit: Visit) -> HttpResponse:
    form = SearchForm(visit.request.GET or None)
    context: dict[str, Any] = {"campaign": visit.campaign, "gm": visit.member.is_gm, "form": form}
    if form.is_valid() and (found := Search(visit.member, form.cleaned_data["q"])).words:
        before = form.cleaned_data["before"]
        lines, earlier = found.log(before)
        context |= {
            "search": found,
            "groups": [] if before else found.groups(),
            "lines": drawn_lines(visit.campaign, lines),
            "earlier": earlier,
        }
    return render(visit.request, "chronicle/search.html", context)


class Copy(NamedTuple):
    title: str
    passages: Iterable[str]
    # Where a long scene goes on.
    onward: str = ""


def copy_of(visit: Visit, uid: str, dialect: forum.Dialect) -> Copy | None:
    """None of something that not every player may read."""
    public = secrets_of(visit.campaign).public
    if Part.of(visit.campaign).filter(uid=uid).exists():
        scene, first = access.fetch(visit, Part, uid), visit.request.GET.get("from")
        if scene.private:
            return None
        posts, onward = forum.public_posts(
            scene, access.fetch(visit, Post, first) if first else None
        )
        return Copy(scene.title, (forum.of_post(each, public, dialect) for each in posts), onward)
    if Harvest.of(visit.campaign).filter(uid=uid).exists():
        harvest = access.fetch(visit, Harvest, uid)
        title = _("Harvest %(number)s") % {"number": harvest.number}
        return Copy(title, forum.of_entries(harvest.report(), public, dialect))
    combat = access.fetch(visit, Combat, uid)
    if combat.status == Combat.Status.DRAFT:
        return None
    entries = Entry.of(visit.campaign).filter(topic=uid).select_related("member", "undone_by")
    passages = forum.of_entries(entries.order_by("number").iterator(200), public, dialect)
    return Copy(words.name(combat.name), passages)


@rationed
@member_view
def copy_out(visit: Visit, uid: str) -> HttpResponse:
    chosen = visit.request.GET.get("as", "bbcode")
    if not (dialect := forum.DIALECTS.get(chosen)):
        raise Http404
    if not (copy := copy_of(visit, uid, dialect)):
        refusal = _("Not every player may read this, so it cannot be copied out.")
        return problem(visit.request, refusal, 409)
    context = {
        "campaign": visit.campaign,
        "gm": visit.member.is_gm,
        "title": copy.title,
        "text": "\n\n".join([dialect.heading(copy.title), *copy.passages]),
        "chosen": chosen,
        "onward": copy.onward,
    }
    return render(visit.request, "chronicle/copy.html", context)
