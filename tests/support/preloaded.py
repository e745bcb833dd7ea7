"""What every server does before it looks at its data. Only `forking` may import this."""

import gc
import os
from contextlib import suppress
from importlib import import_module

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.template import TemplateSyntaxError, loader
from django.urls import reverse
from django.utils import translation

gc.set_threshold(50_000)
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
for module in ("config.asgi", "config.cli", "hosting.management.commands.serve"):
    import_module(module)
MigrationLoader(None)
for code, _name in settings.LANGUAGES:
    with translation.override(code):
        reverse("home")
for path in (folder := settings.SITE_DIR / "templates").rglob("*.html"):
    # The page that needs it will say so.
    with suppress(TemplateSyntaxError):
        loader.get_template(str(path.relative_to(folder)))
gc.freeze()
