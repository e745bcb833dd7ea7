import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from campaigns.live.stream import Streams  # noqa: E402 - it needs the apps loaded
from config.size_limits import SizeLimits  # noqa: E402
from config.threads import ThreadedHandler  # noqa: E402

application = SizeLimits(Streams(ThreadedHandler()))
