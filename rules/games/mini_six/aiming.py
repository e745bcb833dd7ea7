"""The attacks on offer, each with its chance and its reasons."""

from rules.core.text import Param, Term, Text, _, signed
from rules.core.viewer import Viewer
from rules.dice import Odds
from rules.dice.codes import DIE, code_of
from rules.games.mini_six import actions, gunnery, pools, ramming, rolls
from rules.games.mini_six.actions import DODGE, DODGE_TWICE, ONCE, TWICE
from rules.games.mini_six.blueprint import MELEE, STEERING, Weapon
from rules.games.mini_six.crew import Seat
from rules.games.mini_six.pools import Pool, size
from rules.games.mini_six.ramming import RAM
from rules.games.mini_six.state import (
    POINT_BLANK,
    Battle,
    Ship,
    dice_lost,
    place_of,
    range_between,
    rivals,
)
from rules.games.mini_six.vocabulary import RANGES, bonus
from rules.legacy.moves import Choice, Control, Move

NO_TARGET = _("No enemy in sight")
NO_STEERING = _("The steering is out")
# Lasting damage that is rarer than this is not worth a shot.
HOPELESS = 0.005


def plan_name(battle: Battle, seat: Seat, plan: str) -> Text:
    if seat.post in place_of(battle, seat.ship).again:
        return _("second attack")
    if not actions.must_declare_dodge(battle, seat):
        return _("one attack") if plan == ONCE else _("first of two, −1D")
    return {
        DODGE: _("and dodge, −1D"),
        ONCE: _("no dodge"),
        DODGE_TWICE: _("first of two and dodge, −2D"),
        TWICE: _("first of two, no dodge, −1D"),
    }[plan]


def guns_name(guns: int) -> Text:
    return _("one gun") if guns == 1 else _("salvo of {guns}", guns=guns)


def controls(battle: Battle, seat: Seat, choices: list[Choice]) -> tuple[Control, ...]:
    """An input with one possible value needs none, unless it is the target."""

    def offered(key: str) -> list[str]:
        return list(dict.fromkeys(each.inputs[key] for each in choices if key in each.inputs))

    targets = tuple((uid, battle.ships[uid].named) for uid in offered("target"))
    guns = tuple((each, guns_name(int(each))) for each in sorted(offered("guns"), key=int)[::-1])
    plans = tuple((each, plan_name(battle, seat, each)) for each in offered("plan"))
    others = (Control("guns", _("Guns"), guns), Control("plan", _("Actions"), plans))
    return Control("target", _("Target"), targets), *(c for c in others if len(c.options) > 1)


def odds(attack: Pool, defence: rolls.Defence, plus: int, known: bool) -> Odds:
    found = pools.chance(size(attack), size(defence.pool or ()), defence.fixed + plus)
    return Odds(found, partial=not known and (defence.static or defence.pool is not None))


def against(defence: rolls.Defence, known: bool) -> Text:
    if defence.pool is None and not defence.static:
        return _("against {number}, as it is not dodging", number=defence.fixed)
    if not known:
        return _("against its dodge, taken as a standard crew's")
    if defence.pool is None:
        return _("against a static dodge of {number}", number=defence.fixed)
    code = code_of(size(defence.pool))
    if defence.fixed:
        return _("against a full dodge of {code} and {extra}", code=code, extra=defence.fixed)
    return _("against a dodge of {code}", code=code)


def scale_note(scale: int, target: Ship) -> list[Text]:
    if not (edge := scale - target.blueprint.scale):
        return []
    if edge > 0:
        return [_("a smaller target: {dice} to its dodge and to the damage", dice=bonus(edge))]
    return [_("a larger target: {dice} to the attack and to its resistance", dice=bonus(-edge))]


def harm(battle: Battle, damage: Pool, target: Ship, scale: int, known: bool) -> Text:
    """Of a stranger, only that its structure is at least 1D."""
    pips, code = size(damage), code_of(size(damage))
    if pips < DIE:
        return _("cannot do harm: the damage is below 1D")
    least = DIE + rolls.larger(target.blueprint.scale, scale)[0]
    resists = size(rolls.resistance(target, place_of(battle, target), scale)) if known else least
    lasting = pools.chance(pips, resists, times=2)
    if lasting < HOPELESS:
        return _("damage {code}, which can hardly do it lasting harm", code=code)
    if not known:
        return _("damage {code}", code=code)
    return _(
        "damage {code} against {resistance}, lasting on {percent}% of hits",
        code=code,
        resistance=code_of(resists),
        percent=min(99, round(100 * lasting)),
    )


def distance(weapon: Weapon, band: int, unit: str) -> Param:
    figure = ("", weapon.short, weapon.medium, weapon.long)[band]
    return f"{figure} {unit}" if unit and figure[-1:].isdigit() else figure


def range_note(battle: Battle, ship: Ship, weapon: Weapon, target: Ship) -> list[Text]:
    if weapon.mount == MELEE:
        return []
    band = range_between(battle, ship, target)
    name, modifier = RANGES[band], signed(gunnery.RANGE_MODIFIERS[band])
    if far := distance(weapon, band, battle.options.unit):
        return [_("range: {range} {modifier}, up to {far}", range=name, modifier=modifier, far=far)]
    return [gunnery.AT_RANGE(range=name, modifier=modifier)]


def salvo_note(battle: Battle, seat: Seat, guns: int) -> list[Text]:
    if guns == 1:
        return []
    difficulty = rolls.salvo_difficulty(guns)
    heeded = pools.chance(size(gunnery.command(battle, seat)), plus=difficulty)
    wording = _(
        "the salvo needs {difficulty} on Command ({percent}%)",
        difficulty=difficulty,
        percent=round(100 * heeded),
    )
    return [wording]


def shots_at(
    battle: Battle, seat: Seat, weapon: Weapon, target: Ship, viewer: Viewer
) -> list[Choice]:
    ship, place, known = seat.ship, place_of(battle, seat.ship), viewer.is_in(target.id)
    sizes = gunnery.salvo_sizes(ship, place, gunnery.bearing(battle, ship, weapon, target))
    if not sizes:
        return []
    defence = rolls.defence(battle, target, weapon.scale, known)
    plus = gunnery.hindrance(battle, ship, weapon, target)
    setting = (
        against(defence, known),
        *range_note(battle, ship, weapon, target),
        *[gunnery.WEAVING] * rolls.weaving(place),
        *scale_note(weapon.scale, target),
    )
    ready = sum(
        gunnery.loaded(ship, place, w) for w in ship.blueprint.weapons if w.post == seat.post
    )
    found = []
    for guns in sizes:
        damage = rolls.damage(ship, place, weapon, target, guns)
        effect = (
            harm(battle, damage, target, weapon.scale, known),
            *salvo_note(battle, seat, guns),
        )
        for plan in actions.plans(battle, seat, more_guns=ready > guns):
            pool = rolls.attack(seat, place, weapon, target, actions.count(place, seat, plan))
            inputs = {"target": target.id, "guns": str(guns), "plan": plan}
            detail = (*effect, pools.prepared("attack", pool)[1], *setting)
            found.append(Choice(inputs, target.named, odds(pool, defence, plus, known), detail))
    return found


def why_silent(battle: Battle, ship: Ship, weapon: Weapon) -> Text:
    targets, place = rivals(battle, ship), place_of(battle, ship)
    if weapon.key in ship.hull.destroyed:
        return _("It is destroyed")
    if not gunnery.serviceable(ship, weapon):
        return _("Out of ammunition")
    if not targets:
        return NO_TARGET
    if not any(gunnery.in_reach(weapon, range_between(battle, ship, each)) for each in targets):
        return _("Only at point blank") if weapon.mount == MELEE else _("Out of range")
    ready = min(shot.ready for shot in place.shots if shot.weapon == weapon.key)
    return _("Reloading until round {round}", round=ready)


def nearest_first(battle: Battle, ship: Ship, viewer: Viewer) -> list[Ship]:
    seen = [each for each in rivals(battle, ship) if viewer.sees(each.id)]
    return sorted(seen, key=lambda each: range_between(battle, ship, each))


def fire_move(battle: Battle, seat: Seat, weapon: Weapon, viewer: Viewer) -> Move:
    label = _("{weapon} at", weapon=Term(weapon.name))
    verb = _("Strike") if weapon.mount == MELEE else _("Fire")
    targets = nearest_first(battle, seat.ship, viewer)
    choices = [c for target in targets for c in shots_at(battle, seat, weapon, target, viewer)]
    if not choices:
        barred = why_silent(battle, seat.ship, weapon) if targets else NO_TARGET
        return Move(weapon.move, _("{weapon}", weapon=Term(weapon.name)), verb, barred=barred)
    return Move(weapon.move, label, verb, tuple(choices), controls=controls(battle, seat, choices))


def ram_move(battle: Battle, seat: Seat, viewer: Viewer) -> Move:
    ship, label, choices = seat.ship, _("Ram"), []
    if dice_lost(ship, place_of(battle, ship), STEERING):
        return Move(RAM, label, label, barred=NO_STEERING)
    if not rolls.under_way(seat):
        return Move(RAM, label, label, barred=_("The propulsion is destroyed"))
    for target in nearest_first(battle, ship, viewer):
        if range_between(battle, ship, target) != POINT_BLANK:
            break
        known, scale = viewer.is_in(target.id), ship.blueprint.scale
        swerve = ramming.swerve(battle, target, ship, known)
        back = code_of(size(ramming.impact(battle, target, ship, ship))) if known else ""
        effect = (
            against(swerve, known),
            *scale_note(scale, target),
            harm(battle, ramming.impact(battle, ship, target, ship), target, scale, known),
            _("{code} comes back", code=back) if known else _("its structure comes back as damage"),
        )
        for plan in actions.plans(battle, seat, more_guns=False):
            pool = ramming.charge(battle, seat, target, plan)
            inputs, detail = {"target": target.id, "plan": plan}, pools.described("ram", pool)
            choices.append(
                Choice(inputs, target.named, odds(pool, swerve, 1, known), (detail, *effect))
            )
    if not choices:
        return Move(RAM, label, label, barred=_("Only at point blank"))
    return Move(RAM, label, label, tuple(choices), controls=controls(battle, seat, choices))
