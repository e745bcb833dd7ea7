"""The admin's catalogue."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views import admin_view
from rules.registry import RULESETS
from ships import cards, catalogue
from ships.forms import DesignForm, weapon_forms
from ships.models import Design


@admin_view
def listing(request: HttpRequest) -> HttpResponse:
    designs = [
        (cards.design_card(each.copy), each.status == Design.Status.RETIRED)
        for each in Design.objects.all()
    ]
    context = {"designs": designs, "rulesets": RULESETS.values()}
    return render(request, "ships/catalogue.html", context)


@admin_view
def new_design(request: HttpRequest, ruleset: str) -> HttpResponse:
    if ruleset not in RULESETS:
        raise Http404
    return designer(request, Design(ruleset=ruleset))


@admin_view
def edit_design(request: HttpRequest, design: str) -> HttpResponse:
    return designer(request, get_object_or_404(Design, slug=design))


def designer(request: HttpRequest, design: Design) -> HttpResponse:
    ruleset, data = RULESETS[design.ruleset], request.POST if request.method == "POST" else None
    form, weapons = DesignForm(data, design), weapon_forms(ruleset, data, design.weapons)
    if all([form.is_valid(), weapons.is_valid()]):
        kept = [row.cleaned_data for row in weapons if row not in weapons.deleted_forms]
        mounted = [{f.key: row[f.key] for f in ruleset.weapon_fields} for row in kept if row]
        catalogue.save(design, weapons=mounted, **form.own_values(), **form.group_values())
        messages.success(request, _("Saved. Ships already bought stay as they are."))
        return redirect("edit_design", design.slug)
    context = {"form": form, "weapons": weapons, "design": design}
    if design.pk:
        warnings = list(ruleset.design_warnings(ruleset.blueprint(design.copy)))
        context |= {"preview": cards.design_card(design.copy), "warnings": warnings}
    return render(request, "ships/designer.html", context)


@require_POST
@admin_view
def retire(request: HttpRequest, design: str) -> HttpResponse:
    status = Design.Status.PUBLISHED if "restore" in request.POST else Design.Status.RETIRED
    catalogue.save(get_object_or_404(Design, slug=design), status=status)
    return redirect("catalogue")
