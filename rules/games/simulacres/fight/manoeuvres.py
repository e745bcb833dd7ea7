"""Evading and aiming, at whatever risk the pilot dares."""

from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from rules.core.events import Event, Modifier, Note
from rules.core.text import Text, _, phrase, signed
from rules.dice import Dice
from rules.games.simulacres import checks
from rules.games.simulacres.checks import FUMBLE, TWO_DICE, Check
from rules.games.simulacres.effects import MANOEUVRE_COLUMN, effect
from rules.games.simulacres.fight import field, stations, working
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.fight.working import Attempt, Working
from rules.games.simulacres.state import Battle, Body, Edge, Result, pair
from rules.games.simulacres.wording import listed
from rules.legacy.moves import Choice, Control, Inputs, Move

EVADE, AIM = "evade", "aim"
LABELS = {EVADE: _("Evade"), AIM: _("Aim")}
RISKS = range(7)
# What each foe after the first takes off the test.
CROWDING = {EVADE: 1, AIM: 2}
# Up to this many foes, every group of them is offered.
FEW = 4

RISK = phrase("simulacres.risk", "risk")()
CROWD = phrase("simulacres.crowd", "for more than one foe")()
EFFECT = phrase("simulacres.effect", "Effect")()
FAILURE = phrase("simulacres.failure_margin", "margin of failure")()
WORKS = {
    EVADE: phrase("simulacres.evades", "{who} evades {foes}: their fire is at {amount}"),
    AIM: phrase("simulacres.aims", "{who} lines up on {foes}: {amount} to hit"),
}
FAILS = {
    EVADE: phrase("simulacres.evades.not", "{who} fails to evade {foes}"),
    AIM: phrase("simulacres.aims.not", "{who} fails to line up on {foes}"),
}
BACKFIRES = {
    EVADE: phrase(
        "simulacres.evades.badly", "{who} blunders before {foes}: their fire is at {amount}"
    ),
    AIM: phrase("simulacres.aims.badly", "{who} spoils the angle on {foes}: {amount} to hit"),
}
STANDS = phrase("simulacres.best_stands", "an earlier manoeuvre did as well or better, and stands")


def edges(battle: Battle, kind: str) -> dict[str, Edge]:
    return battle.fight.evasions if kind == EVADE else battle.fight.aims


def to_hit(kind: str, advantage: int) -> str:
    return signed(-advantage if kind == EVADE else advantage)


def attempt(battle: Battle, pilot: Station, kind: str, foes: int, risk: int) -> Attempt:
    crowd = -CROWDING[kind] * (foes - 1)
    return working.attempt(battle.ships[pilot.body], pilot, (crowd, CROWD), (-risk, RISK))


def failure_margin(value: int) -> int:
    return max(FUMBLE - value, 0)


def to_beat(battle: Battle, pilot: Station, kind: str, foe: Body) -> int:
    if battle.options.manoeuvres == "add":
        return 0
    return edges(battle, kind).get(pair(pilot.body, foe.id), field.NO_EDGE).won


@lru_cache(maxsize=4096)
def best_risk(value: int, talent: int, held: int) -> tuple[float, int]:
    """The most that a manoeuvre can be expected to add to what is `held`, and the risk for it."""

    def gain(risk: int) -> float:
        won = checks.effects(Check(value - risk, talent), MANOEUVRE_COLUMN, 2 * risk)
        margin = failure_margin(value - risk) + risk
        lost = sum(effect(MANOEUVRE_COLUMN, roll + margin) * p for roll, p in TWO_DICE.items())
        return sum(max(amount - held, 0) * p for amount, p in won.items()) - lost * TWO_DICE[FUMBLE]

    risk = max(RISKS, key=gain)
    return gain(risk), risk


def advice(battle: Battle, pilot: Station, kind: str, foes: list[Body]) -> tuple[float, int]:
    value = pilot.check.value + battle.ships[pilot.body].hull.piloting_modifier
    held = min([to_beat(battle, pilot, kind, foe) for foe in foes])
    return best_risk(value - CROWDING[kind] * (len(foes) - 1), pilot.check.talent, held)


def nearest_first(battle: Battle, ship: Body) -> list[Body]:
    return sorted(field.foes(battle, ship), key=lambda foe: field.distance(battle, ship, foe))


def groups(foes: list[Body]) -> list[list[Body]]:
    """In a crowd: each alone, and the nearest two, three and so on."""
    sizes = range(1, len(foes) + 1)
    if len(foes) <= FEW:
        return [list(group) for size in sizes for group in combinations(foes, size)]
    return [[foe] for foe in foes] + [foes[:size] for size in sizes[1:]]


def order(foes: list[Body], risk: int) -> Inputs:
    return {"against": ".".join([foe.id for foe in foes]), "risk": str(risk)}


def choice(battle: Battle, pilot: Station, kind: str, foes: list[Body], risk: int) -> Choice:
    tried = attempt(battle, pilot, kind, len(foes), risk)
    usual = to_hit(kind, checks.usual(checks.effects(tried.check, MANOEUVRE_COLUMN, 2 * risk)))
    detail: list[Text] = [
        _("If it works, their fire is at about {amount}", amount=usual)
        if kind == EVADE
        else _("If it works, about {amount} to hit", amount=usual),
        _("under {value}", value=tried.check.value),
    ]
    if risk:
        detail.append(_("margin +{bonus}", bonus=2 * risk))
    if held := min(to_beat(battle, pilot, kind, foe) for foe in foes):
        detail.append(_("must beat {amount}", amount=to_hit(kind, held)))
    return Choice(order(foes, risk), listed(foes), tried.check.odds(), tuple(detail))


def move(battle: Battle, pilot: Station, kind: str) -> Move:
    label, ship = LABELS[kind], battle.ships[pilot.body]
    if kind == AIM and not ship.blueprint.guns:
        return Move(kind, label, label, barred=_("There is no gun to aim"))
    if not (offered := groups(nearest_first(battle, ship))):
        return Move(kind, label, label, barred=_("No foe is in sight"))
    # The page starts on the first choice, so that one has the risk that pays best.
    advised = advice(battle, pilot, kind, offered[0])[1]
    risks = sorted(RISKS, key=lambda risk: risk != advised)
    choices = tuple(choice(battle, pilot, kind, foes, risk) for foes in offered for risk in risks)
    against = tuple((order(foes, 0)["against"], listed(foes)) for foes in offered)
    dares = tuple((str(risk), -risk) for risk in RISKS)
    controls = (
        Control("against", _("Against"), against),
        Control("risk", _("Risk"), dares, slider=True),
    )
    return Move(kind, label, label, choices, controls=controls)


def resolve(battle: Battle, pilot: Station, kind: str, inputs: Inputs, dice: Dice) -> Result:
    foes, risk = [battle.actor(uid) for uid in inputs["against"].split(".")], int(inputs["risk"])
    tried = attempt(battle, pilot, kind, len(foes), risk)
    roll = tried.roll(dice)
    steps: Working = [tried.note(), roll]
    who, names = battle.actor(pilot.person or pilot.body).named, listed(foes)
    battle = stations.used(battle, pilot)
    if not (roll.success or roll.fumble):
        return battle, [Event(FAILS[kind](who=who, foes=names), tuple(steps))]

    if roll.success:
        margin = Modifier(roll.total, working.MARGIN, tried.audience)
    else:
        margin = Modifier(failure_margin(tried.check.value), FAILURE, tried.audience)
    dared = Modifier(2 * risk if roll.success else risk, RISK, tried.audience)
    read = working.effect_roll(dice, pilot.actor, EFFECT, margin, dared)
    amount = effect(MANOEUVRE_COLUMN, read.total)
    steps += [read, Note(working.READS(amount=amount, column=MANOEUVRE_COLUMN))]

    before = edges(battle, kind)
    after = before | gained(
        battle, before, pilot, foes, Edge(amount) if roll.success else Edge(0, amount)
    )
    if roll.success and amount and after == before:
        steps.append(Note(STANDS()))
    fight = replace(battle.fight, **{"evasions" if kind == EVADE else "aims": after})
    wording, advantage = (WORKS, amount) if roll.success else (BACKFIRES, -amount)
    text = wording[kind](who=who, foes=names, amount=to_hit(kind, advantage))
    return battle.with_fight(fight), [Event(text, tuple(steps))]


def gained(
    battle: Battle, before: dict[str, Edge], pilot: Station, foes: list[Body], new: Edge
) -> dict[str, Edge]:
    """Unless they add up, the best success and the worst fumble both count."""
    join = sum if battle.options.manoeuvres == "add" else max
    found = {}
    for foe in foes:
        old = before.get(key := pair(pilot.body, foe.id), field.NO_EDGE)
        found[key] = Edge(join((old.won, new.won)), join((old.lost, new.lost)))
    return found
