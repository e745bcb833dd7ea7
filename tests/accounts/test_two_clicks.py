"""A form sent twice to a real server, one after the other or at the same moment."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import programs
from tests.support.site import PREPARE, Site
from tests.support.table import D20
from tests.support.visitor import Visitor

PASSWORD = "a long enough phrase"
FOUND = f"""{PREPARE}
from accounts.models import User
from campaigns import founding
from campaigns.log.write import WriteRequest
from campaigns.membership import invite
from campaigns.models import Invitation
root = User.objects.create_user("root", password="{PASSWORD}", is_staff=True)
campaign = founding.found(root, name="Test", rulesets=["{D20}"])
for role in ("player", "gm"):
    invite(WriteRequest(campaign.pk, campaign.members.get().pk), role, 7)
print(*[each.get_absolute_url() for each in Invitation.objects.all()])
"""


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    """It hashes passwords at full cost, which is the time in which a second click can arrive."""
    with Site(tmp_path_factory.mktemp("clicks")) as site, programs.Redis() as redis:
        site.env["STARHOLD_OPEN_SIGNUP"] = "true"
        if request.param == "postgresql":
            site.env["DATABASE_URL"] = request.getfixturevalue("migrated_postgresql")()
            site.env["REDIS_URL"] = redis.url
        else:
            shutil.copytree(request.getfixturevalue("migrated_data"), site.folder / "data")
        site.invitation, site.co_gm_invitation = site.shell(FOUND).split()[-2:]
        site.start()
        site.root = Visitor(site.port)
        site.root.submit("/accounts/login/", login="root", password=PASSWORD)
        yield site


def at_once(*sendings):
    with ThreadPoolExecutor(len(sendings)) as threads:
        return list(threads.map(lambda send: send(), sendings))


def in_turn(*sendings):
    return [send() for send in sendings]


either_way = pytest.mark.parametrize("how", [in_turn, at_once])


def click_twice(how, visitor, path, **values):
    """The page that the second click ends on."""
    form = visitor.form(path, **values)
    first, second = how(*[lambda: visitor.open(path, form)] * 2)
    assert (first.status, second.status, second.location) == (302, 302, first.location)
    return visitor.follow(second)


@either_way
def test_signing_up(site, how):
    visitor, name = Visitor(site.port), f"sable_{how.__name__}"
    home = click_twice(how, visitor, "/accounts/signup/", username=name, password1=PASSWORD)
    assert (home.status, name in home.text) == (200, True)


@either_way
def test_signing_up_through_an_invitation_joins_the_campaign(site, how):
    visitor, name = Visitor(site.port), f"iria_{how.__name__}"
    visitor.get(site.invitation)
    path = f"/accounts/signup/?next={site.invitation}"
    click_twice(how, visitor, path, username=name, password1=PASSWORD)
    assert visitor.get("/c/test/chronicle/").text.count(f"{name}</b> joins the campaign") == 1


@pytest.mark.parametrize(("whose", "ends_on"), [("admin", "New campaign"), ("founder", "Treasury")])
def test_a_late_second_click_follows_a_link_that_the_first_has_spent(site, whose, ends_on):
    link = site.co_gm_invitation
    if whose == "admin":
        made = site.root.open("/people/invite/", site.root.form("/people/"))
        link = re.search(r"/welcome/[\w-]+/", made.text)[0]
    visitor, path = Visitor(site.port), f"/accounts/signup/?next={link}"
    visitor.get(link)
    form = visitor.form(path, username=f"guest_of_{whose}", password1=PASSWORD)
    for _click in range(2):
        page = visitor.follow(visitor.open(path, form))
        assert (page.status, ends_on in page.text) == (200, True)


def test_the_session_that_is_given_again_is_still_hidden_from_scripts(site):
    visitor = Visitor(site.port)
    form = visitor.form("/accounts/login/", login="root", password=PASSWORD)
    first, second = (visitor.open("/accounts/login/", form).cookies["sessionid"] for _ in range(2))
    assert (second.value, second["httponly"]) == (first.value, True)


def test_of_two_people_who_take_one_name_at_once_the_second_is_told(site):
    def sending(visitor):
        form = visitor.form("/accounts/signup/", username="twin", password1=PASSWORD)
        return lambda: visitor.open("/accounts/signup/", form)

    replies = at_once(sending(Visitor(site.port)), sending(Visitor(site.port)))
    assert sorted(each.status for each in replies) == [200, 302]
    assert any("already exists" in each.text for each in replies)


@either_way
def test_a_new_campaign(site, how):
    name = f"Drift {how.__name__}"
    click_twice(how, site.root, "/campaigns/new/", name=name, rulesets=D20)
    count = f"from campaigns.models import *; print(Campaign.objects.filter(name='{name}').count())"
    assert site.shell(count) == "1"


@either_way
@pytest.mark.parametrize(
    ("path", "listing"),
    [("/c/test/crew/new/", "/c/test/crew/"), (f"/catalogue/new/{D20}/", "/catalogue/?search=Vesk")],
)
def test_a_new_character_or_design(site, how, path, listing):
    name = f"Vesk {how.__name__}"
    click_twice(how, site.root, path, name=name)
    # The crew's log names them too.
    assert site.root.get(listing).text.partition('id="live-log"')[0].count(f">{name}<") == 1
