"""Designs and ships, as each viewer may see them."""

from msgspec.structs import replace

from rules.core.display import Badge, Card, Figure, Gauge, Tone
from rules.core.text import Param, Term, Text, _, signed
from rules.core.viewer import Viewer
from rules.games.fading_suns import state
from rules.games.fading_suns.mechanics import codes, complement, crews, goals, orders, ranges
from rules.games.fading_suns.state import (
    CLOSE,
    CRIPPLED,
    FIRE,
    OPEN,
    ORDERS,
    PILOT,
    Blueprint,
    Scene,
    Ship,
    Weapon,
    bearing,
    orders_of,
)

OUT = Badge(_("Out of action"), "bad")
COURSES = {
    CLOSE: Badge(_("Closing"), "warn"),
    OPEN: Badge(_("Opening"), "accent"),
    "": Badge(_("Drifting")),
}


def caption(blueprint: Blueprint) -> Text:
    return state.KINDS[blueprint.kind]


def weapon_line(weapon: Weapon, control: Param, damage: Param) -> Figure:
    name = Term(weapon.name)
    label = name if weapon.count == 1 else _("{count} × {name}", count=weapon.count, name=name)
    if weapon.post == PILOT:
        label = _("{name} (pilot)", name=label)
    return Figure(label, _("control {control} · damage {damage}", control=control, damage=damage))


def design_card(blueprint: Blueprint) -> Card:
    return Card(
        caption(blueprint),
        figures=(
            Figure(state.SPEED, blueprint.speed, headline=True),
            Figure(_("Manoeuvre"), blueprint.manoeuvrability),
            Figure(state.SCREENS, blueprint.screens, headline=True),
            Figure(state.VITALITY, blueprint.vitality, headline=True),
            Figure(_("Crew"), blueprint.crew),
            Figure(_("Passengers"), blueprint.passengers),
            Figure(_("Cargo"), _("{tonnes} t", tonnes=blueprint.cargo)),
            Figure(_("Endurance"), _("{days} d", days=blueprint.endurance)),
        ),
        lines=tuple(
            weapon_line(each, each.fire_control, each.damage) for each in blueprint.weapons
        ),
        # The rules print no ships, so every design is somebody's own.
        badges=(Badge(_("House design")),),
        notes=() if blueprint.weapons else (_("Unarmed"),),
    )


def sinking(ship: Ship, code: int) -> Param:
    now = codes.sunk(ship, code)
    return code if now == code else _("{full}→{now}", full=code, now=now)


def code_figure(ship: Ship, label: Text, code: int) -> Figure:
    return Figure(label, sinking(ship, code), "bad" if codes.sunk(ship, code) < code else "plain")


def gun_line(ship: Ship, weapon: Weapon) -> Figure:
    line = weapon_line(weapon, *(sinking(ship, code) for code in codes.fitted(ship, weapon)))
    return replace(line, tone="bad") if codes.penalty(ship.hull.vitality) else line


def ship_card(ship: Ship, viewer: Viewer) -> Card:
    hull, blueprint = ship.hull, ship.blueprint
    if not viewer.is_in(ship.id):
        badges = () if hull.vitality else (OUT,)
        return Card(caption(blueprint), badges=badges, notes=(_("Figures hidden by the GM"),))
    tone: Tone = "bad" if hull.vitality <= CRIPPLED else "good"
    gauges = (Gauge(state.VITALITY, hull.vitality, blueprint.vitality, tone),)
    states = [Badge(_("In the yard"), "warn")] if hull.mending else []
    if not hull.vitality:
        return Card(caption(blueprint), gauges, badges=(OUT, *states))
    if penalty := codes.penalty(hull.vitality):
        states.append(Badge(_("Codes {amount}", amount=signed(penalty)), "bad"))
    if hull.modifier:
        states.append(Badge(goals.FROM_THE_GM(amount=signed(hull.modifier)), "warn"))
    return Card(
        caption(blueprint),
        gauges,
        figures=(
            code_figure(ship, state.SPEED, blueprint.speed),
            code_figure(ship, _("Manoeuvre"), blueprint.manoeuvrability),
            code_figure(ship, state.SCREENS, blueprint.screens),
        ),
        badges=tuple(states),
        lines=tuple(gun_line(ship, each) for each in blueprint.weapons),
    )


def conduct(scene: Scene, ship: Ship, viewer: Viewer) -> list[Badge]:
    """While orders are sealed, it tells only whether they are in."""
    if not ranges.engaged(scene, ship):
        return [Badge(_("Got away"), "accent")] if bearing(scene, ship).fled else []
    if scene.fight.phase == ORDERS:
        aboard = (each for each in crews.everyone(scene) if each.ship.id == ship.id)
        deciding = any(orders.owed(scene, each) for each in aboard)
        return [] if deciding else [Badge(_("Orders sealed"), "good")]
    helm = orders_of(scene, ship, PILOT)
    found = [Badge(_("Split course"), "warn") if helm.only else COURSES[helm.course]]
    if helm.evasions:
        # Once the ranges are settled, they matter more than the course.
        evading = Badge(orders.EVASIONS(count=helm.evasions), "good")
        found.insert(scene.fight.phase != FIRE, evading)
    shots = sum(each.shots for each in bearing(scene, ship).orders.values())
    if shots and viewer.is_in(ship.id):
        found.append(Badge(orders.SHOTS(count=shots)))
    return found


def fight_card(scene: Scene, uid: str, viewer: Viewer) -> Card:
    ship = scene.ships[uid]
    card, place = ship_card(ship, viewer), bearing(scene, ship)
    if not ship.hull.vitality:
        return card
    harm = []
    if not viewer.is_in(ship.id):
        if place.scarred:
            harm = [Badge(_("Crippled"), "bad") if place.crippled else Badge(_("Damaged"), "warn")]
    elif place.wounds:
        harm = [Badge(_("−{wounds} at the round's end", wounds=place.wounds), "bad")]
    flying = conduct(scene, ship, viewer)
    badges = [*(harm + flying if scene.fight.phase == ORDERS else flying + harm), *card.badges]
    if viewer.is_in(ship.id) and (penalty := complement.of(scene, ship).penalty):
        badges.append(Badge(goals.SHORT_HANDED(amount=signed(penalty)), "warn"))
    return replace(card, badges=tuple(badges))
