"""Runs each request on one thread from start to end.

Django's own ASGI handler changes thread twice for each middleware, and gives every request a new
thread and so a new SQLite connection. Every view here is synchronous, so that buys nothing.
"""

import asyncio
import contextvars
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

# With the threads that draw live pages, no more than PostgreSQL's pool holds.
THREADS = 12


def whole(response: HttpResponseBase) -> HttpResponseBase:
    """A file is read at once, so that a slow download holds no thread."""
    if not isinstance(response, StreamingHttpResponse):
        return response
    read = HttpResponse(response.getvalue(), status=response.status_code)
    read.headers, read.cookies = response.headers, response.cookies
    return read


class ThreadedHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        # An empty context, so that no language or time zone is left from the thread's last request.
        response = await asyncio.get_running_loop().run_in_executor(
            self.threads, contextvars.Context().run, self.respond, scope, body
        )
        await self.send_response(response, send)

    def respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            try:
                return whole(response)
            finally:
                response.close()
