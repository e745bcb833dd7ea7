"""Runs each request on one thread from start to end.

Django's own ASGI handler changes thread twice for each middleware, and gives every request a new
thread and so a new SQLite connection. Every view here is synchronous, so that buys nothing.
"""

import asyncio
import contextvars
import tempfile
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

# With the threads that draw live pages, no more than PostgreSQL's pool holds.
THREADS = 12
PIECE = 2**16


async def pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(PIECE):
            yield piece
            # Sending to a fast reader never waits, and would keep the loop to itself.
            await asyncio.sleep(0)


def spooled(response: HttpResponseBase) -> HttpResponseBase:
    """Copied at once, so that a slow download holds no thread, and a large one no memory."""
    if not isinstance(response, StreamingHttpResponse):
        return response
    copy = tempfile.SpooledTemporaryFile(16 * PIECE)  # noqa: SIM115 - sending it closes it
    for part in response:
        copy.write(part)
    sent = StreamingHttpResponse(pieces(copy), status=response.status_code)
    sent.headers, sent.cookies = response.headers, response.cookies
    return sent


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
                return spooled(response)
            finally:
                response.close()
