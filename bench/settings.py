"""The real settings, with the floor's addresses and a count of each page's queries."""

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

ROOT_URLCONF = "bench.floor"
MIDDLEWARE.insert(0, "bench.floor.count_queries")
