"""Designs and ships, as each viewer may see them."""

from msgspec.structs import replace

from rules.display import Badge, Card, Figure, Gauge, Tone
from rules.fading_suns import codes, fields, goals, ranges
from rules.fading_suns.blueprint import CRIPPLED, PILOT, Blueprint, Weapon
from rules.fading_suns.state import Battle, Ship, bearing
from rules.text import Param, Term, Text, _, signed
from rules.viewer import Viewer

OUT = Badge(_("Out of action"), "bad")


def caption(blueprint: Blueprint) -> Text:
    return fields.KINDS[blueprint.kind]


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
            Figure(fields.SPEED, blueprint.speed),
            Figure(_("Manoeuvre"), blueprint.manoeuvrability),
            Figure(fields.SCREENS, blueprint.screens),
            Figure(fields.VITALITY, blueprint.vitality),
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
    gauges = (Gauge(fields.VITALITY, hull.vitality, blueprint.vitality, tone),)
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
            code_figure(ship, fields.SPEED, blueprint.speed),
            code_figure(ship, _("Manoeuvre"), blueprint.manoeuvrability),
            code_figure(ship, fields.SCREENS, blueprint.screens),
        ),
        badges=tuple(states),
        lines=tuple(gun_line(ship, each) for each in blueprint.weapons),
    )


def standing(battle: Battle, ship: Ship) -> Badge:
    """Of a ship that has nobody left to fight."""
    if not ship.hull.vitality:
        return OUT
    return Badge(_("Got away")) if bearing(battle, ship).fled else Badge(_("Unopposed"), "good")


def battle_card(battle: Battle, ship: Ship, viewer: Viewer) -> Card:
    card, place = ship_card(ship, viewer), bearing(battle, ship)
    if not ship.hull.vitality:
        return card
    badges = list(card.badges)
    if not viewer.is_in(ship.id):
        if place.scarred:
            badges.append(
                Badge(_("Crippled"), "bad") if place.crippled else Badge(_("Damaged"), "warn")
            )
    elif place.wounds:
        badges.append(Badge(_("−{wounds} at the round's end", wounds=place.wounds), "bad"))
    if place.fled and not ranges.engaged(battle, ship):
        badges.append(standing(battle, ship))
    return replace(card, badges=tuple(badges))
