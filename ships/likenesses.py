"""A design's picture, which is the site's or the campaign's, and which its ships show too."""

from django.urls import reverse

from campaigns.models import Campaign, Picture
from campaigns.state.records import derived
from rules.core.display import Outline
from ships import silhouette
from ships.models import Design, Illustration, OwnDesign, Ship


def in_catalogue(digest: str) -> str:
    return reverse("illustration", args=[digest]) if digest else ""


def in_campaign(campaign: Campaign, slug: str, key: str) -> str:
    return reverse("design_picture", args=[campaign.slug, slug, key]) if key else ""


def own_design(campaign: Campaign, slug: str) -> OwnDesign | None:
    uid = slug.removeprefix("own-")
    return campaign.state.row(OwnDesign, uid) if uid != slug else None


def key_of(campaign: Campaign, slug: str) -> str:
    """A Picture's uid or an Illustration's digest. It outlasts the design's time on sale."""
    if own := own_design(campaign, slug):
        return own.picture
    shown = Design.objects.filter(slug=slug).exclude(status=Design.Status.DRAFT)
    return shown.values_list("picture", flat=True).first() or ""


def data_of(campaign: Campaign, key: str) -> bytes:
    own = Picture.standing(campaign).filter(uid=key).first()
    row = own or Illustration.objects.filter(digest=key).first()
    return bytes(row.data) if row else b""


def slug_of(ship: Ship) -> str:
    return ship.design.slug


def illustrated(campaign: Campaign) -> frozenset[tuple[str, str]]:
    """The slug and the catalogue's picture of each of its ships' designs."""
    state = campaign.state

    def slugs() -> frozenset[str]:
        return frozenset(derived(Ship, e, slug_of) for e in state.records(Ship, archived=False))

    def pictures() -> frozenset[tuple[str, str]]:
        shown = Design.objects.filter(slug__in=state.lasting(slug_of, slugs))
        return frozenset(shown.exclude(status=Design.Status.DRAFT).values_list("slug", "picture"))

    return state.once(illustrated, pictures)


def uploaded(ship: Ship, known: bool = True) -> str:
    """The address of her own, or else of her design's, which names the design."""
    campaign, slug = ship.campaign, ship.design.slug
    if ship.picture:
        return reverse("picture", args=[campaign.slug, ship.picture])
    if not known:
        return ""
    if own := own_design(campaign, slug):
        return in_campaign(campaign, slug, own.picture)
    return in_campaign(campaign, slug, dict(illustrated(campaign)).get(slug, ""))


def outline(ship: Ship) -> Outline:
    return ship.rules.outline(ship.rules.blueprint(ship.design))


def of_ship(ship: Ship) -> str:
    """For those who know her figures."""
    return uploaded(ship) or silhouette.wide(outline(ship), ship.design.name)


def token(ship: Ship) -> str:
    """For a round token. It is the same for every reader, so it tells only what players know."""
    known = ship.party or ship.figures_shown
    return uploaded(ship, known) or silhouette.token(
        outline(ship), ship.design.name, ship.party, known
    )
