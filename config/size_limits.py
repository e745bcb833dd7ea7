"""Refuses an oversized request before Django has spooled it to the disk."""

import shutil
import tempfile
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve

from campaigns import pictures
from campaigns.live.stream import App, Message, Receive, Send
from transfer.worlds import files

MEGABYTES = 25
# On its way to the data folder an upload is on the disk up to three times.
SHARE_OF_DISK = 4
CLOSE = (b"connection", b"close")


def megabytes_of_room() -> int:
    free = min(shutil.disk_usage(each).free for each in (tempfile.gettempdir(), settings.DATA_DIR))
    return free // SHARE_OF_DISK // 2**20


def megabytes_of_picture() -> int:
    """With room for the rest of its form."""
    return pictures.MOST_MEGABYTES + 4


# The pages that take more, by name: a campaign's archive may be of any size.
ROOMY: dict[str | None, Callable[[], int]] = {
    "import_campaign": megabytes_of_room,
    "import_world": lambda: min(files.MOST_MEGABYTES, megabytes_of_room()),
    **dict.fromkeys(
        ("new_article", "edit_article", "add_picture", "change_map"), megabytes_of_picture
    ),
    **dict.fromkeys(
        ("change_picture", "change_cover", "new_design", "edit_design"), megabytes_of_picture
    ),
    **dict.fromkeys(
        ("new_own_design", "edit_own_design", "clone_own_design"), megabytes_of_picture
    ),
}


def room_at(path: str) -> Callable[[], int] | None:
    try:
        return ROOMY.get(resolve(path).url_name)
    except Resolver404:
        return None


class SizeLimits:
    def __init__(self, site: App) -> None:
        self.site = site

    async def turned_away(self, scope: dict[str, Any], send: Send) -> bool:
        """Whoever would not be shown the page is told why, before their upload is read."""
        reply: list[Message] = []

        async def no_body() -> Message:
            return {"type": "http.request"}

        async def hold_back(message: Message) -> None:
            reply.append(message)

        await self.site(scope | {"method": "GET", "query_string": b""}, no_body, hold_back)
        if reply[0]["status"] == 200:
            return False
        await send({**reply[0], "headers": [*reply[0]["headers"], CLOSE]})
        for message in reply[1:]:
            await send(message)
        return True

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        megabytes = MEGABYTES
        declared = dict(scope.get("headers", ())).get(b"content-length", b"")
        small = declared.isdigit() and int(declared) <= megabytes * 2**20
        if scope.get("method") == "POST" and not small and (room := room_at(scope["path"])):
            if await self.turned_away(scope, send):
                return
            megabytes = max(megabytes, room())
        left = megabytes * 2**20

        async def refuse() -> None:
            headers = [(b"content-type", b"text/plain; charset=utf-8"), CLOSE]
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
