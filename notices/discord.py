"""A campaign's public events, sent to a Discord webhook."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.utils import translation

from campaigns.log import lines, unsaying
from campaigns.models import Campaign, Entry
from chronicle import forum, markup, posts
from chronicle.models import Post
from notices.models import Delivery, Webhook
from rules.core.viewer import Viewer

HOSTS = {"discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"}
PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+")
MOST_CHARACTERS = 2000
MOST_WAITING = 200
TIMEOUT = 10
LONGEST_REST = 3600.0
# SUPPRESS_EMBEDS, so that a link in someone's words stays a link.
FLAGS = 4


def allowed(address: str) -> bool:
    """Discord's own over HTTPS, or a host that the admin has listed."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    if not re.fullmatch(r"[!-~]+", address) or parts.scheme not in ("http", "https"):
        return False
    ours = parts.scheme == "https" and parts.netloc in HOSTS and PATH.fullmatch(parts.path)
    return bool(ours) or parts.netloc in settings.WEBHOOK_HOSTS


def passages(campaign: Campaign, entry: Entry, public: Viewer) -> Iterator[str]:
    for event in filter(public.witnesses, entry.events):
        uid = str(event.text.params["post"]) if event.text.key == posts.POSTS.key else ""
        post = (
            Post.standing(campaign).filter(uid=uid, scene__private=False).first() if uid else None
        )
        if post:
            plain = forum.Dialect(
                markup.markdown_text, "**{}**", lambda text, _: markup.markdown_text(text)
            )
            # Several scenes can be open at once, and they share the channel.
            yield f"{plain.heading(post.scene.title)} · {forum.of_post(post, public, plain)}"
        else:
            shown = lines.shown_event(unsaying.as_it_stands(event, undone=False), public)
            yield markup.markdown_text(lines.plain(shown))


def length(text: str) -> int:
    """In UTF-16 units, which is never less than Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def messages(parts: Iterable[str]) -> Iterator[str]:
    message = ""
    for part in parts:
        part = part.replace("@", "@\u200b")[: MOST_CHARACTERS + 1]
        while length(part) > MOST_CHARACTERS:
            part = part[: -max(2, (length(part) - MOST_CHARACTERS) // 2)] + "…"
        if message and length(message) + 1 + length(part) > MOST_CHARACTERS:
            yield message
            message = ""
        message = f"{message}\n{part}" if message else part
    if message:
        yield message


def queue(campaign: Campaign, entries: list[Entry], public: Viewer) -> None:
    webhook = Webhook.objects.filter(campaign=campaign, fault="").first()
    if (
        not webhook
        or Delivery.objects.filter(webhook=webhook, next_try__isnull=False).count() > MOST_WAITING
    ):
        return
    with translation.override(webhook.language):
        fresh = (each for each in entries if each.number > webhook.since)
        parts = (part for entry in fresh for part in passages(campaign, entry, public))
        Delivery.objects.bulk_create(
            [Delivery(webhook=webhook, content=m) for m in messages(parts)]
        )


@dataclass(frozen=True)
class Answer:
    status: int
    # Seconds for which the receiver wants nothing more.
    rest: float = 0


def rest_asked(status: int, headers: Message, body: bytes) -> float:
    asked = []
    if headers.get("X-RateLimit-Remaining") == "0":
        asked.append(headers.get("X-RateLimit-Reset-After", ""))
    if status == 429:
        in_body = re.search(rb'"retry_after":\s*([\d.]+)', body)
        asked += [headers.get("Retry-After", ""), in_body[1].decode() if in_body else "", "1"]
    seconds = [float(each) for each in asked if re.fullmatch(r"\d{1,9}(\.\d+)?", each)]
    return min(LONGEST_REST, max(seconds, default=0))


def send(address: str, content: str) -> Answer:
    """It follows no redirect, which could lead to any host. A dead receiver raises OSError."""
    parts = urlsplit(address)
    query = urlencode({**dict(parse_qsl(parts.query)), "wait": "true"})
    body = json.dumps({"content": content, "allowed_mentions": {"parse": []}, "flags": FLAGS})
    headers = {"Content-Type": "application/json", "User-Agent": "DiscordBot (starhold, 1)"}
    connection = (HTTPSConnection if parts.scheme == "https" else HTTPConnection)(
        parts.netloc, timeout=TIMEOUT
    )
    try:
        connection.request("POST", f"{parts.path}?{query}", body, headers)
        reply = connection.getresponse()
        return Answer(reply.status, rest_asked(reply.status, reply.headers, reply.read(4096)))
    except HTTPException as error:
        raise OSError(type(error).__name__) from None
    finally:
        connection.close()
