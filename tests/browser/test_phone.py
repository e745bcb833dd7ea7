"""The real service worker: push, and reading with the server gone."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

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
HANDOUT = "A letter from home"


def until(page, found):
    for _try in range(300):
        if result := found():
            return result
        page.wait_for_timeout(100)
    raise AssertionError("It never came.")


def sql(site, statement, *values):
    with closing(sqlite3.connect(site.folder / "data/starhold.sqlite3", timeout=20)) as db, db:
        return db.execute(statement, values).fetchall()


def is_pushed_to(site, service, iria, gm):
    iria.goto(f"{site.url}/notices/")
    iria.get_by_role("button", name="Turn push on").tap()
    expect(iria.get_by_text("Push is on for this device.")).to_be_visible()
    gm.goto(f"{site.url}/c/demo/crew/")
    gm.locator("#talk-text").fill("@iria, a word")
    gm.keyboard.press("Enter")
    sent = until(iria, lambda: [each for each in service.received if "message" in each.text])[0]
    gm.close()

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


def reads_offline(site, page):
    ((uid,),) = sql(site, "SELECT uid FROM world_article WHERE title = ?", HANDOUT)
    page.goto(site.url + (letter := f"/c/demo/world/{uid}/"))
    kept = until(page, lambda: letter in (found := page.evaluate(KEPT)) and found)
    assert not [each for each in kept if each.endswith(".js")]

    page.context.set_offline(True)
    page.goto(f"{site.url}/c/demo/crew/")
    expect(page.locator("h1")).to_have_text("No connection")
    page.get_by_role("link", name=HANDOUT).tap()
    expect(page.locator("h1")).to_have_text(HANDOUT)
    page.wait_for_load_state()
    assert page.evaluate("document.querySelector('img.whole').naturalWidth")
    page.go_back()
    page.get_by_role("link", name="Iria").last.tap()
    expect(page.locator("h1")).to_have_text("Iria")
    expect(page.locator(".copied")).to_contain_text(re.compile("minutes? ago"))
    expect(page.locator(".tabs")).to_be_hidden()
    assert page.locator("script, main button:enabled").count() == 0

    page.context.set_offline(False)
    sql(site, "UPDATE world_article SET audience = 'gm' WHERE uid = ?", uid)
    page.get_by_role("link", name="Try again").tap()
    expect(page.locator(".tabs")).to_be_visible()
    until(page, lambda: letter not in page.evaluate(KEPT))
    assert "/c/demo/house-rules/" in page.evaluate(KEPT)


def plays_by_the_manuals_script(site):
    script = re.search("```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1]
    token = site.run("api_token", "iria").stdout.split()[-1]
    command = [sys.executable, "-c", script, site.url, "demo-starships-d20"]
    played = subprocess.run(command, env={"STARHOLD_TOKEN": token}, capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")
    assert len(played.stdout.splitlines()) > 1


def test_a_player_is_reached_away_from_the_table(demo_site, person):
    """One test, since starting a site takes longer than any of its parts."""
    # Every campaign that they are in is copied to the phone.
    others = "slug NOT IN ('demo', 'demo-starships-d20')"
    sql(demo_site, f"UPDATE campaigns_campaign SET deleted = datetime() WHERE {others}")
    with push_service() as service:
        demo_site.env["STARHOLD_PUSH_HOSTS"] = service.host
        site, given = demo_site.start("--demo"), service.subscription()
        gm, iria = person(), person(phone=True, service_workers="allow")
        for name, page in (("gm", gm), ("iria", iria)):
            page.request.get(f"{site.link('Enter the demo')}?as={name}", max_redirects=0)
        keys = {"p256dh": given["key"], "auth": given["auth"]}
        subscription = json.dumps({"endpoint": given["endpoint"], "keys": keys})
        iria.add_init_script(SUBSCRIPTION % subscription)
        is_pushed_to(site, service, iria, gm)
        reads_offline(site, iria)
        iria.get_by_label("Your account").tap()
        iria.get_by_role("button", name="Sign out").tap()
        iria.wait_for_url("**/login/**")
        until(iria, lambda: iria.evaluate(KEPT) == [])
        assert sql(site, "SELECT * FROM notices_device") == []
    plays_by_the_manuals_script(site)
