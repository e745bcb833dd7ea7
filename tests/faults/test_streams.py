"""Streams, mostly of a real server, read as a browser reads them."""

import asyncio
import json
import re
import tracemalloc
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns.live import stream as streaming
from campaigns.live.hub import Reader
from tests.support.site import mostly_on

GM = (
    "from campaigns import talk; from campaigns.log.write import WriteRequest;"
    "from campaigns.models import Member;"
    "gm = Member.objects.get(name='gm', campaign__slug='demo');"
    "ticket = lambda: WriteRequest(gm.campaign_id, gm.pk);"
)


def signed_in(site, name):
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )
    with browser.open(f"{site.link('Enter the demo')}?as={name}") as page:
        browser.csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.read().decode())[1]
    return browser


def updates(browser, site):
    with browser.open(f"{site.url}/c/demo/crew/?live=stream", timeout=40) as stream:
        for line in stream:
            if line.startswith(b"data: {"):
                panels = json.loads(line.removeprefix(b"data: "))
                yield {name: "".join(map(str, pieces)) for name, pieces in panels.items()}


@mostly_on("postgresql")
def test_a_stream_follows_other_processes_and_is_silent_about_secrets(either_site):
    site = either_site.start("--demo")
    stream = updates(signed_in(site, "iria"), site)
    snapshot = next(stream)
    assert "Iria" in snapshot["roster"]
    assert "Quiet Passenger" not in str(snapshot)

    site.shell(GM + "talk.speak(ticket(), 'A secret', 'gm')")
    site.shell(GM + "talk.speak(ticket(), 'From afar')")
    update = next(stream)
    assert list(update) == ["log"]
    assert "From afar" in update["log"]
    assert "A secret" not in update["log"]

    # An open stream does not hold the server up.
    assert site.stop() == 0
    assert list(stream) == []
    assert "ERROR" not in site.output


def test_signing_out_ends_the_stream_and_a_visitor_gets_none(demo_site):
    site = demo_site.start_quickly("--demo")
    iria = signed_in(site, "iria")
    stream = updates(iria, site)
    next(stream)
    iria.open(f"{site.url}/accounts/logout/", f"csrfmiddlewaretoken={iria.csrf}".encode()).close()
    site.shell(GM + "talk.speak(ticket(), 'After hours')")
    assert list(stream) == []
    with pytest.raises(urllib.error.HTTPError, match="401"):
        next(updates(iria, site))


def test_a_waiting_stream_keeps_no_copy_of_what_it_sent(monkeypatch):
    reader, page, sent = Reader(None), "x" * 10**7, asyncio.Queue()
    monkeypatch.setattr(streaming.hub, "join", lambda page: reader)
    monkeypatch.setattr(streaming.hub, "leave", lambda reader: None)

    async def send(message):
        sent.put_nowait(len(message.get("body", b"")))

    async def held_while_waiting():
        reader.offer({"log": page})
        task = asyncio.create_task(streaming.stream(None, asyncio.Event().wait, send))
        while await sent.get() < len(page):
            pass
        held = tracemalloc.get_traced_memory()[0]
        reader.end()
        await task
        return held

    tracemalloc.start()
    try:
        # After a browser test, this thread has a loop running already.
        with ThreadPoolExecutor() as thread:
            assert thread.submit(asyncio.run, held_while_waiting()).result() < len(page) / 2
    finally:
        tracemalloc.stop()
