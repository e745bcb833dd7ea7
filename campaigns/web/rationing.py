"""Views whose cost depends on what someone types get only a share of a web process's time."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from time import monotonic, thread_time
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts.views import signed_in
from campaigns import words
from campaigns.limits import TOO_FAST
from campaigns.web.problems import problem
from rules.core.text import Refusal, _

# One runs, and the others wait their turn.
AT_ONCE = 3
# Seconds of the processor. Waiting is not counted, so a busy machine is nobody's fault.
AT_A_STRETCH = 1.0
EACH_SECOND = 0.1


@dataclass
class Ration:
    left: float = AT_A_STRETCH
    counted_at: float = 0
    running: int = 0
    turn: threading.Lock = field(default_factory=threading.Lock)

    def take(self) -> bool:
        now = monotonic()
        self.left = min(AT_A_STRETCH, self.left + (now - self.counted_at) * EACH_SECOND)
        self.counted_at = now
        allowed = self.left > 0 and self.running < AT_ONCE
        self.running += allowed
        return allowed

    def settle(self, seconds: float) -> None:
        self.left -= seconds
        self.running -= 1


RATIONS: dict[int, Ration] = {}
LOCK = threading.Lock()


class Exhausted(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That is a lot at once. Try again in a few seconds."), code=TOO_FAST)


@contextmanager
def share_of(account: int) -> Iterator[None]:
    """The queue is short, since a request that waits holds one of the few threads."""
    with LOCK:
        ration = RATIONS.setdefault(account, Ration())
        if not ration.take():
            raise Exhausted
    began = thread_time()
    try:
        with ration.turn:
            yield
    finally:
        with LOCK:
            ration.settle(thread_time() - began)


def refused(request: HttpRequest, message: str) -> HttpResponse:
    # Drawing a page is most of what a refusal costs, so only a browser that will show it gets one.
    if "text/html" in request.headers.get("Accept", ""):
        return problem(request, message, 429)
    return HttpResponse(message, "text/plain; charset=utf-8", status=429)


def rationed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            with share_of(signed_in(request).pk):
                return view(request, *args, **kwargs)
        except Exhausted as refusal:
            return refused(request, words.plain(refusal.reason))

    return limited
