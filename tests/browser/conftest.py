import os
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import programs

# Chromium would otherwise call home.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]
expect.set_options(timeout=20_000)


# Not for the session: Playwright's event loop would trip Django's guard in later tests.
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("STARHOLD_TEST_CHROMIUM") or programs.need(
        ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"], "chromium"
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def person(browser):
    """Opens a browser context of its own. A script error or a CSP violation fails the test."""
    contexts, errors = [], []

    def open_context(phone=False, **options):
        size = {"width": 360, "height": 640} if phone else {"width": 1400, "height": 810}
        options = {"timezone_id": "UTC", "color_scheme": "dark", "locale": "en"} | options
        # Playwright cannot intercept what a service worker fetches.
        options.setdefault("service_workers", "block")
        contexts.append(browser.new_context(viewport=size, has_touch=phone, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console", lambda note: "Content Security" in note.text and errors.append(note.text)
        )
        return page

    yield open_context
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def demo(demo_site, person):
    """Enters the demo as one of its people, at the adventure or at another of its campaigns."""
    site = demo_site.start_quickly("--demo")

    def enter(name, at="demo", **options):
        page = person(**options)
        page.request.get(f"{site.link('Enter the demo')}?as={name}", max_redirects=0)
        page.goto(f"{site.url}/c/{at}/")
        return page

    return enter


@pytest.fixture
def starships(demo):
    """The same, at the Starships d20 campaign."""
    return partial(demo, at="demo-starships-d20")
