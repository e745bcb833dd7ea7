"""A fight as each viewer may see it: the ships' cards, the board and the chase."""

from rules.core.display import Badge, Board, Card, Lane
from rules.core.scene import ENEMY, PARTY
from rules.core.text import _
from rules.core.viewer import Viewer
from rules.games.starships_d20.cards.ships import CLOAKED, ship_card
from rules.games.starships_d20.mechanics import sight
from rules.games.starships_d20.state import Scene, bearing, fighting, surprised
from rules.games.starships_d20.state.fight import DEFENSIVE, ESCAPE, HOLD, OFFENSIVE

STANCES = {
    OFFENSIVE: Badge(_("Offensive +2"), "warn"),
    DEFENSIVE: Badge(_("Defensive"), "good"),
}


def fight_card(scene: Scene, uid: str, viewer: Viewer) -> Card:
    ship = scene.ships[uid]
    place = bearing(scene, ship)
    if not fighting(scene, ship):
        return ship_card(ship, viewer, (Badge(_("Got away")),) if place.fled else ())
    # An enemy's offensive line is good only for ramming.
    lining_up = ship.side == ENEMY and place.stance == OFFENSIVE
    badges = [STANCES[place.stance]] if place.stance in STANCES and not lining_up else []
    if place.flight:
        badges.append(Badge(_("Fleeing {rounds} of 2", rounds=place.flight)))
    if place.locked:
        badges.append(Badge(_("Locked on +2"), "warn"))
    if place.rallied_for == scene.fight.round:
        badges.append(Badge(_("Rallied +1"), "good"))
    if surprised(scene, ship):
        badges.append(Badge(_("Off guard"), "bad"))
    if ship.id in scene.fight.rivals:
        badges.append(Badge(_("Against the party"), "bad"))
    if (lining_up or place.lined_up) and not place.manoeuvred and not scene.fight.chase:
        badges.append(Badge(_("Lined up to ram")))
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
    return ship_card(ship, viewer, tuple(badges))


def lanes(scene: Scene, viewer: Viewer) -> tuple[Lane, ...]:
    if not (chase := scene.fight.chase):
        return ()
    needed = chase.successes
    goal = (
        _("Chase: away at {needed}", needed=needed)
        if chase.goal == ESCAPE
        else _("Chase: catches them at {needed}", needed=needed)
    )
    return tuple(
        Lane(ship.named, tuple(range(needed + 1)), bearing(scene, ship).lead, goal)
        for ship in scene.ships.values()
        if ship.side == PARTY and viewer.sees(ship.id)
    )


def board(scene: Scene, viewer: Viewer, eye: str = "") -> Board:
    return Board(lanes=lanes(scene, viewer))
