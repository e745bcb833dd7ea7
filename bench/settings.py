"""The real settings, with the floor's addresses and a count of each page's queries."""

import os

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE, MOST_PER_ACCOUNT

ROOT_URLCONF = "bench.floor"
MIDDLEWARE.insert(0, "bench.floor.count_queries")
# Six accounts play every table at once, unless the limits themselves are being measured.
if not os.environ.get("BENCH_LIMITED"):
    MOST_PER_ACCOUNT = dict.fromkeys(MOST_PER_ACCOUNT, 10**9)
