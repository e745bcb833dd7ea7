"""Refuses an oversized request before Django has spooled it to the disk."""

from typing import Any

from campaigns.live.stream import App, Message, Receive, Send

MEGABYTES = 25
# Only the page that takes a campaign's archive needs more.
ROOMIER = {"/campaigns/import/": 205}


class SizeLimits:
    def __init__(self, site: App) -> None:
        self.site = site

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        megabytes = ROOMIER.get(scope.get("path", ""), MEGABYTES)
        left = megabytes * 2**20
        declared = dict(scope.get("headers", ())).get(b"content-length", b"0")

        async def refuse() -> None:
            headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            body = f"Too large: this page takes at most {megabytes} MB.".encode()
            await send({"type": "http.response.body", "body": body})

        async def counted() -> Message:
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left >= 0:
                return message
            await refuse()
            return {"type": "http.disconnect"}

        if declared.isdigit() and int(declared) > left:
            await refuse()
        else:
            await self.site(scope, counted, send)
