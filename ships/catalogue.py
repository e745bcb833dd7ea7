"""The site's designs. They belong to no campaign, so they take no write path."""

import secrets
from typing import Any

from django.apps.registry import Apps
from django.utils import timezone
from django.utils.text import slugify

from campaigns.log.write import as_json
from rules.registry import RULESETS
from ships.models import Design


def stock(apps: Apps | None = None, using: str = "default", **details: Any) -> None:
    """Adds the shipped designs that are missing. What an admin has done is never overwritten."""
    try:
        model = apps.get_model("ships", "Design") if apps else Design
    except LookupError:
        return
    shipped = [
        model(**as_json(each)) for ruleset in RULESETS.values() for each in ruleset.catalogue
    ]
    present = set(model._default_manager.using(using).values_list("slug", flat=True))
    missing = [design for design in shipped if design.slug not in present]
    model._default_manager.using(using).bulk_create(missing, ignore_conflicts=True)


def save(design: Design, **values: Any) -> Design:
    for name, value in values.items():
        setattr(design, name, value)
    if not design.slug:
        design.slug = slugify(design.name)[:60] or "design"
        if Design.objects.filter(slug=design.slug).exists():
            design.slug += f"-{secrets.token_hex(3)}"
    design.edited = timezone.now()
    design.save()
    return design
