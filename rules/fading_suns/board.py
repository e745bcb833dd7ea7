"""The board: each ship's orders side by side, above a range track for each pair."""

from rules.display import Badge, Board, Lane, Slot
from rules.fading_suns import cards, chase, crews, orders, ranges, rounds
from rules.fading_suns.blueprint import PILOT
from rules.fading_suns.state import CHASE, CLOSE, OPEN, ORDERS, Battle, Ship, bearing, orders_of
from rules.text import Param, _
from rules.viewer import Viewer

STOPS = (_("Short"), _("Medium"), _("Long"), _("Away"))
NOTES = (_("full damage"), _("−1 damage die"), _("−2 damage dice"), _("out of contact"))
COURSES = {
    CLOSE: Badge(_("Closing"), "warn"),
    OPEN: Badge(_("Opening"), "accent"),
    "": Badge(_("Drifting")),
}


def lane(battle: Battle, ship: Ship, rival: Ship) -> Lane:
    distance = ranges.between(battle, ship, rival)
    note: Param = NOTES[distance]
    if battle.fight.phase == CHASE and rival in chase.unrolled(battle, ship):
        note = _("contested")
    return Lane(_("{ship} – {rival}", ship=ship.named, rival=rival.named), STOPS, distance, note)


def slot(battle: Battle, ship: Ship, viewer: Viewer) -> Slot:
    if not ranges.engaged(battle, ship):
        return Slot(ship.named, (cards.standing(battle, ship),))
    if battle.fight.phase == ORDERS:
        aboard = (each for each in crews.everyone(battle) if each.ship.id == ship.id)
        deciding = any(orders.owed(battle, each) for each in aboard)
        badge = Badge(_("Deciding…")) if deciding else Badge(_("Orders sealed"), "good")
        return Slot(ship.named, (badge,), now=deciding)
    helm = orders_of(battle, ship, PILOT)
    entries = [Badge(_("Split course"), "warn") if helm.only else COURSES[helm.course]]
    shots = sum(each.shots for each in bearing(battle, ship).orders.values())
    if shots and viewer.is_in(ship.id):
        entries.append(Badge(orders.SHOTS(count=shots)))
    if helm.evasions:
        entries.append(Badge(orders.EVASIONS(count=helm.evasions)))
    return Slot(ship.named, tuple(entries))


def board(battle: Battle, viewer: Viewer) -> Board:
    lanes = tuple(
        lane(battle, ship, rival)
        for ship, rival in ranges.pairs(battle)
        if viewer.sees(ship.id) and viewer.sees(rival.id)
    )
    begun = battle.fight.bearings.keys() >= battle.ships.keys()
    over = rounds.decided(battle)
    slots = tuple(
        slot(battle, ship, viewer)
        for ship in battle.ships.values()
        if begun and viewer.sees(ship.id) and (over or ranges.engaged(battle, ship))
    )
    return Board(lanes=lanes, timeline=slots)
