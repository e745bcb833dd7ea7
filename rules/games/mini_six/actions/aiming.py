"""The words, controls and chances that go with an attack on offer."""

from rules.core.conditions import Sways
from rules.core.text import Text, _, signed
from rules.dice import Odds
from rules.dice.codes import DIE, code_of
from rules.engine.actions import Choice, Control
from rules.games.mini_six.mechanics import damage, gunnery, plans, pools, ranges, rolls, salvos
from rules.games.mini_six.mechanics.crews import Seat
from rules.games.mini_six.mechanics.plans import DODGE, DODGE_TWICE, ONCE, TWICE
from rules.games.mini_six.mechanics.pools import Pool, bonus, size
from rules.games.mini_six.mechanics.salvos import Salvo
from rules.games.mini_six.state.fight import RANGES
from rules.games.mini_six.state.scene import Scene, Ship, place_of

# Lasting damage that is rarer than this is not worth a shot.
HOPELESS = 0.005


def plan_name(scene: Scene, seat: Seat, plan: str) -> Text:
    if seat.post in seat.place.again:
        return _("second attack")
    if not plans.must_declare_dodge(scene, seat):
        return _("one attack") if plan == ONCE else _("first of two, −1D")
    return {
        DODGE: _("and dodge, −1D"),
        ONCE: _("no dodge"),
        DODGE_TWICE: _("first of two and dodge, −2D"),
        TWICE: _("first of two, no dodge, −1D"),
    }[plan]


def guns_name(guns: int) -> Text:
    return _("one gun") if guns == 1 else _("salvo of {guns}", guns=guns)


def controls(scene: Scene, seat: Seat, choices: list[Choice]) -> tuple[Control, ...]:
    """An input with one possible value needs none, unless it is the target."""

    def offered(key: str) -> list[str]:
        return list(dict.fromkeys(each.inputs[key] for each in choices if key in each.inputs))

    targets = tuple((uid, scene.ships[uid].named) for uid in offered("target"))
    guns = tuple((each, guns_name(int(each))) for each in sorted(offered("guns"), key=int)[::-1])
    plans = tuple((each, plan_name(scene, seat, each)) for each in offered("plan"))
    others = (Control("guns", _("Guns"), guns), Control("plan", _("Actions"), plans))
    return Control("target", _("Target"), targets), *(c for c in others if len(c.options) > 1)


def odds(attack: Pool, sways: Sways, defence: rolls.Defence, plus: int, known: bool) -> Odds:
    found = pools.prospect(attack, sways, defence.fixed + plus, defence.pool or (), defence.sways)
    return Odds(found, partial=not known and (defence.static or defence.pool is not None))


def against(defence: rolls.Defence, known: bool) -> Text:
    dodge = dodge_note(defence, known)
    if reasons := tuple(each.why for each in defence.sways):
        return _("{dodge} ({reasons})", dodge=dodge, reasons=reasons)
    return dodge


def dodge_note(defence: rolls.Defence, known: bool) -> Text:
    if defence.pool is None and not defence.static:
        return _("against {number}, as it is not dodging", number=defence.fixed)
    if not known:
        return _("against its dodge, taken as a standard crew's")
    if defence.pool is None:
        return _("against a static dodge of {number}", number=defence.fixed)
    code = code_of(pools.swayed(defence.pool, defence.sways))
    if defence.fixed:
        return _("against a full dodge of {code} and {extra}", code=code, extra=defence.fixed)
    return _("against a dodge of {code}", code=code)


def scale_note(scale: int, target: Ship) -> list[Text]:
    if not (edge := scale - target.blueprint.scale):
        return []
    if edge > 0:
        return [_("a smaller target: {dice} to its dodge and to the damage", dice=bonus(edge))]
    return [_("a larger target: {dice} to the attack and to its resistance", dice=bonus(-edge))]


def harm(scene: Scene, blow: Pool, target: Ship, scale: int, known: bool) -> Text:
    """Of a stranger, only that its structure is at least 1D."""
    pips, code = size(blow), code_of(size(blow))
    if pips < DIE:
        return _("cannot do harm: the damage is below 1D")
    least = DIE + rolls.larger(target.blueprint.scale, scale)[0]
    resists = size(rolls.resistance(target, place_of(scene, target), scale)) if known else least
    lasting = damage.lasting(pips, resists, scene.options.damage)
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


def range_note(scene: Scene, ship: Ship, salvo: Salvo, target: Ship, known: bool) -> Text:
    band = salvos.band(scene, ship, salvo, target)
    name, modifier = RANGES[band], signed(gunnery.RANGE_MODIFIERS[band])
    if far := ranges.apart(scene, ship, target, known):
        return _("range: {range} {modifier}, at {far}", range=name, modifier=modifier, far=far)
    return gunnery.AT_RANGE(range=name, modifier=modifier)


def salvo_note(scene: Scene, seat: Seat, salvo: Salvo) -> list[Text]:
    if (guns := salvos.total(salvo)) == 1:
        return []
    wording = _(
        "the salvo needs {difficulty} on Command ({percent}%)",
        difficulty=rolls.salvo_difficulty(guns),
        percent=round(100 * salvos.heeded(scene, seat, guns, salvos.command_sways(scene, seat))),
    )
    return [*salvos.joiners(salvo), wording]
