"""A fight as each viewer may see it: the ships' cards, and the board."""

from collections import defaultdict

from msgspec.structs import replace

from rules.core.display import Badge, Band, Board, Card, Token
from rules.core.scene import ENEMY, PARTY
from rules.core.text import _
from rules.core.viewer import Viewer
from rules.games.starships_d20.cards.ships import (
    CLOAKED,
    SHIELDS_DOWN,
    SHIELDS_UP,
    shielded,
    ship_card,
)
from rules.games.starships_d20.mechanics import sight
from rules.games.starships_d20.state import Scene, Ship, bearing, fighting, surprised
from rules.games.starships_d20.state.fight import (
    DEFENSIVE,
    ESCAPE,
    FLEEING,
    HOLD,
    OFFENSIVE,
    PILOTS,
    Chase,
)

STANCES = {
    OFFENSIVE: Badge(_("Offensive +2"), "warn"),
    DEFENSIVE: Badge(_("Defensive"), "good"),
}
GOT_AWAY = Badge(_("Got away"), "good")
# Each side's bands by stance, from the party's end of the board.
LINES = {
    PARTY: {
        FLEEING: Band(_("Fleeing"), note=_("away in two rounds"), move=FLEEING),
        DEFENSIVE: Band(_("Defensive"), note=_("cannot be targeted"), move=DEFENSIVE),
        "": Band(_("In the line")),
        OFFENSIVE: Band(_("Offensive"), note=_("+2 to gunnery"), move=OFFENSIVE),
    },
    ENEMY: {
        "": Band(_("Enemies")),
        FLEEING: Band(_("Enemies fleeing"), move=FLEEING),
    },
}


def retoned(badge: Badge) -> Badge:
    """A token's dashed circle shows raised shields, so it spends words only on their absence."""
    if badge == SHIELDS_UP:
        return replace(badge, tone="plain")
    return replace(badge, tone="warn") if badge == SHIELDS_DOWN else badge


def fight_card(scene: Scene, uid: str, viewer: Viewer) -> Card:
    ship = scene.ships[uid]
    place = bearing(scene, ship)
    if not fighting(scene, ship):
        card = ship_card(ship, viewer)
        quiet = (replace(each, tone="plain") for each in card.badges)
        return replace(card, badges=(GOT_AWAY, *quiet)) if place.fled else card
    # An enemy's offensive line is good only for ramming.
    lining_up = ship.side == ENEMY and place.stance == OFFENSIVE
    badges = []
    if place.stance in STANCES and not lining_up:
        # Outside a chase her band says so, and her token need not.
        stance = STANCES[place.stance]
        badges.append(stance if scene.fight.chase else replace(stance, tone="plain"))
    if place.flight:
        badges.append(Badge(_("Fleeing {rounds} of 2", rounds=place.flight), "warn"))
    if place.locked:
        badges.append(Badge(_("Locked on +2"), "warn"))
    if place.rallied_for == scene.fight.round:
        badges.append(Badge(_("Rallied +1"), "good"))
    if surprised(scene, ship):
        badges.append(Badge(_("Off guard"), "bad"))
    if ship.id in scene.fight.rivals:
        badges.append(Badge(_("Against the party"), "bad"))
    if (lining_up or place.lined_up) and not place.manoeuvred and not scene.fight.chase:
        badges.append(Badge(_("Lined up to ram"), "warn"))
    if place.portal:
        rounds = 1 + scene.fight.round - place.portal.opened_in
        badges.append(Badge(_("Jumping {rounds} of 2", rounds=rounds), "accent"))
    if place.portal and not place.portal.on_course:
        badges.append(Badge(_("Off course"), "bad"))
    if place.burning:
        badges.append(Badge(_("Chain explosion {damage}", damage=place.burning), "bad"))
    if sight.cloaked(scene, ship):
        badges.append(CLOAKED)
        if place.revealed:
            badges.append(Badge(_("Found by a scan"), "warn"))
    if place.helped != place.hindered:
        badges.append(
            Badge(_("Chase: advantage"), "good")
            if place.helped
            else Badge(_("Chase: disadvantage"), "warn")
        )
    if place.orders == HOLD:
        badges.append(Badge(_("AI holding fire")))
    card = ship_card(ship, viewer, tuple(badges))
    return replace(card, badges=tuple(map(retoned, card.badges)))


def token(scene: Scene, ship: Ship, seen: list[Ship]) -> Token:
    active, target = fighting(scene, ship), bearing(scene, ship).target
    return Token(
        ship.id,
        ship.side,
        ship.blueprint.size,
        shielded=active and shielded(ship),
        out=not ship.hull.structure,
        aims_at=target if active and any(each.id == target for each in seen) else "",
    )


def spot(scene: Scene, ship: Ship) -> str:
    """Which of her side's bands she stands in."""
    place, chase = bearing(scene, ship), scene.fight.chase
    if chase:
        return str(place.lead) if ship.side == PARTY else ""
    if not ship.hull.structure:
        return ""
    return FLEEING if place.flight or place.fled else place.stance if ship.side == PARTY else ""


def chase_bands(scene: Scene, chase: Chase, seen: list[Ship], own: Ship | None) -> dict[str, Band]:
    """One for each lead that the next check could give, and one for the goal."""
    goal, escaping = chase.successes, chase.goal == ESCAPE
    leads = [bearing(scene, each).lead for each in seen if each.side == PARTY]
    shown = {goal, *(lead + step for lead in leads for step in (-1, 0, 1, 2))}
    bands = {}
    for lead in sorted((each for each in shown if 0 <= each <= goal), reverse=escaping):
        ahead = own and own.side == PARTY and lead == bearing(scene, own).lead + 1
        label = _("Lead {lead}/{goal}", lead=lead, goal=goal)
        if not escaping:
            label = _("Closing {lead}/{goal}", lead=lead, goal=goal)
        if lead == goal:
            label = _("Clear away") if escaping else _("Caught")
        bands[str(lead)] = Band(label, move="chase" if ahead else "")
    return bands


def board(scene: Scene, viewer: Viewer, eye: str = "") -> Board:
    """The game has no ranges, so a ship stands where her manoeuvre or the chase has put her."""
    seen = [e for e in scene.ships.values() if viewer.sees(e.id) and (viewer.gm or not e.hidden)]
    own = scene.ships.get(scene.people[eye].ship if eye in scene.people else eye)
    lines = LINES
    if chase := scene.fight.chase:
        lines = {PARTY: chase_bands(scene, chase, seen, own), ENEMY: {"": LINES[ENEMY][""]}}
    standing = defaultdict[tuple[str, str], list[Token]](list)
    for ship in seen:
        standing[ship.side, spot(scene, ship)].append(token(scene, ship, seen))
    steering = scene.fight.phase == PILOTS and eye in scene.people
    bands = [
        replace(
            band,
            tokens=tuple(standing[side, key]),
            key=f"{side}:{key}",
            side=side,
            move=band.move if own and own.side == side else "",
        )
        for side, line in lines.items()
        for key, band in line.items()
        # A phone has little room, so an empty band is there only for those who can use it.
        if standing[side, key] or not key or chase or viewer.gm or (steering and side == PARTY)
    ]
    return Board(tuple(bands))
