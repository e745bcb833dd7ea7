"""What a gunner chooses in a salvo: a target, and whether to pay to fire first."""

from functools import partial

from rules.core import events
from rules.core.events import Note
from rules.core.scene import PARTY
from rules.core.text import Param, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Control, Inputs, Offer
from rules.games.simulacres.mechanics import field, shots, speed, stations, sways
from rules.games.simulacres.mechanics.passes import Seat, turn
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.wording import COSTS
from rules.games.simulacres.mechanics.working import Working
from rules.games.simulacres.state import BREATH, PSYCHE, SALVO, Body, Play, Scene, Shot

# As an input: every stock gunner of the ship who has yet to choose.
ALL = "all"

GOES_FOR = phrase("simulacres.goes_for", "{who} goes for {target}")
# Older logs hold it.
GOES_FIRST = phrase("simulacres.goes_first", "ahead of the salvo")
FIRST = phrase("simulacres.first", "{attack}, ahead of the salvo")
TRAINS = counted(
    "simulacres.trains", "{who} trains a gun on {target}", "{who} trains {count} guns on {target}"
)


def can_go_first(scene: Scene, gun: Station, pool: str) -> bool:
    return gun.check.talent >= 1 and speed.affordable(scene, gun, pool) > 0


def label(gun: Station, first: bool) -> Text:
    if gun.weapon.melee:
        return _("Strike first") if first else _("Strike")
    return _("Fire first") if first else _("Fire")


def order(guns: str, target: Body, pool: str = "") -> Inputs:
    return {"guns": guns, "target": target.id} | ({"pay": pool} if pool else {})


def firing(scene: Scene, due: list[Station], guns: str, pool: str) -> list[Station]:
    return [
        gun
        for gun in due
        if guns in (ALL, gun.post) and (not pool or can_go_first(scene, gun, pool))
    ]


def choice(scene: Scene, gun: Station, inputs: Inputs, viewer: Viewer, several: bool) -> Choice:
    target = scene.actor(inputs["target"])
    tried = shots.attempt(scene, gun, target)
    detail = (shots.prospect(scene, tried, target, viewer), *shots.scale_notes(gun.weapon, target))
    detail += (
        (_("1 Speed to land first"), *sways.why(tried.sways)) if "pay" in inputs else tried.terms()
    )
    if several and sways.for_one_roll(tried.sways):
        detail += (_("the edge is for the first gun only"),)
    return Choice(inputs, target.named, tried.check.odds(), detail)


def aims(first: bool, scene: Scene, seat: Seat, viewer: Viewer) -> list[Offer]:
    """For several guns at once, the chance shown is that of the first."""
    move, due = fire_first if first else fire, seat.due
    shooter = scene.actor(due[0].body)
    names: dict[str, Param] = {ALL: _("Every gunner")}
    if len(due) > 1:
        names |= {gun.post: stations.label(scene, gun) for gun in due}
    choices = [
        choice(scene, manned[0], order(guns, target, pool), viewer, len(manned) > 1)
        for guns in names
        for pool in ((BREATH, PSYCHE) if first else ("",))
        if (manned := firing(scene, due, guns, pool))
        for target in shots.targets(scene, shooter, manned[0].weapon, scene.fight.shots)
    ]
    if not choices:
        barred = _("It takes talent +1 and a Speed point") if first else _("No foe is within reach")
        return [move.offer(barred=barred, label=label(due[0], first), minor=first)]

    def control(key: str, title: Text, labels: dict[str, Param]) -> Control:
        values = dict.fromkeys(each.inputs[key] for each in choices)
        return Control(key, title, tuple((value, labels[value]) for value in values))

    foes: dict[str, Param] = {each.id: each.named for each in field.bodies(scene)}
    controls = [control("target", _("Target"), foes)]
    if len(due) > 1:
        controls.append(control("guns", _("Guns"), names))
    if first:
        costs: dict[str, Param] = {pool: cost(points=1) for pool, cost in COSTS.items()}
        controls.append(control("pay", _("Paid with"), costs))
    return [move.offer(choices, label=label(due[0], first), controls=tuple(controls))]


def shoot(play: Play, seat: Seat, guns: str, target: str, pay: str = "") -> None:
    """Only the party's own roll at once, so that nobody pays to go first on seeing a hit come."""
    foe, shooter = play.scene.actor(target), play.scene.actor(seat.due[0].body)
    who, in_person = play.name(seat.id), seat.due[0].person
    steps: Working = []
    count, harm, at_once = 0, None, in_person and shooter.side == PARTY
    for gun in firing(play.scene, seat.due, guns, pay):
        if not shots.has_room(play.scene, shooter, foe, play.scene.fight.shots):
            break
        if pay:
            steps.append(speed.pay(play, gun, 1, pay))
        edges = sways.for_one_roll(sways.on(play.scene, gun))
        if at_once:
            tried = shots.attempt(play.scene, gun, foe)
            harm, rolled = shots.fire(play.scene, tried, foe, play.dice)
            steps += [tried.note(), *rolled]
            shot = Shot(gun.key, gun.body, target, bool(pay), harm or shots.MISS)
        else:
            # They go with the shot whose chance showed them, whichever gun is rolled first.
            steps += [Note(each.why, field.audience(shooter)) for each in edges]
            shot = Shot(gun.key, gun.body, target, bool(pay), None, edges)
        play.use_up(edges)
        play.fight(shots=(*play.scene.fight.shots, shot))
        stations.use(play, gun)
        count += 1
    if at_once:
        text = shots.told(who, foe, harm)
    elif in_person:
        text = GOES_FOR(who=who, target=foe.named)
    else:
        text = TRAINS(who=who, target=foe.named, count=count)
    seen = events.Shot(shooter.id, target, harm is not None) if at_once else None
    play.tell(FIRST(attack=text) if pay else text, *steps, shot=seen)


fire = turn("fire", _("Fire"), SALVO, offers=partial(aims, False))(shoot)
fire_first = turn("fire-first", _("Fire first"), SALVO, offers=partial(aims, True))(shoot)
