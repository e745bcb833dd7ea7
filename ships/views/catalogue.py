"""The curators' catalogue."""

from itertools import pairwise
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views import curator_view, signed_in
from campaigns import pictures
from rules.files.formats import FORMATS
from rules.registry import RULESETS
from ships import cards, catalogue, comparison, likenesses, silhouette
from ships.forms.browsing import CurateForm
from ships.market import PAGE
from ships.models import Design, Illustration
from ships.views.designer import Chosen, designer, name_of_copy

MOST_REVISIONS_SHOWN = 100


@curator_view
def listing(request: HttpRequest) -> HttpResponse:
    form = CurateForm(request.GET, RULESETS.values())
    rows = form.found()
    context = {
        "form": form,
        "designs": [
            (each, cards.design_card(each.copy, likenesses.in_catalogue(each.picture)))
            for each in rows[:PAGE]
        ],
        "rulesets": RULESETS.values(),
        "formats": FORMATS,
        "drafts": Design.objects.filter(status=Design.Status.DRAFT).count(),
    }
    return render(request, "ships/catalogue.html", context | form.turning(len(rows) > PAGE))


def edit(request: HttpRequest, design: Design) -> HttpResponse:
    # The save that they have been shown or warned of. A form sent back to be mended keeps its own.
    seen = {"stamp": request.POST.get("seen", catalogue.stamp(design))}

    def digest_of(chosen: Chosen) -> str:
        return design.picture if chosen is None else catalogue.keep_picture(chosen)

    def address_of(chosen: Chosen) -> str:
        return likenesses.in_catalogue(digest_of(chosen))

    def save(values: dict[str, Any], chosen: Chosen) -> str:
        seen["stamp"] = catalogue.stamp(design)
        values["picture"] = digest_of(chosen)
        if "publish" in request.POST:
            values["status"] = Design.Status.PUBLISHED
        author = signed_in(request).username
        saved = catalogue.save(design, author, request.POST.get("seen"), **values)
        messages.success(request, _("Saved. Ships already bought stay as they are."))
        return reverse("edit_design", args=[saved.slug])

    stored = catalogue.revision(design).values if design.pk else {}
    context = {"frame": "base.html", "row": design, "seen": seen}
    return designer(request, RULESETS[design.ruleset], stored, address_of, save, **context)


@curator_view
def new_design(request: HttpRequest, ruleset: str) -> HttpResponse:
    if ruleset not in RULESETS:
        raise Http404
    return edit(request, Design(ruleset=ruleset, status=Design.Status.DRAFT))


@curator_view
def edit_design(request: HttpRequest, design: str) -> HttpResponse:
    return edit(request, get_object_or_404(Design, slug=design))


@require_POST
@curator_view
def set_status(request: HttpRequest, design: str) -> HttpResponse:
    row, status = get_object_or_404(Design, slug=design), request.POST.get("status")
    if status in Design.Status.values:
        row = catalogue.save(row, signed_in(request).username, status=status)
        messages.success(request, f"{row.name}: {row.get_status_display()}")
    return redirect(f"{reverse('catalogue')}?{request.GET.urlencode()}#design-{row.slug}")


@require_POST
@curator_view
def clone(request: HttpRequest, design: str) -> HttpResponse:
    row = get_object_or_404(Design, slug=design)
    name = name_of_copy(row.name)
    copy = catalogue.draft_of(row.copy, signed_in(request).username, name=name, picture=row.picture)
    return redirect("edit_design", copy.slug)


@curator_view
def history(request: HttpRequest, design: str) -> HttpResponse:
    row = get_object_or_404(Design, slug=design)
    revisions = list(row.revisions.order_by("-pk")[:MOST_REVISIONS_SHOWN])
    changes = [
        (later, earlier, comparison.differences(row.ruleset, earlier.values, later.values))
        for later, earlier in pairwise(revisions)
    ]
    changes += [(each, each, []) for each in revisions[-1:]]
    revertible = [each for each in revisions if catalogue.to_revert(row, each)]
    context = {"row": row, "changes": changes, "revertible": revertible}
    return render(request, "ships/history.html", context)


@require_POST
@curator_view
def revert(request: HttpRequest, design: str, pk: int) -> HttpResponse:
    row = get_object_or_404(Design, slug=design)
    if values := catalogue.to_revert(row, get_object_or_404(row.revisions, pk=pk)):
        catalogue.save(row, signed_in(request).username, **values)
        messages.success(request, _("Saved. Ships already bought stay as they are."))
    else:
        messages.info(request, _("Nothing changed: the design is like that already."))
    return redirect("design_history", design)


def illustration(request: HttpRequest, digest: str) -> HttpResponse:
    published = Design.objects.filter(picture=digest, status=Design.Status.PUBLISHED)
    if not (signed_in(request).curates or published.exists()):
        raise Http404
    return pictures.served(get_object_or_404(Illustration, digest=digest).data)


@login_not_required
def drawing(request: HttpRequest, drawing: str) -> HttpResponse:
    if not (file := silhouette.files().get(drawing)):
        raise Http404
    lasting = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(file.svg, "image/svg+xml", headers=lasting)
