import re

import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect

from tests.support import pages
from tests.support.programs import free_port, wait_until
from tests.support.receivers import Mailbox

PASSWORD = "a long enough phrase"


@pytest.mark.thorough
def test_an_address_is_confirmed_on_another_device_and_a_rename_is_seen_at_once(site, person):
    server = Controller(mailbox := Mailbox(), hostname="127.0.0.1", port=free_port())
    server.start()
    try:
        site.env["EMAIL_URL"] = f"smtp://127.0.0.1:{server.port}"
        desk, phone = person(), person(phone=True)
        desk.goto(re.search(r"\S+/setup/\S+", site.start().output)[0])
        account = {"Username": "iria", "Password": PASSWORD}
        pages.fill(desk, account | {"Email (optional)": "iria@example.org"})
        desk.get_by_role("button", name="Create the account").dblclick()
        expect(desk.get_by_role("heading", name="Campaigns")).to_be_visible()
        desk.goto(f"{site.url}/accounts/profile/")
        expect(desk.get_by_role("button", name="Send the link again")).to_be_visible()
        (mail,) = wait_until(lambda: mailbox, "the mail")
    finally:
        server.stop()
    phone.goto(re.search(r"\S+/accounts/address/\S+", mail.get_content())[0])
    pages.fill(phone, account)
    pages.press(phone, "Sign in")
    pages.press(phone, "Confirm the address")
    expect(phone.locator("main")).to_contain_text("iria@example.org is confirmed.")

    phone.goto(f"{site.url}/campaigns/new/")
    phone.get_by_label("Name", exact=True).fill("Drift")
    phone.locator("[name=rulesets]").first.check()
    phone.locator("main [type=submit]").dblclick()
    pages.live(phone)
    assert phone.url == f"{site.url}/c/drift/"
    pages.go(phone, "Crew")
    desk.goto(f"{site.url}/admin/accounts/user/1/change/")
    desk.get_by_label("Username").fill("vesk")
    pages.press(desk, "Save")
    expect(phone.locator("main")).to_contain_text("vesk · GM")
