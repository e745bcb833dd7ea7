"""The pages between fights: gauges, belongings, rests, conditions and the yard."""

from collections.abc import Iterator
from typing import Any

from rules.core.clock import span
from rules.core.events import GM
from rules.core.scene import PARTY
from rules.core.text import Refusal, Term, Text, _, phrase
from rules.core.viewer import Viewer
from rules.defined import cards, seats, stats
from rules.defined import definition as d
from rules.defined.definition import Rest, Stat
from rules.defined.figures import Figures, Reader
from rules.defined.game import Game
from rules.defined.play import NOW, Play
from rules.defined.state import Scene, Sheet, Vessel, label
from rules.engine import edits, repairs
from rules.engine.actions import Action, Offer
from rules.engine.fields import Field, Number, Pick, Values
from rules.engine.pages import OVERRIDE, Row, Section

EDITED = phrase("own.edited", "The figures of {who} change")
RESTS = phrase("own.rests", "{who} rests: {rest}")
MENDING = phrase("own.mending", "{ship} goes into the yard")
MENDED = phrase("own.mended", "{ship} is repaired")
REPAIRS = phrase("own.ledger.repairs", "Repairs to {ship}")


def own_stats(game: Game, sheet: Sheet) -> list[Stat]:
    """What is on their sheet in the other game is changed there."""
    listed = game.on(d.PEOPLE, sheet.foe)
    return [each for each in listed if not (each.kind == d.BORROWED and each.source in sheet.lent)]


def edit(play: Play, uid: str, /, **values: Any) -> None:
    sheet, was = play.sheet(uid), play.figures(uid)
    own = own_stats(play.game, sheet)
    before = stats.values_for(own, sheet.values, sheet.foe)
    notes = edits.notes(stats.fields_of(own, sheet.foe), before, before | values)
    play.sheet(uid, values=sheet.values | values)
    if notes:
        who = play.name(uid)
        text = EDITED(who=who) if notes[1:] else NOW(who=who, change=notes[0].text)
        play.tell(text, *(notes if notes[1:] else ()), audience=play.audience(uid))
    play.toll(uid, was)


def adjust(play: Play, uid: str, gauge: str, item: str, by: int = 0, to: int = -1) -> None:
    """`by` and `to` are in the gauge's own direction, as the sheet shows it."""
    stat, was, figures = play.game.stats[gauge], play.figures(uid), play.figures(uid, item)
    room = figures.room(stat)
    change = by or to - (figures.most(stat) - room if stat.fills else room)
    if not (note := play.mark(uid, stat, change if stat.fills else -change, item)) and by:
        raise Refusal(
            _("{counter} stays between 0 and {most}.", counter=stat.name, most=figures.most(stat))
        )
    play.announce(uid, note)
    play.toll(uid, was)


def restored(game: Game, rest: Rest, figures: Figures) -> Iterator[tuple[Stat, str]]:
    """The gauges, each with the item that has it."""
    chosen = game.gauge(rest.gauge)
    if not rest.gauge:
        own = game.on(d.PEOPLE) if figures.sheet == d.PEOPLE else ()
        yield from ((each, "") for each in own if each.kind == d.GAUGE)
    elif chosen and chosen.sheet == figures.sheet:
        yield chosen, ""
    elif chosen:
        yield from ((chosen, key) for key, e in figures.carried.items() if e.sheet == chosen.sheet)


def take_rest(play: Play, subject: str, key: str) -> None:
    game, scene = play.game, play.scene
    rest = next(each for each in game.definition.rests if each.key == key)
    alike = scene.ships if subject in scene.ships else scene.people
    # The party's resting would give a secret one away.
    together = rest.hours and not scene.actor(subject).hidden
    for uid in (e for e in alike if scene.actor(e).side == PARTY) if together else [subject]:
        figures = play.figures(uid)
        gauges = list(restored(game, rest, figures))
        worn = any(play.figures(uid, item).marks.get(gauge.key) for gauge, item in gauges)
        ailing = rest.lifts and any(game.held(scene, uid))
        # Those with nothing to gain roll nothing. Among them are all who play another game.
        if play.is_gone(uid) or not (uid == subject or worn or ailing):
            continue
        dice = Reader(figures).amount(rest.amount) if rest.amount else 2 * 10**6
        amount, working = play.rolled(dice, uid, label(rest.name), play.audience(uid))
        notes = [play.mark(uid, gauge, -max(0, amount), item) for gauge, item in gauges]
        play.tell(RESTS(who=play.name(uid), rest=Term(rest.name)), *working, *filter(None, notes))
        for status in game.definition.conditions if rest.lifts else ():
            play.relieve(uid, status)
    play.hours = rest.hours


def afflict(play: Play, subject: str, condition: str, who: str = "") -> None:
    play.impose(who or subject, play.game.conditions[condition])


def unbooked(game: Game, ship: Vessel) -> int:
    figures, health = game.ship(ship.blueprint, ship.hull), game.health(d.SHIPS)
    if not health or (game.arena(d.SHIPS).fatal and game.left(figures) == 0):
        return 0
    return max(0, max(1, figures.most(health)) - (game.left(figures) or 0) - ship.hull.mending)


def repair(play: Play, uid: str, points: int) -> None:
    cost = points * play.game.definition.ship_fights.repair
    if reason := repairs.unaffordable(play.scene, cost):
        raise Refusal(reason, "points")
    repairs.book(play, uid, points, cost, REPAIRS(ship=play.name(uid)))
    play.tell(MENDING(ship=play.name(uid)))


def time_passes(play: Play, hours: int) -> None:
    health = play.game.health(d.SHIPS)
    for uid, ship in play.scene.ships.items():
        if points := min(hours, ship.hull.mending):
            play.hull(uid, mending=ship.hull.mending - points)
            note = play.mark(uid, health, -points) if health else None
            play.tell(MENDED(ship=ship.named), *filter(None, [note]))


ACTIONS = EDIT, ADJUST, REST, AFFLICT, REPAIR = (
    Action(OVERRIDE, edit, _("Change the figures")),
    Action("adjust", adjust),
    Action("rest", take_rest),
    Action("afflict", afflict, _("Condition")),
    Action("repair", repair, _("Repair")),
)


def condition_button(game: Game, scene: Scene, subject: str) -> Offer:
    """With no subject it asks which of those in the fight."""
    asked: list[Field] = [Pick("condition", _("Condition"), (*game.choices("conditions").items(),))]
    if not subject:
        named = tuple((uid, scene.actor(uid).named) for uid in seats.bodies(scene))
        asked.insert(0, Pick("who", _("Who"), named))
    return AFFLICT.button(subject, fields=tuple(asked))


def adjusting(uid: str, figures: Figures, stat: Stat, by: str, item: str = "") -> Iterator[Offer]:
    key, inputs, most = f"{stat.key}-{item}", {"gauge": stat.key, "item": item}, figures.most(stat)
    now = most - figures.room(stat) if stat.fills else figures.room(stat)
    for step, sign in ((-1, "−1"), (1, "+1")) if not item else ():
        if 0 <= now + step <= most:
            terms: Values = {"key": f"{'less' if step < 0 else 'more'}-{key}", "by": by}
            yield ADJUST.button(uid, sign, inputs=inputs | {"by": step}, **terms)
    asked = (Number("to", label(stat.name), now, 0, most),)
    name = Term(stat.name) if item else _("Set")
    yield ADJUST.button(uid, name, key=f"set-{key}", inputs=inputs, by=by, fields=asked)


def gauges_of(game: Game, figures: Figures, foe: bool = False) -> list[Stat]:
    return [e for e in game.on(figures.sheet, foe) if e.kind == d.GAUGE and figures.most(e)]


def resting(game: Game, uid: str, figures: Figures) -> Iterator[Offer]:
    for rest in game.definition.rests:
        if next(restored(game, rest, figures), None) or (rest.lifts and figures.sheet == d.PEOPLE):
            whole = _("The whole party rests for {span}.", span=span(rest.hours))
            detail = (*([label(rest.text)] if rest.text else ()), *([whole] if rest.hours else ()))
            terms: Values = {"key": f"rest-{rest.key}", "by": uid, "takes_time": bool(rest.hours)}
            yield REST.button(
                uid, Term(rest.name), inputs={"key": rest.key}, detail=detail, **terms
            )


def carried_rows(game: Game, uid: str, figures: Figures) -> Iterator[Row]:
    for keys in figures.stacks:
        item = figures.carried[keys[0]]
        offers = (e for s in gauges_of(game, item) for e in adjusting(uid, item, s, uid, keys[0]))
        yield Row(Term(item.name), cards.summary(game, item), offers=(*offers,), keys=(*keys,))


def for_person(game: Game, scene: Scene, uid: str) -> list[Section]:
    person, figures = scene.people[uid], game.of(scene, uid)
    sheet, alive, own = person.sheet, not person.dead, own_stats(game, person.sheet)
    offers = [*resting(game, uid, figures)] if alive and person.side == PARTY else []
    if fields := stats.fields_of(own, sheet.foe):
        initial = stats.values_for(own, sheet.values, sheet.foe)
        offers.insert(0, EDIT.button(uid, by=uid, fields=fields, initial=initial))
    if game.conditions and alive:
        offers.append(condition_button(game, scene, uid))
    rows = tuple(
        Row(Term(e.name), cards.safely(figures, e), offers=(*adjusting(uid, figures, e, uid),))
        for e in gauges_of(game, figures, sheet.foe)
        if alive
    )
    found = [Section(label(game.definition.name), rows=rows, offers=tuple(offers))]
    if game.items or sheet.gear:
        rows = tuple(carried_rows(game, uid, figures))
        empty = _("Nothing carried yet.")
        found.append(Section(_("Belongings"), rows=rows, empty=empty, wide=True, belongings=True))
    return found


def yard(game: Game, scene: Scene, ship: Vessel, viewer: Viewer) -> Iterator[Row]:
    if ship.hull.mending:
        yield repairs.in_the_yard(ship.id, ship.hull.mending)
    if (points := unbooked(game, ship)) and (health := game.health(d.SHIPS)):
        price = game.definition.ship_fights.repair
        rate: Text = _("{price} credits and an hour for each point", price=price)
        offer = REPAIR.button(
            ship.id,
            by=ship.id,
            detail=(rate,),
            fields=(Number("points", _("Points"), points, 1, points),),
            barred=repairs.out_of_reach(scene, ship, viewer) or repairs.unaffordable(scene, price),
        )
        yield Row(Term(health.name), rate, offers=(offer,))


def for_ship(game: Game, scene: Scene, ship: Vessel, viewer: Viewer) -> list[Section]:
    """Only the yard and the GM give her back her health."""
    uid, figures, health = ship.id, game.of(scene, ship.id), game.health(d.SHIPS)
    rows = [
        Row(
            Term(each.name),
            cards.safely(figures, each),
            offers=tuple(adjusting(uid, figures, each, GM if each is health else uid)),
        )
        for each in gauges_of(game, figures)
    ]
    rows += [
        Row(e.label, e.text, offers=e.offers) for e in carried_rows(game, uid, figures) if e.offers
    ]
    offers = [*resting(game, uid, figures)] if ship.side == PARTY else []
    offers += [condition_button(game, scene, uid)] if game.conditions else []
    found = [Section(_("Gauges"), rows=tuple(rows), offers=tuple(offers))]
    return found + [repairs.section(*yard(game, scene, ship, viewer))] * (ship.side == PARTY)
