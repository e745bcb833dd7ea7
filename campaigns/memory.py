"""A cache bounded in bytes, for whatever grows with what people type."""

import threading
from collections.abc import Callable
from functools import wraps
from operator import itemgetter
from sys import getsizeof
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached

P = ParamSpec("P")
T = TypeVar("T")

OVERHEAD = 1000


def remembered(megabytes: float, growth: int = 1) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An entry weighs its arguments and its result, times `growth` for what they hold inside."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @cached(LRUCache(megabytes * 2**20, itemgetter(1)), lock=threading.Lock())
        def weighed(*args: P.args, **kwargs: P.kwargs) -> tuple[T, int]:
            result = function(*args, **kwargs)
            return result, OVERHEAD + growth * sum(map(getsizeof, (*args, result)))

        @wraps(function)
        def recalled(*args: P.args, **kwargs: P.kwargs) -> T:
            return weighed(*args, **kwargs)[0]

        return recalled

    return decorate
