"""Firing and ramming, each with its chance and its reasons."""

from collections.abc import Iterator
from functools import partial

from rules.core.text import Term, Text, _, phrase
from rules.core.viewer import Viewer
from rules.dice.codes import code_of
from rules.engine.actions import Choice, Offer
from rules.games.mini_six.actions import aiming
from rules.games.mini_six.actions.helm import NO_STEERING, piloted
from rules.games.mini_six.mechanics import (
    batteries,
    gunnery,
    initiative,
    lengths,
    plans,
    pools,
    ramming,
    ranges,
    rolls,
    salvos,
)
from rules.games.mini_six.mechanics.crews import NOBODY, Crew, Seat
from rules.games.mini_six.mechanics.initiative import in_turn
from rules.games.mini_six.mechanics.pools import size
from rules.games.mini_six.state.blueprint import MELEE, Weapon
from rules.games.mini_six.state.fight import CLEAR, POINT_BLANK, TURNS
from rules.games.mini_six.state.parts import COMMS, STEERING
from rules.games.mini_six.state.scene import Play, Scene, Ship, action

NO_TARGET = _("No enemy in sight")
POINT_BLANK_ONLY = _("Only at point blank")
STANDS_BY = phrase("six.salvo.stands_by", "{actor} stands by to join a salvo")


def shots_at(
    scene: Scene, seat: Seat, weapon: Weapon, target: Ship, known: bool
) -> Iterator[Choice]:
    if not (every := salvos.muster(scene, seat, weapon, target)):
        return
    defence = rolls.defence(scene, target, weapon.scale, known)
    setting = (
        aiming.against(defence, known),
        *[gunnery.WEAVING] * rolls.weaving(seat.place),
        *aiming.scale_note(weapon.scale, target),
    )
    ready, own = sum(batteries.loaded(seat, each) for each in seat.weapons), every[0][1]
    # Its own guns come first, so that no other weapon is spent unless someone asks.
    for guns in (*salvos.sizes(own), *(n for n in salvos.sizes(salvos.total(every)) if n > own)):
        salvo = salvos.muster(scene, seat, weapon, target, guns)
        plus = gunnery.hindrance(seat, salvos.band(scene, seat.ship, salvo, target))
        damage = rolls.damage(scene, seat, weapon, target, guns)
        harm = aiming.harm(scene, damage, target, weapon.scale, known)
        far = aiming.range_note(scene, seat.ship, salvo, target, known)
        effect = (far, harm, *aiming.salvo_note(scene, seat, salvo))
        used = sum(count for each, count in salvo if each.post == seat.post)
        for plan in plans.open_to(scene, seat, more_guns=ready > used):
            pool = rolls.attack(seat, weapon, target, plans.count(seat, plan))
            inputs = {"target": target.id, "guns": str(guns), "plan": plan}
            detail = (pools.described("attack", pool, seat.sways), *effect, *setting)
            odds = aiming.odds(pool, seat.sways, defence, plus, known)
            yield Choice(inputs, target.named, odds, detail)


def why_silent(scene: Scene, seat: Seat, weapon: Weapon, targets: list[Ship]) -> Text:
    if weapon.key in seat.ship.hull.destroyed:
        return _("It is destroyed")
    if not batteries.serviceable(seat.ship, weapon):
        return _("Out of ammunition")
    if all(ranges.band(scene, seat.ship, weapon, each) == CLEAR for each in targets):
        if not weapon.reach:
            return POINT_BLANK_ONLY if weapon.mount == MELEE else _("Out of range")
        far = lengths.written(weapon.reach[-1], seat.ship.blueprint.unit, scene.options.unit)
        return _("Out of range: it reaches {far}", far=far)
    ready = min(shot.ready for shot in seat.place.shots if shot.weapon == weapon.key)
    return _("Reloading until round {round}", round=ready)


def firing(scene: Scene, seat: Seat, weapon: Weapon, viewer: Viewer) -> Offer:
    name, targets = Term(weapon.name), ranges.nearest_first(scene, seat.ship, viewer)
    verb = _("Strike") if weapon.mount == MELEE else _("Fire")
    ways = [way for t in targets for way in shots_at(scene, seat, weapon, t, viewer.is_in(t.id))]
    if not ways:
        reason = why_silent(scene, seat, weapon, targets) if targets else NO_TARGET
        label = _("{weapon}", weapon=name)
        return fire.offer(barred=reason, key=weapon.move, label=label, verb=verb)
    label, controls = _("{weapon} at", weapon=name), aiming.controls(scene, seat, ways)
    return fire.offer(ways, key=weapon.move, label=label, verb=verb, controls=controls)


def armament(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Offer]:
    for seat in crew.seats:
        for weapon in seat.weapons if seat.worker != NOBODY else ():
            yield in_turn(scene, seat, firing(scene, seat, weapon, viewer))


@action("fire", phases=(TURNS,), offers=armament)
def fire(play: Play, crew: Crew, move: str, target: str, guns: int, plan: str) -> None:
    """Each weapon is offered under a key of its own, which arrives as `move`."""
    weapon = next(each for each in crew.ship.blueprint.weapons if each.move == move)
    seat = next(each for each in crew.seats if each.post == weapon.post)
    gunnery.fire(play, seat, weapon, play.scene.ships[target], guns, plan)


def spare_seat(scene: Scene, crew: Crew) -> Seat | None:
    """One with guns that could follow those of a post that has yet to fire."""
    armed = [each for each in initiative.open_seats(scene) if batteries.can_fire(scene, each)]
    for seat in crew.seats:
        if seat not in armed or seat.worker == NOBODY or seat.post in seat.place.again:
            continue
        leads = [weapon for each in armed if each.post != seat.post for weapon in each.weapons]
        joins = any(salvos.can_join(own, lead) for own in seat.weapons for lead in leads)
        if joins and not salvos.on_call(seat) and not seat.lost(COMMS):
            return seat
    return None


def standing_by(scene: Scene, crew: Crew, viewer: Viewer) -> Iterator[Choice]:
    if spare_seat(scene, crew):
        yield Choice(detail=(_("It is your attack: another post can add your guns to its salvo"),))


@action("stand-by", _("Join a salvo"), phases=(TURNS,), minor=True, choices=standing_by)
def stand_by(play: Play, crew: Crew) -> None:
    if seat := spare_seat(play.scene, crew):
        plan = plans.open_to(play.scene, seat, more_guns=False)[0]
        plans.spend(play, seat, plan, standing_by=(*seat.place.standing_by, seat.post))
        play.tell(STANDS_BY(actor=seat.named))


def charges_at(scene: Scene, seat: Seat, target: Ship, known: bool) -> Iterator[Choice]:
    ship, scale = seat.ship, seat.ship.blueprint.scale
    swerve = ramming.swerve(scene, target, ship, known)
    back = code_of(size(ramming.impact(scene, target, ship, ship))) if known else ""
    effect = (
        aiming.against(swerve, known),
        *aiming.scale_note(scale, target),
        aiming.harm(scene, ramming.impact(scene, ship, target, ship), target, scale, known),
        _("{code} comes back", code=back) if known else _("its structure comes back as damage"),
    )
    for plan in plans.open_to(scene, seat, more_guns=False):
        pool, inputs = ramming.charge(seat, target, plan), {"target": target.id, "plan": plan}
        detail = (pools.described("ram", pool, seat.sways), *effect)
        yield Choice(inputs, target.named, aiming.odds(pool, seat.sways, swerve, 1, known), detail)


def charges(scene: Scene, seat: Seat, viewer: Viewer) -> Offer:
    if seat.lost(STEERING):
        return ram.offer(barred=NO_STEERING)
    if not rolls.under_way(seat):
        return ram.offer(barred=_("The propulsion is destroyed"))
    ways = [
        way
        for target in ranges.nearest_first(scene, seat.ship, viewer)
        if ranges.between(scene, seat.ship, target) == POINT_BLANK
        for way in charges_at(scene, seat, target, viewer.is_in(target.id))
    ]
    if not ways:
        return ram.offer(barred=POINT_BLANK_ONLY)
    return ram.offer(ways, controls=aiming.controls(scene, seat, ways))


@action("ram", _("Ram"), phases=(TURNS,), offers=partial(piloted, charges))
def ram(play: Play, crew: Crew, target: str, plan: str) -> None:
    ramming.ram(play, crew.seats[0], play.scene.ships[target], plan)
