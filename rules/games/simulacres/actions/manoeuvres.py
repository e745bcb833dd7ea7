"""Evading and aiming, at whatever risk the pilot offers."""

from functools import partial
from itertools import combinations

from rules.core.events import Modifier, Note
from rules.core.text import Text, _, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Control, Inputs, Offer
from rules.games.simulacres.mechanics import checks, manoeuvres, stations, sways, working
from rules.games.simulacres.mechanics.effects import MANOEUVRE_COLUMN, effect
from rules.games.simulacres.mechanics.manoeuvres import AIM, EVADE, RISKS, Manoeuvre
from rules.games.simulacres.mechanics.passes import Seat, turn
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.wording import listed
from rules.games.simulacres.mechanics.working import Attempt, Working
from rules.games.simulacres.state import MANOEUVRES, Body, Edge, Play, Scene, action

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
BETTERED = phrase("simulacres.bettered", "{manoeuvre}, but an earlier manoeuvre stands")
# Older logs hold it.
STANDS = phrase("simulacres.best_stands", "an earlier manoeuvre did as well or better, and stands")


def attempt(scene: Scene, pilot: Station, kind: Manoeuvre, foes: int, risk: int) -> Attempt:
    crowd = -kind.crowding * (foes - 1)
    ship = scene.ships[pilot.body]
    return working.attempt(ship, pilot, sways.on(scene, pilot), (crowd, CROWD), (-risk, RISK))


def groups(foes: list[Body]) -> list[list[Body]]:
    """In a crowd: each alone, and the nearest two, three and so on."""
    sizes = range(1, len(foes) + 1)
    if len(foes) <= FEW:
        return [list(group) for size in sizes for group in combinations(foes, size)]
    return [[foe] for foe in foes] + [foes[:size] for size in sizes[1:]]


def dare(foes: list[Body], risk: int) -> Inputs:
    return {"against": ".".join([foe.id for foe in foes]), "risk": str(risk)}


def choice(scene: Scene, pilot: Station, kind: Manoeuvre, foes: list[Body], risk: int) -> Choice:
    tried = attempt(scene, pilot, kind, len(foes), risk)
    usual = kind.to_hit(checks.usual(checks.effects(tried.check, MANOEUVRE_COLUMN, 2 * risk)))
    detail: list[Text] = [
        _("If it works, their fire is at about {amount}", amount=usual)
        if kind == EVADE
        else _("If it works, about {amount} to hit", amount=usual),
        _("under {value}", value=tried.check.value),
        *sways.why(tried.sways),
    ]
    if risk:
        detail.append(_("margin +{bonus}", bonus=2 * risk))
    if held := manoeuvres.to_beat(scene, pilot, kind, foes):
        detail.append(_("must beat {amount}", amount=kind.to_hit(held)))
    return Choice(dare(foes, risk), listed(foes), tried.check.odds(), tuple(detail))


def offers(kind: Manoeuvre, scene: Scene, seat: Seat, viewer: Viewer) -> list[Offer]:
    move, pilot = action[kind.key], seat.due[0]
    ship = scene.ships[pilot.body]
    if kind == AIM and not ship.blueprint.weapons:
        return [move.offer(barred=_("There is no gun to aim"))]
    if not (near := manoeuvres.nearest_first(scene, ship)):
        return [move.offer(barred=_("No foe is in sight"))]
    # The page starts on the first choice, so that is the one that pays best.
    plans = manoeuvres.plans(scene, pilot, near)
    _worth, _kind, marks, advised = manoeuvres.best(each for each in plans if each[1] == kind)
    offered, risks = groups(near), sorted(RISKS, key=lambda risk: risk != advised)
    ranked = sorted(offered, key=lambda foes: foes != marks)
    choices = (choice(scene, pilot, kind, foes, risk) for foes in ranked for risk in risks)
    against = tuple(
        (dare(foes, 0)["against"], _("All foes") if foes[1:] and foes == near else listed(foes))
        for foes in offered
    )
    controls = (
        Control("against", _("Against"), against),
        Control("risk", _("Risk"), tuple((str(risk), -risk) for risk in RISKS), slider=True),
    )
    return [move.offer(choices, controls=controls, aim="against")]


def fly(kind: Manoeuvre, play: Play, seat: Seat, against: str, risk: int) -> None:
    scene, pilot = play.scene, seat.due[0]
    foes = [scene.actor(uid) for uid in against.split(".")]
    tried = attempt(scene, pilot, kind, len(foes), risk)
    roll = tried.roll(play.dice)
    steps: Working = [tried.note(), roll]
    who, names = play.name(pilot.hand), listed(foes)
    stations.use(play, pilot)
    play.use_up(tried.sways)
    if not (roll.success or roll.fumble):
        return play.tell(FAILS[kind](who=who, foes=names), *steps)

    if roll.success:
        margin = Modifier(roll.total, working.MARGIN, tried.audience)
    else:
        margin = Modifier(manoeuvres.failure_margin(tried.check.value), FAILURE, tried.audience)
    dared = Modifier(2 * risk if roll.success else risk, RISK, tried.audience)
    read = working.effect_roll(play.dice, pilot.actor, EFFECT, margin, dared)
    amount = effect(MANOEUVRE_COLUMN, read.total)
    steps += [read, Note(working.READS(amount=amount, column=MANOEUVRE_COLUMN))]

    manoeuvres.gain(play, pilot, kind, foes, Edge(amount) if roll.success else Edge(0, amount))
    wording, advantage = (WORKS, amount) if roll.success else (BACKFIRES, -amount)
    text = wording[kind](who=who, foes=names, amount=kind.to_hit(advantage))
    if roll.success and amount and kind.edges(play.scene) == kind.edges(scene):
        text = BETTERED(manoeuvre=text)
    return play.tell(text, *steps)


evade = turn(EVADE.key, _("Evade"), MANOEUVRES, offers=partial(offers, EVADE))(partial(fly, EVADE))
aim = turn(AIM.key, _("Aim"), MANOEUVRES, offers=partial(offers, AIM))(partial(fly, AIM))
