"""Before a pass: buying extra actions, or not."""

from rules.core.text import _, counted, phrase
from rules.core.viewer import Viewer
from rules.engine.actions import Choice, Inputs, Offer
from rules.games.simulacres.mechanics import speed, stations
from rules.games.simulacres.mechanics.passes import Seat, turn
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.wording import COSTS
from rules.games.simulacres.state import BREATH, PSYCHE, SPENDING, Play, Scene, action

EXTRA_MANOEUVRES = counted(
    "simulacres.extra_manoeuvres",
    "{who} spends Speed on one more manoeuvre",
    "{who} spends Speed on {count} more manoeuvres",
)
EXTRA_ATTACKS = counted(
    "simulacres.extra_attacks",
    "{who} spends Speed on one more attack",
    "{who} spends Speed on {count} more attacks",
)
STANDS_READY = phrase("simulacres.ready", "{who} is ready for the pass")


def purchase(station: Station, points: int, pool: str) -> Inputs:
    return {"post": station.post, "points": str(points), "pay": pool}


def choice(scene: Scene, station: Station, points: int, pool: str) -> Choice:
    label = _("+{points} for {cost}", points=points, cost=COSTS[pool](points=points))
    if not station.person:
        label = _("{post}, {offer}", post=stations.label(scene, station), offer=label)
    start = _("Starts at rank {rank}, not {usual}", rank=station.free + points, usual=station.free)
    return Choice(purchase(station, points, pool), label, detail=(start,))


def both_ways(scene: Scene, seat: Seat, viewer: Viewer) -> list[Offer]:
    """The two moves are offered together, since their order varies."""
    choices = [
        choice(scene, station, points, pool)
        for station in seat.due
        for pool in (BREATH, PSYCHE)
        for points in range(1, speed.for_sale(scene, station, pool) + 1)
    ]
    keep = Choice(detail=(_("Keeps the actions in the order of play"),))
    found = [hurry.offer(choices), stand_ready.offer([keep])]
    # The first move gets the bright button, and a hasty tap should not cost a week's EP.
    return found if choices[0].inputs["pay"] == BREATH else found[::-1]


@turn("extra-actions", _("Extra actions"), SPENDING, verb=_("Spend"), offers=both_ways)
def hurry(play: Play, seat: Seat, post: str, points: int, pay: str) -> None:
    station = next(each for each in seat.due if each.post == post)
    paid = speed.pay(play, station, points, pay)
    play.record("bought", {station.key: points})
    stations.finish(play, station)
    wording = EXTRA_ATTACKS if station.arm else EXTRA_MANOEUVRES
    play.tell(wording(who=play.name(seat.id), count=points), paid)


@action("ready", _("Spend no Speed"), verb=_("Ready"))
def stand_ready(play: Play, seat: Seat) -> None:
    stations.finish(play, *seat.due)
    play.tell(STANDS_READY(who=play.name(seat.id)))
