"""The service worker, and which pages it keeps for reading without a signal."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.views import signed_in
from campaigns import words
from campaigns.models import Character, Member
from ships.models import Crew, Ship
from world import passages
from world.models import Article, Showing

# The first two are for each campaign.
MOST_SHEETS, MOST_SHIPS = 6, 6
MOST_HANDOUTS, MOST_CAMPAIGNS = 40, 10


class Page(NamedTuple):
    name: str
    address: str
    # As much of a handout as they may read.
    told: str = ""


@login_not_required
def service_worker(request: HttpRequest) -> HttpResponse:
    """The scripts' addresses change with each release, so the browser then replaces it."""
    site = {
        "list": reverse("offline"),
        "signOut": reverse("account_logout"),
        "icon": static("icon-192.png"),
    }
    scripts = json.dumps([static(f"js/worker/{each}.js") for each in ("offline", "push")])
    source = f"const SITE = {json.dumps(site)};\nimportScripts(...{scripts});\n"
    return HttpResponse(source, "text/javascript", headers={"Cache-Control": "no-cache"})


def entries_at(addresses: list[str]) -> Iterator[tuple[str, str]]:
    for address in addresses:
        with suppress(Resolver404):
            if (found := resolve(address)).url_name == "article":
                yield found.kwargs["slug"], found.kwargs["uid"]


def ships_of(seat: Member, own: list[Character]) -> list[Ship]:
    """The party's, with those first that they own or serve on."""
    ships = [each for each in Ship.of_the_party(seat.campaign) if each.visible_to(seat)]
    crew = Crew.aboard(seat.campaign, [each.pk for each in ships])
    served = {row.ship_id for row in crew if row.character in own}
    return sorted(ships, key=lambda each: each.pk not in served and each.owner not in own)


def handouts_of(seat: Member, opened: list[tuple[str, str]]) -> Iterable[Article]:
    uids = [uid for slug, uid in opened if slug == seat.campaign.slug]
    on_screen = Showing.all_in(seat.campaign, up=True, picture="")
    shown = [each.article_id for each in on_screen if each.visible_to(seat)]
    if not (uids or shown):
        return []
    handouts = Article.known_to(seat).filter(kind=Article.Kind.HANDOUT).order_by("sorting")
    return handouts.filter(Q(uid__in=uids) | Q(pk__in=shown))


def pages_of(seat: Member, opened: list[tuple[str, str]]) -> Iterator[Page]:
    campaign = seat.campaign
    own = sorted(Character.all_in(campaign, player_id=seat.pk), key=lambda each: not each.active)
    for sheet in (*own[:MOST_SHEETS], *ships_of(seat, own)[:MOST_SHIPS]):
        yield Page(words.name(sheet.name), sheet.get_absolute_url())
    for each in handouts_of(seat, opened):
        told = f"{each.title} {each.picture} {passages.joined(passages.seen_by(seat, each.body))}"
        yield Page(each.title, reverse("article", args=[campaign.slug, each.uid]), told)
    yield Page(_("House rules"), reverse("rules", args=[campaign.slug]))


def terms(seat: Member, page: Page) -> dict[str, object]:
    """A copy goes at once when `allowed` changes. The revision would tell of the GM's secret work,
    so the rest goes by age.
    """
    allowed = hashlib.sha256(ascii((seat.role, get_language(), page.told)).encode()).hexdigest()
    return {"allowed": allowed[:12], "in_play": not page.told}


def copies(request: HttpRequest) -> HttpResponse:
    """`opened` lists the entries that the device has or is showing, the latest first."""
    user, opened = signed_in(request), entries_at(request.GET.getlist("opened"))
    seats = Member.objects.filter(user=user, removed=None, campaign__deleted=None)
    seats = seats.select_related("campaign").order_by("campaign__archived", "-pk")
    # Two more, for the pages just visited, which may be no handouts.
    latest = list(dict.fromkeys(opened))[: MOST_HANDOUTS + 2]
    found = [(each, list(pages_of(each, latest))) for each in seats[:MOST_CAMPAIGNS]]
    context = {"seats": found, "copied": timezone.now()}
    return JsonResponse(
        {
            "user": user.pk,
            "language": get_language(),
            "pages": {each.address: terms(seat, each) for seat, pages in found for each in pages},
            "index": render_to_string("hosting/offline.html", context),
        }
    )
