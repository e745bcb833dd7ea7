"""The designs that one campaign can have: the catalogue's and its own, on its own terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts.names import alphabetical
from campaigns.models import Campaign
from rules.core.text import _
from rules.engine.design import Design as Plans
from rules.files.folding import fold
from ships import catalogue, likenesses
from ships.models import Design, Listing, OwnDesign

PAGE = 24
SHORTLIST = 150
NOT_LISTED = _("That design is no longer in the catalogue.")


@dataclass(frozen=True)
class Wanted:
    search: str = ""
    ruleset: str = ""
    most: int | None = None
    order: str = "cheapest"
    page: int = 1
    # For the GM: "own", "repriced" or "withheld".
    only: str = ""

    def narrow(self, designs: QuerySet[Design]) -> QuerySet[Design]:
        for word in fold(self.search).split():
            designs = designs.filter(folded_words__contains=word)
        designs = designs.filter(ruleset=self.ruleset) if self.ruleset else designs
        return designs if self.most is None else designs.filter(price__lte=self.most)

    def place(self, name: str, price: int) -> Any:
        """What a design is sorted by. A shipped one is shown, and so sorted, in translation."""
        if self.order == "name":
            return alphabetical(gettext(name))
        return -price if self.order == "dearest" else price

    def first(self, designs: QuerySet[Design], count: int) -> list[tuple[Any, int]]:
        """The place and the key of each of the first that it admits."""
        order = ("-price", "-id") if self.order == "dearest" else ("price", "id")
        rows = self.narrow(designs).order_by(*order).values_list("name", "price", "pk")
        # Only the order of names depends on who reads, and is beyond the database.
        candidates = rows if self.order == "name" else rows[:count]
        placed = [(self.place(name, price), pk) for name, price, pk in candidates]
        return sorted(placed, key=itemgetter(0))[:count]

    def admits(self, plans: Plans, price: int) -> bool:
        cheap = self.most is None or price <= self.most
        found = all(word in catalogue.folded_words(plans) for word in fold(self.search).split())
        return cheap and found and self.ruleset in ("", plans.ruleset)


@dataclass(frozen=True)
class Ware:
    # At the list price, by which repairs and resale go.
    plans: Plans
    local_price: int | None = None
    available: bool = True
    # Its address.
    picture: str = ""
    # An OwnDesign's uid.
    own: str = ""

    @property
    def price(self) -> int:
        return self.plans.price if self.local_price is None else self.local_price

    @property
    def repriced(self) -> bool:
        return self.price != self.plans.price

    def counts_as(self, only: str) -> bool:
        kinds = {"own": self.own, "repriced": self.repriced, "withheld": not self.available}
        return bool(kinds.get(only, True))


class Market:
    def __init__(self, campaign: Campaign, gm: bool) -> None:
        self.campaign, self.gm = campaign, gm
        self.listings = {each.slug: each for each in Listing.all_in(campaign)}
        own = [
            each for each in OwnDesign.all_in(campaign) if each.details.ruleset in campaign.rulesets
        ]
        played = (game for key, game in campaign.own_games.items() if key in campaign.rulesets)
        self.local: dict[str, OwnDesign | Plans] = {each.details.slug: each for each in own}
        self.local |= {each.slug: each for game in played for each in game.catalogue}

    def ware(self, row: Design | OwnDesign | Plans) -> Ware:
        if isinstance(row, Plans):
            plans, picture, own = row, "", ""
        elif isinstance(row, Design):
            plans, picture, own = row.copy, likenesses.in_catalogue(row.picture), ""
        else:
            plans = row.details
            picture, own = likenesses.in_campaign(self.campaign, plans.slug, row.picture), row.uid
        listing = self.listings.get(plans.slug) or Listing()
        return Ware(plans, listing.price, listing.available, picture, own)

    def find(self, slug: str) -> Ware | None:
        row: Design | OwnDesign | Plans | None = self.local.get(slug)
        if not row and slug.isprintable():
            row = Design.on_sale(self.campaign).filter(slug=slug).first()
        ware = self.ware(row) if row else None
        return ware if ware and (ware.available or self.gm) else None

    def find_all(self, slugs: Iterable[str]) -> list[Ware]:
        return list(filter(None, map(self.find, slugs)))

    def page(self, wanted: Wanted, size: int = PAGE) -> tuple[list[Ware], bool]:
        """And whether there is more. The few with local terms are merged in by hand."""
        on_sale, end = Design.on_sale(self.campaign), wanted.page * size
        local = map(self.ware, (*self.local.values(), *on_sale.filter(slug__in=self.listings)))
        keyed: list[tuple[Any, int | Ware]] = [
            (wanted.place(each.plans.name, each.price), each)
            for each in local
            if (each.available or self.gm)
            and wanted.admits(each.plans, each.price)
            and each.counts_as(wanted.only)
        ]
        if not wanted.only:
            keyed += wanted.first(on_sale.exclude(slug__in=self.listings), end + 1)
        keyed.sort(key=itemgetter(0))
        shown = [each for _key, each in keyed[end - size : end]]
        rows = Design.objects.in_bulk([each for each in shown if isinstance(each, int)])
        wares = [self.ware(rows[each]) if isinstance(each, int) else each for each in shown]
        return wares, len(keyed) > end

    def shortlist(self, ruleset: str = "", search: str = "") -> tuple[list[Ware], bool]:
        """Few enough for a menu."""
        return self.page(Wanted(search.replace("\0", "")[:100], ruleset), SHORTLIST)
