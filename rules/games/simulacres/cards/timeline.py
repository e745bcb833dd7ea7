"""What is left of the pass, rank by rank."""

from collections.abc import Iterator

from rules.core.display import Badge, Slot
from rules.core.scene import PARTY
from rules.core.text import _
from rules.core.viewer import Viewer
from rules.games.simulacres.mechanics import passes, stations
from rules.games.simulacres.mechanics.stations import Station
from rules.games.simulacres.mechanics.wording import NAMED
from rules.games.simulacres.state import MANOEUVRES, SALVO, Scene


def entry(scene: Scene, station: Station, rank: int, now: bool) -> Badge:
    who = scene.actor(station.hand)
    text = _("{who} (Speed)", who=who.named) if rank > station.free else NAMED(name=who.named)
    if stations.next_rank(scene.fight, station) < rank:
        return Badge(_("✓ {who}", who=text))
    if now:
        return Badge(_("▸ {who}", who=text), "warn")
    return Badge(text, "accent" if who.side == PARTY else "bad")


def slots(scene: Scene, crew: list[Station], rank: int, due: list[Station]) -> Iterator[Slot]:
    fight = scene.fight
    acting = [each for each in crew if stations.actions(fight, each) >= rank]
    pilots = [each for each in acting if not each.arm]
    pilots.sort(key=lambda each: stations.precedence(fight, each))
    # A ship's stock and automatic guns share one entry.
    guns: dict[str, Station] = {}
    for gun in (each for each in acting if each.arm):
        if gun.hand not in guns or gun in due:
            guns[gun.hand] = gun
    for phase, label, listing in (
        (MANOEUVRES, _("{rank} · Manoeuvres", rank=rank), pilots),
        (SALVO, _("{rank} · Salvo", rank=rank), list(guns.values())),
    ):
        now = (fight.rank, fight.phase) == (rank, phase)
        if listing and (now or (fight.rank, fight.phase) != (rank, SALVO)):
            entries = tuple(entry(scene, each, rank, now and each in due) for each in listing)
            yield Slot(label, entries, now)


def timeline(scene: Scene, viewer: Viewer) -> tuple[Slot, ...]:
    """Finished steps drop off, so that the one in hand comes first."""
    fight, due = scene.fight, passes.due(scene)
    crew = [each for each in stations.every(scene) if viewer.sees(each.body)]
    if not crew or passes.ending(scene):
        return ()
    top = fight.rank or max(stations.actions(fight, each) for each in crew)
    return tuple(slot for rank in range(top, 0, -1) for slot in slots(scene, crew, rank, due))
