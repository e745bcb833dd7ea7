"""Ships and designs, ready to draw."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.models import Campaign, Character
from rules.core.display import Card, Figure, Post
from rules.core.scene import ABOARD
from rules.core.text import Term, Text
from rules.core.viewer import Viewer
from rules.engine.design import Design
from rules.engine.ruleset import AnyRuleset
from rules.registry import RULESETS
from ships import fleet, silhouette
from ships.market import Ware
from ships.models import Crew, Ship


@dataclass(frozen=True)
class DesignCard:
    slug: str
    name: Term
    description: Term
    price: int
    card: Card
    source: str
    # The address of an upload, or else of its silhouette.
    picture: str
    rules: str

    @property
    def headlines(self) -> list[Figure]:
        return [each for each in self.card.figures if each.headline]


def design_card(design: Design, picture: str = "", ruleset: AnyRuleset | None = None) -> DesignCard:
    """The catalogue's designs need no `ruleset`, since none is for a campaign's own game."""
    ruleset = ruleset or RULESETS[design.ruleset]
    blueprint = ruleset.blueprint(design)
    words = Term(design.name), Term(design.description)
    card, outline = ruleset.design_card(blueprint), ruleset.outline(blueprint)
    picture = picture or silhouette.wide(outline, design.name)
    return DesignCard(design.slug, *words, design.price, card, design.source, picture, ruleset.name)


def ware_card(campaign: Campaign, ware: Ware) -> DesignCard:
    ruleset = campaign.ruleset(ware.plans.ruleset)
    return replace(design_card(ware.plans, ware.picture, ruleset), price=ware.price)


@dataclass(frozen=True)
class Berth:
    post: Post
    character: Character | None = None
    value: Figure | None = None


def berths(ship: Ship, crew: Iterable[Crew], viewer: Viewer) -> list[Berth]:
    """Every post, with whoever the viewer may see at it."""
    blueprint = ship.rules.blueprint(ship.design)
    seen = [row for row in crew if row.ship_id == ship.pk and viewer.sees(row.character.uid)]
    found = []
    for post in (posts := fleet.posts(ship)).values():
        held = [row.character for row in seen if posts[row.post] == post]
        found += [
            Berth(post, each, ship.rules.at_post(blueprint, post.key, each.section(ship.rules)))
            for each in held
        ]
        if not held and post.key != ABOARD:
            found.append(Berth(post))
    return found


@dataclass(frozen=True)
class Posted:
    uid: str
    name: str
    post: Text
    secret: bool
    # Why they are not at it, if they are benched or dead.
    absent: str


@dataclass(frozen=True)
class ShipCard:
    uid: str
    name: str
    secret: bool
    # Empty while its figures are hidden, since the catalogue would give them away.
    design: Term | None
    card: Card
    crew: list[Posted]
    empty_posts: int


def ship_card(
    ship: Ship, crew: Iterable[Crew], viewer: Viewer, card: Card | None = None
) -> ShipCard:
    posts = berths(ship, crew, viewer) if ship.party else []
    return ShipCard(
        ship.uid,
        ship.name,
        ship.secret,
        Term(ship.design.name) if viewer.is_in(ship.uid) else None,
        card or ship.rules.ship_card(ship.vessel(), viewer),
        [
            Posted(
                each.uid,
                each.name,
                berth.post.label,
                each.secret,
                "" if each.active else each.get_status_display(),
            )
            for berth in posts
            if (each := berth.character)
        ],
        sum(not berth.character for berth in posts),
    )
