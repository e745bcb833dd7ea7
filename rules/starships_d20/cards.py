"""Designs, ships and the board, as each viewer may see them."""

from rules.display import Badge, Board, Card, Figure, Gauge, Token
from rules.starships_d20 import fields
from rules.starships_d20.blueprint import GUNNER, MATRIX, PILOT, Blueprint, Weapon, posts
from rules.starships_d20.damage import REPAIR
from rules.starships_d20.state import (
    DEFENSIVE,
    EMPTY,
    OFFENSIVE,
    Battle,
    Ship,
    bearing,
    fighting,
    surprised,
)
from rules.text import Term, Text, _, signed
from rules.viewer import Viewer

FATE_NAMES = {
    "catastrophe": _("Blown apart"),
    "escape": _("Lost"),
    "wreck": _("Wreck"),
    "systems": _("Computers dead"),
    "weapons": _("Weapons offline"),
}
STANCES = {
    OFFENSIVE: Badge(_("Offensive +2"), "warn"),
    DEFENSIVE: Badge(_("Defensive"), "good"),
}
FIRED_BY = {PILOT: _("pilot"), GUNNER: _("gunners"), MATRIX: _("matrix")}


def caption(blueprint: Blueprint) -> Text:
    return _("Level {level} · size {size}", level=blueprint.level, size=blueprint.size)


def weapon_line(weapon: Weapon) -> Figure:
    parts = [_("{damage} damage", damage=weapon.damage), FIRED_BY[weapon.post]]
    if weapon.shots:
        parts.append(_("{shots} carried", shots=weapon.shots))
    name = Term(weapon.name)
    label = name if weapon.count == 1 else _("{count} × {name}", count=weapon.count, name=name)
    return Figure(label, tuple(parts))


def design_card(blueprint: Blueprint) -> Card:
    figures = (
        Figure(fields.PILOTING, blueprint.piloting),
        Figure(fields.MATRIX_VALUE, blueprint.matrix),
        Figure(fields.GUNNERY, blueprint.gunnery),
        Figure(_("Posts"), len(posts(blueprint)) - 1),
        Figure(fields.STRUCTURE, blueprint.structure),
        Figure(fields.SHIELDS, blueprint.shields),
        Figure(fields.ARMOUR, blueprint.armour),
        Figure(fields.FUEL, blueprint.fuel),
    )
    badges = (Badge(fields.ABILITIES[blueprint.ability], "accent"),) if blueprint.ability else ()
    return Card(
        caption(blueprint),
        figures=figures,
        badges=badges,
        lines=tuple(map(weapon_line, blueprint.weapons)),
        notes=() if blueprint.weapons else (_("Unarmed"),),
    )


def ship_card(ship: Ship, viewer: Viewer, extra: tuple[Badge, ...] = ()) -> Card:
    if not viewer.is_in(ship.id):
        return veiled_card(ship, extra)
    hull, blueprint = ship.hull, ship.blueprint
    badges = [
        Badge(_("Shields up"), "accent") if hull.shields_up else Badge(_("Shields down")),
        Badge(_("Armour {armour}", armour=blueprint.armour)),
        Badge(_("Adrift"), "bad") if hull.fuel == EMPTY else Badge(_("Fuel {die}", die=hull.fuel)),
    ]
    if hull.modifier:
        badges.append(Badge(_("{amount} from the GM", amount=signed(hull.modifier)), "warn"))
    if hull.edge:
        edge = _("Advantage") if hull.edge == "advantage" else _("Disadvantage")
        badges.append(Badge(edge, "warn"))
    if not hull.structure:
        badges = [Badge(FATE_NAMES[hull.wreck.fate] if hull.wreck else _("Destroyed"), "bad")]
    wreck = hull.wreck
    return Card(
        caption(blueprint),
        gauges=(
            Gauge(fields.SHIELDS, hull.shields, blueprint.shields, "accent"),
            Gauge(
                fields.STRUCTURE,
                hull.structure,
                blueprint.structure,
                "good" if hull.structure * 3 > blueprint.structure else "bad",
            ),
        ),
        badges=(*badges, *extra),
        notes=(REPAIR(count=wreck.days, cost=wreck.cost),) if wreck and wreck.days else (),
    )


def veiled_card(ship: Ship, extra: tuple[Badge, ...]) -> Card:
    """Only what can be seen from outside."""
    hull = ship.hull
    badges = [Badge(_("Shields up"), "accent") if shielded(ship) else Badge(_("Shields down"))]
    if hull.scarred:
        badges.append(Badge(_("Hull damaged"), "warn"))
    if not hull.structure:
        badges = [Badge(_("Destroyed"), "bad")]
    return Card(
        _("Size {size}", size=ship.blueprint.size),
        badges=(*badges, *extra),
        notes=(_("Figures hidden by the GM"),),
    )


def shielded(ship: Ship) -> bool:
    return ship.hull.shields_up and not ship.hull.shields_spent


def battle_card(battle: Battle, ship: Ship, viewer: Viewer) -> Card:
    place = bearing(battle, ship)
    if not fighting(battle, ship):
        return ship_card(ship, viewer, (Badge(_("Got away")),) if place.fled else ())
    badges = [STANCES[place.stance]] if place.stance in STANCES else []
    if place.flight:
        badges.append(Badge(_("Fleeing {rounds} of 2", rounds=place.flight)))
    if place.locked:
        badges.append(Badge(_("Locked on +2"), "warn"))
    if place.rallied_for == battle.fight.round:
        badges.append(Badge(_("Rallied +1"), "good"))
    if surprised(battle, ship):
        badges.append(Badge(_("Off guard"), "bad"))
    return ship_card(ship, viewer, tuple(badges))


def board(battle: Battle, viewer: Viewer) -> Board:
    seen = {
        ship.id: ship
        for ship in battle.ships.values()
        if viewer.sees(ship.id) and not bearing(battle, ship).fled
    }
    tokens = []
    for ship in seen.values():
        place, out = bearing(battle, ship), not ship.hull.structure
        tokens.append(
            Token(
                ship.id,
                ship.name,
                ship.side,
                ring=1 if place.flight else 0,
                size=ship.blueprint.size,
                shielded=shielded(ship) and not out,
                out=out,
                fleeing=bool(place.flight),
                aims_at=place.target if place.target in seen and not out else "",
            )
        )
    return Board((_("engaged"), _("leaving")), tuple(tokens))
