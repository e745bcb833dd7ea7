"""People, machines and designs at a glance. The party's figures are open, and an enemy's veiled."""

from rules.core.clock import span
from rules.core.display import Badge, Card, Figure, Gauge, Tone
from rules.core.scene import PARTY
from rules.core.text import Text, _
from rules.core.viewer import Viewer
from rules.games.tiny_d6 import fields, health, machines
from rules.games.tiny_d6.rolls import worn_armour
from rules.games.tiny_d6.state import Blueprint, Character, Machine
from rules.games.tiny_d6.things import UNITS
from rules.games.tiny_d6.vocabulary import ARMOUR_NAMES, EDGES, KINDS, RANKS, described

ACTIVITIES = {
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
    badge = (
        Badge(_("Out"), "bad")
        if out
        else Badge(_("Hurt"), "warn")
        if scarred
        else Badge(_("Unhurt"))
    )
    return Card(caption, badges=(badge,))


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
        (sheet.edge, EDGES[sheet.edge], "accent"),
        (armour, ARMOUR_NAMES[sheet.gear[armour].item.kind] if armour else caption, "plain"),
    )
    wounds = tuple(Badge(each.term, "warn") for each in sheet.wounds.values())
    return Card(caption, tuple(gauges), badges=badges + wounds)


def kind_of(blueprint: Blueprint, titan: bool) -> Text:
    return _("{kind}, {scale}", kind=KINDS[blueprint.kind], scale=scale(titan))


def machine_card(machine: Machine, viewer: Viewer) -> Card:
    hull, blueprint = machine.hull, machine.blueprint
    caption = kind_of(blueprint, blueprint.titan and not hull.set_aside)
    if machine.side != PARTY and not viewer.is_in(machine.id):
        return veiled(caption, bool(hull.fate), hull.scarred)
    structure, energy = machines.full(machine)
    agony = blueprint.kind in UNITS and not hull.structure and not hull.fate
    badges = flagged(
        (hull.fate == "destroyed", _("Destroyed"), "bad"),
        (hull.fate == "out", _("Out"), "bad"),
        (
            agony,
            _("Agony: {saves} saved, {failures} failed", saves=hull.saves, failures=hull.failures),
            "bad",
        ),
        (hull.missing, _("Parts missing: {parts}", parts=hull.missing), "warn"),
        (hull.activity, ACTIVITIES.get(hull.activity, caption), "accent"),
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
        health_gauge(fields.VITALITY, hull.structure, structure),
        Gauge(fields.ENERGY, hull.energy, energy, "accent"),
    )
    return Card(caption, gauges, badges=badges + stopped)


def design_card(blueprint: Blueprint) -> Card:
    figures = (
        Figure(fields.VITALITY, blueprint.structure),
        Figure(fields.ENERGY, blueprint.energy),
        Figure(_("Slots"), blueprint.slots),
        Figure(_("Speed"), blueprint.speed),
    )
    lines = (
        Figure(_("Crew"), blueprint.crew),
        *(Figure(each.term, described(each, brief=True)) for each in blueprint.systems),
    )
    return Card(kind_of(blueprint, blueprint.titan), figures=figures, lines=lines)
