"""Searching, and copying out."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns import access
from campaigns.access import Visit, member_view
from campaigns.models import Entry
from campaigns.panels import drawn_lines
from campaigns.secrecy import Secrets
from chronicle import forum
from chronicle.forms import SearchForm
from chronicle.models import Part
from chronicle.search import MOST_EACH, Search
from combat.models import Combat
from enclave.models import Harvest


@member_view
def search(visit: Visit) -> HttpResponse:
    form = SearchForm(visit.request.GET or None)
    context: dict[str, Any] = {"campaign": visit.campaign, "gm": visit.member.is_gm, "form": form}
    if form.is_valid() and (found := Search(visit.member, form.cleaned_data["q"])).words:
        lines = drawn_lines(visit.campaign, islice(found.log(), MOST_EACH))
        context |= {"groups": found.groups(), "lines": lines, "searched": True}
    return render(visit.request, "chronicle/search.html", context)


def passages(visit: Visit, uid: str, dialect: forum.Dialect) -> tuple[str, Iterable[str]]:
    public = Secrets(visit.campaign).public
    if Part.of(visit.campaign).filter(uid=uid).exists():
        scene = access.fetch(visit, Part, uid)
        return scene.title, forum.of_scene(scene, public, dialect)
    if Harvest.of(visit.campaign).filter(uid=uid).exists():
        harvest = access.fetch(visit, Harvest, uid)
        title = _("Harvest %(number)s") % {"number": harvest.number}
        return title, forum.of_entries(harvest.report(), public, dialect)
    entries = Entry.of(visit.campaign).filter(topic=uid).select_related("member", "undone_by")
    name = access.fetch(visit, Combat, uid).name
    return name, forum.of_entries(entries.order_by("number").iterator(200), public, dialect)


@member_view
def copy_out(visit: Visit, uid: str) -> HttpResponse:
    chosen = visit.request.GET.get("as", "bbcode")
    if not (dialect := forum.DIALECTS.get(chosen)):
        raise Http404
    title, parts = passages(visit, uid, dialect)
    text = "\n\n".join([dialect.heading(title), *parts])
    context = {"campaign": visit.campaign, "gm": visit.member.is_gm, "title": title}
    return render(visit.request, "chronicle/copy.html", context | {"text": text, "chosen": chosen})
