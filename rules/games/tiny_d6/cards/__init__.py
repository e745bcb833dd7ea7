"""Cards. The party's figures are open, and an enemy's veiled."""

from msgspec.structs import replace

from rules.core.clock import span
from rules.core.display import Badge, Card, Figure, Gauge, Tone
from rules.core.scene import PARTY
from rules.core.text import Text, _
from rules.core.viewer import Viewer
from rules.games.tiny_d6.mechanics import cover, field, health, machines
from rules.games.tiny_d6.mechanics.rolls import worn_armour
from rules.games.tiny_d6.state import Blueprint, Character, Scene, Ship
from rules.games.tiny_d6.state.things import UNITS, described
from rules.games.tiny_d6.state.vocabulary import ARMOUR_NAMES, EDGES, ENERGY, KINDS, RANKS, VITALITY

DOINGS = {
    "running": _("Running"),
    "stalled": _("Out of energy"),
    "workshop": _("In the workshop"),
    "field": _("Under repair"),
    "resting": _("Fed and resting"),
}


def flagged(*flags: tuple[object, Text, Tone]) -> tuple[Badge, ...]:
    return tuple(Badge(text, tone) for shown, text, tone in flags if shown)


def scale(titan: bool) -> Text:
    return _("titan") if titan else _("mortal")


def health_gauge(label: Text, value: int, most: int) -> Gauge:
    return Gauge(
        label, value, most, "good" if value * 2 > most else "warn" if value * 4 > most else "bad"
    )


def veiled(caption: Text, out: bool, scarred: bool) -> Card:
    standing = Badge(_("Hurt"), "warn") if scarred else Badge(_("Unhurt"))
    return Card(caption, badges=(Badge(_("Out"), "bad") if out else standing,))


def person_card(person: Character, viewer: Viewer) -> Card:
    sheet = person.sheet
    caption = RANKS[sheet.rank] if sheet.rank and person.side == PARTY else scale(sheet.titan)
    if person.side != PARTY and not viewer.is_in(person.id):
        return veiled(caption, person.dead or not sheet.hp, sheet.scarred)
    most, armour = health.max_hp(sheet), worn_armour(sheet)
    gauges = [health_gauge(_("HP"), sheet.hp, most)]
    if sheet.radiation:
        gauges.append(Gauge(_("Radiation"), sheet.radiation, most, "warn"))
    badges = flagged(
        (person.dead, _("Dead"), "bad"),
        (health.dying(person), _("Dying"), "bad"),
        (not sheet.hp and not person.dead and not health.dying(person), _("Out"), "bad"),
        (sheet.doom, _("{time} to live", time=span(sheet.doom)), "bad"),
        (sheet.rest and not person.dead, _("May rest"), "good"),
        (sheet.focus, _("Focused"), "warn"),
        (sheet.edge, EDGES[sheet.edge], "accent"),
        (armour, ARMOUR_NAMES[sheet.gear[armour].item.kind] if armour else caption, "plain"),
    )
    wounds = tuple(Badge(each.term, "warn") for each in sheet.wounds.values())
    return Card(caption, tuple(gauges), badges=badges + wounds)


def kind_of(blueprint: Blueprint, titan: bool) -> Text:
    return _("{kind}, {scale}", kind=KINDS[blueprint.kind], scale=scale(titan))


def machine_card(ship: Ship, viewer: Viewer) -> Card:
    hull, blueprint = ship.hull, ship.blueprint
    caption = kind_of(blueprint, blueprint.titan and not hull.set_aside)
    agony = blueprint.kind in UNITS and not hull.structure and not hull.fate
    if ship.side != PARTY and not viewer.is_in(ship.id):
        if agony:
            return Card(caption, badges=(Badge(_("Agony"), "bad"),))
        return veiled(caption, bool(hull.fate), hull.scarred)
    structure, energy = machines.full(ship)
    tally = _("Agony: {saves} saved, {failures} failed", saves=hull.saves, failures=hull.failures)
    badges = flagged(
        (hull.fate == "destroyed", _("Destroyed"), "bad"),
        (hull.fate == "out", _("Out"), "bad"),
        (agony, tally, "bad"),
        (hull.missing, _("Parts missing: {parts}", parts=hull.missing), "warn"),
        (hull.activity, DOINGS.get(hull.activity, caption), "accent"),
        (hull.second_form, _("Second form"), "accent"),
        (hull.set_aside, _("Sub-form"), "accent"),
        (hull.edge, EDGES[hull.edge], "accent"),
    )
    stopped = tuple(
        Badge(_("{system} is down", system=hull.systems[key].term), "bad")
        for key in hull.disabled
        if key in hull.systems
    )
    gauges = (
        health_gauge(VITALITY, hull.structure, structure),
        Gauge(ENERGY, hull.energy, energy, "accent"),
    )
    return Card(caption, gauges, badges=badges + stopped)


def design_card(blueprint: Blueprint) -> Card:
    figures = (
        Figure(VITALITY, blueprint.structure, headline=True),
        Figure(ENERGY, blueprint.energy, headline=True),
        Figure(_("Slots"), blueprint.slots),
        Figure(_("Speed"), blueprint.speed, headline=True),
    )
    lines = (
        Figure(_("Crew"), blueprint.crew),
        Figure(_("Endurance"), span(machines.endurance(blueprint))),
        *(Figure(each.term, described(each, {}, brief=True)) for each in blueprint.systems),
    )
    return Card(kind_of(blueprint, blueprint.titan), figures=figures, lines=lines)


def distance(scene: Scene, body: str, viewer: Viewer) -> int | None:
    """In moves, to the nearest of the other side that anyone can see."""
    gaps = [
        field.gap(scene, body, each) for each in field.targets(scene, body) if viewer.sees(each)
    ]
    return min(gaps, default=None)


def badges(scene: Scene, uid: str, viewer: Viewer) -> tuple[Badge, ...]:
    own = field.stance(scene, body := field.body_of(scene, uid))
    if own.fled:
        return (Badge(_("Got away")),)
    if not scene.fight.stances or not field.present(scene, body):
        return ()
    gap = distance(scene, body, viewer)
    where = field.BANDS[min(field.FAR, gap or 0)]
    if gap and gap > field.FAR:
        where = _("far: {moves} moves", moves=gap)
    foes = [each for each in field.opponents(scene, body) if viewer.sees(each)] if own.cover else []
    faced = [scene.actor(each).named for each in foes if cover.shields(scene, body, each)]
    return flagged(
        (gap is not None, _("Nearest foe: {range}", range=where), "plain"),
        (own.deck, _("On deck"), "plain"),
        (own.evading, _("Evading"), "accent"),
        (
            own.cover,
            _("In cover from {other}", other=faced[0]) if faced else _("In cover"),
            "accent",
        ),
        (not own.cover and cover.at_hand(scene, body), _("Cover at hand"), "plain"),
        (own.distracting, _("Distracting"), "accent"),
        (own.guarding, _("Shielding the place"), "accent"),
        (own.concealed, _("Hiding"), "accent"),
        (own.suppressing, _("Suppressing"), "warn"),
        (own.focus, _("Focused"), "warn"),
        (own.jammed, _("Must reload"), "bad"),
        (own.grappled, _("Grappled"), "warn"),
        (own.escaping, _("Escaping"), "warn"),
        (own.boost, _("+1 damage"), "warn"),
        (field.union_of(scene, uid), _("Combined"), "good"),
    )


def fight_card(scene: Scene, uid: str, viewer: Viewer) -> Card:
    person = scene.people.get(uid)
    plain = person_card(person, viewer) if person else machine_card(scene.ships[uid], viewer)
    if plain.gauges and (union := field.union_of(scene, uid)):
        pools = (
            Gauge(VITALITY, union.structure, union.full[0]),
            Gauge(ENERGY, union.energy, union.full[1], "accent"),
        )
        plain = replace(plain, gauges=pools)
    return replace(plain, badges=plain.badges + badges(scene, uid, viewer))
