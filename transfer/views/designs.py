from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.middleware import from_script
from accounts.views import curator_view, signed_in
from campaigns import chores
from campaigns.models import Chore
from rules.files.formats import FORMATS
from rules.files.problems import Problem
from rules.registry import RULESETS
from rules.text import Text
from ships import comparison
from transfer import designs
from transfer.forms import DesignFileForm
from transfer.views.files import download

TEMPLATE = "transfer/designs.html"


@curator_view
def export(request: HttpRequest, format: str) -> Any:
    ruleset = request.GET.get("ruleset", "")
    if format not in FORMATS or ruleset not in ("", *RULESETS):
        raise Http404
    return download(designs.exported(ruleset, format), f"{ruleset or 'starhold'}-designs.{format}")


@curator_view
def upload(request: HttpRequest) -> HttpResponse:
    form = DesignFileForm(*(request.POST, request.FILES) if request.method == "POST" else ())
    if not form.is_valid():
        return render(request, "transfer/upload.html", {"form": form})
    asked = {name: form.cleaned_data[name] for name in ("ruleset", "status")} | {"write": False}
    chore = chores.start(
        designs.CHORE, user=signed_in(request), request=asked, upload=form.cleaned_data["data"]
    )
    return redirect("design_import", chore.uid)


def outcome(chore: Chore) -> dict[str, Any]:
    if chore.status == Chore.Status.FAILED:
        return {"failure": msgspec.convert(chore.result, Text)}
    if chore.status != Chore.Status.DONE:
        return {}
    result = chore.result
    return {
        "counts": result["counts"],
        "new": [(name, RULESETS[ruleset].name, price) for name, ruleset, price in result["new"]],
        "changed": [(each[2]["name"], comparison.differences(*each)) for each in result["changed"]],
        "problems": msgspec.convert(result["problems"], list[Problem]),
        "warnings": msgspec.convert(result["warnings"], list[Problem]),
        "shown": designs.SHOWN,
    }


@curator_view
def review(request: HttpRequest, uid: str) -> HttpResponse:
    own = Chore.objects.filter(kind=designs.CHORE, user=signed_in(request)).defer("upload")
    chore = get_object_or_404(own, uid=uid)
    if request.method == "POST":
        previewed = own.filter(pk=chore.pk, status=Chore.Status.DONE, request__write=False)
        previewed.update(
            status=Chore.Status.WAITING, percent=0, request=chore.request | {"write": True}
        )
        chores.dispatch()
        return redirect("design_import", uid)
    template = f"{TEMPLATE}#outcome" if from_script(request) else TEMPLATE
    return render(request, template, {"chore": chore, **outcome(chore)})
