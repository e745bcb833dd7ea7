"""The designer's page, which serves the catalogue and a campaign's own designs alike."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns import pictures, words
from campaigns.web.responses import attempt
from rules.core.text import Refusal
from rules.dice import SystemDice
from rules.engine.design import Design as Plans
from rules.engine.fields import defaults
from rules.engine.ruleset import AnyRuleset
from ships import cards, catalogue
from ships.forms.designs import DesignForm, weapon_forms
from ships.models import Illustration

TEMPLATE = "ships/designer.html"
WORDS = ("name", "price", "description", "source")


def name_of_copy(name: str) -> str:
    return _("Copy of %(name)s") % {"name": _(name)[:60]}


def as_typed(ruleset: AnyRuleset, form: DesignForm, weapons: Any) -> dict[str, Any]:
    """A field that is not valid yet counts as its default."""
    form.is_valid()
    weapons.is_valid()
    stats = defaults(ruleset.design_fields)
    stats |= {key: form.cleaned_data.get(f"stats-{key}", value) for key, value in stats.items()}
    rows = [row.cleaned_data for row in weapons if row.is_valid()]
    mounted = [
        {field.key: row[field.key] for field in ruleset.weapon_fields}
        for row in rows
        if row and not row["DELETE"]
    ]
    typed = {key: form.cleaned_data.get(key, 0 if key == "price" else "") for key in WORDS}
    return typed | {"stats": stats, "weapons": mounted}


def preview(ruleset: AnyRuleset, values: Mapping[str, Any]) -> dict[str, Any]:
    stats = defaults(ruleset.design_fields) | values.get("stats", {})
    typed = {key: values.get(key, 0 if key == "price" else "") for key in WORDS}
    plans = Plans(
        "", ruleset=ruleset.id, stats=stats, weapons=tuple(values.get("weapons", ())), **typed
    )
    warnings = list(ruleset.design_warnings(ruleset.blueprint(plans)))
    return {"design": cards.design_card(plans, values.get("picture", "")), "warnings": warnings}


def picture_of(form: DesignForm, data: QueryDict, stored: str) -> str:
    """A page that comes back has an empty file field, so it carries the digest of the upload."""
    if upload := form.cleaned_data.get("picture"):
        try:
            data["kept_picture"] = catalogue.keep_picture(pictures.shrunk(upload, upload.size))
        except Refusal as refusal:
            form.add_error("picture", words.plain(refusal.reason))
        data.pop("no_picture", None)
    if data.get("no_picture"):
        data.pop("kept_picture", None)
        return ""
    kept = data.get("kept_picture", "")
    return kept if kept.isalnum() and Illustration.objects.filter(digest=kept).exists() else stored


def designer(
    request: HttpRequest,
    ruleset: AnyRuleset,
    stored: Mapping[str, Any],
    save: Callable[[dict[str, Any]], str],
    **context: Any,
) -> HttpResponse:
    """`save` returns the address to go on to."""
    data = request.POST.copy() if request.method == "POST" else None
    form = DesignForm(data, request.FILES or None, ruleset, stored)
    weapons = weapon_forms(ruleset, data, stored.get("weapons", ()))
    values = as_typed(ruleset, form, weapons) if data is not None else dict(stored)
    if data is not None and "picture" in stored:
        values["picture"] = picture_of(form, data, stored["picture"])
    if data is not None and "preview" in request.GET:
        return render(request, f"{TEMPLATE}#preview", preview(ruleset, values))
    if data is not None and data.get("derive") in dict(ruleset.derivations):
        figures = ruleset.derived(str(data["derive"]), values["stats"], SystemDice())
        for key, value in figures.items():
            data[f"stats-{key}"], values["stats"][key] = value, value
        form = DesignForm(data, None, ruleset, stored)
    elif weapons.is_valid():
        saved, address = attempt(form, lambda: save(values))
        if saved:
            return redirect(address)
    context |= {"form": form, "weapons": weapons, "ruleset": ruleset, "name": stored.get("name")}
    context |= preview(ruleset, values) | {"key": secrets.token_hex(16)}
    return render(request, TEMPLATE, context)
