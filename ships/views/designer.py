"""The designer's page, which serves the catalogue and a campaign's own designs alike."""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from typing import Any

from django.core.signing import BadSignature, Signer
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
from ships import cards
from ships.forms.designs import DesignForm, weapon_forms

TEMPLATE = "ships/designer.html"
WORDS = ("name", "price", "description", "source")
KEPT = "kept-picture"
# A new picture, an empty one to remove the present one, or None to leave it.
Chosen = bytes | None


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


def preview(ruleset: AnyRuleset, values: Mapping[str, Any], picture: str) -> dict[str, Any]:
    stats = defaults(ruleset.design_fields) | values.get("stats", {})
    typed = {key: values.get(key, 0 if key == "price" else "") for key in WORDS}
    plans = Plans(
        "", ruleset=ruleset.id, stats=stats, weapons=tuple(values.get("weapons", ())), **typed
    )
    warnings = list(ruleset.design_warnings(ruleset.blueprint(plans)))
    return {"design": cards.design_card(plans, picture, ruleset), "warnings": warnings}


def chosen_picture(form: DesignForm, data: QueryDict) -> Chosen:
    """A page that comes back has an empty file field, so it carries the redrawn upload itself."""
    if upload := form.cleaned_data.get("picture"):
        try:
            redrawn = pictures.shrunk(upload, upload.size)
            data["kept_picture"] = Signer(salt=KEPT).sign(b64encode(redrawn).decode())
        except Refusal as refusal:
            form.add_error("picture", words.plain(refusal.reason))
        data.pop("no_picture", None)
    if data.get("no_picture"):
        data.pop("kept_picture", None)
        return b""
    try:
        return b64decode(Signer(salt=KEPT).unsign(data.get("kept_picture", "")))
    except BadSignature:
        data.pop("kept_picture", None)
        return None


def designer(
    request: HttpRequest,
    ruleset: AnyRuleset,
    stored: Mapping[str, Any],
    address_of: Callable[[Chosen], str],
    save: Callable[[dict[str, Any], Chosen], str],
    **context: Any,
) -> HttpResponse:
    """`address_of` gives the picture to show, and `save` returns the address to go on to."""
    data = request.POST.copy() if request.method == "POST" else None
    pictured = bool(address_of(None) or request.POST.get("kept_picture") or request.FILES)
    form = DesignForm(data, request.FILES or None, ruleset, stored, pictured)
    weapons = weapon_forms(ruleset, data, stored.get("weapons", ()))
    values = as_typed(ruleset, form, weapons) if data is not None else dict(stored)
    chosen = None if data is None else chosen_picture(form, data)
    if data is not None and "preview" in request.GET:
        return render(request, f"{TEMPLATE}#preview", preview(ruleset, values, address_of(chosen)))
    if data is not None and data.get("derive") in dict(ruleset.derivations):
        figures = ruleset.derived(str(data["derive"]), values["stats"], SystemDice())
        for key, value in figures.items():
            data[f"stats-{key}"], values["stats"][key] = value, value
        form = DesignForm(data, None, ruleset, stored, pictured)
    elif weapons.is_valid():
        saved, address = attempt(form, lambda: save(values, chosen))
        if saved:
            return redirect(address)
    context |= {"form": form, "weapons": weapons, "ruleset": ruleset, "name": stored.get("name")}
    context |= preview(ruleset, values, address_of(chosen)) | {"key": secrets.token_hex(16)}
    return render(request, TEMPLATE, context)
