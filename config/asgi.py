import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
site = get_asgi_application()

from campaigns.live.stream import Streams  # noqa: E402 - it needs the apps loaded
from config.size_limits import SizeLimits  # noqa: E402

application = SizeLimits(Streams(site))
