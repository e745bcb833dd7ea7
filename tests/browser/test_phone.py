"""The real service worker: push, and reading with the server gone."""

import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.support.pushing import push_service
from tests.support.site import ROOT

# This Chromium has no push service of its own, so the page is handed the stand-in's subscription.
SUBSCRIPTION = """
const subscription = { toJSON: () => (%s), unsubscribe: async () => delete localStorage.pushed };
PushManager.prototype.subscribe = async () => (localStorage.pushed = 1) && subscription;
PushManager.prototype.getSubscription = async () => (localStorage.pushed ? subscription : null);
Object.defineProperty(Notification, "permission", { value: "granted" });
Notification.requestPermission = async () => "granted";
"""
KEPT = """async () => {
  await navigator.locks.request("offline", () => {});
  const held = (await caches.has("offline")) ? await (await caches.open("offline")).keys() : [];
  return held.map(({ url }) => new URL(url).pathname);
}"""
HANDOUTS = """
from campaigns.log.write import WriteRequest
from campaigns.management.base import seat_in
from world import articles
gm = seat_in("demo")
for title in ("Letter", "Unread"):
    write = WriteRequest(gm.campaign_id, gm.pk)
    text = "Come at dawn.\\n\\n%%It is a trap.%%"
    print(articles.write(write, "", text, title=title, kind="handout", audience=""))
"""
HIDES = "articles.write(WriteRequest(gm.campaign_id, gm.pk), '%s', audience='gm')"


def until(page, found):
    for _try in range(300):
        if result := found():
            return result
        page.wait_for_timeout(100)
    raise AssertionError("It never came.")


def test_a_push_is_turned_on_and_reaches_the_service_worker(demo_site, person):
    with push_service() as service:
        demo_site.env["STARHOLD_PUSH_HOSTS"] = service.host
        site, given = demo_site.start("--demo"), service.subscription()
        gm, iria = person(), person(phone=True, service_workers="allow")
        for name, page in (("gm", gm), ("iria", iria)):
            page.request.get(f"{site.link('Enter the demo')}?as={name}", max_redirects=0)
        keys = {"p256dh": given["key"], "auth": given["auth"]}
        iria.add_init_script(
            SUBSCRIPTION % json.dumps({"endpoint": given["endpoint"], "keys": keys})
        )
        iria.context.grant_permissions(["notifications"])
        iria.goto(f"{site.url}/notices/")
        iria.get_by_role("button", name="Turn push on").tap()
        expect(iria.get_by_text("Push is on for this device.")).to_be_visible()
        gm.goto(f"{site.url}/c/demo/crew/")
        gm.locator("#talk-text").fill("@iria, a word")
        gm.keyboard.press("Enter")
        sent = until(iria, lambda: [each for each in service.received if "message" in each.text])[0]

    (worker,) = iria.context.service_workers
    worker.evaluate(
        "() => { registration.showNotification = async (...said) => (self.said = said) }"
    )
    devtools, registered = iria.context.new_cdp_session(iria), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", registered.append)
    devtools.send("ServiceWorker.enable")
    number = until(iria, lambda: registered)[0]["registrations"][0]["registrationId"]
    message = {"origin": site.url, "registrationId": number, "data": sent.text}
    devtools.send("ServiceWorker.deliverPushMessage", message)
    title, shown = until(iria, lambda: worker.evaluate("self.said"))
    assert (title, shown["body"]) == (sent.said["title"], "There is a message for you.")
    assert shown["data"] == "/c/demo/"

    # The manual's example is a script for the same demo.
    script = re.search("```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1]
    token = site.run("api_token", "iria").stdout.split()[-1]
    command = [sys.executable, "-c", script, site.url, "demo-starships-d20"]
    played = subprocess.run(command, env={"STARHOLD_TOKEN": token}, capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")
    assert len(played.stdout.splitlines()) > 1


def test_a_player_reads_offline_until_they_lose_access_or_sign_out(demo, demo_site):
    page, site = demo("iria", phone=True, service_workers="allow"), demo_site
    letter, unread = (f"/c/demo/world/{each}/" for each in site.shell(HANDOUTS).split())
    page.get_by_role("link", name="Sheet").tap()
    page.wait_for_url("**/crew/*/")
    sheet, name = page.url, page.locator("h1").inner_text()
    page.goto(site.url + letter)
    kept = until(page, lambda: letter in (found := page.evaluate(KEPT)) and found)
    assert not [each for each in kept if each.endswith(".js") or each == unread]

    page.context.set_offline(True)
    page.goto(sheet)
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator(".copied")).to_contain_text("1 minute ago")
    assert page.locator("script, main button:enabled").count() == 0
    assert page.evaluate("[...document.images].every((each) => each.naturalWidth)")
    assert page.evaluate("getComputedStyle(document.querySelector('.tabs')).display") == "none"
    page.goto(site.url + unread)
    expect(page.locator("h1")).to_have_text("No connection")
    page.get_by_role("link", name="Letter").tap()
    expect(page.locator("main")).to_contain_text("Come at dawn.")
    assert "trap" not in page.content()

    page.context.set_offline(False)
    site.shell(HANDOUTS.partition("for title")[0] + HIDES % letter.split("/")[-2])
    page.goto(sheet)
    until(page, lambda: letter not in page.evaluate(KEPT))
    assert "/c/demo/house-rules/" in page.evaluate(KEPT)
    page.get_by_label("Your account").tap()
    page.get_by_role("button", name="Sign out").tap()
    page.wait_for_url("**/login/**")
    until(page, lambda: page.evaluate(KEPT) == [])
