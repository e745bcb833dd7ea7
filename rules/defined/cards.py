"""Sheets at a glance."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.display import Badge, Card, Figure, Gauge
from rules.core.scene import PARTY
from rules.core.text import Param, Refusal, Term, Text, _
from rules.core.viewer import Viewer
from rules.defined import definition as d
from rules.defined import stats
from rules.defined.definition import Stat
from rules.defined.figures import Figures
from rules.defined.game import Game
from rules.defined.state import Blueprint, Hull, Person, Vessel, label
from rules.dice.formulas import written

HEADLINES = 3
FAILED = "?"


def shown(figures: Figures, stat: Stat) -> Param:
    """A refusal says why it cannot be worked out."""
    if stat.kind in (d.TEXT, d.LIST, d.CHOICE, d.CODE):
        text = str(stats.stored(stat, figures.values))
        return Term(text) if stat.kind == d.CHOICE else ", ".join(filter(None, text.splitlines()))
    value = figures.value(stat)
    if stat.kind == d.GAUGE:
        return f"{value}/{figures.most(stat)}" if figures.most(stat) else ""
    return value if isinstance(value, int) else written(value).replace("-", "−")


def safely(figures: Figures, stat: Stat) -> Param:
    try:
        return shown(figures, stat)
    except Refusal:
        return FAILED


def summary(game: Game, figures: Figures, foe: bool = False) -> tuple[Text, ...]:
    """Its figures that say something, in a line."""
    values = ((each, safely(figures, each)) for each in game.on(figures.sheet, foe))
    return tuple(
        _("{name} {value}", name=Term(stat.name), value=value)
        for stat, value in values
        if value not in ("", 0, Term(""))
    )


def parts(game: Game, figures: Figures, foe: bool) -> Iterator[Gauge | Figure | Text]:
    health = game.health(figures.sheet)
    for stat in sorted(game.on(figures.sheet, foe), key=lambda each: each is not health):
        try:
            value = shown(figures, stat)
        except Refusal as refusal:
            yield Figure(label(stat.name), FAILED, "bad")
            yield _("{label}: {value}", label=Term(stat.name), value=refusal.reason)
            continue
        if stat.kind == d.GAUGE and (most := figures.most(stat)):
            now = most - figures.room(stat) if stat.fills else figures.room(stat)
            tone = "warn" if stat.fills else "good" if stat is health else "accent"
            yield Gauge(label(stat.name), now, most, tone)  # type: ignore[arg-type]
        elif value != "":
            yield Figure(label(stat.name), value, headline=stat.kind not in (d.TEXT, d.LIST))


def card_of(game: Game, figures: Figures, foe: bool = False) -> Card:
    found = list(parts(game, figures, foe))
    every = [each for each in found if isinstance(each, Figure)]
    short = [each for each in every if each.headline or each.tone == "bad"]
    return Card(
        label(game.definition.name),
        tuple(each for each in found if isinstance(each, Gauge)),
        tuple(replace(each, headline=n < HEADLINES) for n, each in enumerate(short)),
        lines=tuple(each for each in every if each not in short),
        notes=tuple(each for each in found if isinstance(each, Text)),
    )


def carrying(game: Game, figures: Figures) -> tuple[Figure, ...]:
    return tuple(Figure(Term(each.name), summary(game, each)) for each in figures.carried.values())


def person_card(game: Game, person: Person, viewer: Viewer) -> Card:
    figures = game.person(person.sheet)
    out = [Badge(_("Out"), "bad")] if game.is_out(figures) else []
    badges = (Badge(_("Dead"), "bad"),) if person.dead else tuple(out)
    if person.side != PARTY and not viewer.is_in(person.id):
        return Card(_("Enemy"), badges=badges)
    card = card_of(game, figures, person.sheet.foe)
    gear = carrying(game, figures) if person.side != PARTY else ()
    return replace(card, badges=badges, lines=card.lines + gear)


def ship_card(game: Game, ship: Vessel, viewer: Viewer) -> Card:
    figures = game.ship(ship.blueprint, ship.hull)
    badges = (Badge(_("Out"), "bad"),) if game.is_out(figures) else ()
    if not viewer.is_in(ship.id):
        return Card(_("Ship"), badges=badges)
    card = card_of(game, figures)
    return replace(
        card, caption=_("Ship"), badges=badges, lines=card.lines + carrying(game, figures)
    )


def design_card(game: Game, blueprint: Blueprint) -> Card:
    figures = game.ship(blueprint, Hull())
    card = card_of(game, figures)
    every = [*(Figure(each.label, each.most) for each in card.gauges), *card.figures]
    short = tuple(replace(each, headline=n < HEADLINES) for n, each in enumerate(every))
    return Card(_("Ship"), (), short, (), card.lines + carrying(game, figures), card.notes)
