"""What a gunner chooses in a salvo: a target, and whether to pay to fire first."""

from msgspec.structs import replace

from rules.core.events import Event, Note
from rules.core.scene import PARTY
from rules.core.text import Param, Text, _, counted, phrase
from rules.core.viewer import Viewer
from rules.dice import Dice
from rules.games.simulacres.fight import field, shots, speed, stations
from rules.games.simulacres.fight.stations import Station
from rules.games.simulacres.fight.working import Working
from rules.games.simulacres.people import BREATH, PSYCHE
from rules.games.simulacres.state import Battle, Body, Result, Shot
from rules.games.simulacres.wording import COSTS
from rules.legacy.moves import Choice, Control, Inputs, Move

FIRE, FIRE_FIRST = "fire", "fire-first"
# As an input: every stock gunner of the ship who has yet to choose.
ALL = "all"

GOES_FOR = phrase("simulacres.goes_for", "{who} goes for {target}")
GOES_FIRST = phrase("simulacres.goes_first", "ahead of the salvo")
TRAINS = counted(
    "simulacres.trains", "{who} trains a gun on {target}", "{who} trains {count} guns on {target}"
)


def can_go_first(battle: Battle, gun: Station, pool: str) -> bool:
    return gun.check.talent >= 1 and speed.affordable(battle, gun, pool) > 0


def label(gun: Station, first: bool) -> Text:
    if gun.weapon.melee:
        return _("Strike first") if first else _("Strike")
    return _("Fire first") if first else _("Fire")


def order(guns: str, target: Body, pool: str = "") -> Inputs:
    return {"guns": guns, "target": target.id} | ({"pay": pool} if pool else {})


def firing(battle: Battle, due: list[Station], guns: str, pool: str) -> list[Station]:
    return [
        gun
        for gun in due
        if guns in (ALL, gun.post) and (not pool or can_go_first(battle, gun, pool))
    ]


def choice(battle: Battle, gun: Station, inputs: Inputs, viewer: Viewer) -> Choice:
    target = battle.actor(inputs["target"])
    tried = shots.attempt(battle, gun, target)
    detail = shots.prospects(battle, tried, target, viewer)
    detail += (_("1 Speed to land first"),) if "pay" in inputs else tried.terms()
    return Choice(inputs, target.named, tried.check.odds(), detail)


def move(battle: Battle, due: list[Station], first: bool, viewer: Viewer) -> Move:
    """For several guns at once, the chance shown is that of the first."""
    key, words, shooter = FIRE_FIRST if first else FIRE, label(due[0], first), due[0].body
    names: dict[str, Param] = {ALL: _("Every gunner")}
    if len(due) > 1:
        names |= {gun.post: speed.post_of(battle, gun) for gun in due}
    choices = [
        choice(battle, gun, order(guns, target, pool), viewer)
        for guns in names
        for pool in ((BREATH, PSYCHE) if first else ("",))
        for gun in firing(battle, due, guns, pool)[:1]
        for target in shots.targets(battle, battle.actor(shooter), gun.weapon, battle.fight.shots)
    ]
    if not choices:
        barred = _("It takes talent +1 and a Speed point") if first else _("No foe is within reach")
        return Move(key, words, words, barred=barred, minor=first)

    def control(key: str, title: Text, labels: dict[str, Param]) -> Control:
        values = dict.fromkeys(each.inputs[key] for each in choices)
        return Control(key, title, tuple((value, labels[value]) for value in values))

    foes: dict[str, Param] = {each.id: each.named for each in field.bodies(battle)}
    controls = [control("target", _("Target"), foes)]
    if len(due) > 1:
        controls.append(control("guns", _("Guns"), names))
    if first:
        costs: dict[str, Param] = {pool: cost(points=1) for pool, cost in COSTS.items()}
        controls.append(control("pay", _("Paid with"), costs))
    return Move(key, words, words, tuple(choices), controls=tuple(controls))


def resolve(battle: Battle, due: list[Station], inputs: Inputs, dice: Dice) -> Result:
    """Only the party's own roll at once, so that nobody pays to go first on seeing a hit come."""
    target, pool = battle.actor(inputs["target"]), inputs.get("pay", "")
    shooter, who = battle.actor(due[0].body), battle.actor(due[0].actor).named
    steps: Working = []
    count, harm, at_once = 0, None, due[0].person and shooter.side == PARTY
    for gun in firing(battle, due, inputs["guns"], pool):
        if not shots.has_room(battle, shooter, target, battle.fight.shots):
            break
        if pool:
            battle, paid = speed.pay(battle, gun, 1, pool)
            steps.append(paid)
        shot = Shot(gun.key, gun.body, target.id, first=bool(pool))
        if at_once:
            tried = shots.attempt(battle, gun, target)
            harm, rolled = shots.fire(battle, tried, target, dice)
            steps += [tried.note(), *rolled]
            shot = replace(shot, harm=harm or shots.MISS)
        fight = replace(battle.fight, shots=(*battle.fight.shots, shot))
        battle, count = stations.used(battle.with_fight(fight), gun), count + 1
    if pool:
        steps.insert(0, Note(GOES_FIRST()))
    if at_once:
        text = shots.told(who, target, harm)
    elif due[0].person:
        text = GOES_FOR(who=who, target=target.named)
    else:
        text = TRAINS(who=who, target=target.named, count=count)
    return battle, [Event(text, tuple(steps))]
