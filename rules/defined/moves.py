"""A definition's moves: the ways to make each, their odds, and what comes of them."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.core.conditions import Condition, Sway, Sways
from rules.core.events import EVERYONE, Note, Roll, Shot
from rules.core.scene import PARTY
from rules.core.text import Param, Refusal, Term, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.defined import checks, seats
from rules.defined import definition as d
from rules.defined.checks import Test
from rules.defined.definition import Effect, Move, Stat
from rules.defined.figures import MARGIN, Figures, Reader
from rules.defined.game import EDGES, Game
from rules.defined.play import Play
from rules.defined.seats import Seat
from rules.defined.state import label
from rules.dice.formulas import Amount, written
from rules.dice.graded import BANDS, CRITICAL, HIT, MISS, PARTIAL
from rules.engine.actions import Action, Choice, Command, Inputs, Offer

# Before a move's key, in its offer's.
PREFIX = "do_"
WHEN = {
    "success": (PARTIAL, HIT, CRITICAL),
    "partial": (PARTIAL,),
    "hit": (HIT, CRITICAL),
    "critical": (CRITICAL,),
    "miss": (MISS,),
    "always": (MISS, PARTIAL, HIT, CRITICAL),
}

USES = phrase("own.uses", "{actor} uses {move}")
USES_ON = phrase("own.uses_on", "{actor} uses {move} on {target}")
WITH = phrase("own.with", "{move} ({item})")
GRADED = phrase("own.graded", "{deed}: {band}")
ARMOUR = phrase("own.armour", "armour")()
STOPS = phrase("own.armour_stops", "armour stops {amount}")
TAKES = counted("own.takes_actions", "It takes {count} action", "It takes {count} actions")
DOES = {d.HARM: phrase("own.harm", "harm")(), d.RESTORE: phrase("own.restores", "restores")()}


def formulas_of(game: Game, move: Move) -> list[str]:
    check = game.checks.get(move.check)
    own = [move.cost, move.reach, move.only_if, *(each.amount for each in move.effects)]
    return own + (checks.formulas_of(check[0]) if check else [])


def needs_item(game: Game, move: Move) -> bool:
    spent = game.gauge(move.spends)
    on_item = bool(spent and spent.sheet in (d.ITEMS, d.WEAPONS))
    return on_item or "item" in game.reaches(*formulas_of(game, move))


class Way(Struct, frozen=True):
    """One move, with its item and its target."""

    seat: Seat
    move: Move
    item: str = ""
    target: str = ""

    @property
    def inputs(self) -> Inputs:
        return {key: each for key, each in (("item", self.item), ("target", self.target)) if each}

    @property
    def command(self) -> Command:
        return Command(self.seat.id, PREFIX + self.move.key, self.inputs)

    @property
    def gear(self) -> Figures | None:
        return self.seat.game.of(self.seat.scene, self.seat.body).carried.get(self.item)

    def reader(self, veiled: bool = False, margin: int | None = None) -> Reader:
        seat, check = self.seat, self.seat.game.checks.get(self.move.check)
        target = seat.game.blanks[seat.kind]
        if not veiled:
            target = seat.game.of(seat.scene, self.target or seat.body)
        return Reader(seat.figures, target, self.gear, seat.vessel, check and check[1], margin)

    @property
    def sways(self) -> Sways:
        """With what an enemy's conditions do to rolls against them."""
        seat, found = self.seat, []
        for key, held, status in seat.game.held(seat.scene, self.target) if self.hostile else ():
            against = Condition(
                status.name, EDGES.get(status.edge_against, 0), status.modifier_against
            )
            if against.edge or against.modifier:
                found.append(Sway(self.target, key, replace(against, once=held.once)))
        return (*seat.sways, *found)

    @property
    def hostile(self) -> bool:
        return bool(self.target) and self.move.aim == d.ENEMY

    def test(self, veiled: bool = False) -> Test | None:
        """If the target's figures make it fail, a blank sheet's stand in."""
        if not (check := self.seat.game.checks.get(self.move.check)):
            return None
        try:
            return checks.readied(check[0], self.reader(veiled), self.sways)
        except Refusal:
            if veiled:
                raise
            return self.test(veiled=True)

    @property
    def fault(self) -> Text | None:
        """Why its check cannot be rolled, which no hidden figure decides."""
        try:
            self.test(veiled=True)
        except Refusal as refusal:
            return refusal.reason
        return None

    def holder(self, gauge: Stat, to: str = d.SELF) -> tuple[str, str] | None:
        """Who has that gauge, and on which item."""
        seat = self.seat
        if to == d.TARGET and self.target:
            return (self.target, "") if gauge.sheet == seat.kind else None
        if gauge.sheet == seat.kind:
            return seat.body, ""
        if gauge.sheet == d.PEOPLE:
            return (seat.id, "") if seat.id in seat.scene.people else None
        return (seat.body, self.item) if self.gear and self.gear.sheet == gauge.sheet else None

    def figures_of(self, uid: str, item: str) -> Figures:
        figures = self.seat.game.of(self.seat.scene, uid)
        return figures.carried[item] if item else figures

    @property
    def cost(self) -> tuple[Stat, tuple[str, str], int] | None:
        """An item that lacks the gauge pays nothing, as a knife uses no ammunition."""
        gauge = self.seat.game.gauge(self.move.spends)
        if not (gauge and (holder := self.holder(gauge))):
            return None
        if holder[1] and not self.figures_of(*holder).most(gauge):
            return None
        return gauge, holder, max(0, self.reader(True).number(self.move.cost, 1))

    @property
    def in_reach(self) -> bool:
        seat = self.seat
        if not (self.hostile and self.move.reach and seat.game.arena(seat.kind).bands):
            return True
        away = seats.distance(seat.game, seat.scene, seat.body, self.target)
        return away < max(1, self.reader(True).number(self.move.reach, 1))

    @property
    def fired(self) -> bool:
        """A ship's weapon is used once in a round, however many are aboard."""
        return f"{self.seat.body}/{self.item}" in self.seat.scene.fight.used

    def effects(self, band: int) -> Iterator[Effect]:
        return (each for each in self.move.effects if band in WHEN.get(each.when, ()))

    def changes(self, effects: Iterator[Effect], reader: Reader) -> Iterator["Change"]:
        game = self.seat.game
        for effect in (each for each in effects if each.does in DOES):
            gauge = game.gauge(effect.gauge) if effect.gauge else game.health(self.seat.kind)
            if gauge and (holder := self.holder(gauge, effect.to)):
                yield Change(effect, gauge, *holder, reader.amount(effect.amount))

    def armour(self, uid: str, gauge: Stat) -> Amount:
        seat = self.seat
        if self.move.pierces or uid == seat.body or gauge is not seat.game.health(seat.kind):
            return 0
        return Reader(seat.game.of(seat.scene, uid)).amount(seat.game.arena(seat.kind).armour)


class Change(Struct, frozen=True):
    effect: Effect
    gauge: Stat
    uid: str
    item: str
    amount: Amount


def open_to(seat: Seat) -> Iterator[Move]:
    return (e for e in seat.game.definition.moves if e.by == seat.kind and seat.mans(e.post))


def targets(seat: Seat, move: Move) -> list[str]:
    game, scene = seat.game, seat.scene
    if move.aim == d.ENEMY:
        return seats.rivals(game, scene, seat.body)
    if move.aim == d.SELF:
        return [""]
    side = scene.actor(seat.body).side
    alike = (scene.actor(e) for e in seats.bodies(scene) if seats.kind_of(scene, e) == seat.kind)
    friends = (e for e in alike if e.side == side and (not e.hidden or e.id == seat.body))
    return [each.id for each in friends if not is_gone(game, seat, each.id)]


def is_gone(game: Game, seat: Seat, uid: str) -> bool:
    if person := seat.scene.people.get(uid):
        return person.dead
    return game.arena(d.SHIPS).fatal and game.left(game.of(seat.scene, uid)) == 0


def ways(seat: Seat, move: Move) -> tuple[list[Way], Text | None]:
    """Whatever the range and the actions left, or else why there is none."""
    stacks = seat.game.of(seat.scene, seat.body).stacks if needs_item(seat.game, move) else [[""]]
    armed = [Way(seat, move, keys[0]) for keys in stacks]
    if move.only_if:
        armed = [each for each in armed if each.reader(True).amount(move.only_if) != 0]
    if not armed:
        return [], _("They lack what it needs")
    paid = [e for e in armed if not (c := e.cost) or e.figures_of(*c[1]).room(c[0]) >= c[2]]
    if not paid and (cost := armed[0].cost):
        return [], _("It takes {amount} of {gauge}", amount=cost[2], gauge=Term(cost[0].name))
    found, barred, aimed = [], None, targets(seat, move)
    for way in paid:
        # It is worked out once for all the targets whose conditions sway it alike.
        faults: dict[Sways, Text | None] = {}
        for each in (replace(way, target=uid) for uid in aimed):
            if (sways := each.sways) not in faults:
                faults[sways] = each.fault
            barred = barred or faults[sways]
            found += [] if faults[sways] else [each]
    return found, None if found else barred or _("Nobody is there to aim at")


def ready(seat: Seat, move: Move) -> tuple[list[Way], Text | None]:
    """The ways that are open just now."""
    if min(move.actions, seat.actions) > seat.left:
        return [], TAKES(count=move.actions)
    found, barred = ways(seat, move)
    if found and not (found := [each for each in found if not each.fired]):
        return [], _("Every weapon has been used this round")
    if found and not (found := [each for each in found if each.in_reach]):
        return [], _("Nobody is within its reach")
    return found, barred


def choice_of(way: Way, viewer: Viewer) -> Choice:
    seat, game, gear = way.seat, way.seat.game, way.gear
    target = seat.scene.actor(way.target) if way.target else None
    veiled = bool(target and target.side != PARTY and not viewer.is_in(target.id))
    odds, detail, reader = None, list[Text](), way.reader(veiled, margin=0)
    if test := way.test(veiled):
        check = game.checks[way.move.check][0]
        partial = veiled and "target" in game.reaches(*checks.formulas_of(check))
        odds = replace(test.graded.odds(), partial=partial)
        detail += [_("{what}", what=written(test.dice).replace("-", "−"))]
        detail += checks.reasons(game, check, reader, way.sways)
    for each in way.changes(way.effects(HIT), reader):
        value = written(each.amount).replace("-", "−")
        detail.append(checks.COUNTS(name=DOES[each.effect.does], value=value))
    if MARGIN in game.reaches(*(each.amount for each in way.effects(HIT))):
        detail.append(_("the margin counts too"))
    if cost := way.cost:
        detail.append(_("It takes {amount} of {gauge}", amount=cost[2], gauge=Term(cost[0].name)))
    words: Param = target.named if target else Term(gear.name) if gear else ""
    if target and gear:
        words = _("{name} ({effect})", name=target.named, effect=Term(gear.name))
    return Choice(way.inputs, words, odds, tuple(detail))


def offer_of(seat: Seat, move: Move, viewer: Viewer) -> Offer:
    found, barred = ready(seat, move)
    seen = [each for each in found if not each.target or viewer.sees(each.target)]
    barred = barred or (None if seen else _("Nobody is there to aim at"))
    choices = (choice_of(each, viewer) for each in seen)
    return MOVE.offer(choices, barred, key=PREFIX + move.key, label=label(move.name))


def rolled(play: Play, way: Way, test: Test) -> tuple[int, int, list[Roll | Note]]:
    """The band, the margin and the working. A mark that an enemy's figures set stays hidden."""
    seat, check = way.seat, way.seat.game.checks[way.move.check][0]
    ours, theirs = (play.audience(each or seat.id) for each in (seat.id, way.target))
    graded, roll, opposed = test.roll(play.dice, seat.id, way.target)
    working: list[Roll | Note] = [replace(opposed, audience=theirs)] if opposed else []
    if theirs != EVERYONE and (
        opposed or "target" in seat.game.reaches(*checks.formulas_of(check))
    ):
        on_dice = "target" in seat.game.reaches(check.dice, check.face)
        working += [replace(roll, needed=None, audience=theirs if on_dice else ours)]
        working += [Note(graded.needed, theirs)]
    else:
        working += [replace(roll, audience=ours)]
    working += [Note(e, ours) for e in checks.reasons(seat.game, check, way.reader(), way.sways)]
    play.use_up(way.sways)
    for uid in {seat.id, seat.body}:
        play.outlast(uid)
    return graded.band(roll.total), graded.margin(roll.total, graded.hit), working


def make(play: Play, seat: Seat, move: str, item: str = "", target: str = "") -> None:
    game = seat.game
    way, band, margin = Way(seat, game.moves[move], item, target), HIT, 0
    concerned = {uid: play.figures(uid) for uid in (target, seat.body, seat.id) if uid}
    working: list[Roll | Note] = []
    if test := way.test():
        band, margin, working = rolled(play, way, test)
    if cost := way.cost:
        working += filter(None, [play.mark(cost[1][0], cost[0], cost[2], cost[1][1])])
    fight = play.scene.fight
    play.fight(
        spent=fight.spent | {seat.id: fight.spent.get(seat.id, 0) + way.move.actions},
        used=(*fight.used, f"{seat.body}/{item}") if item and seat.vessel else fight.used,
    )
    totals = defaultdict[tuple[str, Stat, str, str], int](int)
    for each in way.changes(way.effects(band), way.reader(margin=margin)):
        telling = game.reaches(each.effect.amount) & {"target", MARGIN}
        audience = (telling and target and play.audience(target)) or play.audience(seat.id)
        amount, rolls = play.rolled(each.amount, seat.id, DOES[each.effect.does], audience)
        totals[each.effect.does, each.gauge, each.uid, each.item] += amount
        working += rolls
    later = []
    for (does, gauge, uid, held), amount in totals.items():
        if does == d.HARM and amount > 0 and (armour := way.armour(uid, gauge)) != 0:
            stopped, rolls = play.rolled(armour, uid, ARMOUR, play.audience(uid))
            working += rolls or [Note(STOPS(amount=stopped), play.audience(uid))]
            amount -= max(0, stopped)
        note = play.mark(uid, gauge, max(0, amount) * (1 if does == d.HARM else -1), held)
        if gauge is game.health(seat.kind):
            working += filter(None, [note])
        else:
            later.append((uid, note))
    tell(play, way, band if test else None, working)
    for uid, note in later:
        play.announce(uid, note)
    for effect in way.effects(band):
        if effect.does not in DOES and (status := game.conditions.get(effect.condition)):
            uid = target if target and effect.to == d.TARGET else seat.body
            (play.impose if effect.does == d.IMPOSE else play.relieve)(uid, status)
    for uid, was in concerned.items():
        play.toll(uid, was)


def tell(play: Play, way: Way, band: int | None, working: list[Roll | Note]) -> None:
    seat, name = way.seat, Term(way.move.name)
    move = WITH(move=name, item=Term(way.gear.name)) if way.gear else name
    text = USES(actor=play.name(seat.id), move=move)
    if way.target not in ("", seat.body):
        text = USES_ON(actor=play.name(seat.id), move=move, target=play.name(way.target))
    play.tell(
        text if band is None else GRADED(deed=text, band=BANDS[band]),
        *working,
        # Someone who is hit learns of it, even from an unseen hand.
        about=way.target if way.hostile else "",
        shot=Shot(seat.body, way.target, band != MISS) if way.hostile else None,
    )


MOVE = Action("move", make)
