"""A campaign's own designs, and its prices and availability for any."""

from typing import Any

from msgspec.structs import replace

from campaigns import access, pictures
from campaigns.log.write import Operation, gm_operation
from campaigns.models.base import new_uid
from rules.core.events import GM
from rules.core.text import Refusal, Term, _, phrase
from rules.engine.design import Design as Plans
from rules.engine.packs import MOST_OWN
from rules.registry import RULESETS
from ships import catalogue, likenesses
from ships.market import NOT_LISTED, Market
from ships.models import Listing, OwnDesign

MOST_LISTINGS = 500
SAVES = phrase("design.saved", "{who} saves the design {name}")
REMOVES = phrase("design.removed", "{who} removes the design {name}")
OFFERS = phrase("design.offered", "{who} offers {name} to the site's catalogue")
PRICED = phrase("design.priced", "{name} is for sale at {price} credits")
WITHHELD = phrase("design.withheld", "{name} is not for sale")


@gm_operation
def save(
    op: Operation,
    /,
    uid: str,
    ruleset: str,
    on_sale: bool = False,
    picture: bytes | None = None,
    **values: Any,
) -> str:
    """With no uid it is a new one, which is not for sale until the GM says so.

    An empty picture removes the present one, and None leaves it.
    """
    if uid:
        row = access.fetch(op, OwnDesign, uid)
        op.update(row, details=replace(row.details, **values))
    elif OwnDesign.standing(op.campaign).count() >= MOST_OWN:
        raise Refusal(_("A campaign has at most {most} designs of its own.", most=MOST_OWN))
    else:
        uid = new_uid()
        details = Plans(f"own-{uid}", ruleset=ruleset, **values)
        row = op.create(OwnDesign, uid=uid, details=details)
        if not on_sale:
            op.create(Listing, slug=details.slug, available=False)
    if picture is not None:
        op.update(row, picture=pictures.keep(op, picture))
    if op.touched:
        op.tell(SAVES(who=op.who, name=Term(row.details.name)), audience=GM)
    if on_sale:
        listing = Listing.standing(op.campaign).filter(slug=row.details.slug).first()
        put_terms(op, row.details.slug, listing.price if listing else None, True)
    return uid


@gm_operation
def remove(op: Operation, uid: str) -> None:
    op.archive(row := access.fetch(op, OwnDesign, uid))
    for listing in Listing.standing(op.campaign).filter(slug=row.details.slug):
        op.archive(listing)
    op.tell(REMOVES(who=op.who, name=Term(row.details.name)), audience=GM)


@gm_operation
def offer(op: Operation, uid: str) -> None:
    """It arrives as a draft, for a curator to publish or not."""
    row = access.fetch(op, OwnDesign, uid)
    if row.details.ruleset not in RULESETS:
        raise Refusal(_("The catalogue takes no designs for a campaign's own game."))
    plans, picture = (
        row.details,
        catalogue.keep_picture(likenesses.data_of(op.campaign, row.picture)),
    )
    if catalogue.offered(plans, picture, op.member.name):
        raise Refusal(_("The curators have this design already."))
    catalogue.draft_of(plans, op.member.name, offered_by=op.member.name, picture=picture)
    op.entry.undoable = False
    op.tell(OFFERS(who=op.who, name=Term(plans.name)), audience=GM)


@gm_operation
def set_terms(op: Operation, slug: str, price: int | None, available: bool) -> None:
    put_terms(op, slug, price, available)


def put_terms(op: Operation, slug: str, price: int | None, available: bool) -> None:
    market, usual = Market(op.campaign, gm=True), price is None and available
    if not (ware := market.find(slug)):
        raise Refusal(NOT_LISTED)
    if listing := market.listings.get(slug):
        op.update(listing, price=price, available=available, archived=usual)
    elif not usual:
        if len(market.listings) >= MOST_LISTINGS:
            raise Refusal(
                _("A campaign sets terms for at most {most} designs.", most=MOST_LISTINGS)
            )
        op.create(Listing, slug=slug, price=price, available=available)
    name, price = Term(ware.plans.name), ware.plans.price if price is None else price
    op.tell(PRICED(name=name, price=price) if available else WITHHELD(name=name), audience=GM)
