"""The cache that processes share through Redis. While that is away, each makes do with its own."""

import logging
import time
from functools import cache
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

PATIENCE = {"socket_connect_timeout": 1, "socket_timeout": 1}
# After a failure Redis is left alone for this long, so that one which hangs delays few requests.
REST_SECONDS = 10


class Redis:
    def __init__(self, url: str) -> None:
        self.cache = RedisCache(url, {"OPTIONS": PATIENCE})
        self.resting_until = 0.0

    def ask(self, method: str, *args: Any, otherwise: Any = None) -> Any:
        if time.monotonic() >= self.resting_until:
            try:
                return getattr(self.cache, method)(*args)
            except RedisError as error:
                self.resting_until = time.monotonic() + REST_SECONDS
                logger.warning("Redis does not answer, so limits count in this process: %s", error)
        return otherwise


# Django makes a backend for each request, and they should share their connections.
redis_at = cache(Redis)


class SharedCache(LocMemCache):
    """Every write is made in memory too, so that what this process has counted outlives Redis."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(url, params)
        self.redis = redis_at(url)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        own = super().get(key, default, version)
        return self.redis.ask("get", key, default, version, otherwise=own)

    def has_key(self, key: str, version: int | None = None) -> Any:
        return self.redis.ask("has_key", key, version, otherwise=super().has_key(key, version))

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None
    ) -> None:
        super().set(key, value, timeout, version)
        self.redis.ask("set", key, value, timeout, version)

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None) -> Any:
        added = self.redis.ask("add", key, value, timeout, version)
        if added is None:
            return super().add(key, value, timeout, version)
        if added:
            super().set(key, value, timeout, version)
        return added

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> Any:
        # Another process may have begun the count.
        super().add(key, 0, version=version)
        own = super().incr(key, delta, version)
        return self.redis.ask("incr", key, delta, version, otherwise=own)

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: Any = None) -> Any:
        own = super().touch(key, timeout, version)
        return self.redis.ask("touch", key, timeout, version, otherwise=own)

    def delete(self, key: str, version: int | None = None) -> Any:
        return self.redis.ask("delete", key, version, otherwise=super().delete(key, version))

    def clear(self) -> None:
        super().clear()
        self.redis.ask("clear")
