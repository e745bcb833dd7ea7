"""Designs and ships, as each viewer may see them."""

from rules.core.chart import CYCLES
from rules.core.clock import span
from rules.core.display import Badge, Card, Figure, Gauge
from rules.core.text import Term, Text, _, signed
from rules.core.viewer import Viewer
from rules.engine.travel.ways import LENGTHS
from rules.games.starships_d20.mechanics.armament import bombs_left
from rules.games.starships_d20.mechanics.blueprint import bombs, posts
from rules.games.starships_d20.mechanics.destruction import FATE_NAMES, LIFE_SUPPORT, REPAIR, WRECK
from rules.games.starships_d20.mechanics.ultraspace import ASTRAY
from rules.games.starships_d20.state import EMPTY, OFFLINE, Hull, Ship, design
from rules.games.starships_d20.state.design import GUNNER, MATRIX, PILOT, Blueprint, Weapon

FIRED_BY = {PILOT: _("pilot"), GUNNER: _("gunners"), MATRIX: _("matrix")}
SHIELDS_UP, SHIELDS_DOWN = Badge(_("Shields up"), "accent"), Badge(_("Shields down"))
CLOAKED = Badge(_("Cloaked"), "accent")


def caption(blueprint: Blueprint) -> Text:
    return _("Level {level} · size {size}", level=blueprint.level, size=blueprint.size)


def weapon_line(weapon: Weapon) -> Figure:
    parts = [_("{damage} damage", damage=weapon.damage), FIRED_BY[weapon.post]]
    if weapon.shots:
        parts.append(_("{shots} carried", shots=weapon.stock))
    name = Term(weapon.name)
    label = name if weapon.count == 1 else _("{count} × {name}", count=weapon.count, name=name)
    return Figure(label, tuple(parts))


def design_card(blueprint: Blueprint) -> Card:
    figures = (
        Figure(design.PILOTING, blueprint.piloting),
        Figure(design.MATRIX_VALUE, blueprint.matrix),
        Figure(design.GUNNERY, blueprint.gunnery),
        Figure(_("Posts"), len(posts(blueprint)) - 1, headline=True),
        Figure(design.STRUCTURE, blueprint.structure, headline=True),
        Figure(design.SHIELDS, blueprint.shields, headline=True),
        Figure(design.ARMOUR, blueprint.armour),
        Figure(design.FUEL, blueprint.fuel),
    )
    badges, notes = [], [] if blueprint.weapons else [_("Unarmed")]
    lines = list(map(weapon_line, blueprint.weapons))
    if blueprint.jump_range:
        lines.append(Figure(design.JUMP_RANGE, LENGTHS[CYCLES](count=blueprint.jump_range)))
    if blueprint.other_posts:
        lines.append(Figure(_("Other posts"), Term(blueprint.other_posts)))
    if blueprint.navigation_ai:
        badges.append(Badge(design.NAVIGATION_AI, "accent"))
    if blueprint.ability:
        badges.append(Badge(design.ABILITIES[blueprint.ability], "accent"))
        notes.append(design.ABILITY_RULES[blueprint.ability])
    if blueprint.ability_text:
        notes.append(_("{words}", words=Term(blueprint.ability_text)))
    return Card(caption(blueprint), (), figures, tuple(badges), tuple(lines), tuple(notes))


def lasting(hull: Hull) -> tuple[list[Badge], list[Text]]:
    """What outlives a fight."""
    badges, notes, wreck = [], [], hull.wreck
    if hull.offline:
        badges.append(Badge(OFFLINE[hull.offline], "bad"))
    if hull.recharging:
        badges.append(Badge(_("Ability recharging"), "warn"))
    if hull.position.astray:
        notes.append(ASTRAY[hull.position.astray])
    if hull.in_yard:
        badges.append(Badge(_("In the yard for {time}", time=span(hull.yard_hours)), "warn"))
    elif wreck and wreck.days:
        notes.append(REPAIR(count=wreck.days, cost=wreck.cost))
    if wreck and wreck.fate == WRECK and not hull.in_yard:
        left = hull.life_support
        notes.append(LIFE_SUPPORT(count=left) if left else _("Life support has failed"))
    return badges, notes


def ship_card(ship: Ship, viewer: Viewer, extra: tuple[Badge, ...] = ()) -> Card:
    if not viewer.is_in(ship.id):
        return veiled_card(ship, extra)
    hull, blueprint = ship.hull, ship.blueprint
    badges = [
        SHIELDS_UP if hull.shields_up else SHIELDS_DOWN,
        Badge(_("Armour {armour}", armour=blueprint.armour)),
        Badge(_("Adrift"), "bad") if hull.fuel == EMPTY else Badge(_("Fuel {die}", die=hull.fuel)),
    ]
    if hull.cloaked and CLOAKED not in extra:
        badges.append(CLOAKED)
    if blueprint.ability == design.RADAR_IMMUNITY:
        badges.append(Badge(_("Hidden from basic radar"), "accent"))
    if hull.modifier:
        badges.append(Badge(_("{amount} from the GM", amount=signed(hull.modifier)), "warn"))
    if hull.edge:
        edge = _("Advantage") if hull.edge == "advantage" else _("Disadvantage")
        badges.append(Badge(edge, "warn"))
    if not hull.structure:
        badges = [Badge(FATE_NAMES[hull.wreck.fate] if hull.wreck else _("Destroyed"), "bad")]
    harms, notes = lasting(hull)
    racks = bombs(blueprint)
    return Card(
        caption(blueprint),
        gauges=(
            Gauge(
                design.STRUCTURE,
                hull.structure,
                blueprint.structure,
                "good" if hull.structure * 3 > blueprint.structure else "bad",
            ),
            Gauge(design.SHIELDS, hull.shields, blueprint.shields, "accent"),
        ),
        badges=(*extra, *badges, *harms),
        lines=tuple(
            Figure(Term(racks[key].name), _("{left} of {stock}", left=left, stock=racks[key].stock))
            for key, left in bombs_left(ship).items()
        ),
        notes=tuple(notes),
    )


def veiled_card(ship: Ship, extra: tuple[Badge, ...]) -> Card:
    """Only what can be seen from outside."""
    hull = ship.hull
    badges = [SHIELDS_UP if shielded(ship) else SHIELDS_DOWN]
    if hull.scarred:
        badges.insert(0, Badge(_("Hull damaged"), "warn"))
    if not hull.structure:
        badges = [Badge(_("Destroyed"), "bad")]
    return Card(
        _("Size {size}", size=ship.blueprint.size),
        badges=(*extra, *badges),
        notes=(_("Figures hidden by the GM"),),
    )


def shielded(ship: Ship) -> bool:
    return ship.hull.shields_up and not ship.hull.shields_spent
