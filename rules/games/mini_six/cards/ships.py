"""Designs and vehicles, as each viewer may see them."""

from msgspec.structs import replace

from rules.core.clock import span
from rules.core.display import Badge, Card, Figure, Gauge, Tone
from rules.core.text import Param, Term, Text, _
from rules.core.viewer import Viewer
from rules.dice.codes import DIE, code_of
from rules.engine.travel.ways import length
from rules.games.mini_six.mechanics import batteries, chase, crews, ranges, rolls
from rules.games.mini_six.mechanics.blueprint import cruising_speed, endurance
from rules.games.mini_six.mechanics.crews import AUTOPILOT, NOBODY
from rules.games.mini_six.mechanics.pools import bonus, size
from rules.games.mini_six.state.blueprint import (
    CRUISE,
    GENRES,
    MELEE,
    SCALE,
    SPEED,
    Blueprint,
    Weapon,
)
from rules.games.mini_six.state.fight import (
    CAUGHT,
    CLOSE,
    DODGING,
    ESCAPED,
    FLEE,
    FULL_DODGE,
    KEEP,
    STEADY,
    Place,
)
from rules.games.mini_six.state.levels import DESTROYED, LEVEL_NAMES
from rules.games.mini_six.state.parts import (
    ARMOUR,
    COMMS,
    MANOEUVRABILITY,
    MIND,
    PARTS,
    PROPULSION,
    SENSORS,
    SHIELDS,
    STEERING,
    STRUCTURE,
)
from rules.games.mini_six.state.scene import NEWCOMER, Scene, Ship, dice_lost, place_of
from rules.games.mini_six.state.sheet import SKILLS

# The full word is too wide for a tile.
HANDLING = _("Manoeuvre")
GONE = _("Destroyed")
LEFT = {ESCAPED: Badge(_("Got away"), "accent"), CAUGHT: Badge(_("Caught"), "bad")}
COURSE_NAMES = {CLOSE: _("Closing in"), KEEP: _("Keeping the range"), FLEE: _("Fleeing")}
STANCES = {
    STEADY: Badge(_("Not dodging"), "warn"),
    DODGING: Badge(_("Dodging")),
    FULL_DODGE: Badge(_("Full dodge +10"), "good"),
}


def weight(kilos: int) -> Text:
    if kilos >= 1000 and not kilos % 1000:
        return _("{tonnes} t", tonnes=kilos // 1000)
    return _("{kilos} kg", kilos=kilos)


def weapon_label(weapon: Weapon) -> Param:
    name = Term(weapon.name)
    return name if weapon.count == 1 else _("{count} × {name}", count=weapon.count, name=name)


def weapon_line(blueprint: Blueprint, weapon: Weapon) -> Figure:
    facts = [_("{code}", code=code_of(weapon.damage))]
    if weapon.scale != blueprint.scale:
        facts.append(_("scale {code}", code=bonus(weapon.scale)))
    if weapon.mount == MELEE:
        facts.append(_("melee"))
    elif bands := "/".join(filter(None, (weapon.short, weapon.medium, weapon.long))):
        facts.append(_("range {bands}", bands=bands))
    if weapon.ammunition:
        facts.append(_("{shots} carried", shots=weapon.ammunition))
    if weapon.share < 100 and weapon.count > 1:
        overall = _("{share}% at a time", share=weapon.share)
        facts.append(overall if weapon.overall else _("{share}% on a target", share=weapon.share))
    if weapon.every > 1:
        facts.append(_("every {rounds} rounds", rounds=weapon.every))
    return Figure(weapon_label(weapon), tuple(facts))


def design_card(blueprint: Blueprint) -> Card:
    most = blueprint.crew + blueprint.spare_crew
    skill: Text = SKILLS[blueprint.skill]
    if blueprint.speciality:
        skill = _("{skill} ({speciality})", skill=skill, speciality=Term(blueprint.speciality))
    figures = (
        Figure(SCALE, bonus(blueprint.scale)),
        Figure(PARTS[STRUCTURE], code_of(blueprint.structure), headline=True),
        Figure(HANDLING, code_of(blueprint.manoeuvrability), headline=True),
        Figure(SPEED, code_of(blueprint.speed), headline=True),
        Figure(_("Crew"), f"{blueprint.crew}–{most}" if blueprint.spare_crew else blueprint.crew),
        Figure(_("Passengers"), blueprint.passengers),
        Figure(_("Cargo"), weight(blueprint.cargo) if blueprint.cargo else "—"),
        Figure(_("Price class"), blueprint.price_class or "—"),
    )
    extras = (
        (_("Robots"), blueprint.robots),
        (_("Also carries"), blueprint.carries and Term(blueprint.carries)),
        (PARTS[SHIELDS], blueprint.shields and code_of(blueprint.shields)),
        (PARTS[MIND], blueprint.wits and code_of(blueprint.wits + blueprint.skills)),
        (CRUISE, _("{distance} an hour", distance=length(cruising_speed(blueprint).kilometres))),
        (_("Endurance"), span(endurance(blueprint))),
    )
    return Card(
        _("{genre} · {skill}", genre=GENRES[blueprint.genre], skill=skill),
        figures=figures,
        lines=(
            *(weapon_line(blueprint, each) for each in blueprint.weapons),
            *(Figure(label, value) for label, value in extras if value),
        ),
        notes=() if blueprint.weapons else (_("Unarmed"),),
    )


def tone(ship: Ship, place: Place, part: str) -> Tone:
    if ship.hull.lost.get(part) or (part == STRUCTURE and ship.hull.level):
        return "bad"
    return "warn" if dice_lost(ship, place, part) else "plain"


def panel(ship: Ship, place: Place) -> tuple[Figure, ...]:
    """Each part as it works now."""
    blueprint = ship.blueprint
    tiles: list[tuple[Text, str, Param]] = [
        (PARTS[STRUCTURE], STRUCTURE, code_of(size(rolls.structure(ship, place)))),
        (HANDLING, MANOEUVRABILITY, code_of(rolls.manoeuvrability(ship, place))),
        (SPEED, PROPULSION, code_of(rolls.speed(ship, place))),
    ]
    for part in (ARMOUR, SENSORS, STEERING, COMMS):
        lost = dice_lost(ship, place, part)
        fault = _("Out") if part in (STEERING, COMMS) else code_of(-DIE * lost)
        tiles.append((PARTS[part], part, fault if lost else _("OK")))
    if blueprint.shields:
        left = rolls.left_of(ship, place, SHIELDS, blueprint.shields)
        tiles.append((PARTS[SHIELDS], SHIELDS, code_of(left)))
    if blueprint.wits:
        tiles.append((PARTS[MIND], MIND, code_of(max(0, crews.mind_left(ship, place)))))
    return tuple(Figure(label, value, tone(ship, place, part)) for label, part, value in tiles)


def weapon_state(ship: Ship, place: Place, weapon: Weapon) -> Figure:
    if weapon.key in ship.hull.destroyed:
        return Figure(weapon_label(weapon), GONE, "bad")
    facts = [_("{code}", code=code_of(rolls.left_of(ship, place, weapon.key, weapon.damage)))]
    if weapon.ammunition:
        left = batteries.rounds_left(ship, weapon)
        facts.append(_("{left} of {full} left", left=left, full=weapon.ammunition))
    facts += [
        _("{guns} reloading until round {round}", guns=shot.guns, round=shot.ready)
        for shot in place.shots
        if shot.weapon == weapon.key and weapon.every > 1
    ]
    return Figure(weapon_label(weapon), tuple(facts), tone(ship, place, weapon.key))


def troubles(ship: Ship, place: Place) -> list[Badge]:
    hull, blueprint = ship.hull, ship.blueprint
    found = [
        Badge(_("{part}: destroyed", part=blueprint.part_name(part)), "bad")
        for part in hull.destroyed
        if part in PARTS
    ]
    for knock in place.knocks:
        name = blueprint.part_name(knock.part)
        shaken = _("{part}: shaken to round {round}", part=name, round=knock.until)
        found.append(Badge(shaken, "warn"))
    if hull.missing:
        found.append(Badge(_("Crew missing: {missing}", missing=hull.missing), "warn"))
    if hull.modifier:
        found.append(Badge(_("{dice} from the GM", dice=bonus(DIE * hull.modifier)), "warn"))
    if hull.jobs:
        hours = span(hull.hours_left)
        found.append(Badge(_("Under repair for {time}", time=hours), "accent"))
    return found


def ship_card(ship: Ship, viewer: Viewer, place: Place = NEWCOMER) -> Card:
    """Scale and damage level can be seen from outside."""
    level, caption = ship.hull.level, _("Scale {code}", code=bonus(ship.blueprint.scale))
    gauge = Gauge(_("Hull"), DESTROYED - level, DESTROYED, "good" if level < 2 else "bad")
    badges = [LEFT[place.left]] if place.left else []
    badges += [Badge(LEVEL_NAMES[level], "bad")] if level else []
    if level == DESTROYED:
        return Card(caption, (gauge,), badges=tuple(badges))
    if not viewer.is_in(ship.id):
        return Card(caption, (gauge,), badges=tuple(badges), notes=(_("Figures hidden by the GM"),))
    return Card(
        caption,
        (gauge,),
        panel(ship, place),
        (*badges, *troubles(ship, place)),
        tuple(weapon_state(ship, place, each) for each in ship.blueprint.weapons),
    )


def course_name(scene: Scene, ship: Ship) -> Text:
    return COURSE_NAMES[chase.heading(scene, ship)]


def conduct(scene: Scene, ship: Ship) -> tuple[Badge, ...]:
    """How it is being flown, which anyone can see."""
    if not (ranges.fighting(scene, ship) and ranges.undecided(scene)):
        return ()
    worker = crews.helm(scene, ship).worker
    if worker == NOBODY:
        return (Badge(_("Nobody at the helm"), "bad"),)
    alone = (Badge(_("On autopilot"), "accent"),) if worker == AUTOPILOT else ()
    course = chase.heading(scene, ship)
    steered = Badge(COURSE_NAMES[course], "plain" if course == KEEP else "accent")
    return STANCES[place_of(scene, ship).stance], steered, *alone


def fight_card(scene: Scene, uid: str, viewer: Viewer) -> Card:
    ship = scene.ships[uid]
    card = ship_card(ship, viewer, place_of(scene, ship))
    badges = sorted((*conduct(scene, ship), *card.badges), key=lambda each: each.tone != "bad")
    return replace(card, badges=tuple(badges))
