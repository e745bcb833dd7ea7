"""Views whose cost depends on what someone types get only a share of a web process's time."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from time import monotonic, thread_time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.views import signed_in
from campaigns.web.problems import problem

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


def refused(request: HttpRequest) -> HttpResponse:
    message = _("That is a lot at once. Try again in a few seconds.")
    # Drawing a page is most of what a refusal costs, so only a browser that will show it gets one.
    if "text/html" in request.headers.get("Accept", ""):
        return problem(request, message, 429)
    return HttpResponse(message, "text/plain; charset=utf-8", status=429)


def rationed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The queue is short, since a request that waits holds one of the few threads."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        account = signed_in(request).pk
        with LOCK:
            ration = RATIONS.setdefault(account, Ration())
            allowed = ration.take()
        if not allowed:
            return refused(request)
        began = thread_time()
        try:
            with ration.turn:
                return view(request, *args, **kwargs)
        finally:
            with LOCK:
                ration.settle(thread_time() - began)

    return limited
